package strategy

const MaxAPM = maxAPM
