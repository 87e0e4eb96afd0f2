package octree

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav"
)

// survey reads an area of columns from the grid, and renews the squares above them.
func (s *Space) survey(a nav.Area) {
	base, layer, fenced := &s.levels[0], s.grid.Layer(nav.Mover{Class: nav.Flying}), s.grid.HasFences()
	if fenced && s.fences == nil {
		s.fences = make([]uint8, len(base.high))
	}
	flat := s.fences == nil && !s.grid.HasHeights() && s.ceiling+graze >= 0
	for y := a.Min.Y; y <= a.Max.Y; y++ {
		first := a.Min.X
		if last := min(a.Max.X, base.across-s.width); flat && y+s.width <= base.down && first <= last {
			s.surveyFlat(layer, y, first, last)
			first = last + 1
		}
		if first <= a.Max.X {
			s.surveyRow(layer, y, first, a.Max.X)
		}
	}
	for k := 1; k < len(s.levels); k++ {
		for y := a.Min.Y >> k; y <= a.Max.Y>>k; y++ {
			for x := a.Min.X >> k; x <= a.Max.X>>k; x++ {
				s.gather(k, x, y)
			}
		}
	}
}

func (s *Space) surveyRow(layer *nav.Layer, y, first, last int) {
	base, fenced := &s.levels[0], s.grid.HasFences()
	for x := first; x < last+s.width; x++ {
		s.strips[x] = s.stripAt(layer, nav.Tile{X: x, Y: y}, fenced)
	}
	for x := first; x <= last; x++ {
		t, top := nav.Tile{X: x, Y: y}, s.strips[x].top
		for _, next := range s.strips[x+1 : x+s.width] {
			top = max(top, next.inside)
		}
		base.high[y*base.across+x] = top
		s.plan.SetWalkable(t, top < endless())
		if s.fences != nil && s.width == 1 {
			s.surveyFences(t)
		}
	}
}

// surveyFlat is surveyRow for bodies that lie wholly on a grid without heights or fences. It reads 32 columns at once.
func (s *Space) surveyFlat(layer *nav.Layer, y, first, last int) {
	base, plan := &s.levels[0], s.plan.Layer(nav.Mover{})
	for ; first <= last; first += 32 {
		open, tops := ^uint64(0), base.high[y*base.across+first:][:min(32, last+1-first)]
		for down := range s.width {
			open &= layer.Run(nav.Tile{X: first, Y: y + down})
		}
		for range s.width - 1 {
			open &= open >> 1
		}
		for i := range tops {
			tops[i] = [2]float32{endless(), 0}[open>>i&1]
		}
		for changed := (open ^ plan.Run(nav.Tile{X: first, Y: y})) & bitboard.Low(len(tops)); changed != 0; changed &= changed - 1 {
			i := bits.TrailingZeros64(changed)
			s.plan.SetWalkable(nav.Tile{X: first + i, Y: y}, open>>i&1 != 0)
		}
	}
}

// strip is a body's depth of tiles, one across.
type strip struct {
	top float32
	// inside is the top for a body that also covers the strip before, which a fence between them makes endless.
	inside float32
}

func (s *Space) stripAt(layer *nav.Layer, t nav.Tile, fenced bool) strip {
	top, parted := float32(-Highest), false
	for y := range s.width {
		under := nav.Tile{X: t.X, Y: t.Y + y}
		top, parted = max(top, s.tileTop(layer, under)), parted || fenced && s.stops(under, -1, 0)
		if fenced && y > 0 && s.stops(under, 0, -1) {
			top = endless()
		}
	}
	if parted {
		return strip{top, endless()}
	}
	return strip{top, top}
}

// tileTop is endless for a tile that is closed to fliers, unless it has an obstacle of some height.
func (s *Space) tileTop(layer *nav.Layer, t nav.Tile) float32 {
	floor, obstacle := s.grid.Heights(t)
	top, shut := (floor+obstacle)/s.grid.TileSize(), obstacle == 0 && !layer.Open(t)
	if top > s.ceiling+graze || shut && (s.grid.Contains(t) || !s.grid.Layout().OpenOutside) {
		return endless()
	}
	return float32(top)
}

// stops reports whether the fence on one side of a tile stops fliers, either way.
func (s *Space) stops(t nav.Tile, dx, dy int) bool {
	f := s.grid.Fence(t, nav.Tile{X: t.X + dx, Y: t.Y + dy})
	return (f.Forward | f.Back).Has(nav.Flying)
}

func (s *Space) surveyFences(t nav.Tile) {
	var sides uint8
	for i, by := range [...]nav.Tile{{X: 1}, {Y: 1}} {
		var f nav.Fence
		if s.stops(t, by.X, by.Y) {
			sides, f = sides|fenceX<<i, nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses}
		}
		s.plan.SetFence(t, nav.Tile{X: t.X + by.X, Y: t.Y + by.Y}, f)
	}
	s.fences[t.Y*s.levels[0].across+t.X] = sides
}

// gather sums up the four squares below one. A fence counts as an endless top, so only a leaf of one column has any.
func (s *Space) gather(k, x, y int) {
	below := &s.levels[k-1]
	low, high, peak := endless(), float32(-Highest), float32(-Highest)
	for row := 2 * y; row < min(2*y+2, below.down); row++ {
		for col := 2 * x; col < min(2*x+2, below.across); col++ {
			i := row*below.across + col
			if below.low[i] < low { // min and max are much slower, for the sake of NaNs
				low = below.low[i]
			}
			if below.high[i] > high {
				high = below.high[i]
			}
			if below.peak[i] > peak && below.peak[i] < endless() {
				peak = below.peak[i]
			}
			if k == 1 && s.fences != nil && s.fences[i] != 0 {
				high = endless()
			}
		}
	}
	l := &s.levels[k]
	i := y*l.across + x
	l.low[i], l.high[i], l.peak[i] = low, high, peak
}
