// Package crowd moves agents so that they avoid each other and stay out of walls.
//
// Everything is in tile space: a tile is 1×1, the grid spans 0..width × 0..height, and all outside it is wall.
//
// Each agent takes the velocity nearest to the one it wants among those that two kinds of constraint allow.
// The soft ones look ahead, by optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha,
// "Reciprocal n-Body Collision Avoidance"). The hard ones keep it from entering a wall or a neighbour
// during this step. Standing still meets all the hard ones, so they hold however dense the crowd is.
//
// An agent heeds its six nearest neighbours among those within about a tile, and farther ahead than behind.
// Walking takes it about an eighth of a radius into one of those at most, and into a wall only where a passage is
// just its width. At close quarters agents queue, nudge idlers aside, and give way when face to face. Where two
// cannot pass, one backs out, along with those behind it.
//
// Avoidance is local. An agent that wants to walk straight into a wall stands there: finding the door is the
// job of a path or a flow field.
//
// On processors with AVX2, agents are steered eight at a time. The build tag purego leaves that code out, and
// changes no result.
package crowd

import (
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/nav"
)

// Vec is a point or a velocity in tile space: a struct{ X, Y float32 }.
type Vec = avoid.Vec

// Memory is what an agent carries between steps. The zero value is awake, and gives way to nobody.
//
// Its method Asleep reports whether Step is passing the agent over: it stands still, wants nothing and has nobody moving
// near it. Wake makes it notice at once that it has been put somewhere else, and Code saves or restores it.
type Memory = avoid.Memory

// Agent is a disc that walks. The zero value stands still, and nobody avoids it.
type Agent struct {
	// Position is in tiles and Velocity in tiles per second. Step reads and overwrites both.
	//
	// An agent whose Position is NaN or off the grid stays there with zero Velocity, and others ignore it.
	// One inside a wall walks to the nearest floor that has room for it.
	// A NaN or infinite Velocity counts as zero.
	Position, Velocity Vec
	// Want is the preferred velocity, in tiles per second. A NaN or infinite one counts as zero.
	// An agent that wants nothing makes way for those that do, unless it has the higher Priority, or the same and
	// at least twice the Radius.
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

// Workers spreads loops over goroutines.
type Workers interface {
	// Count returns the number of workers.
	Count() int
	// For calls body on disjoint ranges that cover [0, n), about grain long, and returns when all are done.
	// Calls that run at once have different values of worker, from 0 to Count()-1.
	For(n, grain int, body func(worker, lo, hi int))
}

// Crowd holds the scratch memory of [Crowd.Step], and no state that affects a result.
// It is not safe for concurrent use.
type Crowd struct{ stepper *avoid.Stepper }

// New returns a crowd that walks on grid. With nil workers, Step runs on the caller alone.
func New(grid *nav.Grid, workers Workers) *Crowd { return &Crowd{avoid.NewStepper(grid, workers)} }

// Step moves the agents on by dt seconds. The result depends only on agents, dt and the grid, with the same bits
// for any number of workers and on any processor. The slice and the grid may change between steps, but not during one.
//
// A dt over 1/24 s is split into equal substeps, and time beyond 1/2 s is dropped.
// A zero, negative or NaN dt changes nothing. Step allocates only when there are more agents than ever before.
func (c *Crowd) Step(agents []Agent, dt float32) {
	if len(agents) == 0 {
		return
	}
	first := (*avoid.Agent)(&agents[0]) // compiles only while the two types have the same fields
	c.stepper.Step(unsafe.Slice(first, len(agents)), dt)
}
