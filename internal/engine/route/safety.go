package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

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
	queueTries    = 4 // how many times as many tries a walker has in a queue
)

// strike books the tiles that the walker's own movement has gained, and reports whether its patience has run out.
// Neither a new path nor a moving goal is a gain, so neither keeps a blocked walker from ending Stuck.
func (r *Route) strike(w *Walker, gain, speed float64) bool {
	r.gained = max(r.gained+float32(gain), min(r.gained, -mostOwed))
	if float64(r.gained) > headway*min(speed, 1) {
		r.gained, r.stalled, r.strikes = 0, 0, 0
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
	if w.Queueing {
		r.strikes++
	} else {
		r.strikes += queueTries
	}
	switch {
	case int(r.strikes) < s.Tries*queueTries:
	case s.Warp:
		r.strikes, r.gained, r.leaping, r.link = 0, 0, true, 0
	default:
		r.finish(nav.Stuck)
	}
	return true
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
		full.Tries = min(s.Tries, nav.MaxTries)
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

// Leaping reports whether the walker is to be teleported, by a link or by [nav.Safety.Warp]. It stands until it is.
func (r *Route) Leaping() bool { return r.leaping }

// Link returns the link that the last leap was by, or 0 if that was a warp or there has been none.
func (r *Route) Link() nav.LinkID { return r.link }

// Leap returns where a route that is [Route.Leaping] lands, in the game's units. The caller puts the walker there.
func (r *Route) Leap(g *nav.Grid) geom.Vec {
	r.leaping, r.veering, r.recheck = false, false, true
	return g.FromTiles(r.waypoint(r.next))
}
