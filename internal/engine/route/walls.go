package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Steering walks a walker out of a wall, and it is not known where until that is done. So its route waits, and then seeks
// a path. Only if it is not being taken out does the route go on, from the floor within rescueReach.
type burial uint8

const (
	onFloor burial = iota
	leavingWall
	heldInWall

	wallPatience = 1 // the seconds for which it may stand in a wall before it counts as held
)

func inWall(g *nav.Grid, w *Walker) bool {
	t := g.TileAt(w.Position)
	return t.X >= 0 && !g.Layer(nav.Mover{Class: w.Class}).Open(t)
}

// awaitsFloor reports whether the walker is on its way out of a wall.
func (r *Route) awaitsFloor(n *ground, w *Walker) bool {
	switch at := pointAt(n.at); {
	case n.layer.Open(n.tileAt(n.at)) && !n.wide() || !inWall(n.grid, w):
		r.burial = onFloor
	case r.burial == onFloor || r.burial == leavingWall && at != r.checked():
		r.Replan()
		r.burial, r.timer = leavingWall, wallPatience
		r.setChecked(at)
	case r.timer <= 0:
		r.burial = heldInWall
	}
	return r.burial == leavingWall
}

// strands reports whether a line leads over a one-way fence, as no mere step aside may.
func strands(l *nav.Layer, from, to geom.Vec) bool {
	return l.Crosses(to, from, 0) && !l.Crosses(from, to, 0)
}

// fenced reports whether a fence is between two points, or would touch the walker at the second.
func (n *ground) fenced(from, to geom.Vec) bool {
	return n.grid.HasFences() && (n.layer.Crosses(from, to, 0) || n.layer.Crosses(to, to, min(n.radius, 0.5)))
}
