//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// An Item is one vector: X, Y, Height and Who.

DATA lanes<>+0(SB)/8, $0
DATA lanes<>+8(SB)/8, $1
DATA lanes<>+16(SB)/8, $2
DATA lanes<>+24(SB)/8, $3
DATA lanes<>+32(SB)/8, $4
GLOBL lanes<>(SB), RODATA|NOPTR, $40

DATA rounder<>+0(SB)/8, $0x4338000000000000
GLOBL rounder<>(SB), RODATA|NOPTR, $8

// func addAVX2(r *ramp, sums *int64, items *Item, n int)
TEXT ·addAVX2(SB), NOSPLIT, $0-32
	MOVQ r+0(FP), AX
	MOVQ sums+8(FP), DI
	MOVQ items+16(FP), SI
	MOVQ n+24(FP), CX
	VBROADCASTF128 ramp_from(AX), Y8
	VBROADCASTSD   ramp_slope(AX), Y9
	VBROADCASTSD   ramp_offset(AX), Y10
	VBROADCASTSD   ramp_lowest(AX), Y11
	VBROADCASTSD   ramp_highest(AX), Y12
	VBROADCASTSD   rounder<>(SB), Y13

four:
	VMOVUPD     (SI), X0
	VMOVUPD     Item__size(SI), X1
	VINSERTF128 $1, (2*Item__size)(SI), Y0, Y0
	VINSERTF128 $1, (3*Item__size)(SI), Y1, Y1
	VSUBPD      Y8, Y0, Y0
	VSUBPD      Y8, Y1, Y1
	VMULPD      Y0, Y0, Y0
	VMULPD      Y1, Y1, Y1
	VHADDPD     Y1, Y0, Y0
	VSQRTPD     Y0, Y0
	VMULPD      Y9, Y0, Y0
	VADDPD      Y10, Y0, Y0
	VMAXPD      Y11, Y0, Y0 // NaN gives the lowest
	VMINPD      Y12, Y0, Y0
	VADDPD      Y13, Y0, Y0
	VPSUBQ      Y13, Y0, Y0
	VPADDQ      (DI), Y0, Y0
	VMOVDQU     Y0, (DI)
	ADDQ        $(4*Item__size), SI
	ADDQ        $32, DI
	SUBQ        $4, CX
	JNZ         four
	VZEROUPPER
	RET

// func placeAVX2(c *columns, dst *Item, open uint64, y, height float64) int
TEXT ·placeAVX2(SB), NOSPLIT, $0-48
	MOVQ         c+0(FP), AX
	MOVQ         dst+8(FP), DI
	MOVQ         open+16(FP), DX
	VBROADCASTSD y+24(FP), Y0
	VMOVSD       height+32(FP), X1
	VINSERTF128  $1, X1, Y0, Y0
	MOVQ         columns_count(AX), CX
	XORL         SI, SI
	XORL         BX, BX // words written

column:
	VBROADCASTSD columns_x(AX)(SI*8), Y1
	VBLENDPD     $1, Y1, Y0, Y1
	VMOVUPD      Y1, (DI)(BX*8)
	MOVBLZX      columns_tile(AX)(SI*1), R8
	XORL         R9, R9
	BTQ          R8, DX
	SETCS        R9
	LEAQ         (BX)(R9*4), BX
	INCQ         SI
	CMPQ         SI, CX
	JLT          column
	SHRQ         $2, BX
	MOVQ         BX, ret+40(FP)
	VZEROUPPER
	RET

// func rankAVX2(ranks, scores *int64, n int, tie int64)
TEXT ·rankAVX2(SB), NOSPLIT, $0-32
	MOVQ         ranks+0(FP), DI
	MOVQ         scores+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ tie+24(FP), Y1
	VPSUBQ       lanes<>(SB), Y1, Y1
	VPBROADCASTQ lanes<>+32(SB), Y2

four:
	VMOVDQU (SI), Y0
	VPSLLQ  $const_indexBits, Y0, Y0
	VPOR    Y1, Y0, Y0
	VMOVDQU Y0, (DI)
	VPSUBQ  Y2, Y1, Y1
	ADDQ    $32, SI
	ADDQ    $32, DI
	SUBQ    $4, CX
	JNZ     four
	VZEROUPPER
	RET

// func playAVX2(ranks *int64, first, end int)
TEXT ·playAVX2(SB), NOSPLIT, $0-24
	MOVQ ranks+0(FP), DI
	MOVQ first+8(FP), CX
	MOVQ end+16(FP), AX

four:
	SUBQ        $4, AX
	LEAQ        (AX)(AX*1), BX
	VMOVDQU     (DI)(BX*8), Y0
	VMOVDQU     32(DI)(BX*8), Y1
	VPUNPCKLQDQ Y1, Y0, Y2
	VPUNPCKHQDQ Y1, Y0, Y3
	VPCMPGTQ    Y2, Y3, Y4
	VBLENDVPD   Y4, Y3, Y2, Y2
	VPERMQ      $0xd8, Y2, Y2
	VMOVDQU     Y2, (DI)(AX*8)
	CMPQ        AX, CX
	JGT         four
	VZEROUPPER
	RET
