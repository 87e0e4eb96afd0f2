// Package raster finds the tiles under a line.
package raster

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Cross visits the tiles on a segment in tile space, even those whose corner it only touches, with the shares of
// the way at which it enters and leaves each. It stops, and returns false, when visit does.
func Cross(a, b geom.Vec, visit func(x, y int, enter, leave float64) bool) bool {
	const touch = 1.0 / (1 << 24) // of a tile, as for rays
	x, y := newCrossing(a.X, b.X), newCrossing(a.Y, b.Y)
	slack := touch / max(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y), touch)
	for enter := 0.0; ; {
		leave := min(x.next, y.next, 1)
		if !visit(x.at, y.at, enter, leave) {
			return false
		}
		switch {
		case x.at == x.last && y.at == y.last:
			return true
		case x.next < y.next-slack:
			x.advance()
		case y.next < x.next-slack:
			y.advance()
		default:
			if !visit(x.at+x.step, y.at, leave, leave) || !visit(x.at, y.at+y.step, leave, leave) {
				return false
			}
			x.advance()
			y.advance()
		}
		enter = leave
	}
}

// crossing follows a segment through the columns, or the rows.
type crossing struct {
	at, last, step int
	from, span     float64
	next           float64 // the share of the way at which it leaves at; infinite in the last
}

func newCrossing(from, to float64) crossing {
	c := crossing{at: int(from), last: int(to), step: 1, from: from, span: to - from}
	if to < from {
		c.step = -1
	}
	c.at -= c.step
	c.advance()
	return c
}

func (c *crossing) advance() {
	c.at += c.step
	if c.at == c.last {
		c.next = math.Inf(1)
	} else {
		c.next = (float64(c.at+max(c.step, 0)) - c.from) / c.span
	}
}
