package battle

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/fsm"
)

// Tactic is a way to carry out a task.
type Tactic uint8

// The tactics. The package comment lists their states.
const (
	// Assault forms up, and attacks from the front at the set time.
	Assault Tactic = iota + 1
	// Flank goes round the enemy, and charges when the front is engaged.
	Flank
	// Reserve waits until a breach opens.
	Reserve
	// Batter breaks a gate.
	Batter
	// Guard stands its ground.
	Guard
	// Retreat leaves the field.
	Retreat
	// FirstCustomTactic is the first that is free for a game's own use.
	FirstCustomTactic Tactic = 64
)

// String returns its name in lower case.
func (t Tactic) String() string {
	return [...]string{"none", "assault", "flank", "reserve", "batter", "guard", "retreat", "custom"}[min(t, Retreat+1)]
}

// Stance is what a detachment may fight.
type Stance uint8

// The stances.
const (
	// Stand fights those who come near its post, or within reach.
	Stand Stance = iota + 1
	// Press fights all that it meets, and takes its task's place or breaks its gate.
	Press
	// March fights nobody.
	March
)

// String returns its name in lower case.
func (s Stance) String() string {
	return [...]string{"none", "stand", "press", "march", "invalid"}[min(s, March+1)]
}

// The states of the built-in tactics.
const (
	Mustering fsm.ID = iota + 1
	Waiting
	Swinging
	Rounding
	Attacking
	Holding
	Leaving
)

// Situation is what a tactic or an analyser works on.
type Situation struct {
	*Field
	*Detachment
}

// Reached reports whether the middle of the detachment is about at a point.
func (s Situation) Reached(p geom.Vec) bool { return within(s.Centre, p, s.Near/3) }

// Tactics holds a state machine for each tactic. It has no state, so any number of armies may share it.
type Tactics struct{ machines [256]*fsm.Machine[Situation] }

// NewTactics returns the built-in tactics.
func NewTactics() *Tactics {
	type (
		state = fsm.State[Situation]
		moves = []fsm.Transition[Situation]
	)
	via := func(s Situation) geom.Vec { return s.Via }
	from := func(s Situation) geom.Vec { return s.From }
	at := func(s Situation) geom.Vec { return s.At }
	be := func(id fsm.ID, name string, stance Stance, post func(Situation) geom.Vec, ways moves) state {
		return state{ID: id, Name: name, Transitions: ways, Tick: func(s Situation) { s.Post, s.Stance = post(s), stance }}
	}
	breached := func(s Situation) bool { return !s.Shut(s.Gate) }
	arrived := func(post func(Situation) geom.Vec) func(Situation) bool {
		return func(s Situation) bool { return s.Reached(post(s)) }
	}
	timed := func(then fsm.ID) state {
		return be(Mustering, "mustering", Stand, from, moves{{To: then, If: due}})
	}
	attacking := be(Attacking, "attacking", Press, at, nil)

	t := &Tactics{}
	for tactic, states := range [...][]state{
		Assault: {timed(Attacking), attacking},
		Batter:  {timed(Attacking), attacking},
		Guard:   {timed(Holding), be(Holding, "holding", Stand, at, nil)},
		Retreat: {be(Leaving, "leaving", March, at, moves{{To: Holding, If: arrived(at)}}), be(Holding, "holding", Stand, at, nil)},
		Flank: {
			be(Swinging, "swinging", March, via, moves{{To: Rounding, If: arrived(via)}, {To: Attacking, If: foiled}}),
			be(Rounding, "rounding", March, from, moves{{To: Waiting, If: arrived(from)}, {To: Attacking, If: foiled}}),
			be(Waiting, "waiting", Stand, from, moves{{To: Attacking, If: pinned}, {To: Attacking, If: overdue}}),
			attacking,
		},
		Reserve: {
			be(Mustering, "mustering", Stand, from, moves{{To: Attacking, If: breached}, {To: Waiting, If: arrived(from)}}),
			be(Waiting, "waiting", Stand, from, moves{{To: Attacking, If: breached}}),
			// There may be another wall behind the first.
			be(Attacking, "attacking", Press, at, moves{{To: Mustering, If: func(s Situation) bool { return !breached(s) }}}),
		},
	} {
		if states == nil {
			continue
		}
		if err := t.Define(Tactic(tactic), state{States: states}); err != nil {
			panic(err)
		}
	}
	return t
}

// grace is how many seconds past its time a flank waits for the front, or keeps trying to get round.
const grace = 6

func due(s Situation) bool     { return s.Now >= s.Start }
func overdue(s Situation) bool { return s.Now >= s.Start+grace }

// foiled reports whether a flank is too late, or has run into an enemy as strong as half of itself.
func foiled(s Situation) bool {
	return overdue(s) || forceNear(s.Enemies, s.Centre, s.Near/3).strength > s.Strength/2
}

// pinned reports whether other friends are at grips with the enemy.
func pinned(s Situation) bool { return forceNear(s.Friends, s.At, s.Near/2).count > 0 }

// Define adds a tactic, or replaces one. Its states set the detachment's Post and Stance.
func (t *Tactics) Define(tactic Tactic, root fsm.State[Situation]) error {
	machine, err := fsm.New(root)
	if err != nil {
		return fmt.Errorf("battle: tactic %d: %w", tactic, err)
	}
	t.machines[tactic] = machine
	return nil
}

// Update moves a detachment on in its tactic. One whose tactic is not defined stands at its task's place.
func (t *Tactics) Update(f *Field, d *Detachment) (units int) {
	if m := t.machines[d.Tactic]; m != nil {
		m.Update(&d.Cursor, Situation{f, d}, f.Now)
	} else {
		d.Post, d.Stance = d.At, Stand
	}
	return 10 + (len(f.Friends)+len(f.Enemies))/4
}

// Stop runs the exit hooks of a detachment that is disbanded.
func (t *Tactics) Stop(f *Field, d *Detachment) {
	if m := t.machines[d.Tactic]; m != nil {
		m.Stop(&d.Cursor, Situation{f, d})
	}
}

// State returns the name of the state that a detachment is in, or "" before its first update.
func (t *Tactics) State(d *Detachment) string {
	if m := t.machines[d.Tactic]; m != nil && d.Cursor.State() != 0 {
		return m.Name(d.Cursor.State())
	}
	return ""
}
