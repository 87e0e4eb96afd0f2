package spatial_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/rng"
)

// cellSet is the plain twin of a Mask.
type cellSet [64 * len(spatial.Mask{})]bool

func cellsOf(m spatial.Mask) (set cellSet) {
	for cell := range set {
		set[cell] = m[cell/64]>>(cell%64)&1 != 0
	}
	return set
}

// anyMask has a few runs, which often touch the ends of a word.
func anyMask(r *rng.Stream) (m spatial.Mask, set cellSet) {
	for range r.IntN(5) {
		var run spatial.Mask
		first := []int{0, 63, 64, 127, r.IntN(len(set)), r.IntN(len(set))}[r.IntN(6)]
		for cell := range min(first+1+r.IntN(1<<r.IntN(9)), len(set)) {
			run.Set(uint(cell), uint64(min(max(cell+1-first, 0), 1)))
			set[cell] = set[cell] || cell >= first
		}
		m.Add(run)
	}
	return m, set
}

// anyStrip returns an index of a low map of any width.
func anyStrip(r *rng.Stream) *spatial.Index {
	x := new(spatial.Index)
	scatter(r, geom.Rect{Max: geom.Vec{X: float64(1 + r.IntN(1<<r.IntN(14))), Y: 6}}, 1, 600, 1).index(x)
	return x
}

func TestAWidenedMaskHasEveryoneInReachAndLittleMore(t *testing.T) {
	r := rng.New(1, 0)
	for range 300 {
		x := anyStrip(&r)
		m, set := anyMask(&r)
		if cellsOf(m) != set {
			t.Fatalf("the mask %x is not the cells that were set and added", m)
		}
		tiles := float32(r.Float64() * float64(x.Width) / float64(int(1)<<r.IntN(9)))
		wide, most := cellsOf(x.Widen(m, tiles)), 1+int(math.Ceil(float64(tiles)*float64(len(set))/float64(x.Width)))
		for cell, has := range wide {
			if has && !slices.Contains(set[max(cell-most, 0):min(cell+most+1, len(set))], true) {
				t.Fatalf("%x, widened by %v of %d tiles, has cell %d", m, tiles, x.Width, cell)
			}
		}
		for _, a := range x.Entries {
			for _, b := range x.Entries {
				if set[x.Cell(a.X)] && max(a.X-b.X, b.X-a.X) <= tiles && !wide[x.Cell(b.X)] {
					t.Fatalf("%x, widened by %v of %d tiles, has %v but not %v", m, tiles, x.Width, a.X, b.X)
				}
			}
		}
	}
}

func TestTakingAMaskRunByRunFindsEveryoneInIt(t *testing.T) {
	r, found := rng.New(2, 0), 0
	for range 1000 {
		x := anyStrip(&r)
		if len(x.Used) == 0 {
			continue
		}
		row := &x.Rows[x.Used[r.IntN(len(x.Used))]]
		m, set := anyMask(&r)
		for first := slices.Index(set[:], true); first >= 0; first = slices.Index(set[:], true) {
			end := first
			for ; end < len(set) && set[end]; end++ {
				set[end] = false
			}
			lo, hi := x.Take(&m, row)
			if cellsOf(m) != set || lo < row.Lo || hi > row.Hi {
				t.Fatalf("taking cells %d up to %d leaves %x, and gives ranks %d up to %d of %+v", first, end, m, lo, hi, row)
			}
			for rank := row.Lo; rank < row.Hi; rank++ {
				if cell := int(x.Cell(x.Entries[rank].X)); cell < first || cell >= end {
					continue
				}
				found++
				if rank < lo || rank >= hi {
					t.Fatalf("cells %d up to %d give ranks %d up to %d, without %d", first, end, lo, hi, rank)
				}
			}
		}
	}
	if found < 5000 {
		t.Errorf("only %d agents were found, which proves little", found)
	}
}
