package march

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// Ring is a circle of places round a target.
type Ring struct {
	Center geom.Vec
	Radius float64
	// Mover is who stands on it.
	Mover nav.Mover
}

// Gap returns the least distance between two places.
func (r Ring) Gap() float64 { return float64(2.25 * r.Mover.Radius) }

// Outer returns the next ring out, which leaves a lane between the two.
func (r Ring) Outer() Ring {
	r.Radius += float64(2 * r.Gap())
	return r
}

// AppendFree appends the places that are open, as offsets from the centre, in order round the ring. A place is open
// if the mover fits there, with no wall between it and the centre, and nobody but the target holds its tile.
func (r Ring) AppendFree(dst []geom.Vec, grid *nav.Grid, targetRadius float64) []geom.Vec {
	g := terrain.Ground{Grid: grid, Mover: r.Mover}
	n := group.MaxMembers
	if fit := 2 * math.Pi * r.Radius / r.Gap(); fit < group.MaxMembers {
		n = max(int(fit), 1)
	}
	bulk := max(targetRadius, grid.TileSize()/2)
	for i := range n {
		out := geom.Direction(2 * math.Pi * float64(i) / float64(n))
		place := r.Center.Add(out.Scale(r.Radius))
		tile := grid.TileAt(place)
		off := grid.Center(tile).Sub(r.Center)
		targets := math.Abs(off.X) <= bulk && math.Abs(off.Y) <= bulk
		if (targets || !grid.Held(tile)) && g.Clear(place, place) && r.Faces(grid, place) {
			dst = append(dst, out.Scale(r.Radius))
		}
	}
	return dst
}

// Faces reports whether no wall lies between a point and the centre. Sight will do for a target that stands where the
// mover cannot, such as a boat by the shore.
func (r Ring) Faces(grid *nav.Grid, p geom.Vec) bool {
	if !grid.Passable(grid.TileAt(r.Center)).Has(r.Mover.Class) {
		return grid.Visible(r.Center, p)
	}
	return grid.ClearFor(nav.Mover{Class: r.Mover.Class}, r.Center, p)
}

// Queue returns how far from the centre so many who wait may reach, on open ground.
func (r Ring) Queue(waiting int) float64 {
	return r.Radius + float64(r.Gap()*(2+math.Sqrt(float64(waiting))))
}

// Approach returns the point to head for on the way to a place: itself, or one that leads round the ring's outside.
func (r Ring) Approach(from, place geom.Vec) geom.Vec {
	out, wanted := from.Sub(r.Center), place.Sub(r.Center).Unit()
	wide := r.Radius + r.Gap()
	if out.Unit().Dot(wanted) > 0.7 || out.Len() > wide+float64(2*r.Mover.Radius) {
		return place
	}
	turn := geom.Vec{X: 0.8, Y: math.Copysign(0.6, out.Perp().Dot(wanted))}
	return r.Center.Add(terrain.Turned(turn, out.Unit()).Scale(wide))
}
