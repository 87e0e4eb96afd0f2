// Package avoid chooses velocities by which agents miss each other and the walls. Package nav/crowd describes the method.
package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

//go:generate go run ./lanes

const (
	maxRadius = 16      // tiles
	maxSpeed  = 1024    // tiles per second
	minSpeed  = 1e-9    // any less counts as zero, so that its square does not
	maxStride = 8       // tiles per substep
	maxSlice  = 1. / 24 // seconds per substep
	maxSlices = 12
	minSlice  = 1e-4 // rates are worked out as if no substep were shorter, which keeps them finite

)

// Crowd holds scratch memory, and no state that affects a result. It is not safe for concurrent use.
type Crowd struct {
	workers  spatial.Workers
	view     view
	steering []*steering // by worker

	read, steer func(worker, lo, hi int)
}

// New returns a crowd that walks on a grid.
func New(grid *nav.Grid, workers spatial.Workers) *Crowd {
	c := &Crowd{workers: workers}
	for range workers.Count() {
		c.steering = append(c.steering, newSteering(grid, &c.view))
	}
	c.view.searched = make([]band, 0, spatial.Absent)
	c.read, c.steer = c.view.readRows, c.steerRows
	return c
}

// Substeps divides some seconds into steps that are short enough to avoid smoothly. Time beyond 1/2 s is dropped.
func Substeps(dt float32) (count int, each float32) {
	dt = min(dt, maxSlice*maxSlices)
	count = int(math.Ceil(float64(dt / maxSlice)))
	return count, dt / float32(count)
}

// What an agent does in a step. Others avoid one that does not steer by themselves.
const (
	// Rests keeps its velocity.
	Rests = iota
	// Passes is moved by something else, and wakes the sleepers that it comes near.
	Passes
	// Steers chooses a velocity for the first of the strides, Steers+1 for the second, and so on up to the sixth.
	Steers
)

// Step is the input of [Crowd.Choose]. Its columns are by slot.
type Step struct {
	Index  *spatial.Index
	Motion []Motion
	Turn   []uint8
	// Strides are the seconds, up to 1/2, for which a chosen velocity must be safe.
	Strides []float32
	// Now is the game time in seconds, by which opposite ways take turns.
	Now float64
	// StandsFirm reports whether an agent stays in the way of another. Workers call it, so it must read
	// no Velocity or Memory.
	StandsFirm func(slot, other int) bool
	// ClearsWay reports whether one that wants nothing, and does not stand firm, may walk ahead of another through a
	// passage. Workers call it too.
	ClearsWay func(slot, other int) bool
	// Bystander reports whether one that wants nothing has no part in where another is going. Workers call it too.
	Bystander func(slot, other int) bool
	// CutOff reports whether an agent could not get from a tile to where it is going. Workers call it too.
	CutOff func(slot int, from nav.Tile) bool
	// Anchored reports whether an agent stays in a wall rather than walk out, and may be nil. Workers call it too.
	Anchored func(slot int) bool
	// Handling describes one that has an Acceleration, and may be nil. Workers call it, each for its own agent.
	Handling func(slot int) Handling

	absolute bool // a Move is a velocity, and no share
}

// Choose sets the Velocity of those in the index whose turn it is, and moves nobody. A straight line at that velocity,
// for the agent's stride, is clear of walls. The result has the same bits for any number of workers, on any processor.
func (c *Crowd) Choose(step Step) {
	c.look(step)
	step.Index.ForRows(c.workers, c.steer)
}

// look fills the view.
func (c *Crowd) look(step Step) {
	v, ix := &c.view, step.Index
	v.Step = step
	v.timings[Rests], v.timings[Passes] = newTiming(step.Strides[0], step.Now), newTiming(step.Strides[0], step.Now)
	for i, dt := range step.Strides {
		v.timings[Steers+i] = newTiming(dt, step.Now)
	}
	v.bodies = reuse.Resized(v.bodies, len(ix.Position))[:len(ix.Entries)]
	v.rows = reuse.Zeroed(v.rows, cap(ix.Rows))
	v.turns = reuse.Resized(v.turns, len(ix.Position))
	ix.ForRows(c.workers, c.read)
	v.findBands()
}

// timing is the length of a stride, and what follows from it.
type timing struct {
	dt, rate float32 // rate is 1/dt
	topSpeed float32
	favour   float32 // 1 or -1: which of two opposite ways has its turn
}

func newTiming(dt float32, now float64) timing {
	const favourFor = 4 // seconds
	rate := 1 / max(dt, minSlice)
	return timing{dt, rate, min(maxSpeed, maxStride*rate), float32(1 - 2*(int64(now/favourFor)&1))}
}

func (c *Crowd) steerRows(worker, lo, hi int) {
	for _, i := range c.view.Index.Used[lo:hi] {
		c.steering[worker].steerRow(&c.view.rows[i])
	}
}
