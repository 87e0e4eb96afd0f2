package crowd

import "github.com/noumiso/noumiso/nav"

const windowRows = 8

// window is a copy of 64×8 tiles. Slots run along strips of the map, so one copy tells many agents in a row
// that no wall is near them.
type window struct {
	left, top int
	solid     [windowRows]uint64
}

// forget empties the window, since the grid may have changed.
func (w *window) forget() { w.top = 2 * nav.MaxSide }

// isOpen reports that all within reach of a point, on each axis, is floor. It may miss that for a large reach.
func (w *window) isOpen(g *nav.Layer, at Vec, reach float32) bool {
	left, top := roundDown(at.X-reach), roundDown(at.Y-reach)
	right, bottom := int(at.X+reach), int(at.Y+reach)
	if bottom-top > 2 {
		return false
	}
	if left < w.left || right >= w.left+64 || top < w.top || bottom >= w.top+windowRows {
		w.load(g, left-1, int(at.Y)/smallRow*smallRow-2)
	}
	first, last := uint(top-w.top), uint(bottom-w.top)
	solid := w.solid[first%windowRows] | w.solid[(first+last)/2%windowRows] | w.solid[last%windowRows]
	return solid>>(uint(left-w.left)%64)&(2<<(uint(right-left)%64)-1) == 0
}

func (w *window) load(g *nav.Layer, left, top int) {
	w.left, w.top = left, top
	for i := range w.solid {
		w.solid[i] = ^g.Run(nav.Tile{X: left, Y: top + i})
	}
}

// roundDown is right for any x above -32, and quicker than math.Floor.
func roundDown(x float32) int { return int(float64(x)+32) - 32 }
