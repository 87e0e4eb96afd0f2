package fsm

import (
	"fmt"
	"math"

	"github.com/noumiso/noumiso/internal/clock"
)

// active returns the active states, outermost first. A cursor in a state that the machine lacks, as one saved by
// an older game may be, has not started.
func (m *Machine[A]) active(c *Cursor) []*state[A] {
	if s := m.find(c.State()); s != nil && s.leaf == s {
		return s.path
	}
	return nil
}

// Update starts the machine if need be, takes the first transition that it can, and ticks the active states from
// the outermost in. It takes at most one, so no loop can hang a frame, and reports whether it did.
// Hooks must not call Update, Go or Stop on their own cursor.
func (m *Machine[A]) Update(c *Cursor, agent A, now float64) (moved bool) {
	at := clock.Seconds(now)
	if m.active(c) == nil {
		m.move(c, agent, &transition[A]{to: m.root}, at)
	}
	if t := m.choose(c, agent, at); t != nil {
		c.raised &^= t.on
		m.move(c, agent, t, at)
		moved = true
	} else {
		c.raised = 0
	}
	for _, s := range m.active(c) {
		if s.tick != nil {
			s.tick(agent)
		}
	}
	return moved
}

func (m *Machine[A]) choose(c *Cursor, agent A, now clock.Time) *transition[A] {
	active := m.active(c)
	leaf, held := active[len(active)-1], 0
	for depth, s := range active {
		for i := range s.transitions {
			t := &s.transitions[i]
			if t.kept < held || c.raised&t.on != t.on || now < c.since[depth].Add(t.after) || t.holds != nil && !t.holds(agent) {
				continue
			}
			// Without an event, a transition into its own state's interior would be taken again in every update.
			// It holds the machine in its target instead, against all that rank lower.
			if t.on != 0 || t.kept <= depth || !leaf.within(t.to) {
				return t
			}
			held = max(held, len(t.to.path))
		}
	}
	return nil
}

func (m *Machine[A]) move(c *Cursor, agent A, t *transition[A], now clock.Time) {
	m.leave(c, agent, t.kept)
	if t.do != nil {
		t.do(agent)
	}
	c.leaf = uint64(t.to.leaf.id)
	for depth := t.kept; depth < len(t.to.leaf.path); depth++ {
		c.since[depth] = now
		if s := t.to.leaf.path[depth]; s.enter != nil {
			s.enter(agent)
		}
	}
}

func (m *Machine[A]) leave(c *Cursor, agent A, kept int) {
	active := m.active(c)
	for depth := len(active) - 1; depth >= kept; depth-- {
		if s := active[depth]; s.exit != nil {
			s.exit(agent)
		}
		c.since[depth] = 0
	}
}

// Go moves to a state at once, as a transition from the innermost active state would. It starts the machine there
// if need be, and panics if there is no such state.
func (m *Machine[A]) Go(c *Cursor, agent A, to ID, now float64) {
	t := transition[A]{to: m.find(to)}
	if t.to == nil {
		panic(fmt.Sprintf("fsm: the machine has no state %d", to))
	}
	if active := m.active(c); active != nil {
		t.kept = keptBetween(active[len(active)-1], t.to)
	}
	m.move(c, agent, &t, clock.Seconds(now))
}

// Stop exits every active state, and leaves the cursor zero.
func (m *Machine[A]) Stop(c *Cursor, agent A) {
	m.leave(c, agent, 0)
	*c = Cursor{}
}

// In reports whether a state is active, at any level.
func (m *Machine[A]) In(c *Cursor, id ID) bool { return m.depth(c, id) >= 0 }

// Elapsed returns how long a state has been active, or 0 if it is not.
func (m *Machine[A]) Elapsed(c *Cursor, id ID, now float64) float64 {
	if depth := m.depth(c, id); depth >= 0 {
		return (clock.Seconds(now) - c.since[depth]).Seconds()
	}
	return 0
}

func (m *Machine[A]) depth(c *Cursor, id ID) int {
	if s, active := m.find(id), m.active(c); s != nil && active != nil && active[len(active)-1].within(s) {
		return len(s.path) - 1
	}
	return -1
}

// NextTimer returns the first time after now at which a timer of an active state runs out, or +Inf. An agent whose
// update took no transition may sleep until then, unless an event is raised or a guard changes.
func (m *Machine[A]) NextTimer(c *Cursor, now float64) float64 {
	at, next := clock.Seconds(now), clock.Never
	for depth, s := range m.active(c) {
		for i := range s.transitions {
			if due := c.since[depth].Add(s.transitions[i].after); due > at {
				next = min(next, due)
			}
		}
	}
	if next == clock.Never {
		return math.Inf(1)
	}
	return next.Seconds()
}
