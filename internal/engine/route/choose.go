package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
)

// suits reports whether the walker can keep its stream without a look at its own way.
func (r *Route) suits(st *stream.Stream, n *ground, w *Walker, tile nav.Tile) bool {
	cell := st.At(tile)
	switch {
	case st.Layer != n.layer || st.Weight != w.Weight.Rounded() || st.Spent() && !cell.Reached():
		return false
	case st.Scope != stream.Thorough && r.thorough:
		return false
	case st.Target != 0:
		return st.Scope == stream.Thorough || cell.Steps() < 2*farSight
	case !cell.Reached():
		return true
	case st.Scope != stream.Shared:
		return cell.Steps() > 2*lastSteps || st.Seed() == n.tileAt(r.end.vec())
	case cell.Steps() > changeWithin*3/2: // steps are across and down
		return true
	}
	return st.Seed() == n.tileAt(r.end.vec())
}

// changeStream returns the stream that leads the farthest along the walker's way, if any, and whether that way is lost.
func (r *Route) changeStream(old *stream.Stream, n *ground, w *Walker, slowed bool) (st *stream.Stream, lost bool) {
	set, wanted, tile := &w.Traffic.Streams, kind(n, w), n.start()
	eager := slowed || old != nil && old.Scope == stream.Shared && !set.Calm(old)
	if old != nil && old.Scope == stream.Thorough { // it has led as far as it can
		r.thorough = false
	}
	if old != nil && (old.Scope == stream.Thorough || old.Layer != n.layer || old.Target != 0 || old.At(tile).Steps() <= 2*lastSteps) {
		old = nil
	}
	if r.thorough {
		w.Needs |= NeedsStream
		return old, false
	}
	if old == nil && len(set.Shared()) == 0 {
		if eager {
			w.Needs |= NeedsStream
		}
		return nil, false
	}
	var o outlook
	if !r.foresee(&o, n, w.Field, farSight) {
		return old, r.field == 0
	}
	if r.chases(&o) {
		wanted.Target = r.order.Target
	}
	var unready *stream.Stream
	farthest := -1
	for _, other := range set.Shared() {
		if other.Kind != wanted || !other.Near(tile) || other.Spent() && !other.At(tile).Reached() {
			continue
		}
		switch along := o.along(n, other); {
		case along <= farthest:
		case other.At(tile).Reached():
			st, farthest = other, along
		default:
			unready = other
		}
	}
	switch {
	case st != nil:
		return st, false
	case !eager:
		return nil, false
	case unready == nil:
		w.Needs |= NeedsStream
	case old == nil:
		return unready, false
	default:
		unready.Tell(tile, stream.Slowed)
	}
	return old, false
}

// chases reports whether a way ends at an agent, so that its stream must move with that.
func (r *Route) chases(o *outlook) bool {
	return r.order.Target != 0 && o.ends && !r.short && !r.ranged && o.last().Dist(r.planned.vec()) <= 2+float64(seedSlack*float64(o.count))
}

// along returns how far along the way a stream leads, or -1 if it leads elsewhere or not far enough.
func (o *outlook) along(n *ground, st *stream.Stream) int {
	if st.Target != 0 {
		return o.count
	}
	seed := n.middle(st.Seed())
	best, least := -1, 0.0
	for i := min(changeWithin, o.count-1); i < o.count; i++ {
		slack := float64(seedSlack*float64(i)) + 0.75
		if gap := o.points[i].Sub(seed).LenSq(); gap <= slack*slack && (best < 0 || gap < least) {
			best, least = i, gap
		}
	}
	// A seed that is nearest to the first point in reach lies before it.
	if best < 0 || best == changeWithin && best < o.count-1 || !n.slides(o.points[best], seed, 0) {
		return -1
	}
	return best
}

// AskForStream answers [NeedsStream] and [NeedsWayRound], with the scope that either calls for.
func (r *Route) AskForStream(g *nav.Grid, w *Walker, scope stream.Scope) {
	if r.progress != nav.Moving {
		return
	}
	var n ground
	var o outlook
	n.survey(g, w, &r.order)
	request := stream.Request{Kind: kind(&n, w), From: n.start()}
	request.Scope = scope
	if r.thorough {
		request.Scope = stream.Thorough
	}
	sight := farSight
	if request.Scope == stream.Local {
		sight = localAhead
	}
	var seed geom.Vec
	switch {
	case r.thorough:
		seed = r.terminus(&n, w.Field)
		if seed == r.end.vec() && !r.short && !r.ranged {
			request.Target = r.order.Target
		}
	case !r.foresee(&o, &n, w.Field, sight):
		return
	case o.ends:
		seed = o.last()
		if r.chases(&o) {
			request.Target = r.order.Target
		}
	default:
		ahead := min(seedAhead, sight)
		seed, request.Slack = o.points[ahead], float64(ahead)*seedSlack/2
	}
	var ok bool
	if request.Seed, ok = n.layer.Nearest(g.FromTiles(seed), 1); !ok || !n.layer.Open(request.From) {
		return
	}
	if st := w.Traffic.Streams.Ask(w.Serial, &request); st != nil && (!r.riding || r.thorough && st.At(request.From).Reached()) {
		r.stream = st.ID()
	}
}
