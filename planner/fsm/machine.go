package fsm

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/noumiso/noumiso/internal/clock"
)

// Machine is a compiled state machine.
type Machine[A any] struct {
	root *state[A]
	byID []*state[A]
}

type state[A any] struct {
	id                ID
	name              string
	enter, exit, tick func(A)
	// path runs from the root to the state itself.
	path []*state[A]
	// leaf is the innermost state that entering this one leads to.
	leaf        *state[A]
	transitions []transition[A]
}

type transition[A any] struct {
	to    *state[A]
	on    uint64 // the event's bit, or 0
	after clock.Time
	holds func(A) bool
	do    func(A)
	// kept is how many of the active states, from the root down, it does not leave.
	kept int
}

// New compiles a machine. The error lists every mistake.
func New[A any](root State[A]) (*Machine[A], error) {
	c := compiler[A]{machine: &Machine[A]{}}
	if len(root.States) == 0 {
		return nil, errors.New("fsm: the machine has no States")
	}
	c.machine.root = c.add(&root, nil)
	for _, p := range c.pending {
		for _, t := range p.transitions {
			c.connect(p.from, t)
		}
	}
	if len(c.faults) > 0 {
		return nil, errors.Join(c.faults...)
	}
	return c.machine, nil
}

// Name returns the name of a state, or its number if it has none.
func (m *Machine[A]) Name(id ID) string {
	if s := m.find(id); s != nil && s.name != "" {
		return s.name
	}
	return strconv.Itoa(int(id))
}

func (m *Machine[A]) find(id ID) *state[A] {
	if int(id) < len(m.byID) {
		return m.byID[id]
	}
	return nil
}

// within reports whether s is outer or lies inside it.
func (s *state[A]) within(outer *state[A]) bool {
	return len(outer.path) <= len(s.path) && s.path[len(outer.path)-1] == outer
}

// keptBetween counts the active states that last through a move. A move to a state inside the source stays in the
// source. Any other leaves it, and a move to itself or to a state around it starts that state afresh.
func keptBetween[A any](from, to *state[A]) int {
	kept := 0
	for kept < len(from.path) && kept < len(to.path)-1 && from.path[kept] == to.path[kept] {
		kept++
	}
	return kept
}

type compiler[A any] struct {
	machine *Machine[A]
	pending []unconnected[A]
	faults  []error
}

type unconnected[A any] struct {
	from        *state[A]
	transitions []Transition[A]
}

func (c *compiler[A]) refuse(s *state[A], message string) {
	name := fmt.Sprintf("state %q", s.name)
	switch {
	case len(s.path) == 1:
		name = "the root"
	case s.name == "":
		name = fmt.Sprint("state ", s.id)
	}
	c.faults = append(c.faults, fmt.Errorf("fsm: %s %s", name, message))
}

func (c *compiler[A]) add(d *State[A], above []*state[A]) *state[A] {
	m, s := c.machine, &state[A]{id: d.ID, name: d.Name, enter: d.Enter, exit: d.Exit, tick: d.Tick}
	s.path, s.leaf = slices.Concat(above, []*state[A]{s}), s
	switch {
	case len(above) > MaxDepth:
		c.refuse(s, fmt.Sprintf("lies more than %d levels deep", MaxDepth))
		return s
	case d.ID == 0 && above != nil:
		c.refuse(s, "needs an ID other than 0")
	case m.find(d.ID) != nil:
		c.refuse(s, fmt.Sprintf("has the ID %d, which is taken", d.ID))
	case d.ID != 0:
		m.byID = append(m.byID, make([]*state[A], max(0, int(d.ID)+1-len(m.byID)))...)
		m.byID[d.ID] = s
	}
	c.pending = append(c.pending, unconnected[A]{s, d.Transitions})
	for i := range d.States {
		if inner := c.add(&d.States[i], s.path); i == 0 {
			s.leaf = inner.leaf
		}
	}
	return s
}

func (c *compiler[A]) connect(from *state[A], d Transition[A]) {
	to := c.machine.find(d.To)
	switch {
	case to == nil:
		c.refuse(from, fmt.Sprintf("has a transition to %d, which is the ID of no state", d.To))
	case d.On > MaxEvents:
		c.refuse(from, fmt.Sprintf("has a transition on event %d, but events end at %d", d.On, MaxEvents))
	case !(d.After >= 0):
		c.refuse(from, fmt.Sprintf("has a transition after %v seconds", d.After))
	default:
		from.transitions = append(from.transitions, transition[A]{
			to: to, on: d.On.bit(), after: clock.Seconds(d.After), holds: d.If, do: d.Do, kept: keptBetween(from, to),
		})
	}
}
