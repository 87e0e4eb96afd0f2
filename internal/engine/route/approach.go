package route

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// A walker with inertia must know more of its way than where to head, and takes time to head there.
// Distances are in tiles, and times in seconds.

// Brakes is how well a walker slows down and turns.
type Brakes struct {
	// Rate is by how much it can change its velocity in a second, and Top is its top speed.
	Rate, Top float64
	// Swing is how far it may run wide of a corner, where its Floor has room.
	Swing float64
	Floor *nav.Layer
	// Target is the speed of the agent that it follows.
	Target float64
}

// SafeSpeed returns the greatest speed from which the walker can slow down for each corner ahead, and for its end.
func (r *Route) SafeSpeed(at geom.Vec, b *Brakes) float64 {
	const corners = 8
	if r.progress != nav.Moving {
		return b.Top
	}
	// One that is near enough and has not arrived lacks only sight of its goal, and must go on until it has that.
	safe, run, blind := b.Top, 0.0, !r.ranged && r.nearEnd(at)
	for i := r.next; !r.led() && int(i) < len(r.path) && i < r.next+corners; i++ {
		corner := r.waypoint(i)
		run += corner.Dist(at)
		if b.from(0, run) >= safe {
			return safe
		} else if r.hopsTo(i + 1) {
			return b.from(0, run)
		}
		safe, at = min(safe, b.from(r.cornerSpeedSq(i, at, b), run)), corner
	}
	if r.reachSq == never || blind {
		return safe
	}
	var lastSq float64
	if r.order.Coast > 0 || r.touring() && !r.either() { // it may go on, in any direction
		lastSq = b.cornering(b.Swing, 1)
	}
	return min(safe, b.Target+b.from(lastSq, run+r.end.vec().Dist(at)-float64(0.9*r.reach())))
}

// from returns the speed from which the walker can slow to another, given squared, within a distance.
func (b *Brakes) from(speedSq, distance float64) float64 {
	const reserve = 0.8 // the share of the Rate that it counts on
	return math.Sqrt(speedSq + float64(2*reserve*b.Rate*max(distance, 0)))
}

// cornering returns the square of the speed at which the walker runs so wide of a turn, whose sine is given.
func (b *Brakes) cornering(swing, sine float64) float64 {
	return 2 * b.Rate * swing / max(sine*sine, 1e-9)
}

// cornerSpeedSq returns the square of the speed for the turn at a waypoint, coming from a point.
func (r *Route) cornerSpeedSq(i int32, from geom.Vec, b *Brakes) float64 {
	const (
		onField = 0.5  // a guess at the sine, since the way beyond is not known
		snug    = 0.08 // the swing where there is no room for more, as in a door
		beyond  = 2    // how far past the corner it looks for room
	)
	if r.field != 0 && int(i) == len(r.path)-1 {
		return b.cornering(b.Swing, onField)
	}
	corner := r.waypoint(i)
	onward := r.waypoint(i + 1).Sub(corner)
	in, out := corner.Sub(from).Unit(), onward.Unit()
	sine, wide := math.Abs(in.Perp().Dot(out)), corner.Add(in.Sub(out.Scale(max(in.Dot(out), 0))).Unit().Scale(b.Swing))
	if in.Dot(out) < 0 {
		sine = 1
	}
	if !b.Floor.Clear(wide, wide.Add(out.Scale(min(onward.Len(), beyond))), float64(r.radius)) {
		return b.cornering(snug, sine)
	}
	return b.cornering(b.Swing, sine)
}

// reach returns how near its end the walker must come. A ranged route's end is on the very rim of its range.
func (r *Route) reach() float64 {
	if r.ranged {
		return 0
	}
	return math.Sqrt(max(float64(r.reachSq), leastWithin*leastWithin))
}

// Mark returns the point that the walker must come to next, and how near. That is 0 if only its heading matters.
func (r *Route) Mark() (at geom.Vec, within float64) {
	switch {
	case r.progress != nav.Moving || r.led() || r.veering || r.waiting:
		return at, 0
	case r.onLastLeg():
		return r.ahead.vec(), max(r.reach(), leastWithin)
	}
	return r.ahead.vec(), float64(r.corner)
}

// End returns the goal, moved clear of walls.
func (l *Leg) End() geom.Vec { return l.end.vec() }

// Underway reports whether the walker is on its way, or about to be.
func (l *Leg) Underway() bool { return l.progress.Active() && !l.waiting && !l.leaping }

// Stalled reports whether the walker has made no headway for a while.
func (r *Route) Stalled() bool { return r.stalled > veerFrom || r.strikes > 0 }

// Excuse takes back time that the walker has spent in turning or gathering speed, which is no sign of a jam.
// It takes back as much again, or a walker that had begun to veer would turn to and fro for ever.
func (l *Leg) Excuse(dt float64) { l.stalled = max(l.stalled-float32(2*dt), 0) }

// Widen lets a walker that cannot slow down pass its next point from a distance, or it would step over that.
func (l *Leg) Widen(reach float64) {
	if l.corner > never {
		l.corner = max(l.corner, float32(reach))
	}
	if l.reachSq != never {
		l.reachSq = max(l.reachSq, float32(reach*reach))
	}
}
