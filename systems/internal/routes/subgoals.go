package routes

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Subgoals are built once long searches have spent a unit for each tile since the walls last changed, which is about a tenth of what
// that costs. No frame counts for more than 1/calmFrames of that, so a rollback to before a change finds the old ones still there.
const calmFrames = 120

// buildSubgoals spends what the searches have left on the walkers' subgoals, if those are likely to pay.
func (s *System) buildSubgoals() {
	width, height := s.Grid.Size()
	subgoals, lane, needed := s.Zones.Subgoals, s.searches[bettering].lane, width*height
	if s.searched < needed {
		if spent := s.searches[long].lane.Spent() + lane.Spent(); spent > 0 && s.Grid.Layer(nav.Mover{}).Uniform() {
			s.searched += min(spent, 1+needed/calmFrames)
		}
	} else if subgoals.Busy() {
		lane.Charge(subgoals.Work(lane.Spare()))
	}
}

func (s *System) updateSubgoals() {
	if s.Zones.Subgoals.Update() {
		s.searched = 0
	}
}

func (s *System) codeSubgoals(c *wire.Coder) {
	c.Int(&s.searched)
	s.Zones.Subgoals.Code(c)
}
