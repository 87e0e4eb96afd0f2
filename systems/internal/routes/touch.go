package routes

import (
	"errors"

	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Avoidance closes the last of the gap between two bodies slowly, or not at all. So they count as touching once
// that is narrow and has nearly stopped closing.
const (
	touchGap   = route.LeastWithin // in tiles
	touchSpeed = 0.05              // as a share of the walker's top speed
)

var errOverlap = errors.New(`an order's "within" is less than the radii of its agent and its target together, so their bodies keep it ` +
	"from arriving: raise it, or leave it out to arrive on touching")

func warnOfOverlap(w *table.Worker) { w.Warn(errOverlap) }

// arrivesByTouch reports whether a walker with no range is touching its target, and so can come no nearer.
func (s *System) arrivesByTouch(w *table.Worker, e, target table.Entity) bool {
	own, other := &s.Motion[e.Slot()], &s.Motion[target.Slot()]
	at, there := s.Position[e.Slot()], s.Position[target.Slot()]
	far := float64(float64(own.Radius+spatial.SmallRadius+touchGap) * s.Tile)
	if s.Size[target.Slot()] == spatial.Small && there.Sub(at).LenSq() > far*far { // which spares a cache miss on its radius
		return false
	}
	radii := float64(own.Radius + other.Radius)
	reach := float64((radii + touchGap) * s.Tile)
	if !(there.Sub(at).LenSq() <= reach*reach) || !(own.Radius > 0 && other.Radius > 0) || max(own.Layers, 1)&max(other.Layers, 1) == 0 {
		return false
	}
	order := s.Route(e.Slot()).Order()
	if within := order.Within / s.Tile; within > route.LeastWithin {
		if within < radii-route.RangeRounding && !order.Partial && order.Fight == nav.Ignore {
			w.LaterFor(e, warnOfOverlap)
		}
		return false
	}
	closing := s.Velocity[e.Slot()].Sub(s.Velocity[target.Slot()]).Dot(there.Sub(at).Unit()) / s.Tile
	return closing <= touchSpeed*float64(own.Speed) && s.Grid.ClearFor(nav.Mover{Class: own.Class}, at, there)
}
