package sideview

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// A ramp is a stair of nodes, each up to a row below its surface. A body on one is taken to be at the node below it.

// onRamp reports whether a ramp passes through a node.
func (t *Terrain) onRamp(n nav.Tile) bool { return t.under(&t.ramp, t.middle(n.X), n.Y) }

// rises reports whether a ramp leads from a node to the one that is a row up on a side, -1 or 1.
func (t *Terrain) rises(n nav.Tile, side int) bool {
	front := n.X + max(side, 0)*(t.columns-1)
	return t.has(&t.ramp, front, n.Y) && t.Stands(n) && t.has(&t.solid, front+side, n.Y) && t.Stands(nav.Tile{X: n.X + side, Y: n.Y - 1}) &&
		t.has(&t.fits, n.X, n.Y-1) && !t.has(&t.wall, front+max(side, 0), n.Y-1)
}

// slope returns the node a row up or down to which a ramp leads on a side of another.
func (t *Terrain) slope(n nav.Tile, side int) (nav.Tile, bool) {
	if t.rises(n, side) {
		return nav.Tile{X: n.X + side, Y: n.Y - 1}, true
	}
	below := nav.Tile{X: n.X + side, Y: n.Y + 1}
	return below, t.rises(below, -side)
}

// appendSlopes appends the legs from a node up and down ramps.
func (t *Terrain) appendSlopes(dst []Leg, from nav.Tile) []Leg {
	for _, side := range [...]int{-1, 1} {
		if to, ok := t.slope(from, side); ok {
			dst = append(dst, Leg{from: pack(from), to: pack(to), seconds: float32(1 / t.Speed), Move: Slope, way: int8(side)})
		}
	}
	return dst
}

// WalkEnd returns the last node to which the body can walk from one, along spans and ramps.
func (t *Terrain) WalkEnd(n nav.Tile, left bool) nav.Tile {
	side := 1
	if left {
		side = -1
	}
	for {
		n = t.along(n, side, t.width)
		next, ok := t.slope(n, side)
		if !ok {
			return n
		}
		n = next
	}
}

// beneath returns the node on which a body would land if it went straight down.
func (t *Terrain) beneath(b *Body) (nav.Tile, bool) {
	first := max(floor(b.Y+0.5), 0)
	for row := first; row < min(first+deepestDrop, t.height); row++ {
		if !t.under(&t.floors, b.X, row) {
			continue
		}
		n, ok := t.standing(b.X, row-1)
		for up := 2; !ok && up <= t.columns+1; up++ { // a box whose middle is on a ramp may overlap the steps
			n, ok = t.standing(b.X, row-up)
			ok = ok && t.under(&t.solid, b.X, row-1)
		}
		return n, ok
	}
	return nav.Tile{}, false
}

// over reports whether a body is on the span of a node, or above it with no floor between.
func (t *Terrain) over(b *Body, n nav.Tile) bool {
	own, ok := t.standing(b.X, n.Y)
	if !ok || !t.SameSpan(own, n) {
		return false
	}
	if height := float64(n.Y+1) - b.Y; t.onRamp(own) && math.Abs(height-0.5) < 1+t.HalfWidth {
		return true
	}
	below, ok := t.beneath(b)
	return ok && (below.Y == n.Y || below.Y == n.Y-1 && t.onRamp(below) && b.Y > float64(n.Y)+offRow)
}

// stepUp lifts a body that has walked into a step of a ramp, from a column, and reports whether there is one.
func (b *Body) stepUp(t *Terrain, column, side int) bool {
	if !b.Ground || b.VY < 0 || !t.rises(nav.Tile{X: column - max(side, 0)*(t.columns-1), Y: floor(b.Y - 0.5)}, side) {
		return false
	}
	b.Y--
	return true
}

// stepDown lowers a body that has just walked off a step of a ramp.
func (b *Body) stepDown(t *Terrain) {
	if row := floor(b.Y + 0.5); t.under(&t.ramp, b.X, row) && !t.under(&t.floors, b.X, row) && t.under(&t.floors, b.X, row+1) {
		b.Y++
	}
}

// traverse walks a Slope.
func (f *Follower) traverse(t *Terrain, l *Leg, b *Body, pace Pace, dt float64) (Input, state) {
	way := float64(l.way)
	left := way * (t.middle(int(l.to.x)) - b.X)
	switch {
	case left <= 0.5 && t.over(b, l.To()):
		return Input{}, done
	case !t.over(b, l.From()) && !t.over(b, l.To()):
		if _, onLadder := t.holding(b); onLadder {
			return f.goTo(t, l.From(), t.middle(int(l.from.x)), 1, b, pace, dt)
		}
		return Input{}, astray
	}
	f.track(left, pace, dt)
	return Input{X: way * pace.Share}, going
}
