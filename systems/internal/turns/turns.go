// Package turns is the pilot of the agents that step from tile to tile, and gives them their turns.
//
// A turn is played in rounds. In each, those who have a point first think, until all their queries, plans and paths are
// answered. Those who have not spent anything by then take a step.
package turns

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	mostRounds = 1024 // in a turn
	mostTicks  = 16   // of a tree in a round
	mostPlans  = 32   // likewise, of searches that find no way
)

// slowestStep is the turns for a step from which a Speed is taken to have been given in tiles by mistake.
const slowestStep = 16

var (
	errSquads = errors.New("squads and Surround cannot move an agent that steps from tile to tile: use MoveTo, which flanks by itself")
	errSlow   = errors.New("an agent needs 16 turns or more for a step: Speed is in the game's units a turn, so multiply it by the tile size")
)

// Others is what a turn needs of the other systems.
type Others struct {
	// Tick ticks some trees, and Answer finishes all that trees have asked for.
	Tick   func([]table.Entity)
	Answer func()
	// TakeOrders starts those that are waiting in an agent's Route component.
	TakeOrders func(table.Entity)
}

// System moves the steppers.
type System struct {
	table.Plain

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Parts
	*table.Bodies
	*table.Gamepads
	*table.Walkers
	*table.Steppers
	*table.Minds
	*table.Sensers

	// Taken is the steps of the last frame, and early those since, which count towards the next.
	Taken, early []nav.Step

	others Others

	seating
	planning
	actors  []int32 // the slots of those who may act in this round, in agent order
	tickers []table.Entity
	ousted  []ousted // scratch for squeeze
	round   int
	shoves  int    // that may yet be tried for the step in hand
	version uint64 // of the grid, when the paths were last checked
}

// actor is what is known of an agent within one turn.
type actor struct {
	origin  geom.Vec // where it began
	playing bool     // it was there, with its components, as the rounds began
	mobile  bool     // it can step, when it has the points

	course
	stale   bool   // its order may have changed since the course was read
	ended   ending // of its last order, since it last acted
	planned bool   // in this round

	due, asleep bool  // its tree is to be ticked; or is, if anything wakes it
	ordered     bool  // its last tick may have used Route.Go, whose signal is no news
	restarts    bool  // and again if it ends without acting
	purse       int64 // its points before the tick

	acted, visited int  // one more than the last round in which it has acted, and in which it was asked to step
	stepping       bool // it waits for one in its way to do so first
	spent, stepped bool
	held, patient  bool // a body has barred its step; one that is only slow
	ringed         bool // one that is in a ring of such agents, or waits on one
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, parts *table.Parts, bodies *table.Bodies, gamepads *table.Gamepads,
	walkers *table.Walkers, steppers *table.Steppers, minds *table.Minds, sensers *table.Sensers, others Others,
) *System {
	return &System{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: gamepads, Walkers: walkers, Steppers: steppers,
		Minds: minds, Sensers: sensers, others: others,
	}
}

// inUse reports whether any agent can be a stepper.
func (s *System) inUse() bool {
	return s.TurnBased || slices.ContainsFunc(s.Vocabulary.Movements, func(m table.Movement) bool {
		_, steps := m.Settings.(*table.Stepping)
		return steps
	})
}

// note lists a step.
func (s *System) note(step nav.Step) {
	if s.Open {
		step.Round = s.round
		s.Taken = append(s.Taken, step)
	} else {
		s.early = append(s.early, step)
	}
}

// Begin starts a frame, which may be paused. It gives everyone a tile before they look round, and their points.
func (s *System) Begin(running bool) {
	if !s.Extra {
		s.Taken = s.Taken[:0]
	}
	s.Taken, s.early = append(s.Taken, s.early...), s.early[:0]
	if !running || !s.inUse() {
		return
	}
	s.round = 0
	s.seat()
	for slot := range s.bodies {
		if b := &s.bodies[slot]; b.ground != nil {
			s.gain(b)
		}
	}
}

// income returns the points that an agent gains in a frame.
func (s *System) income(b *body) float64 {
	speed := s.Agent(b.slot()).Speed
	if speed < 0 { // it is held still, but can act
		return s.Delta
	}
	return speed * s.PerUnit * s.Delta
}

func (s *System) gain(b *body) {
	switch points := s.income(b); {
	case !s.TurnBased:
		b.Points.Charge(points)
	case b.ground.Rules.ActionPoints:
		b.Points.Allow(points)
	default:
		b.Points.Gain(points)
	}
}

// Route does nothing: paths are found in the rounds, as they are needed.
func (s *System) Route() {}

// Ways returns nil, since steppers go where walkers do.
func (s *System) Ways(*table.Worker, int) query.Ways { return nil }

// Move plays the rounds.
func (s *System) Move() {
	if !s.inUse() {
		return
	}
	s.round = 0
	if s.TurnBased {
		s.others.Answer()
	}
	s.seat()
	s.muster()
	for more := true; more && s.round < mostRounds; s.round++ {
		s.decide()
		for _, slot := range s.actors { // the large go first, while the others still have a step with which to make way
			if b := &s.bodies[slot]; b.going && b.ground.Size > 1 {
				s.act(b)
			}
		}
		for _, slot := range s.actors {
			s.act(&s.bodies[slot])
		}
		more = s.regroup()
	}
	s.conclude()
}

