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
	"math"

	"github.com/noumiso/noumiso/nav"
)

//go:generate go run ./internal/lanes

const (
	maxRadius = 16      // tiles
	maxSpeed  = 1024    // tiles per second
	minSpeed  = 1e-9    // any less counts as zero, so that its square does not
	maxStride = 8       // tiles per substep
	maxSlice  = 1. / 24 // seconds per substep
	maxSlices = 12
	minSlice  = 1e-4 // rates are worked out as if no substep were shorter, which keeps them finite

)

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
	steering []*steering // by worker
	steer    func(worker, lo, hi int)
}

// New returns a crowd that walks on grid. With nil workers, Step runs on the caller alone.
func New(grid *nav.Grid, workers Workers) *Crowd {
	if grid == nil {
		panic("crowd.New: the grid is nil")
	}
	if workers == nil {
		workers = alone{}
	}
	c := &Crowd{grid: grid, workers: workers}
	for range workers.Count() {
		c.steering = append(c.steering, newSteering(grid, &c.index))
	}
	c.index.init()
	c.steer = c.steerRows
	return c
}

// Step moves the agents on by dt seconds. The result depends only on agents, dt and the grid, with the same bits
// for any number of workers and on any processor. The slice and the grid may change between steps, but not during one.
//
// A dt over 1/24 s is split into equal substeps, and time beyond 1/2 s is dropped.
// A zero, negative or NaN dt changes nothing. Step allocates only when there are more agents than ever before.
func (c *Crowd) Step(agents []Agent, dt float32) {
	if !(dt > 0) || len(agents) == 0 {
		return
	}
	dt = min(dt, maxSlice*maxSlices)
	slices := int(math.Ceil(float64(dt / maxSlice)))
	for range slices {
		c.Stride(agents, dt/float32(slices))
	}
}

// Stride is [Crowd.Step] with no substeps, for a dt of up to 1/2 s. It avoids less smoothly, but the straight line from
// each agent's old position to its new one is clear of walls.
func (c *Crowd) Stride(agents []Agent, dt float32) {
	if !(dt > 0) || len(agents) == 0 {
		return
	}
	width, height := c.grid.Size()
	c.index.build(agents, width, height, newTiming(min(dt, maxSlice*maxSlices)), c.workers)
	c.index.forRows(c.workers, c.steer)
	c.index.agents = nil
}

// timing is the length of a substep, and what follows from it.
type timing struct {
	dt, rate float32 // rate is 1/dt
	topSpeed float32
}

func newTiming(dt float32) timing {
	rate := 1 / max(dt, minSlice)
	return timing{dt, rate, min(maxSpeed, maxStride*rate)}
}

func (c *Crowd) steerRows(worker, lo, hi int) {
	for _, i := range c.index.used[lo:hi] {
		c.steering[worker].steerRow(&c.index.rows[i])
	}
}
