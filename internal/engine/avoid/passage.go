package avoid

import (
	"cmp"
	"math/bits"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// Where two cannot pass, no choice of velocities helps: one must go back the way it came, and so must those behind
// it. So the loser of such a meeting retreats for a moment, and hands a slightly shorter retreat to whoever is in
// its way.
const (
	retreatPace = 0.8 // of top speed

	beat   = 0.03 // seconds: the unit in which a retreat is handed on
	headOn = 15   // beats, for an agent that has met traffic
	wedged = 6    // beats, for one that has jammed against another on the way in

	touching = 0.2  // tiles between rims
	stalled  = 0.15 // of its want: an agent that gets on no faster is stalled
	probe    = 0.6  // tiles beyond its rim at which an agent feels for a passage
)

// stage is how far an agent is through a passage. The later has the right of way.
type stage int

const (
	entering stage = iota
	elsewhere
	inside
	leaving
)

// mayBeInPassage spares most agents the rest. Of two that meet at a passage, both have a wall within two tiles
// or so, unless they are large.
func (s *steering) mayBeInPassage(me *body) bool {
	return me.radius > spatial.SmallRadius || !s.floor.isRoomy(me.at)
}

// giveWay starts, prolongs or counts down an agent's retreat.
func (s *steering) giveWay(me *body, lane int, a *Motion) {
	b, m := &s.batch, &a.Memory
	m.owed -= b.dt
	if m.owed <= 0 {
		m.retreat, m.owed = Vec{}, 0
	}
	if m.owed > 0 {
		m.state = queueing
	}
	want := a.want(s.view.absolute).limit(me.speed)
	if want.isZero() {
		return
	}
	for i := 0; i < neighbours && gapOf(b.pairs[i].key[lane]) < touching; i++ {
		o := &b.bodies[b.pairs[i].slot[lane]]
		away := me.at.sub(o.at).unit()
		if o.speed == 0 || away.dot(want) >= 0 {
			continue
		}
		if owed := float32(beat * s.debt(me, o, want, away)); owed > m.owed {
			theirs := o.want.unit()
			if o.traits&retreating == 0 && want.dot(theirs) > -0.3 && away.dot(theirs) < 0.4 { // it drops in behind one who goes its way
				theirs = theirs.scale(-1)
			}
			m.retreat, m.owed = away.add(theirs).unit(), owed
		}
	}
}

// debt returns for how many beats an agent must retreat from another, that is in its way.
func (s *steering) debt(me, o *body, want, away Vec) float32 {
	coming := away.dot(o.want) > 0
	if o.traits&retreating != 0 {
		return float32(count(coming)) * float32(o.traits>>beatsShift&mostBeats-1)
	}
	heading, theirs, radii := want.unit(), o.want.unit(), me.radius+o.radius
	// At a bend a follower is a little ahead of the one that it follows, who has turned, and they are not opposed.
	opposed := min(away.dot(theirs), -away.dot(heading)) > 0.4 && heading.dot(theirs) < 0
	if jammed := isStalled(me.velocity, want) && isStalled(o.velocity, o.want); !opposed && !jammed {
		return 0
	}
	mine, others := stageOf(s.floor, me, heading, radii), stageOf(s.floor, o, theirs, radii)
	if mine == elsewhere && others == elsewhere {
		return 0
	}
	if mine == entering && others == entering && heading.dot(theirs) > -0.8 || !opposed {
		if others == entering && -away.dot(heading) >= away.dot(theirs) {
			return wedged
		}
		return 0
	}
	if max(mine, others) <= elsewhere && !isNarrow(s.floor, me.at.add(o.at).scale(0.5), radii) {
		return 0 // they meet before the mouth, where there is room, and a retreat would drive the whole queue back
	}
	// Between equals a lot decides, which stays the same for as long as it takes the loser to back out.
	lot := func(b *body) uint64 { return rng.Mix(uint64(b.id)<<32 | uint64(me.id^o.id)) }
	if cmp.Or(cmp.Compare(o.priority(), me.priority()), int(others-mine), cmp.Compare(lot(o), lot(me))) > 0 {
		return headOn
	}
	return 0
}

func isStalled(velocity, want Vec) bool { return velocity.dot(want) < stalled*want.dot(want) }

func stageOf(floor *ground, b *body, heading Vec, radii float32) stage {
	step := heading.scale(b.radius + probe)
	here, ahead := isNarrow(floor, b.at, radii), isNarrow(floor, b.at.add(step), radii)
	switch {
	case here && ahead:
		return inside
	case ahead:
		return entering
	case here || isNarrow(floor, b.at.sub(step), radii):
		return leaving
	}
	return elsewhere
}

// isNarrow reports whether a point is on floor that is too narrow, across or down, for a pair to pass.
func isNarrow(floor *ground, at Vec, radii float32) bool {
	const middle = 32
	// Each of edges is after its tile.
	width := func(open, edges uint64) int {
		return bits.TrailingZeros32(uint32((^open|edges&^(1<<middle-1)<<1)>>middle)) + bits.LeadingZeros32(uint32(^open|edges))
	}
	x, y := roundDown(at.X), roundDown(at.Y)
	left, top := nav.Tile{X: x - middle, Y: y}, nav.Tile{X: x, Y: y - middle}
	across, down := floor.Run(left), floor.RunDown(top)
	least := min(width(across, 0), width(down, 0))
	if l := floor.layer; floor.fenced {
		least = min(width(across, l.Edges(floor.own(left)).AcrossX()), width(down, l.EdgesDown(floor.own(top)).AcrossY()))
		if gap := tilemath.Gap(l, floor.own(nav.Tile{X: x, Y: y})); gap < middle {
			least = min(least, gap)
		}
	}
	return across>>middle&1 != 0 && float32(least) < 2*radii
}
