package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles, and times in seconds.
const (
	slowFrom    = 0.3 // the Lag at which a walker in a queue is held up
	detourAfter = 0.5 // how long it goes without headway behind those who stand, before it looks for a way round
	rideSight   = 3   // how far along a stream it aims
	rideEvery   = 0.2 // how often it aims again
	seedAhead   = 56  // how far along its way it asks for a stream to lead
	localAhead  = 12  // the same, for a local one
	// A stream draws its walkers together as they near the seed, so from this near they change to one that leads farther.
	changeWithin = 24
	// From this near it leaves the stream.
	lastSteps = 2
	// seedSlack is how far a seed may lie from a walker's way, as a share of the distance along that.
	seedSlack = 0.25
)

// kind returns that of the shared streams which would lead the walker to a place.
func kind(n *ground, w *Walker) stream.Kind {
	return stream.Kind{Layer: n.layer, Weight: w.Weight.Rounded()}
}

// ride has a walker that is held up find a stream, and one that has a stream follow that.
// It reports whether the route needs another path.
func (r *Route) ride(n *ground, w *Walker, speed float64) (needs bool) {
	set := &w.Traffic.Streams
	// Those who merely cross each other's ways are slow for a moment at most.
	slowed := w.Queueing && w.Lag > slowFrom && (n.slow || r.stream != 0) || r.stalled > detourAfter || r.strikes > 0
	if r.stream == 0 && !slowed && !r.thorough && (!w.Queueing || !set.Covers(kind(n, w), r.order.Target, n.start())) ||
		r.Detours() || n.roams() {
		r.riding = false
		return false
	}
	st, tile := set.Get(r.stream), n.start()
	if r.riding && r.field == 0 {
		r.keepAbreast(n)
	}
	if st == nil || !r.suits(st, n, w, tile) {
		st, needs = r.changeStream(st, n, w, slowed)
	}
	r.stream, r.riding = 0, false
	if st == nil {
		if r.stalled > detourAfter && !w.Queueing {
			w.Needs |= NeedsWayRound
		}
		return needs
	}
	r.stream = st.ID()
	if cell := st.At(tile); cell.Reached() && cell.Steps() > lastSteps {
		r.riding = r.followStream(st, n, speed)
		slowed = slowed || !r.riding // a wall is new, so the stream needs renewing
	}
	var news stream.News
	if slowed && !r.settled {
		news |= stream.Slowed
	}
	if n.headway || r.verdict >= passage.Wait {
		news |= stream.Moved
	}
	st.Tell(tile, news)
	return needs
}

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
	return r.order.Target != 0 && o.ends && !r.short && o.last().Dist(r.planned.vec()) <= 2+float64(seedSlack*float64(o.count))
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
		if seed == r.end.vec() && !r.short {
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

// traceStream follows a stream's gradient, or its tiles where that would lead into a wall or the grid is four-way.
func (o *outlook) traceStream(st *stream.Stream, n *ground) {
	reader, tile, fourWay := stream.Reader{Stream: st}, n.start(), n.grid.FourWay()
	for cell := reader.At(tile); cell.Reached() && cell.Steps() > 0 && !o.full(); {
		p := o.last().Add(cell.Way())
		next := n.tileAt(p)
		if onward := reader.At(next); fourWay || !onward.Reached() || onward.Firm() && !cell.Firm() {
			next = cell.Next(tile)
			p = n.middle(next)
		}
		tile, cell = next, reader.At(next)
		o.add(p)
	}
}

// followStream takes the next point from a stream, and reports whether the walker can go there.
func (r *Route) followStream(st *stream.Stream, n *ground, speed float64) bool {
	var o outlook
	o.begin(n.at, rideSight)
	o.traceStream(st, n)
	for i := o.count - 1; i > 0; i-- {
		if to := o.points[i]; i > 1 && n.sees(to) || i == 1 && n.grazes(n.at, to) {
			r.lead(to, n, speed, rideEvery)
			return true
		}
	}
	to := n.middle(st.At(n.start()).Next(n.start()))
	r.lead(to, n, speed, rideEvery)
	r.led = n.grazes(n.at, to)
	return r.led
}

// lead sends the walker towards a point that is not on its path, until a check that comes before it is there.
func (r *Route) lead(to geom.Vec, n *ground, speed, seconds float64) {
	r.ahead, r.led = pointAt(to), true
	if speed > 0 {
		r.timer = min(r.timer, float32(min(seconds, 0.75*to.Dist(n.at)/speed)))
	}
}
