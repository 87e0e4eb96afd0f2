package hosttest

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// The agents have no bodies and walk in an open field, so the model needs no avoidance.
const (
	step  = 1. / 16
	speed = 2
	field = 256
)

// model is what one agent should be. Its tree is one task that never ends, and counts its ticks in a key.
type model struct {
	entity   noumiso.Entity
	parts    components.Parts
	position noumiso.Vec
	move     noumiso.Vec
	hasTree  bool
	running  bool
	ticks    int // in the key
	starts   int
	aborts   int
	removed  bool
}

func (m *model) has(p components.Parts) bool { return m.parts&p != 0 }

func (m *model) interrupt() {
	if m.running {
		m.running = false
		m.aborts++
	}
}

// renew follows components being added or overwritten with zero values.
func (m *model) renew(p components.Parts) {
	if p&components.HasIntent != 0 {
		m.move = noumiso.Vec{}
	}
	if p&components.HasBlackboard != 0 {
		m.ticks = 0
	}
	if p&components.HasTreeCursor != 0 {
		m.interrupt()
		m.hasTree = false
	}
}

func (m *model) drop(p components.Parts) {
	m.interrupt()
	m.renew(p)
	m.parts &^= p
	m.removed = m.parts == 0
}

// copyFrom follows one component being copied from another agent.
func (m *model) copyFrom(other *model, p components.Parts) {
	m.renew(p)
	switch p {
	case components.HasIntent:
		m.move = other.move
	case components.HasBlackboard:
		m.ticks = other.ticks
	case components.HasTreeCursor:
		m.hasTree = other.hasTree
	}
}

func (m *model) frame() {
	if m.hasTree {
		if !m.running {
			m.running = true
			m.starts++
		}
		m.ticks++
	}
	m.position = m.position.Add(m.move.Scale(speed * step))
}
