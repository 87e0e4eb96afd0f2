package platforming

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/slab"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// search is where an agent stands with the lane of searches.
type search uint8

const (
	searchNone search = iota
	searchAsked
	searchBegun
)

// searches is the budget's view of the agents' searches.
type searches struct {
	system   *System
	lane     *budget.Lane
	seats    [budget.Seats]sideview.Search
	goals    []geom.Vec
	reserved int // for so many slots
}

// reserve makes the memory that the agents are likely to need, so that no steady frame has to.
func (s *System) reserve() {
	slots := len(s.IDs)
	s.searches.lane.Fit(slots)
	if slots <= s.searches.reserved {
		return
	}
	s.searches.reserved = slots
	paged.Fit(&s.agents, slots)
	for legs := 8; legs <= 64; legs *= 2 {
		slab.Reserve(&s.paths, legs, 2+min(slots, 2048)*8/legs)
	}
	for _, k := range s.kinds {
		for i := 0; k != nil && i < min(slots, budget.Seats); i++ {
			s.searches.seats[i].Reserve(k.Graph)
		}
	}
}

// asking returns an agent whose search is at some stage.
func (se *searches) asking(who table.Entity, stage search) (pilot, bool) {
	s := se.system
	if r := s.RouteOf(who); r == nil || s.kindOf(who.Slot()) == nil || !r.Progress().Active() {
		return pilot{}, false
	}
	p := s.pilotOf(s.Workers[0], who)
	return p, p.search == stage
}

func (se *searches) Seat(seat int, who table.Entity) (ok, serial bool) {
	s := se.system
	p, ok := se.asking(who, searchAsked)
	if !ok {
		return false, false
	}
	s.observe(p)
	from, located := p.Origin(&p.Terrain, &p.body)
	if p.search = searchNone; !located {
		return false, false
	}
	c := s.Walkers.Route(p.slot).Course(s.Position[p.slot])
	se.goals = se.goals[:0]
	for _, goal := range c.Goals {
		se.goals = append(se.goals, s.aim(p.kind, 0, goal))
	}
	if len(se.goals) == 0 {
		se.goals = append(se.goals, s.aim(p.kind, c.Target, c.Goal))
	}
	se.seats[seat].Begin(p.Graph, sideview.Request{From: from, Goals: se.goals, Within: c.Within * s.PerUnit, Partial: c.Partial, Misses: p.Misses})
	p.search, p.seat, p.moved, p.doubtful = searchBegun, uint8(seat), false, false
	return true, false
}

func (se *searches) Wanted(seat int, who table.Entity) bool {
	p, ok := se.asking(who, searchBegun)
	return ok && int(p.seat) == seat
}

func (se *searches) Run(_, seat int, who table.Entity, grant int) (spent int, done bool) {
	spent = se.seats[seat].Work(se.system.kindOf(who.Slot()).Graph, grant)
	return spent, se.seats[seat].Status != nav.Searching
}

func (se *searches) Deliver(seat int, who table.Entity) {
	s, found := se.system, &se.seats[seat]
	p, r := s.pilotOf(s.Workers[0], who), s.Walkers.Route(who.Slot())
	p.search, p.wait = searchNone, replanEvery
	if found.Status != nav.Found && found.Status != nav.Partial {
		s.fail(p, found.Status)
		return
	}
	s.observe(p)
	t, end := &p.Terrain, found.End()
	legs, sound := found.AppendPath(s.scratch[0].legs[:0], p.Graph)
	s.scratch[0].legs = legs
	if from, located := p.Origin(t, &p.body); !sound || !located || !t.Leads(from, legs, end, p.doubtful) {
		p.moved, p.wait = true, 0
		return
	}
	if goals := r.Course(s.Position[p.slot]).Goals; found.Goal < len(goals) {
		r.Choose(found.Goal)
	}
	goal, x := s.aim(p.kind, r.Target(), r.Order().Goal), t.Feet(end).X
	if own, ok := t.Below(goal); ok && own == end {
		x = t.Stop(end, goal.X)
	}
	p.short = found.Status == nav.Partial
	s.follow(p, legs, end, x)
}

// fail ends an order that has no way, unless an edit or a target's landing may yet give it one.
func (s *System) fail(p pilot, status nav.Status) {
	if p.aloft > 0 && p.aloft < longestHop || p.doubtful && !p.retried || status == nav.BadStart {
		p.moved, p.retried = true, p.doubtful
		return
	}
	cause, r := nav.OutOfReach, s.Walkers.Route(p.slot)
	if status == nav.BadGoal {
		cause = nav.GoalShut
	}
	p.dropOrder()
	p.w.Miss(p.who, cause, 0, r.Order().Goal)
}

// repairs is the budget's view of the graphs' upkeep, which is one job in nobody's name.
type repairs struct {
	system *System
	lane   *budget.Lane
}

func (re *repairs) serve() {
	if re.lane.Backlog() == 0 && re.next() != nil {
		re.lane.Ask(entity.New(1, 0), 0)
	}
	re.lane.Serve(re.system.Pool)
}

func (re *repairs) next() *kind {
	for _, k := range re.system.kinds {
		if k != nil && !k.Ready() {
			return k
		}
	}
	return nil
}

func (re *repairs) Seat(int, table.Entity) (ok, serial bool) { return true, true }
func (re *repairs) Wanted(int, table.Entity) bool            { return re.next() != nil }
func (re *repairs) Deliver(int, table.Entity)                {}

func (re *repairs) Run(_, _ int, _ table.Entity, grant int) (spent int, done bool) {
	return re.next().Work(grant), re.next() == nil
}
