package platforming

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// agent is what the pilot keeps of one.
type agent struct {
	sideview.Follower
	body    sideview.Body // its place and velocity are copies of the columns'
	left    geom.Vec      // where this system last put it, or nowhere after an edit
	pressed uint64        // the buttons that this system holds

	wait    float32 // seconds until it may search again
	aloft   float32 // for which its target has been in the air
	adrift  float32 // for which it has had no path and no node
	landing float32 // the X that it steers for meanwhile
	strikes float32

	movement  components.Movement
	search    search
	seat      uint8
	moved     bool // the goal has, since its path was sought
	short     bool // the path only gets as near as it can
	doubtful  bool // the grid has been edited during its search
	retried   bool // it has searched again for that reason
	driving   bool // it fills the Intent
	gliding   bool // it steers for its landing
	facesLeft bool
}

// dropOrder forgets all that belongs to an order, but for a leap that is under way.
func (a *agent) dropOrder() {
	a.Abandon()
	a.search, a.wait, a.aloft, a.strikes = searchNone, 0, 0, 0
	a.moved, a.short, a.doubtful, a.retried = false, false, false, false
}

// Relink starts afresh an agent whose Movement has changed.
func (s *System) Relink(e table.Entity) {
	slot := e.Slot()
	if s.MovementOf(slot) != 0 {
		if err := s.learnKinds(); err != nil {
			s.Warn(err)
		}
	}
	if !s.inUse {
		return
	}
	paged.Fit(&s.agents, len(s.IDs))
	if a := paged.Peek(&s.agents, slot); a != nil && a.movement != s.MovementOf(slot) {
		s.letGo(a, slot)
		s.Release(slot)
	}
	if s.kindOf(slot) == nil {
		return
	}
	if a := paged.Open(&s.agents, slot); a.movement == 0 {
		a.movement, a.left = s.MovementOf(slot), table.Nowhere()
	}
	s.warnOfMisfits(slot)
	if s.Has(slot, components.HasIntent|components.HasRoute) {
		s.Make(slot, components.HasIntent) // for the buttons
	}
}

// warnOfMisfits reports what an agent has, or its grid, that means nothing in side view.
func (s *System) warnOfMisfits(slot int) {
	name := s.Vocabulary.Movement(s.MovementOf(slot)).Name
	if a := s.Agent(slot); a.Turning != (components.Turning{}) || a.Acceleration != 0 || a.Class != 0 && a.Class != s.kindOf(slot).Class {
		s.Warn(fmt.Errorf("an agent with the movement %q has a Turning, an Acceleration or a Class, which side view ignores: "+
			"give the last two in its SideView", name))
	}
	if s.Agent(slot).GameMoves && s.Has(slot, components.HasRoute) && !s.Has(slot, components.HasIntent) {
		s.Warn(fmt.Errorf("an agent with the movement %q has GameMoves and a Route, but no Intent component for the game to move it by", name))
	}
	for range s.Map.Links() {
		s.Warn(fmt.Errorf("the grid has links, which agents with the movement %q do not take: use SetFooting for ladders", name))
		break
	}
}

// Release frees an agent's path.
func (s *System) Release(slot int) {
	if !s.inUse {
		return
	}
	paged.Fit(&s.agents, slot+1)
	if a := paged.Peek(&s.agents, slot); a != nil && a.movement != 0 {
		a.Release(&s.paths)
		*a = agent{}
	}
}

// Renumber follows a move of the grid.
func (s *System) Renumber(by nav.Tile) {
	for _, e := range s.Order {
		if s.kindOf(e.Slot()) != nil {
			a := paged.Open(&s.agents, e.Slot())
			a.Renumber(by)
			a.search, a.adrift = searchNone, 0
		}
	}
	s.NoticeEdits()
}

// CodeAgents saves or restores the agents' bodies and paths.
func (s *System) CodeAgents(c *wire.Coder, b *table.Batch) {
	if len(s.Vocabulary.Movements) == 0 {
		return
	}
	for _, slot := range b.Slots {
		s.codeAgent(c, int(slot))
	}
}

func (s *System) codeAgent(c *wire.Coder, slot int) {
	if s.kindOf(slot) == nil {
		if c.Reading() {
			s.Release(slot)
		}
		return
	}
	a := paged.Open(&s.agents, slot)
	a.Code(c, &s.paths)
	a.body.Code(c)
	unmoved := a.left == s.Position[slot]
	wire.Int(c, &a.pressed)
	wire.Singles(c, &a.wait, &a.aloft, &a.adrift, &a.landing, &a.strikes)
	wire.Bytes(c, (*uint8)(&a.search), &a.seat)
	wire.Flags(c, &a.moved, &a.short, &a.doubtful, &a.retried, &a.driving, &a.gliding, &a.facesLeft, &unmoved)
	if !c.Reading() {
		return
	}
	a.movement, a.left = s.MovementOf(slot), table.Nowhere()
	if unmoved {
		a.left = s.Position[slot]
	}
}

// CodeJobs saves or restores the searches, and how far the repairs have come.
func (s *System) CodeJobs(c *wire.Coder) {
	if !s.inUse {
		return
	}
	for _, k := range s.kinds {
		if k != nil {
			k.Code(c)
		}
	}
	for i := range s.searches.seats {
		if s.searches.lane.Taken(i) {
			s.searches.seats[i].Code(c)
		}
	}
}

// Export adds nothing: the table has the bodies and the Intents, and the routes have the orders.
func (*System) Export(*table.Export) {}

// Import has each agent find its feet. One that was saved in mid-leap steers for somewhere to land.
func (s *System) Import(in *table.Import) error {
	s.NoticeEdits()
	return in.EachAgent(func(_ *saved.Agent, slot int, o *interp.Outcome) error {
		if r := s.Walkers.Route(slot); r != nil && table.Dropped(o, r.Ticket(), patrolNode) {
			r.Stop()
		}
		s.Release(slot)
		s.Relink(s.IDs[slot])
		if s.kindOf(slot) == nil {
			return nil
		}
		p := s.pilotOf(nil, s.IDs[slot])
		s.observe(p)
		p.body.Resume(&p.Terrain, s.input(p).Jump)
		if s.Walkers.Route(slot) != nil && s.Flags[slot]&table.Holding == 0 {
			p.pressed, p.driving, p.gliding = s.Intent(slot).Buttons&(p.JumpButton|p.DropButtons), true, true
			s.Drive(slot, s.Intent(slot).Move)
		}
		return nil
	})
}
