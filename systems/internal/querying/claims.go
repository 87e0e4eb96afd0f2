package querying

import (
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/nav"
)

// mostAway is the seconds for which an agent may be about something else and keep its claim, as in leaning out of cover.
const mostAway = 1

// reviewClaims ends those that their owners have left, and those on agents who are gone.
func (s *System) reviewClaims() {
	if s.ClaimedAnswers.Len() > 0 {
		s.ClaimedAnswers.Review(s.keepsClaim)
	}
}

func (s *System) keepsClaim(c *query.Claim) bool {
	if !s.Alive(c.Owner) || c.Who != 0 && !s.Alive(c.Who) {
		return false
	}
	if c.Who != 0 {
		c.At = s.Position[c.Who.Slot()]
	}
	radius, _ := s.Bulk(c.Owner.Slot())
	reach, bound, busy := max(c.Radius, s.Tile)+radius, false, false
	if r := s.Route(c.Owner.Slot()); r != nil && r.Progress() != nav.Idle {
		order := r.Order()
		busy = r.Progress().Active()
		if order.Goal.Dist(c.At) <= reach || c.Who != 0 && order.Target == c.Who {
			bound, reach = busy, reach+max(order.Within, 0)
		}
	}
	switch {
	case bound || s.Position[c.Owner.Slot()].Dist(c.At) <= reach:
		c.Attended, c.Away = true, 0
	case c.Attended || busy && c.Who == 0: // an agent may be claimed from afar, as a target is
		c.Away += s.Delta
	}
	return c.Away < mostAway
}
