package waves

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/fsm"
	"github.com/noumiso/noumiso/planner/strategy"
)

// State is what a wave is doing. It is 0 until the wave is launched.
type State uint8

// The states.
const (
	// Attack advances on its goal. It regroups when strung out, and retreats when outmatched.
	Attack State = iota + 1
	// Defend fights at its goal, and never retreats.
	Defend
	// Regroup closes up, and then attacks.
	Regroup
	// Retreat runs for the rally point, where the wave ends.
	Retreat
	// Harass runs to a weak spot, strikes, and retreats when its time is up or defenders come.
	Harass
	// Uncontrolled is sent once to a pinned goal, and gets no other order. It holds its token while any unit lives.
	Uncontrolled
)

// String returns its name as a campaign file writes it.
func (s State) String() string {
	return [...]string{"waiting", "attack", "defend", "regroup", "retreat", "harass", "uncontrolled", "invalid"}[min(s, Uncontrolled+1)]
}

// States inside Harass, and the end of any wave.
const (
	approaching = fsm.ID(Uncontrolled) + 1 + iota
	striking
	done
)

// The values of orders.
const (
	rallyValue = 1 + iota
	marchValue
	fightValue
	fleeValue
)

// turn is a wave and how it stands, as the machine sees it.
type turn struct {
	*Director
	wave *Wave
	// friends and enemies are the strength round the wave, and spread how far its units are from its centre on average.
	friends, enemies, spread float64
}

func states(o Options) fsm.State[*turn] {
	type (
		state = fsm.State[*turn]
		ways  = []fsm.Transition[*turn]
	)
	const attack, regroup, retreat = fsm.ID(Attack), fsm.ID(Regroup), fsm.ID(Retreat)
	outmatched := func(t *turn) bool { return t.enemies > o.Rout*t.friends }
	return state{States: []state{
		{ID: attack, Tick: (*turn).press, Transitions: ways{
			{To: retreat, If: outmatched},
			{To: regroup, After: o.March, If: func(t *turn) bool { return t.enemies == 0 && t.spread > 0.4*o.Radius }},
		}},
		{ID: fsm.ID(Defend), Tick: func(t *turn) { t.order(strategy.Advance, t.wave.Goal, fightValue) }},
		{ID: regroup, Enter: (*turn).meet, Tick: func(t *turn) { t.order(strategy.Advance, t.wave.meeting, marchValue) }, Transitions: ways{
			{To: retreat, If: outmatched},
			{To: attack, If: func(t *turn) bool { return t.enemies > 0 || t.spread < 0.25*o.Radius }},
			{To: attack, After: o.Regroup},
		}},
		{ID: retreat, Tick: func(t *turn) { t.order(strategy.Move, t.game.Rally(), fleeValue) }, Transitions: ways{
			{To: done, If: func(t *turn) bool { return t.near(t.game.Rally()) }},
			{To: done, After: o.Retreat},
		}},
		{ID: fsm.ID(Harass), Transitions: ways{{To: retreat, If: func(t *turn) bool { return t.enemies > weak*t.friends }}}, States: []state{
			{ID: approaching, Tick: func(t *turn) { t.order(strategy.Move, t.wave.Goal, marchValue) }, Transitions: ways{
				{To: striking, If: func(t *turn) bool { return t.near(t.wave.Goal) }},
				{To: retreat, After: o.Approach},
			}},
			{ID: striking, Tick: func(t *turn) { t.order(strategy.Advance, t.wave.Goal, fightValue) }, Transitions: ways{{To: retreat, After: o.Stay}}},
		}},
		{ID: fsm.ID(Uncontrolled), Enter: func(t *turn) {
			if t.wave.Pinned {
				t.order(strategy.Advance, t.wave.Goal, marchValue)
			}
		}},
		{ID: done},
	}}
}

// command runs a wave's machine, which orders its units.
func (d *Director) command(w *Wave, now float64) (units int) {
	if !w.mustered {
		return 1
	}
	t := &d.turn
	*t = turn{Director: d, wave: w}
	troops, fixed := strengthNear(d.friends, w.Centre, d.options.Radius)
	t.friends = max(troops+fixed, w.Strength)
	troops, fixed = strengthNear(d.enemies, w.Centre, d.options.Radius)
	t.enemies = troops + fixed
	d.members(w, func(p *piece) { t.spread += p.At.Dist(w.Centre) / float64(len(w.Units)) })

	if w.cursor.State() == 0 {
		d.machine.Go(&w.cursor, t, fsm.ID(w.State), now)
	}
	d.machine.Update(&w.cursor, t, now)
	units = 10 + len(d.friends) + len(d.enemies) + 10*len(w.Units)
	switch s := w.cursor.State(); s {
	case done:
		d.End(w.ID)
	case approaching, striking:
		w.State = Harass
	default:
		w.State = State(s)
	}
	return units
}

func (t *turn) near(goal geom.Vec) bool { return t.wave.Centre.Dist(goal) < t.options.Radius/2 }

func (t *turn) order(verb strategy.Verb, to geom.Vec, value float64) {
	for _, id := range t.wave.Units {
		t.game.Order(strategy.Order{Unit: id, Verb: verb, At: to, Value: value})
	}
}

func (t *turn) press() {
	value := marchValue
	if t.enemies > 0 {
		value = fightValue
	} else if t.near(t.wave.Goal) {
		t.wave.Pinned = false
	}
	t.order(strategy.Advance, t.wave.Goal, float64(value))
}

// meet picks the place of the unit nearest to the centre, since the centre itself may be in a wall.
func (t *turn) meet() {
	w, first := t.wave, true
	t.members(w, func(p *piece) {
		if first || p.At.Dist(w.Centre) < w.meeting.Dist(w.Centre) {
			w.meeting, first = p.At, false
		}
	})
}

// rallyReserve gathers the troops that are in no wave.
func (d *Director) rallyReserve() (units int) {
	for i := range d.friends {
		if p := &d.friends[i]; !p.busy && p.Role != Stays && !d.options.Scripted {
			d.game.Order(strategy.Order{Unit: p.ID, Verb: strategy.Advance, At: d.game.Rally(), Value: rallyValue})
		}
	}
	return len(d.friends)
}
