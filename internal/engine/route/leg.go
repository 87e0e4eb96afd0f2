package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Leg is the part of a route that every step reads: the way to the next waypoint. The legs of all agents form a column,
// so a step that needs no thought follows no pointer.
type Leg struct {
	ahead   point   // the waypoint
	end     point   // the goal, moved clear of walls
	field   uint32  // the flow field that it follows, or 0
	timer   float32 // seconds to the next check of the way, or left to coast
	stalled float32 // seconds without headway
	pace    float32
	corner  float32 // how near the waypoint it must come to pass it, or offPath
	reachSq float32 // how near the end it must come, squared; never if the end is not known

	progress  nav.Progress
	search    search
	recheck   bool // the next step must check its way, whatever the timer says
	veering   bool // it is at a standstill, and tries to step round what is in the way
	leaping   bool // it waits to be put on its waypoint, or is crossing a link to that
	moved     bool // the goal has moved since the end was set from it
	attentive bool // every step needs the order, which has a Target or a Detour
	waiting   bool // it stands until its next check
}

// Progress returns how the route is going.
func (l *Leg) Progress() nav.Progress { return l.progress }

// Field returns the number of the field that the route follows, or 0.
func (l *Leg) Field() uint32 { return l.field }

// Yields reports whether the walker stands for a while, so that others can get by.
func (r *Route) Yields() bool { return r.waiting && !r.settled }

// Awaits reports whether the walker has arrived about where another is going.
func (l *Leg) Awaits(other *Leg) bool {
	const about = 4 // tiles
	return l.progress == nav.Arrived && other.progress == nav.Moving && l.end.vec().Dist(other.end.vec()) <= about
}

// Walk is [Route.Steer] for a step that only goes on towards the waypoint. For any other it changes nothing, and returns
// false. The position and the top speed are in tiles.
func (l *Leg) Walk(at geom.Vec, speed, dt float64) (move geom.Vec, ok bool) {
	if l.progress != nav.Moving || l.recheck || l.veering || l.leaping || l.moved || l.attentive {
		return move, false
	}
	timer, to := l.timer-float32(dt), l.ahead.vec().Sub(at)
	distance := to.Len()
	if timer <= 0 || distance <= float64(l.corner) || l.nearEnd(at) || !(distance > 0 && distance <= 2*nav.MaxSide) {
		return move, false
	}
	l.timer = timer
	return l.stride(to, distance, float64(speed*float64(l.pace)), dt), true
}

// stride returns the move along a vector of some length. The last one stops on the waypoint.
func (l *Leg) stride(to geom.Vec, distance, speed, dt float64) geom.Vec {
	if l.waiting {
		return geom.Vec{}
	}
	if speed > 0 && l.search == searchNone {
		l.stalled += float32(dt)
	}
	return to.Scale(float64(l.pace) / atLeast(distance, speed*dt))
}

func (l *Leg) nearEnd(at geom.Vec) bool { return l.end.vec().Sub(at).LenSq() <= float64(l.reachSq) }
