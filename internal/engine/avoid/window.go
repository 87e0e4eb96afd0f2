package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
)

const windowRows = 8

// window is a copy of 64×8 tiles. Slots run along strips of the map, so one copy tells many agents in a row
// that no wall is near them.
type window struct {
	left, top int
	solid     [windowRows]uint64
	beside    [windowRows]uint64 // the tiles that are solid or touch one that is, and those on the window's rim
}

// forget empties the window, since the grid may have changed.
func (w *window) forget() { w.top = 2 * nav.MaxSide }

// isClear is a quick test that a point's tile and the eight round it are floor. It may miss that they are.
func (w *window) isClear(at Vec) bool {
	x, y := uint(int(at.X)-w.left), uint(int(at.Y)-w.top)
	return x < 64 && y < windowRows && w.beside[y]>>x&1 == 0
}

// isOpen reports that all within reach of a point, on each axis, is floor. It may miss that for a large reach.
func (w *window) isOpen(g *nav.Layer, at Vec, reach float32) bool {
	left, top := roundDown(at.X-reach), roundDown(at.Y-reach)
	right, bottom := int(at.X+reach), int(at.Y+reach)
	if bottom-top > 2 {
		return false
	}
	if left < w.left || right >= w.left+64 || top < w.top || bottom >= w.top+windowRows {
		w.load(g, left-3, int(at.Y)/spatial.SmallRow*spatial.SmallRow-2)
	}
	first, last := uint(top-w.top), uint(bottom-w.top)
	solid := w.solid[first%windowRows] | w.solid[(first+last)/2%windowRows] | w.solid[last%windowRows]
	return solid>>(uint(left-w.left)%64)&(2<<(uint(right-left)%64)-1) == 0
}

// isRoomy reports whether all tiles within two of a point's are floor.
func (w *window) isRoomy(g *nav.Layer, at Vec) bool {
	left, top := int(at.X)-2, int(at.Y)-2
	if left < w.left || left+5 > w.left+64 || top < w.top || top+5 > w.top+windowRows {
		w.load(g, left-1, int(at.Y)/spatial.SmallRow*spatial.SmallRow-2)
	}
	rows := w.solid[top-w.top:][:5]
	return (rows[0]|rows[1]|rows[2]|rows[3]|rows[4])>>uint(left-w.left)&0b11111 == 0
}

func (w *window) load(g *nav.Layer, left, top int) {
	w.left, w.top = left, top
	for i := range w.solid {
		w.solid[i] = ^g.Run(nav.Tile{X: left, Y: top + i})
	}
	w.beside[0], w.beside[windowRows-1] = math.MaxUint64, math.MaxUint64
	for i := 1; i < windowRows-1; i++ {
		solid := w.solid[i-1] | w.solid[i] | w.solid[i+1]
		w.beside[i] = solid | solid<<1 | solid>>1 | 1 | 1<<63
	}
}

// roundDown is right for any x above -32, and quicker than math.Floor.
func roundDown(x float32) int { return int(float64(x)+32) - 32 }
