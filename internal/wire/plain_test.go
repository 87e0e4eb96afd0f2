package wire

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
)

func TestAColumnIsItsChosenElementsInTurn(t *testing.T) {
	column := []uint32{10, 11, 12, 13, 14, 15, 16, 17}
	for choice := range 1 << len(column) {
		var indices []int32
		each, whole, want := Writer(nil), Writer(nil), make([]uint32, len(column))
		for i := range column {
			if choice>>i&1 != 0 {
				indices, want[i] = append(indices, int32(i)), column[i]
				Plain(&each, &column[i])
			}
		}
		Column(&whole, column, indices)
		r, got := Reader(whole.Bytes()), make([]uint32, len(column))
		Column(&r, got, indices)
		if !bytes.Equal(whole.Bytes(), each.Bytes()) || !slices.Equal(got, want) || r.Err() != nil {
			t.Fatalf("%v gives %x, which reads as %v (%v)", indices, whole.Bytes(), got, r.Err())
		}
	}
}

func TestAColumnOfVectorsHasAllNaNsAlike(t *testing.T) {
	odd := math.Float64frombits(0xfff8000000000000)
	column := []geom.Vec{{X: 1, Y: odd}, {X: odd, Y: 2}, {X: math.Inf(1), Y: math.Inf(-1)}}
	each, whole := Writer(nil), Writer(nil)
	for i := range column {
		each.Vec(&column[i])
	}
	VecColumn(&whole, column, []int32{0, 1, 2})
	if !bytes.Equal(whole.Bytes(), each.Bytes()) {
		t.Errorf("got %x, want %x", whole.Bytes(), each.Bytes())
	}
}
