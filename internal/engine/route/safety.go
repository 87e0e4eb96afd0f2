package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// MaxTries is the most that [nav.Safety.Tries] counts for.
const MaxTries = 60

// Distances are in tiles, and times in seconds.
const (
	headway   = 0.25 // how much nearer its waypoint a walker must get, to count as getting on
	setback   = 1.5  // what losing the way costs it, or going back for another try would count as getting on
	mostOwed  = 3    // how much lost ground it must first make up, at most, but for a walk back to a corner
	veerFrom  = 0.4  // how long it goes without headway before it veers
	veerUntil = 1    // when it tries straight on again, in case it has veered into a wall
	crawl     = 0.02 // to gain no more than this much walking between two checks is to stand still

	usualPatience = 1.5
	usualTries    = 3

	// What a spell without headway counts for, in strikes.
	wholeTry = 20
	doubtful = 5 // in a queue, or while a stream may yet find a way
	inCrowd  = 1
)

// strike books the tiles that the walker's own movement has gained, and reports whether its patience has run out.
// Neither a new path nor a moving goal is a gain, so neither keeps a blocked walker from ending Stuck.
func (r *Route) strike(n *ground, w *Walker, gain, speed float64) bool {
	n.slow = gain < (1-slowFrom)*speed*min(float64(r.stalled), wayEvery)
	r.gained = max(r.gained+float32(gain), min(r.gained, -mostOwed))
	if float64(r.gained) > headway*min(speed, 1) {
		r.gained, r.stalled, r.strikes, n.headway = 0, 0, 0, true
	}
	still := gain < crawl*speed
	r.veering = still && r.stalled > veerFrom && r.stalled < veerUntil
	if !still {
		return false
	}
	s := complete(w.Safety)
	if float64(r.stalled) <= s.Patience {
		return false
	}
	r.stalled, r.leftwards = 0, !r.leftwards
	share := r.shareOfTry(n, w, s.Patience)
	if share == 0 {
		return false
	}
	r.strikes += share
	r.locked = r.locked || w.Queueing && share < wholeTry && r.strikes > share
	barred := r.barred(n, w.Traffic.Streams.Get(r.stream))
	r.thorough = r.thorough || r.strikes >= 2*wholeTry || barred
	if barred { // shuffling about before the barrier is no headway
		r.gained, r.locked = -mostOwed, false
	}
	switch {
	case int(r.strikes) < s.Tries*wholeTry:
	case s.Warp:
		r.strikes, r.gained, r.leaping, r.link, r.corner = 0, 0, true, 0, never
	default:
		w.Needs |= NeedsVerdict
	}
	return true
}

// standsBack reports whether it is the turn of a walker in a gridlock to wait, and be pushed out of the way. The lot is
// drawn for all who have one goal, or now and then for each, in case it is they who lock each other.
func (r *Route) standsBack(w *Walker) bool {
	const turn = 3 // seconds
	if !r.locked || r.strikes == 0 {
		r.locked = false
		return false
	}
	period, key := uint64(w.Now/turn), uint64(r.order.Target)
	if goal := tileUnder(r.end.vec()); period%3 == 2 {
		key = w.Serial
	} else if key == 0 {
		key = uint64(goal.Y)<<16 | uint64(goal.X)
	}
	return rng.Mix(rng.Mix(key)+period)&1 != 0
}

// Baffled reports whether the walker has used up more than one try since it last got on.
func (r *Route) Baffled() bool { return r.strikes > wholeTry }

// Thorough reports whether the walker needs a stream of that scope.
func (r *Route) Thorough() bool { return r.thorough }

// Troubled reports whether a step may need the walker's Serial, Lag and whole Weight, even if that is not Queueing.
func (r *Route) Troubled() bool {
	return r.stream != 0 || r.stalled > veerFrom || r.strikes > 0 || r.thorough
}

// HeldUp reports whether the walker is in a jam.
func (r *Route) HeldUp(w *Walker) bool {
	return !r.settled && (w.Queueing && w.Lag > 0.5 || w.Retreating || r.stalled > veerFrom || r.strikes > 0)
}

// shareOfTry returns how many strikes a spell without headway counts for.
func (r *Route) shareOfTry(n *ground, w *Walker, patience float64) uint16 {
	set := &w.Traffic.Streams
	st, queueing := set.Get(r.stream), w.Queueing || r.verdict != passage.Unconcerned
	drains := st != nil && set.Halted(st) <= patience
	switch {
	case r.barred(n, st):
		if st.Scope != stream.Thorough {
			return doubtful
		}
	case queueing && drains:
		return 0
	case r.verdict != passage.Unconcerned || queueing && st != nil && st.Scope == stream.Shared:
		return inCrowd
	case queueing || drains || r.locked || st != nil && !st.Built():
		return doubtful
	}
	return wholeTry
}

// barred reports whether a stream, which may be nil, leads only up to firm bodies that are out of reach of the end.
func (r *Route) barred(n *ground, st *stream.Stream) bool {
	if st == nil {
		return false
	}
	tile, barred := st.Barrier(n.start())
	return barred && !r.nearEnd(n.middle(tile)) && (st.At(n.start()).Blocked() || st.Seed() == n.tileAt(r.end.vec()))
}

// complete fills in the defaults. s may be nil.
func complete(s *nav.Safety) nav.Safety {
	full := nav.Safety{Patience: usualPatience, Tries: usualTries}
	if s == nil {
		return full
	}
	full.Warp = s.Warp
	if s.Patience > 0 {
		full.Patience = s.Patience
	}
	if s.Tries > 0 {
		full.Tries = min(s.Tries, MaxTries)
	}
	return full
}

// veer turns a heading aside, the other way after each strike. Avoidance alone can leave two walkers pressed
// together for good, since each is as near its goal as it can get.
func (r *Route) veer(to geom.Vec) geom.Vec {
	const sin, cos = 0.8, 0.6
	aside := to.Perp().Scale(sin)
	if r.leftwards {
		return to.Scale(cos).Sub(aside)
	}
	return to.Scale(cos).Add(aside)
}

// Leaping reports whether the walker has entered a link, or is to be teleported by [nav.Safety.Warp]. It stands until it lands.
func (r *Route) Leaping() bool { return r.leaping }

// Link returns the link that the last leap was by, or 0 if that was a warp or there has been none.
func (r *Route) Link() nav.LinkID { return r.link }

// Leap returns where a route that is [Route.Leaping] lands, in the game's units. The caller puts the walker there.
func (r *Route) Leap(g *nav.Grid) geom.Vec {
	r.leaping, r.veering, r.recheck = false, false, true
	return g.FromTiles(r.waypoint(r.next))
}
