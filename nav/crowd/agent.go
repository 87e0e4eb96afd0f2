package crowd

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Agent is a disc that walks. The zero value stands still, and nobody avoids it.
type Agent struct {
	// Position is in tiles and Velocity in tiles per second. Step reads and overwrites both.
	//
	// An agent whose Position is NaN or off the grid stays there with zero Velocity, and others ignore it.
	// One inside a wall walks to the nearest floor within 4 tiles, or else stands still.
	// A NaN or infinite Velocity counts as zero.
	Position, Velocity Vec
	// Want is the preferred velocity, in tiles per second. A NaN or infinite one counts as zero.
	// An agent that wants nothing makes way for those that do.
	Want Vec
	// Radius is in tiles, and counts as 16 at most. With a zero, negative, NaN or infinite one, the agent
	// neither avoids nor is avoided, but still keeps out of walls.
	Radius float32
	// Speed is the top speed in tiles per second. It counts as 1,024 at most, and as zero if NaN or negative.
	// An agent moves 8 tiles at most in a substep.
	Speed float32
	// Acceleration limits how quickly the agent gathers speed and turns, in tiles per second squared. It can always
	// brake at once, or swerve to keep out of a wall or a neighbour. Zero, negative or NaN means no limit.
	Acceleration float32
	// Layers has a bit for each layer that the agent is on. Two agents avoid each other only if they share one.
	// Zero means 1.
	Layers uint16
	// Class says whose walls stop it. Step panics on one that does not exist.
	Class nav.Class
	// Priority decides who gives way. Of two that differ, the lower does nearly all the avoiding.
	Priority int8
	// Passive marks an agent that something else moves, at Velocity. Others take all the responsibility
	// for avoiding it, and Step leaves it unchanged.
	Passive bool
	// Queueing is set by Step if the agent is close behind, or face to face with, another that wants to move.
	Queueing bool
	// Memory is Step's own. Keep it with the agent from one step to the next.
	Memory Memory
}

// Memory is what an agent carries between steps. The zero value is awake, and gives way to nobody.
type Memory struct {
	nap     uint32  // how much longer it sleeps, in napUnits
	retreat Vec     // the direction in which it is backing away from traffic, of length 1
	owed    float32 // for how many more seconds
	_       uint32  // makes an Agent fill a cache line
}

// Asleep reports whether Step is passing the agent over. One sleeps while it stands still, wants nothing and has
// nobody moving near it. It looks around about four times a second.
func (m *Memory) Asleep() bool { return m.nap > 0 }

// Wake makes a sleeper notice at once that it has been put somewhere else, or that a wall has been built on it.
func (m *Memory) Wake() { m.nap = 0 }

// Code saves or restores the memory. It is for snapshots.
func (m *Memory) Code(c *wire.Coder) {
	wire.Int(c, &m.nap)
	retreating := m.owed > 0
	if c.Bool(&retreating); !retreating {
		m.retreat, m.owed = Vec{}, 0
		return
	}
	c.Pair(&m.retreat.X, &m.retreat.Y)
	c.Pair(&m.owed, new(float32))
}
