package zones

import (
	"math/bits"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// fences is what they mean to a sector.
type fences struct {
	edges        [side]nav.Edges
	across, down rows // see [corridor.Parts]
	// breaks has the places along each border after which a fence, on either side, ends a gate's stretch.
	breaks [corridor.Edges]uint64
}

// readFences follows read, closes the borders where fences keep the mover in, and reports whether any have changed.
func (s *sector) readFences(layer *nav.Layer) (changed bool) {
	var f fences
	for y := range side {
		t := s.point(0, y).Tile()
		f.edges[y] = layer.Edges(t)
		f.across[y], f.down[y] = corridor.Parts(layer, t)
	}
	column := func(x int) nav.Edges { return layer.EdgesDown(s.point(x, 0).Tile()) }
	row := func(y int) nav.Edges { return layer.Edges(s.point(0, y).Tile()) }
	s.borders[corridor.West] &^= column(-1).MinusX
	s.borders[corridor.East] &^= column(side - 1).PlusX
	s.borders[corridor.North] &^= row(-1).MinusY
	s.borders[corridor.South] &^= row(side - 1).PlusY
	f.breaks = [...]uint64{
		corridor.West:  column(-1).AcrossY() | column(0).AcrossY(),
		corridor.East:  column(side-1).AcrossY() | column(side).AcrossY(),
		corridor.North: row(-1).AcrossX() | row(0).AcrossX(),
		corridor.South: row(side-1).AcrossX() | row(side).AcrossX(),
	}
	switch {
	case f == fences{}:
		changed, s.fences = s.fences != nil, nil
		return changed
	case s.fences == nil:
		s.fences = new(fences)
	}
	changed, *s.fences = *s.fences != f, f
	return changed
}

// squares is [rows.squares] for those that the fences, which may be nil, do not part.
func (f *fences) squares(free *rows, size int) rows {
	if f == nil || size == 1 {
		return free.squares(size)
	}
	small := free.squares(2)
	for y := range side - 1 {
		small[y] &^= f.across[y] | f.across[y+1] | f.down[y] | f.down[y]>>1
	}
	return small.squares(size - 1)
}

// run returns how many tiles of a row from x are not parted from each other, nor if joined from those above them.
func (f *fences) run(x, y int, joined bool) int {
	n := 1 + bits.TrailingZeros64(f.across[y]>>x)
	if joined {
		n = min(n, bits.TrailingZeros64(f.down[y-1]>>x))
	}
	return n
}
