package routes

import (
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Subgoals are built once long searches have spent a unit for each tile since edits last undid them, which is about a tenth of what
// that costs. No frame counts for more than 1/calmFrames of that, so a rollback to before those edits finds the old ones still there.
const calmFrames = 120

// buildSubgoals spends what the searches have left on the walkers' subgoals, if those are likely to pay.
func (s *System) buildSubgoals() {
	width, height := s.Grid.Size()
	subgoals, lane, needed := s.Zones.Subgoals, s.searches[bettering].lane, width*height
	if s.searched < needed {
		if spent := s.searches[long].lane.Spent() + lane.Spent(); spent > 0 && s.Grid.Layer(nav.Mover{}).Uniform() {
			s.searched += min(spent, 1+needed/calmFrames)
		}
		return
	}
	units := lane.Spare()
	if s.edited >= s.Number-1 && hidden.Of(subgoals).Built() { // the next edit may well undo what this renews
		units = min(units, (s.searches[short].lane.Spent()+s.searches[long].lane.Spent()+lane.Spent())/8)
	}
	lane.Charge(subgoals.Work(units))
}

// mendSubgoals has the searches that wait pay for what edits have done, with up to a quarter of the budget.
func (s *System) mendSubgoals() {
	for t := range s.searches {
		if lane := s.searches[t].lane; lane.Backlog() > 0 {
			lane.Charge(s.Zones.Subgoals.Mend(lane.Spare() / 2))
			return
		}
	}
}

func (s *System) updateSubgoals() {
	s.edited = s.Number
	if s.Zones.Subgoals.Update() {
		s.searched = 0
	}
}

func (s *System) codeSubgoals(c *wire.Coder) {
	c.Int(&s.searched)
	c.Int(&s.edited)
	s.Zones.Subgoals.Code(c)
}
