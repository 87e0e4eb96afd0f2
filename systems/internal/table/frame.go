package table

import (
	"math"
	"unsafe"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/probe"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

// Grain is how many slots a worker takes at a time. It spans whole cache lines of every column.
const Grain = 256

// MaxScale is the greatest time scale.
const MaxScale = 1000

// longestSlice is the most seconds for which a route holds one move. A walker that comes to a corner waits for the next.
// No level of detail skips frames that are longer than this.
const longestSlice = 0.25

// Frame is what all systems share: the definitions, the map, the clock, the workers and the budget.
type Frame struct {
	Vocabulary *Vocabulary
	// Map is the game's grid, which it edits and snapshots save. Grid is its apron, on which agents find their way.
	Map, Grid *nav.Grid
	Tile      float64 // the grid's tile size
	PerUnit   float64 // and its inverse

	Number  int // of frames that were not paused
	Seconds float64
	Now     clock.Time
	Delta   float64 // of the last frame that was not paused
	Unseen  float64 // game time since the game last had a chance to move its agents

	// Routes and steering take a long frame in several slices, each of so many seconds. Advance sets these.
	Slices int
	Slice  float64

	Extra bool // this is a later one of several frames run at once
	Open  bool // between SyncIn and SyncOut
	Busy  bool // inside a system, where the game's code must not start another

	Pool      *pool.Pool
	Workers   []*Worker
	Scheduler budget.Scheduler
	Counters  Counters
	Warnings  Warnings

	// Reported are the kinds of events that the game wants, and ReportedSenses the senses for each kind of change.
	Reported       EventKind
	ReportedSenses [sensors.Forgotten + 1]sensors.Sense

	Probing
	// Trees and Domains are what the numbers in the image at hand stand for.
	Trees   []*interp.Tree
	Domains []*program.Domain
}

// Probing is what a frame holds for the tool that watches it. None of it is saved, or changes any result.
type Probing struct {
	Tool    probe.Tool
	Watched Entity
	Tracer  trace.Tracer
	// Guarded says that the tool has changed the game, whose panics are now the tool's to report.
	Guarded bool
}

// Advance moves the clock on to the next frame.
func (f *Frame) Advance(dt float64) {
	if !f.Extra {
		f.Unseen = 0
	}
	f.Number++
	f.Delta = dt
	f.Slices = int(math.Ceil(dt / longestSlice))
	f.Slice = dt / float64(f.Slices)
	f.Seconds += dt
	f.Unseen += dt
	f.Now = clock.Seconds(f.Seconds)
}

// Refresh brings the Grid up to date with the Map.
func (f *Frame) Refresh() { f.Grid = f.Map.Apron() }

// Serial returns the worker of the goroutine that runs the frame, for nodes that may use the host.
func (f *Frame) Serial() *Worker {
	w := f.Workers[0]
	w.Parallel, w.Runner.Now = false, f.Now
	return w
}

// Counters are the totals that systems.Counters documents.
type Counters struct {
	Looks, Sightings                    int
	LookUnits, LooksPutOff              int
	Stimuli, Deliveries, StimuliDropped int
	Noises, NoisesHeard                 int
	Ticks, Aborts                       int
	QueriesAsked, Queries               int
	QueryRays                           int
	Orders, Paths                       int
	Arrivals, Stuck, NoPath             int
	Plans, Replans                      int
	Leaps                               int
	Flows, Reroutes                     int
	Marches, Boardings                  int
	BuildUnits                          int
}

const counterCount = unsafe.Sizeof(Counters{}) / unsafe.Sizeof(0)

func (c *Counters) list() *[counterCount]int { return (*[counterCount]int)(unsafe.Pointer(c)) }

// Take moves a worker's counts into c.
func (c *Counters) Take(from *Counters) {
	for i, n := range from.list() {
		c.list()[i] += n
	}
	*from = Counters{}
}
