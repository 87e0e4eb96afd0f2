package queries

const MaxSteps = maxSteps
