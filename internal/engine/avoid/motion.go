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
	state   uint32  // see below
	retreat Vec     // the direction in which it is backing away from traffic, of length 1
	owed    float32 // for how many more seconds
}

// A state is one of three things. Under scattering, it is how much longer the agent sleeps, in napUnits. With the bit escaping,
// it is an escape. Otherwise it is the other bits.
const (
	queueing   = 1 << 31
	escaping   = 1 << 30
	bouncedY   = 1 << 29
	bouncedX   = 1 << 28
	scattering = 1 << 27

	tileBits = 13 // enough for nav.MaxSide
)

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
	if m.state&escaping != 0 {
		return 0
	}
	return m.state & (scattering | bouncedX | bouncedY)
}

func (m *Memory) escape() (e escape, ok bool) {
	exit := nav.Tile{X: int(m.state % (1 << tileBits)), Y: int(m.state >> tileBits % (1 << tileBits))}
	return escape{exit, int(m.state >> (2 * tileBits) % lookEvery)}, m.state&escaping != 0
}

func (m *Memory) setEscape(e escape) {
	*m = Memory{state: escaping | uint32(e.wait<<(2*tileBits)|e.exit.Y<<tileBits|e.exit.X)}
}

// Queueing reports whether the agent is close behind, or face to face with, another that wants to move.
func (m *Memory) Queueing() bool { return m.state&queueing != 0 }

// Asleep reports whether the agent is passed over. One sleeps while it stands still, wants nothing and has
// nobody moving near it. It looks around about four times a second.
func (m *Memory) Asleep() bool { return m.nap() > 0 }

// Wake makes a sleeper notice at once that it has been put somewhere else, or that a wall has been built on it.
func (m *Memory) Wake() { m.state -= m.nap() }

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
