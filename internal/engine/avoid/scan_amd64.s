//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPLAT(x, y) MOVL x, AX; VMOVD AX, X15; VPBROADCASTD X15, y

// INSERT leaves the lesser of the keys in k and from in k, and the greater in to.
#define INSERT(k, from, to) VPMAXSD k, from, to; VPMINSD k, from, k

#define KEY(i) (batch_pairs+i*pair__size+pair_key)

// LOOKUP turns the ticket in one lane's key into a slot. BX is the pair.
#define LOOKUP(lane) \
	MOVWLZX (pair_key+4*lane)(BX), AX; MOVL search_slots(SI)(AX*4), AX; MOVL AX, (pair_slot+4*lane)(BX)

// scanAVX2 is search.scan for all lanes at once. It first lists the candidates that any lane sees, and then shows each of
// those to all eight. So it takes no square root for the many that nobody sees.
//
//	Y0-Y5  the best keys so far             R8  the candidate's body   R12 sleepers found
//	Y6     the candidate's ticket           R9  its slot               R13 the lanes that stir
//	Y7     shifts a lane's bit to its sign  R10 the end of its run     BX  the run
//	Y8-Y10 -1, nobody and keyScale          R11 its ticket             CX  runs left, and DX how many are seen
TEXT ·scanAVX2(SB), NOSPLIT, $0-17
	MOVQ    b+0(FP), DI
	MOVQ    s+8(FP), SI
	MOVBLZX stirs+16(FP), R13
	SPLAT($const_nobody, Y9)
	SPLAT($const_keyScale, Y10)
	VCVTDQ2PS Y10, Y10
	VPCMPEQD Y8, Y8, Y8
	VPXOR   Y6, Y6, Y6
	VMOVDQA Y9, Y0
	VMOVDQA Y9, Y1
	VMOVDQA Y9, Y2
	VMOVDQA Y9, Y3
	VMOVDQA Y9, Y4
	VMOVDQA Y9, Y5
	XORL    DX, DX
	XORL    R11, R11
	XORL    R12, R12
	MOVL    R11, search_slots(SI)
	MOVQ    search_runs(SI), BX
	MOVQ    (search_runs+8)(SI), CX
	TESTQ   CX, CX
	JZ      done

run:
	MOVL   run_lo(BX), R9
	MOVL   run_hi(BX), R10
	IMUL3Q $body__size, R9, R8
	ADDQ   batch_bodies(DI), R8

candidate:
	// Y13: the lanes whose view it overlaps.
	VBROADCASTSS (body_at+Vec_X)(R8), Y11
	VBROADCASTSS (body_at+Vec_Y)(R8), Y12
	VBROADCASTSS body_radius(R8), Y15
	VSUBPS       (batch_view+vecs_x)(DI), Y11, Y13
	VSUBPS       (batch_view+vecs_y)(DI), Y12, Y14
	VMULPS       Y13, Y13, Y13
	VMULPS       Y14, Y14, Y14
	VADDPS       Y14, Y13, Y13
	VADDPS       batch_reach(DI), Y15, Y14
	VMULPS       Y14, Y14, Y14
	VCMPPS       $0x11, Y14, Y13, Y13

	MOVL      R9, search_slots(SI)(DX*4)
	VMOVMSKPS Y13, AX
	MOVB      AX, search_seenBy(SI)(DX*1)
	NEGL      AX // sets the carry unless it is zero
	ADCL      $0, DX

	ADDQ  $body__size, R8
	INCL  R9
	CMPL  R9, R10
	JB    candidate
	ADDQ  $run__size, BX
	DECQ  CX
	JNZ   run
	TESTL DX, DX
	JZ    done

	MOVQ      $0x18191a1b1c1d1e1f, AX
	VMOVQ     AX, X7
	VPMOVZXBD X7, Y7

seen:
	MOVL   search_slots(SI)(R11*4), R9
	IMUL3Q $body__size, R9, R8
	ADDQ   batch_bodies(DI), R8

	// Y11: its keys.
	VBROADCASTSS (body_at+Vec_X)(R8), Y11
	VBROADCASTSS (body_at+Vec_Y)(R8), Y12
	VBROADCASTSS body_radius(R8), Y15
	VSUBPS       (batch_at+vecs_x)(DI), Y11, Y11
	VSUBPS       (batch_at+vecs_y)(DI), Y12, Y12
	VMULPS       Y11, Y11, Y11
	VMULPS       Y12, Y12, Y12
	VADDPS       Y12, Y11, Y11
	VSQRTPS      Y11, Y11
	VADDPS       batch_radius(DI), Y15, Y15
	VSUBPS       Y15, Y11, Y11
	VMULPS       Y10, Y11, Y11
	VCVTTPS2DQ   Y11, Y11
	VPSLLD       $const_ticketBits, Y11, Y11
	VPOR         Y6, Y11, Y11

	// Leave out the lanes that share no layer with it, and its own.
	VPBROADCASTB search_seenBy(SI)(R11*1), Y13
	VPSLLVD      Y7, Y13, Y13
	VPBROADCASTD body_layers(R8), Y14
	VPAND        batch_layers(DI), Y14, Y14
	VPSIGND      Y14, Y13, Y13
	VPBROADCASTD search_slots(SI)(R11*4), Y14
	VPCMPEQD     batch_slot(DI), Y14, Y14
	VPANDN       Y13, Y14, Y13
	VBLENDVPS    Y13, Y11, Y9, Y11

	INSERT(Y0, Y11, Y12)
	INSERT(Y1, Y12, Y11)
	INSERT(Y2, Y11, Y12)
	INSERT(Y3, Y12, Y11)
	INSERT(Y4, Y11, Y12)
	VPMINSD Y5, Y12, Y5

	TESTL R13, body_traits(R8)
	JNZ   sleeper

next:
	VPSUBD Y8, Y6, Y6
	INCL   R11
	CMPL   R11, DX
	JB     seen

done:
	MOVQ R12, search_woken(SI)
	VMOVDQU Y0, KEY(0)(DI)
	VMOVDQU Y1, KEY(1)(DI)
	VMOVDQU Y2, KEY(2)(DI)
	VMOVDQU Y3, KEY(3)(DI)
	VMOVDQU Y4, KEY(4)(DI)
	VMOVDQU Y5, KEY(5)(DI)
	LEAQ    batch_pairs(DI), BX
	XORL    CX, CX

rank:
	VPCMPGTD pair_key(BX), Y9, Y0
	VPTEST   Y0, Y0
	JZ       ranked
	LOOKUP(0)
	LOOKUP(1)
	LOOKUP(2)
	LOOKUP(3)
	LOOKUP(4)
	LOOKUP(5)
	LOOKUP(6)
	LOOKUP(7)
	ADDQ     $pair__size, BX
	INCL     CX
	CMPL     CX, $const_neighbours
	JB       rank

ranked:
	MOVQ CX, search_ranks(SI)
	VZEROUPPER
	RET

sleeper:
	MOVL      R9, search_sleepers(SI)(R12*4)
	VMOVMSKPS Y13, AX
	ANDL      R13, AX
	NEGL      AX // sets the carry unless it is zero
	ADCL      $0, R12
	JMP       next
