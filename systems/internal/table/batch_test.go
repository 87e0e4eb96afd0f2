package table

import (
	"bytes"
	"testing"

	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
)

func sparse(values map[int]int16) *paged.Column[int16] {
	column := new(paged.Column[int16])
	paged.Fit(column, Grain)
	for slot, v := range values {
		*paged.Open(column, slot) = v
	}
	return column
}

func saveSparse(b *Batch, values map[int]int16) []byte {
	w := wire.Writer(nil)
	CodeSparse(&w, b, sparse(values), wire.Plain[int16])
	return w.Bytes()
}

func TestASparseColumnRestoresJustItsBatch(t *testing.T) {
	b := &Batch{Slots: []int32{0, 3, 4, Grain - 1}}
	r := wire.Reader(saveSparse(b, map[int]int16{0: 7, 2: 8, Grain - 1: 9}))
	column := sparse(map[int]int16{1: 5, 3: 6})
	CodeSparse(&r, b, column, wire.Plain[int16])
	want := map[int]int16{0: 7, 1: 5, Grain - 1: 9}
	for slot := range Grain {
		if got := paged.Get(column, slot); got != want[slot] || r.Err() != nil {
			t.Fatalf("slot %d has %d, want %d (%v)", slot, got, want[slot], r.Err())
		}
	}
	if !bytes.Equal(saveSparse(b, nil), saveSparse(b, map[int]int16{3: 0})) {
		t.Error("the bytes depend on whether the page has been made")
	}
}

func TestABatchRefusesStateOfAgentsThatItLacks(t *testing.T) {
	r := wire.Reader(saveSparse(&Batch{Slots: []int32{0, 1}}, map[int]int16{1: 7}))
	CodeSparse(&r, &Batch{Slots: []int32{0}}, sparse(nil), wire.Plain[int16])
	if r.Err() == nil {
		t.Error("an element beyond the batch was taken")
	}
	r = wire.Reader([]byte{1})
	if other := new(Precedents).Code(&r, 0, 0); other >= 0 || r.Err() == nil {
		t.Errorf("the first agent has the precedent %d (%v)", other, r.Err())
	}
}

func TestNextDueFindsJustThoseToAudit(t *testing.T) {
	const slots = 20
	for _, others := range []reach{ofNobody, ofWatch} {
		for _, due := range []reach{ofNodes, ofGame} {
			for at := range slots {
				p := Parts{reach: bytes.Repeat([]reach{others}, slots)}
				p.reach[at] = due
				if got, after := p.nextDue(0, slots), p.nextDue(at+1, slots); got != at || after != slots {
					t.Fatalf("in %v it finds %d and then %d", p.reach, got, after)
				}
			}
		}
	}
}
