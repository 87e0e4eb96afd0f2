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
// just its width. At close quarters agents queue, nudge idlers aside, and give way when face to face.
//
// Avoidance is local. An agent that wants to walk straight into a wall stands there: finding the door is the
// job of a path or a flow field. Two-way traffic gets through a passage that is one tile wide, but slowly,
// and a crowd that is held up beside one shuffles and does not settle.
//
// The settings suit steps of 1/60 s. Longer ones are as safe, but dense crowds flow more slowly.
package crowd

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

const (
	maxRadius = 16    // tiles
	maxSpeed  = 1024  // tiles per second
	minSpeed  = 1e-9  // any less counts as zero, so that its square does not
	maxStride = 8     // tiles per substep
	maxSlice  = 0.125 // seconds per substep
	maxSlices = 4
	minSlice  = 1e-4 // rates are worked out as if no substep were shorter, which keeps them finite

	grain = 128 // agents that a worker steers at a time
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
	// Class says whose walls stop it.
	Class nav.Class
	// Passive marks an agent that something else moves, at Velocity. Others take all the responsibility
	// for avoiding it, and Step leaves it unchanged.
	Passive bool
	// Queueing is set by Step if the agent is close behind, or face to face with, another that wants to move.
	Queueing bool
}

// Workers spreads loops over goroutines.
type Workers interface {
	// Count returns the number of workers.
	Count() int
	// For calls body on disjoint ranges that cover [0, n), about grain long, and returns when all are done.
	// Calls that run at once have different values of worker, from 0 to Count()-1.
	For(n, grain int, body func(worker, lo, hi int))
}

type alone struct{}

func (alone) Count() int                                  { return 1 }
func (alone) For(n, _ int, body func(worker, lo, hi int)) { body(0, 0, n) }

// Crowd holds the scratch memory of [Crowd.Step], and no state that affects a result.
// It is not safe for concurrent use.
type Crowd struct {
	grid     *nav.Grid
	workers  Workers
	index    index
	steering []steering // by worker

	// The substep in progress.
	agents []Agent
	dt     float32

	steer func(worker, lo, hi int)
}

// New returns a crowd that walks on grid. With nil workers, Step runs on the caller alone.
func New(grid *nav.Grid, workers Workers) *Crowd {
	if grid == nil {
		panic("crowd.New: the grid is nil")
	}
	if workers == nil {
		workers = alone{}
	}
	c := &Crowd{grid: grid, workers: workers, steering: make([]steering, workers.Count())}
	for i := range c.steering {
		c.steering[i].grid, c.steering[i].index = grid, &c.index
	}
	c.index.init()
	c.steer = c.steerSlots
	return c
}

// Step moves the agents on by dt seconds. The result depends only on agents, dt and the grid, with the same bits
// for any number of workers. The slice and the grid may change between steps, but not during one.
//
// A dt over 1/8 s is split into equal substeps, and time beyond 1/2 s is dropped.
// A zero, negative or NaN dt changes nothing. Step allocates only when there are more agents than ever before.
func (c *Crowd) Step(agents []Agent, dt float32) {
	if !(dt > 0) || len(agents) == 0 {
		return
	}
	dt = min(dt, maxSlice*maxSlices)
	slices := int(math.Ceil(float64(dt) / maxSlice))
	c.agents, c.dt = agents, dt/float32(slices)
	width, height := c.grid.Size()
	for range slices {
		c.index.build(agents, width, height, min(maxSpeed, maxStride*c.rate()), c.workers)
		c.workers.For(len(c.index.bodies), grain, c.steer)
	}
	c.agents, c.index.agents = nil, nil
}

func (c *Crowd) rate() float32 { return 1 / max(c.dt, minSlice) }

// steerSlots reads only the index's copy of other agents, so it may write results in place.
func (c *Crowd) steerSlots(worker, lo, hi int) {
	s := &c.steering[worker]
	s.dt, s.rate = c.dt, c.rate()
	s.window.forget()
	for ; lo < hi; lo += batch {
		s.prepare(lo, min(lo+batch, hi))
		for i := range s.bodies {
			me := &s.bodies[i]
			if a := &c.agents[me.id]; !a.Passive {
				a.Position, a.Velocity = s.move(me, &s.plans[i])
				a.Queueing = s.plans[i].manners.traffic != 0
			}
		}
	}
}
