package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// fail ends the route or has it wait, and notes why and where.
func (r *Route) fail(g *nav.Grid, cause nav.Cause, where geom.Vec) {
	progress := nav.NoPath
	if cause >= nav.Blocked && cause < nav.TooHigh {
		progress = nav.Stuck
	}
	if r.waitsFor(cause) {
		progress = nav.Waiting
	}
	r.finish(progress)
	where = hidden.Of(g).InInner(where)
	if !where.IsFinite() {
		where = geom.Vec{X: -1, Y: -1}
	}
	r.cause, r.planned, r.mark, r.stalled = cause, pointAt(where), 0, 0
}

// failToPlan ends a route for which there is no path, and works out why.
func (r *Route) failToPlan(n *ground, class nav.Class) {
	r.ahead, r.moved = pointAt(n.at), false
	floor, goal := n.grid.Layer(nav.Mover{Class: class}), tileUnder(n.standIn(n.goal))
	if !n.covers(n.at) || !floor.Open(tileUnder(n.at)) && !n.layer.Open(n.start()) {
		r.fail(n.grid, nav.Stranded, n.at)
		return
	}
	berth, _ := n.berth(n.goal)
	switch {
	case !n.covers(n.goal) || !floor.Open(goal):
		r.fail(n.grid, nav.GoalShut, n.goal)
	case n.detour > nav.MaxLinkCost && n.layer.Connected(n.start(), berth):
		r.fail(n.grid, nav.TilesHeld, n.goal)
	case !n.tooWide(floor):
		r.fail(n.grid, nav.CutOff, n.goal)
	case !r.pullOver(n, floor):
		r.fail(n.grid, nav.TooWide, n.goal)
	}
}

// LoseTarget ends an active route whose target is gone.
func (r *Route) LoseTarget(g *nav.Grid) {
	if r.progress.Active() {
		r.fail(g, nav.TargetGone, g.ToTiles(r.order.Goal))
	}
}

// Obstacle returns where the way is barred of a walker that [NeedsVerdict], in the game's units.
func (r *Route) Obstacle(g *nav.Grid, w *Walker) geom.Vec {
	var n ground
	n.survey(g, w, &r.order)
	if st := w.Traffic.Streams.Get(r.stream); st != nil {
		if tile, barred := st.Barrier(n.start()); barred {
			return g.FromTiles(n.middle(tile))
		}
	}
	return w.Position
}

// GiveUp answers [NeedsVerdict] with a cause, the agent in the way if any, and the place to blame in the game's units.
// A partial order has come as near as a firm agent lets it, and so arrives.
func (r *Route) GiveUp(g *nav.Grid, cause nav.Cause, blocker entity.ID, where geom.Vec) {
	if r.partial && !r.waitsFor(cause) && cause == nav.Blocked {
		r.FallShort()
		return
	}
	r.fail(g, cause, g.ToTiles(where))
	r.mark = uint64(blocker)
}

// Persist answers [NeedsVerdict] for a walker whose way will open.
func (r *Route) Persist() { r.strikes, r.locked = doubtful, true }

// Persists reports whether the walker has already waited for others to get out of its way.
func (r *Route) Persists() bool { return r.locked }

// Failure returns why the route has ended with NoPath or Stuck, or is Waiting.
func (r *Route) Failure() nav.Failure {
	if r.cause == nav.NoCause {
		return nav.Failure{}
	}
	return nav.Failure{Cause: r.cause, Blocker: entity.ID(r.mark), Tile: tileUnder(r.planned.vec())}
}
