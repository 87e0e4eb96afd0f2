package avoid

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Motion is all that avoidance needs of an agent but its position, in tiles and seconds. It is 48 bytes, and agents
// are read in the order of their places, so that each costs one or two cache lines.
type Motion struct {
	// Velocity is the one last chosen, or else the one that something else moves the agent at.
	Velocity Vec
	// Move is the wanted velocity, as a share of Speed.
	Move                        Vec
	Radius, Speed, Acceleration float32
	Layers                      uint16
	Class                       nav.Class
	Priority                    int8
	Memory
}

// Memory is what an agent carries between steps. The zero value is awake, and gives way to nobody.
type Memory struct {
	// state is queueing, or how much longer it sleeps, in napUnits. One who sleeps is in no queue.
	state   uint32
	retreat Vec     // the direction in which it is backing away from traffic, of length 1
	owed    float32 // for how many more seconds
}

const queueing = 1 << 31

func (m *Memory) nap() uint32 { return m.state &^ queueing }

// Queueing reports whether the agent is close behind, or face to face with, another that wants to move.
func (m *Memory) Queueing() bool { return m.state == queueing }

// Asleep reports whether the agent is passed over. One sleeps while it stands still, wants nothing and has
// nobody moving near it. It looks around about four times a second.
func (m *Memory) Asleep() bool { return m.nap() > 0 }

// Wake makes a sleeper notice at once that it has been put somewhere else, or that a wall has been built on it.
func (m *Memory) Wake() { m.state &= queueing }

// Code saves or restores the memory.
func (m *Memory) Code(c *wire.Coder) {
	wire.Int(c, &m.state)
	retreating := m.owed > 0
	c.Bool(&retreating)
	if !retreating {
		m.retreat, m.owed = Vec{}, 0
		return
	}
	c.Pair(&m.retreat.X, &m.retreat.Y)
	c.Pair(&m.owed, new(float32))
}
