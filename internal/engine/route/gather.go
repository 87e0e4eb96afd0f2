package route

import (
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles, and times in seconds.
const (
	jamAfter         = 0.5        // how long a walker goes without headway before it may settle for less
	jamLag           = 0.45       // or how far it falls short of its speed, on a stream, which would lead it to any room that there was
	packReach        = 256        // how far from its goal, in radii
	sharedGoal       = 0.5        // ends this near are one
	sharedTarget     = 3          // the same for chasers, whose target may have been pushed
	neighbourReach   = 3          // how much farther out than a neighbour it may arrive, besides their bodies
	touches, staysBy = 1.25, 1.75 // how far apart two may be, over their radii, for one to fall in and to stay settled
	settleEvery      = 0.5        // how often a chaser that has settled looks for room
)

// jammed reports whether the walker should look for a neighbour to fall in with.
func (r *Route) jammed(n *ground, w *Walker) bool {
	reach := 0.0 // in radii
	switch {
	case r.strikes > 0 || r.settled || r.riding && (w.Lag > jamLag || r.stalled > jamAfter):
		reach = packReach
	case r.stalled > jamAfter: // a crowd that reached farther would have a stream
		reach = packReach / 16
	}
	return reach > 0 && r.progress == nav.Moving && r.reachSq != never && (!r.touring() || r.either()) &&
		r.end.vec().Dist(n.at) <= float64(reach*max(n.radius, 0.25))+n.within
}

// FallIn answers [NeedsNeighbour] with one who is near the walker, and reports whether that one will do.
// So a crowd that cannot all stand on its goal packs round it. A walker arrives there, short of the goal. A chaser, which has
// not caught its target, waits until the neighbour moves. apart is the distance between the two, over the sum of their radii.
func (r *Route) FallIn(neighbour *Route, apart float64) bool {
	if apart > touches && (!r.settled || apart > staysBy) {
		return false
	}
	gap := neighbour.end.vec().Dist(r.end.vec())
	waits := r.short && r.patient && neighbour.progress == nav.Waiting
	if (r.ranged || waits) && neighbour.order.Goal == r.order.Goal { // each has an end of its own
		gap = 0
	}
	switch {
	case waits && gap <= sharedGoal:
		r.FallShort()
	case r.order.Target == 0:
		if neighbour.progress != nav.Arrived || !r.joins(neighbour, gap) {
			return false
		}
		r.FallShort()
	case neighbour.order.Target != r.order.Target:
		return false
	case neighbour.progress == nav.Arrived && gap <= sharedTarget:
		r.settle(1)
	case neighbour.settled && r.queuesBehind(neighbour):
		r.settle(neighbour.rank() + 1)
	default:
		return false
	}
	return true
}

// WaitsFor reports whether a neighbour, which may be nil, is taking its turn at a passage on the way to some other place.
// The jam is then traffic that will clear, and no sign that the walker's goal is full.
func (r *Route) WaitsFor(neighbour *Route) bool {
	return neighbour != nil && neighbour.progress == nav.Moving && neighbour.verdict != passage.Unconcerned && r.order.Target == 0 &&
		!r.Baffled() && neighbour.end.vec().Dist(r.end.vec()) > r.end.vec().Dist(r.checked().vec())
}

// rank is how many ranks a chaser that has settled is from one that has caught its target. It gains nothing meanwhile.
func (r *Route) rank() float32 { return -r.gained }

func (r *Route) settle(rank float32) {
	r.settled, r.waiting, r.veering, r.stalled, r.strikes, r.timer, r.gained = true, true, false, 0, 0, settleEvery, -rank
}

// queuesBehind reports whether a chaser may wait for another. Two that waited for each other would never close in.
func (r *Route) queuesBehind(neighbour *Route) bool {
	if r.settled {
		return neighbour.rank() < r.rank()
	}
	end := r.end.vec() // one that is behind a wall may be the nearer of the two, and yet farther to walk
	return r.stalled > jamAfter || r.strikes > 0 || neighbour.checked().vec().Dist(end) < r.checked().vec().Dist(end)
}

// joins reports whether one who has arrived, at a goal so far from the walker's, is part of a crowd on that.
func (r *Route) joins(neighbour *Route, gap float64) bool {
	left := r.end.vec().Dist(r.checked().vec())
	// The neighbour may have been pushed far off since it arrived.
	if left > neighbour.end.vec().Dist(neighbour.checked().vec())+neighbourReach+float64(2*(r.radius+neighbour.radius)) {
		return false
	}
	// One that cannot push its way to a goal which lies within another's crowd joins that.
	return gap <= sharedGoal || r.strikes > 0 && gap <= min(left, sharedTarget)
}

// StandAlone answers [NeedsNeighbour] if none will do.
func (r *Route) StandAlone() {
	if r.settled {
		r.settled, r.waiting, r.gained = false, false, 0
	}
}

// FallShort arrives where the walker is, or waits there if that was to be short of the goal anyway.
func (r *Route) FallShort() {
	r.ahead, r.stalled = r.checked(), 0
	if r.short && r.patient { // its next step finds it at its end
		r.end, r.path, r.next, r.recheck = r.ahead, r.path[:0], 0, true
		return
	}
	r.short, r.timer = true, 0
	r.finish(nav.Arrived)
}
