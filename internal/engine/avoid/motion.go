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
	Move Vec
	// Acceleration is positive for a body with inertia, and infinite if only its [Handling] limits it.
	Radius, Speed, Acceleration float32
	Layers                      uint16
	Class                       nav.Class
	Priority                    int8
	Memory
}

// Memory is what an agent carries between steps. The zero value is awake, and gives way to nobody.
type Memory struct {
	state   uint32  // see below
	retreat Vec     // the direction in which it is backing away from traffic, of length 1
	owed    float32 // for how many more seconds
}

// A state is one of four things. Under scattering, it is how much longer the agent sleeps, in napUnits. With the bit walledIn,
// it is the tile that the agent is leaving a wall for, or with searching too, how long it waits to search for one.
// Otherwise it is the other bits.
const (
	queueing   = 1 << 31
	walledIn   = 1 << 30
	bouncedY   = 1 << 29
	bouncedX   = 1 << 28
	scattering = 1 << 27

	searching = 1 << 26

	tileBits = 13 // enough for nav.MaxSide
)

// nap is not 0 while the agent is passed over. One sleeps while it stands still, wants nothing and has nobody moving
// near it. It looks around about four times a second.
func (m *Memory) nap() uint32 {
	if m.state >= scattering {
		return 0
	}
	return m.state
}

// doze counts a step off the agent's nap, and reports whether it had one.
func (m *Memory) doze(dt float32) bool {
	nap := m.nap()
	m.state -= min(nap, 1+uint32(dt/napUnit))
	return nap > 0
}

func (m *Memory) bounces() uint32 {
	if m.state&walledIn != 0 {
		return 0
	}
	return m.state & (scattering | bouncedX | bouncedY)
}

func (m *Memory) exit() (t nav.Tile, ok bool) {
	const side = 1 << tileBits
	return nav.Tile{X: int(m.state % side), Y: int(m.state / side % side)}, m.state&(walledIn|searching) == walledIn
}

func (m *Memory) setExit(t nav.Tile) { *m = Memory{state: walledIn | uint32(t.Y<<tileBits|t.X)} }

func (m *Memory) searchWait() (wait int, ok bool) {
	return int(m.state % searching), m.state&(walledIn|searching) == walledIn|searching
}

func (m *Memory) setSearchWait(wait int) { *m = Memory{state: walledIn | searching | uint32(wait)} }

// Queueing reports whether the agent is close behind, or face to face with, another that wants to move.
func (m *Memory) Queueing() bool { return m.state&queueing != 0 }

// Scattering reports whether the agent is striking out of a pile, and so heeds no Move.
func (m *Memory) Scattering() bool { return m.bounces() != 0 }

// Retreating reports whether the agent is backing away from another, where the two cannot pass.
func (m *Memory) Retreating() bool { return m.owed > 0 }

// Lag returns how far the agent falls short of a Move, from 0 to 1. It is 1 if that is zero.
func (m *Motion) Lag(move Vec) float64 {
	want := move.scale(m.Speed)
	if share := m.Velocity.dot(want) / want.dot(want); share > 0 {
		return float64(1 - min(share, 1))
	}
	return 1
}

// Wake makes a sleeper notice at once that it has been moved, or that a wall has been built on it.
func (m *Memory) Wake() { m.state -= m.nap() }

// Forget is for an agent that has been put somewhere else.
func (m *Memory) Forget() { *m = Memory{} }

// ForgetExit is for a move of the grid, which gives the tile by which an agent is leaving a wall other numbers.
func (m *Memory) ForgetExit() {
	if m.state&walledIn != 0 {
		m.Forget()
	}
}

// Code saves or restores the memory.
func (m *Memory) Code(c *wire.Coder) {
	wire.Plain(c, &m.state)
	retreating := m.owed > 0
	c.Bool(&retreating)
	if !retreating {
		m.retreat, m.owed = Vec{}, 0
		return
	}
	c.Pair(&m.retreat.X, &m.retreat.Y)
	c.Pair(&m.owed, new(float32))
}
