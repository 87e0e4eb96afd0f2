package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Where the outside is open, routes run on the grid's apron. For a point beyond that, or too near its edge for the widest
// walker, the nearest tile stands in: all between the two is floor. The walker then cuts such tiles out of its way.
const rim = nav.MaxRadius + 2

// reaches reports whether a point is on an open outside, or on the grid that has one.
func (n *ground) reaches(p geom.Vec) bool {
	const reach = nav.OutsideReach
	return n.open && p.X >= -reach && p.Y >= -reach && p.X < n.size.X+reach && p.Y < n.size.Y+reach
}

// standIn returns the point whose tile stands for another.
func (n *ground) standIn(p geom.Vec) geom.Vec {
	if !n.reaches(p) {
		return p
	}
	return geom.Vec{X: min(max(p.X, rim), n.size.X-rim), Y: min(max(p.Y, rim), n.size.Y-rim)}
}

// afield reports whether a point has no tile of its own.
func (n *ground) afield(p geom.Vec) bool { return n.reaches(p) && n.standIn(p) != p }

// roams reports whether the walker or its goal is afield.
func (n *ground) roams() bool { return n.open && (n.afield(n.at) || n.afield(n.goal)) }