// muster lists those who play, and reads their orders.
func (s *System) muster() {
	s.actors = s.actors[:0]
	for _, e := range s.Order {
		b := &s.bodies[e.Slot()]
		b.actor = actor{}
		if !s.Settled(e) || b.ground == nil && !s.TurnBased {
			continue
		}
		if b.ground != nil {
			s.vet(b)
		}
		b.origin, b.playing, b.mobile = s.Position[e.Slot()], true, b.placed && s.Motion[e.Slot()].Speed > 0
		s.actors = append(s.actors, int32(e.Slot()))
		s.rouse(b)
	}
	for _, slot := range s.actors {
		s.review(&s.bodies[slot], s.Delta)
	}
}

// vet warns of what can hardly be meant for a stepper.
func (s *System) vet(b *body) {
	if s.Flags[b.slot()]&(table.Driven|table.Attacking) != 0 {
		s.Warn(errSquads)
	}
	if !s.TurnBased {
		return
	}
	if speed := s.Motion[b.slot()].Speed; speed > 0 && speed*slowestStep <= 1 && s.Tile > 1 {
		s.Warn(errSlow)
	}
}

// rouse readies an agent's tree for an action.
func (s *System) rouse(b *body) {
	cursor := s.Cursor(b.slot())
	b.due, b.restarts, b.ended = true, cursor != nil && cursor.Status() == bt.Running, ending{}
}

// free reports whether an agent can still act in this round. One that is no stepper always can, by thinking.
func (s *System) free(b *body) bool {
	return b.playing && b.acted <= s.round && (b.ground == nil || b.Points.Ready())
}

// decide has trees think and paths found, until neither leaves the other anything to do.
func (s *System) decide() {
	for ticks, plans := 0, 0; plans < mostPlans; {
		for _, slot := range s.actors {
			if b := &s.bodies[slot]; b.stale {
				s.review(b, 0)
			}
		}
		switch {
		case s.TurnBased && ticks < mostTicks && s.think():
			ticks++
		case s.plan():
			plans++
		default:
			return
		}
	}
}

// think ticks the trees that have a reason to go on, and reports whether there were any. Merely being awake is no reason
// once a tree has had its tick, or a task that runs in every frame would run many times for one action.
func (s *System) think() bool {
	s.tickers = s.tickers[:0]
	for _, slot := range s.actors {
		b := &s.bodies[slot]
		if !s.free(b) {
			continue
		}
		if s.Wake.At[slot] > s.Now {
			b.asleep = true
		} else if cursor := s.Cursor(int(slot)); cursor != nil && (b.due || b.asleep || cursor.Signalled() && !b.ordered) {
			s.tickers, b.purse = append(s.tickers, b.who), b.left()
		}
	}
	if len(s.tickers) == 0 {
		return false
	}
	s.others.Tick(s.tickers)
	for _, e := range s.tickers {
		b := &s.bodies[e.Slot()]
		b.asleep, b.ordered = s.Wake.At[e.Slot()] > s.Now, s.Settled(e) && s.Bound(e.Slot()).Route != nil && !s.Intact(e.Slot())
		if b.ordered {
			s.others.TakeOrders(e)
		}
	}
	s.others.Answer()
	s.seat()
	for _, e := range s.tickers {
		if b := &s.bodies[e.Slot()]; b.playing {
			s.thought(b)
		}
	}
	return true
}

// thought follows a tick. A tree that has only finished what it began earlier starts again, so that it loses no turn.
func (s *System) thought(b *body) {
	cursor := s.Cursor(b.slot())
	b.stale, b.due = true, b.restarts && cursor != nil && cursor.Status() != bt.Running
	b.restarts = b.restarts && !b.due
	if b.left() != b.purse {
		b.acted, b.spent = s.round+1, true
	}
}

// regroup keeps those who have points left and something to try, and reports whether another round is worth playing.
func (s *System) regroup() (more bool) {
	s.actors = slices.DeleteFunc(s.actors, func(slot int32) bool {
		b := &s.bodies[slot]
		if !b.playing || b.ground == nil || !b.Points.Ready() {
			return true
		}
		acted := b.acted > s.round
		if acted {
			s.rouse(b)
		}
		b.stale, b.planned, more = true, false, more || acted || b.going && b.there
		return !acted && !b.going
	})
	return more
}

// conclude shows what the turn has come to.
func (s *System) conclude() {
	for slot := range s.bodies {
		b := &s.bodies[slot]
		if !b.playing || b.ground == nil {
			continue
		}
		if b.held && !b.stepped && !b.patient {
			b.Waited++
		}
		if b.held && !s.TurnBased {
			b.Points.Spend(1) // so that it waits for as long as a step takes, not a frame
		}
		s.show(b)
	}
}

// show gives an agent the velocity of its steps. One that the game moves is put back, for the game to follow them.
func (s *System) show(b *body) {
	slot, velocity := b.slot(), geom.Vec{}
	if b.stepped {
		velocity = s.Position[slot].Sub(b.origin).Scale(1 / s.Delta)
	}
	f := s.Flags[slot]
	if f&table.OwnsIntent != 0 {
		s.Intent(slot).Velocity = velocity
		s.Turn(slot, s.Intent(slot).Aim)
	}
	if f&table.GameMoves == 0 {
		s.SetVelocity(slot, velocity)
	} else if b.stepped {
		s.Position[slot] = b.origin
		s.Outdate()
	}
}
