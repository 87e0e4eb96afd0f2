package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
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
		if r.stalled > detourAfter && (!w.Queueing || r.strikes > 0) {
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

// followStream takes the next point from a stream, and reports whether the walker can go there.
func (r *Route) followStream(st *stream.Stream, n *ground, speed float64) bool {
	var o outlook
	o.begin(n.at, rideSight)
	o.traceStream(st, n)
	for i := o.count - 1; i > 0; i-- {
		if to := o.points[i]; i > 1 && n.sees(to) && n.toll(n.at, to) <= tollSlack || i == 1 && n.grazes(n.at, to) {
			r.lead(to, n, speed, rideEvery)
			return true
		}
	}
	to := n.middle(st.At(n.start()).Next(n.start()))
	if !n.grazes(n.at, to) {
		return false
	}
	r.lead(to, n, speed, rideEvery)
	return true
}

// lead sends the walker towards a point that is not on its path, until a check that comes before it is there.
func (r *Route) lead(to geom.Vec, n *ground, speed, seconds float64) {
	r.ahead, r.corner = pointAt(to), offPath
	if speed > 0 {
		r.timer = min(r.timer, float32(min(seconds, 0.75*to.Dist(n.at)/speed)))
	}
}

// offPath is the corner of a Leg whose point ahead a stream or a signal has set.
const offPath = never - 1

func (l *Leg) led() bool { return l.corner == offPath }
