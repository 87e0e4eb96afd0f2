//go:build !purego

#include "textflag.h"

// func lines(p unsafe.Pointer, bytes uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD bytes+8(FP), R1
	ADD  R0, R1
	AND  $-64, R0

next:
	PRFM (R0), PLDL1KEEP
	ADD  $64, R0
	CMP  R1, R0
	BLO  next
	RET

// func each(p unsafe.Pointer, bytes uintptr)
TEXT ·each(SB), NOSPLIT, $0-16
	MOVD p+0(FP), R0
	MOVD bytes+8(FP), R1
	ADD  R0, R1

next:
	MOVD.P 8(R0), R2
	CBZ    R2, skip
	PRFM   (R2), PLDL1KEEP

skip:
	CMP R1, R0
	BLO next
	RET
