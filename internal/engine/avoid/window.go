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
	near      [2][windowRows]uint64 // the tiles within one, and within two, of a solid one or of the window's outside
}

// forget empties the window, since the grid may have changed.
func (w *window) forget() { w.top = 2 * nav.MaxSide }

// isClear is a quick test that a point's tile and those within one of it, or two if wide is 1, are floor.
// It may miss that they are.
func (w *window) isClear(at Vec, wide int32) bool {
	x, y := uint(int(at.X)-w.left), uint(int(at.Y)-w.top)
	return x < 64 && y < windowRows && w.near[wide&1][y]>>x&1 == 0
}

// follow moves the window on along a row, if it falls short of a batch that it could hold.
func (w *window) follow(g *ground, first, last Vec) {
	if x := int(last.X); (x+2 >= w.left+64 || w.top > nav.MaxSide) && x-int(first.X) < 32 {
		w.load(g, int(first.X)-4, int(first.Y)/spatial.SmallRow*spatial.SmallRow-2)
	}
}

// isOpen reports that all within reach of a point, on each axis, is floor. It may miss that for a large reach.
func (w *window) isOpen(g *ground, at Vec, reach float32) bool {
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
func (w *window) isRoomy(g *ground, at Vec) bool {
	left, top := int(at.X)-2, int(at.Y)-2
	if left < w.left || left+5 > w.left+64 || top < w.top || top+5 > w.top+windowRows {
		w.load(g, left-1, int(at.Y)/spatial.SmallRow*spatial.SmallRow-2)
	}
	rows := w.solid[top-w.top:][:5]
	return (rows[0]|rows[1]|rows[2]|rows[3]|rows[4])>>uint(left-w.left)&0b11111 == 0
}

func (w *window) load(g *ground, left, top int) {
	w.left, w.top = left, top
	g.readSolid(&w.solid, left, top)
	spread(&w.near[0], &w.solid)
	spread(&w.near[1], &w.near[0])
}

// spread finds the tiles that are in a set, touch it, or are on the window's rim.
func spread(to, from *[windowRows]uint64) {
	to[0], to[windowRows-1] = math.MaxUint64, math.MaxUint64
	for i := 1; i < windowRows-1; i++ {
		rows := from[i-1] | from[i] | from[i+1]
		to[i] = rows | rows<<1 | rows>>1 | 1 | 1<<63
	}
}

// roundDown is right for any x above -32, and quicker than math.Floor.
func roundDown(x float32) int { return int(float64(x)+32) - 32 }
