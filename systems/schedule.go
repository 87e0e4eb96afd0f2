package systems

import (
	"fmt"
	"iter"
	"slices"
	"time"
)

// System is one part of a frame. More will be added, so take the order from [Schedule], not from the values.
type System uint8

// The systems.
const (
	// SyncIn takes in what the game has changed, and advances the clock.
	SyncIn System = iota
	// Senses looks and listens, and writes what it finds to memories and blackboards.
	Senses
	// Services calls the services that are due.
	Services
	// Queries works on the queries that trees have asked for, within the budget.
	Queries
	// Jobs runs the work that the game has given to [AI.Employ], within the budget.
	Jobs
	// Plans searches for the plans that agents need, within the budget, and starts their first steps.
	Plans
	// Trees ticks the trees that are awake.
	Trees
	// Squads moves the members of squads, and those who surround someone.
	Squads
	// Routes fills Intents from routes, and searches for paths within the budget.
	Routes
	// Steering moves agents by their Intents, round each other and the walls.
	Steering
	// SyncOut gives the positions back to the game.
	SyncOut
)

var systemNames = [...]string{"sync_in", "senses", "services", "queries", "jobs", "plans", "trees", "squads", "routes", "steering", "sync_out"}

func (s System) String() string {
	if int(s) >= len(systemNames) {
		return "invalid"
	}
	return systemNames[s]
}

// systemNamed returns an invalid System for an unknown name.
func systemNamed(name string) System { return System(slices.Index(systemNames[:], name)) }

// Schedule yields the systems in the order of a frame.
func Schedule() iter.Seq[System] {
	return func(yield func(System) bool) {
		for s := SyncIn; s <= SyncOut; s++ {
			if !yield(s) {
				return
			}
		}
	}
}

// Step runs one frame.
func (ai *AI) Step() {
	for s := range Schedule() {
		ai.Run(s)
	}
}

// Steps runs several frames at once, to catch up or to fast-forward. Unlike a loop over Step, it knows that
// the game does not move its own agents in between, and so keeps their velocities. It keeps all the events too.
func (ai *AI) Steps(n int) {
	defer func() { ai.extra = false }()
	for i := range n {
		ai.extra = i > 0
		ai.Step()
	}
}

// Run runs one system. A frame starts with SyncIn; any of the others may be left out.
func (ai *AI) Run(s System) {
	if s > SyncOut {
		panic(fmt.Sprintf("noumiso: there is no system %d", s))
	}
	ai.enter("Step or Run")
	defer ai.exit()
	if !ai.running && s != SyncIn && s != SyncOut {
		return
	}
	if ai.config.FrameTime > 0 {
		defer ai.governor.timed(ai, s, time.Now())
	}
	if ai.tool != nil {
		ai.tool.Begin(int(s))
		defer ai.tool.End(int(s))
	}
	switch s {
	case SyncIn:
		ai.syncIn()
	case Senses:
		ai.senses.run()
	case Services:
		ai.trees.serve()
	case Queries:
		ai.queries.run()
	case Jobs:
		ai.runJobs()
	case Plans:
		ai.plans.run()
	case Trees:
		ai.trees.tick()
	case Squads:
		ai.squads.run()
	case Routes:
		ai.routes.run()
	case Steering:
		ai.steering.run()
	case SyncOut:
		ai.syncOut()
	}
	if ai.flush(); s >= Senses && s <= Trees {
		ai.share()
	}
	if ai.check(s); ai.recorder != nil {
		ai.recorder.ran(ai, s)
	}
}
