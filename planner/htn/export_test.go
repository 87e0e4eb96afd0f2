package htn

const MaxSize = maxSize
