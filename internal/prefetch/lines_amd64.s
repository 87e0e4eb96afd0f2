//go:build !purego

#include "textflag.h"

// func lines(p unsafe.Pointer, bytes uintptr)
TEXT ·lines(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ bytes+8(FP), BX
	ADDQ AX, BX
	ANDQ $-64, AX

next:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, BX
	JB         next
	RET

// func each(p unsafe.Pointer, bytes uintptr)
TEXT ·each(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AX
	MOVQ bytes+8(FP), BX
	ADDQ AX, BX

next:
	MOVQ       (AX), CX
	TESTQ      CX, CX
	CMOVQEQ    AX, CX // a nil would cost a walk of the page tables
	PREFETCHT0 (CX)
	ADDQ       $8, AX
	CMPQ       AX, BX
	JB         next
	RET
