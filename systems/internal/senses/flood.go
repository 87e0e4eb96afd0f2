package senses

import (
	"math"

	"github.com/noumiso/noumiso/sensors"
)

// audience is those who could sense the stimuli of one sense. Listeners are also parted by their ranges, so that a noise
// is not offered to a crowd that hears only what is beside it.
type audience struct {
	sense       sensors.Sense
	above, upTo float64 // the ranges of hearing
}

// everyone is the audience while there is no flood.
func everyone() audience { return audience{upTo: math.Inf(1)} }

// weather delivers more arrivals than could be offered to everyone. It offers each only to those who could sense it, so
// that the rest cost nothing, and drops the weakest if they are still too many.
func (s *System) weather(limit int) {
	var senses sensors.Sense
	for i := range s.arrivals {
		senses |= s.queue[s.arrivals[i].index].Sense
		s.arrivals[i].cost = 0
	}
	s.audiences = s.audiences[:0]
	for ; senses != 0; senses &= senses - 1 {
		a := audience{sense: senses & -senses}
		for tiles := 2.; a.sense == sensors.Heard && tiles <= 32; tiles *= 4 {
			a.upTo = tiles * s.Tile
			s.audiences, a.above = append(s.audiences, a), a.upTo
		}
		a.upTo = math.Inf(1)
		s.audiences = append(s.audiences, a)
	}
	for _, a := range s.audiences {
		s.address(a)
	}
	s.ration(limit)
	for _, a := range s.audiences {
		s.dispatch(s.address(a))
	}
	s.audience = everyone()
	s.Scene.Narrow(nil)
}

// address readies the arrivals for a dispatch to one audience. It adds to the cost of each, and returns the sum.
func (s *System) address(to audience) (offers int) {
	s.audience = to
	s.Scene.Narrow(s.inAudience)
	for i := range s.arrivals {
		a, cost := &s.arrivals[i], 0
		a.lo, a.hi = 0, 0
		// One with a target needs no audience, and goes with the last.
		if st := s.offered(a.index); st.Sense == to.sense && !a.dropped && (st.Target == 0 || math.IsInf(to.upTo, 1)) {
			a.lo, a.hi, cost = s.Scene.Spread(&st)
		}
		a.cost, offers = a.cost+cost, offers+cost
	}
	return offers
}

func (s *System) inAudience(slot int) bool {
	a, c := &s.audience, s.Settings[slot]
	if a.sense == sensors.Heard {
		return c != nil && c.Hearing.Range > a.above && c.Hearing.Range <= a.upTo
	}
	return c != nil && c.Receives&a.sense != 0 || a.sense == sensors.Hurt && s.Flags[slot].Level() > 0 // a blow rouses anyone
}

// offered returns a stimulus of the queue, with a radius that goes no farther than the audience hears.
func (s *System) offered(index int) sensors.Stimulus {
	st := s.queue[index].Stimulus
	if st.Teller == 0 {
		st.Radius = min(st.Radius, s.audience.upTo)
	}
	return st
}
