package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// These are in tiles.
const (
	// LeastWithin is how near its goal a walker comes if it has asked for no range.
	LeastWithin = leastWithin
	// RangeRounding is by how much a walker that has arrived may be out of its range.
	RangeRounding = 1. / 256
)

// Catch ends the route as Arrived, for a caller that has found a moving goal in range. The walker keeps its last move for
// at least some seconds.
func (r *Route) Catch(g *nav.Grid, at geom.Vec, coast float64) {
	moving := r.progress == nav.Moving
	r.arrive()
	r.ahead, r.stalled, r.short = pointAt(g.ToTiles(at)), 0, false
	if moving {
		r.timer = max(r.timer, float32(coast))
	}
}
