package senses

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/sensors"
)

// audience is those who could sense the stimuli of one sense. Listeners are also parted by their ranges and by the team that
// makes the noise, so that none is offered to a crowd that hears only what is beside it, or only its enemies.
type audience struct {
	sense       sensors.Sense
	above, upTo float64 // the ranges of hearing
	team        int     // of the sources, or anyTeam
}

// anyTeam stands for noises with no source, and for those of the teams beyond mostTeams in one flood.
const (
	anyTeam   = -1
	mostTeams = 8
)

// everyone is the audience while there is no flood.
func everyone() audience { return audience{upTo: math.Inf(1)} }

// weather delivers more arrivals than could be offered to everyone. It offers each only to those who could sense it, so
// that the rest cost nothing, and drops the weakest if they are still too many.
func (s *System) weather(limit int) {
	var senses sensors.Sense
	teams := append(make([]int, 0, 1+mostTeams), anyTeam)
	for i := range s.arrivals {
		a, st := &s.arrivals[i], &s.queue[s.arrivals[i].index]
		senses, a.cost, a.team = senses|st.Sense, 0, anyTeam
		if st.Sense != sensors.Heard || !s.Alive(st.Source) {
			continue
		}
		if team := int(s.Team[st.Source.Slot()]); slices.Contains(teams, team) {
			a.team = team
		} else if len(teams) < cap(teams) {
			a.team, teams = team, append(teams, team)
		}
	}
	s.audiences = s.audiences[:0]
	for ; senses != 0; senses &= senses - 1 {
		if sense := senses & -senses; sense != sensors.Heard {
			s.audiences = append(s.audiences, audience{sense: sense, upTo: math.Inf(1), team: anyTeam})
		}
	}
	for _, team := range teams {
		a := audience{sense: sensors.Heard, team: team}
		for _, tiles := range [...]float64{2, 8, 32, math.Inf(1)} {
			a.upTo = tiles * s.Tile
			s.audiences, a.above = append(s.audiences, a), a.upTo
		}
	}
	for _, a := range s.audiences {
		s.address(a)
	}
	s.ration(limit)
	for _, a := range s.audiences {
		s.dispatch(s.address(a))
	}
	s.audience = everyone()
	hidden.Of(&s.Scene).Narrow(nil)
}

// address readies the arrivals for a dispatch to one audience. It adds to the cost of each, and returns the sum.
func (s *System) address(to audience) (offers int) {
	s.audience = to
	hidden.Of(&s.Scene).Narrow(s.inAudience)
	for i := range s.arrivals {
		a, cost := &s.arrivals[i], 0
		a.lo, a.hi = 0, 0
		// One with a target needs no audience, and goes with the last.
		if st := s.offered(a.index); st.Sense == to.sense && a.team == to.team && !a.dropped && (st.Target == 0 || math.IsInf(to.upTo, 1)) {
			a.lo, a.hi, cost = hidden.Of(&s.Scene).Spread(&st)
		}
		a.cost, offers = a.cost+cost, offers+cost
	}
	return offers
}

func (s *System) inAudience(slot int) bool {
	a, c := &s.audience, s.Settings[slot]
	if a.sense == sensors.Heard {
		return c != nil && c.Hearing.Range > a.above && c.Hearing.Range <= a.upTo &&
			(c.Hearing.Of == 0 || a.team == anyTeam || s.Scene.Relations.Of(s.Team[slot], uint8(a.team))&c.Hearing.Of != 0)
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
