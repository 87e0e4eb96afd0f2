package systems

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/noumiso/noumiso/systems/internal/table"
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
	// Squads moves the members of squads, those who surround someone, and those who fight.
	Squads
	// Routes fills Intents from routes, searches for paths within the budget, and lets agents onto links.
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
	ai.t.Unwatched = ai.t.Tool == nil && !ai.config.Turns
	defer func() { ai.t.Unwatched = false }()
	for s := range Schedule() {
		ai.Run(s)
	}
}

// Steps runs several frames at once, to catch up or to fast-forward. Unlike a loop over Step, it knows that
// the game does not move its own agents in between, and so keeps their velocities. It keeps all the events too.
func (ai *AI) Steps(n int) {
	defer func() { ai.t.Extra = false }()
	for i := range n {
		ai.t.Extra = i > 0
		ai.Step()
	}
}

// Run runs one system. A frame starts with SyncIn; any of the others may be left out.
func (ai *AI) Run(s System) {
	if s > SyncOut {
		panic(fmt.Sprintf("noumiso: there is no system %d", s))
	}
	ai.enter("Step or Run")
	if ai.t.Tool != nil {
		defer ai.rescue()
	}
	defer ai.exit()
	if !ai.running && s != SyncIn && s != SyncOut {
		return
	}
	if ai.config.FrameTime > 0 {
		defer ai.governor.timed(ai, s, time.Now())
	}
	if tool := ai.t.Tool; tool != nil {
		tool.Begin(int(s))
		defer tool.End(int(s))
	}
	ai.t.Refresh()
	ai.run(s)
	ai.flush()
	if s >= Senses && s <= Trees {
		ai.t.Share()
	}
	ai.check(s)
	ai.saving.Ran(s.String())
}

func (ai *AI) run(s System) {
	switch s {
	case SyncIn:
		ai.syncIn()
	case Senses:
		_, units := ai.budgets()
		ai.senses.Run(units)
		ai.hunts.Run()
	case Services:
		ai.trees.Serve()
	case Queries:
		ai.queries.Run()
	case Jobs:
		ai.jobs.Run()
	case Plans:
		ai.plans.Run()
	case Trees:
		ai.t.SurveyForTrees()
		if !ai.config.Turns { // or else they think in the rounds
			ai.trees.Tick()
		}
	case Squads:
		ai.squads.Run()
	case Routes:
		ai.noticeEdits()
		ai.routes.Run()
		ai.serveLinks()
		for _, pilot := range ai.t.Pilots {
			pilot.Route()
		}
	case Steering:
		for slice := 0; slice < max(ai.t.Slices, 1) && !ai.config.Turns; slice++ { // in a turn nobody walks
			if slice > 0 && ai.routes.Continue() {
				ai.serveLinks()
			}
			ai.steering.Run()
			ai.links.Carry()
		}
		for _, pilot := range ai.t.Pilots {
			pilot.Move()
		}
		ai.squads.Carry()
	case SyncOut:
		ai.syncOut()
	}
}

func (ai *AI) serveLinks() {
	ai.links.Run()
	ai.noticeEdits() // of the doors that have been opened
}

// flush has each queue applied by the system that it is for, until all are empty, and gathers the workers' counts.
func (ai *AI) flush() {
	for more := true; more; {
		applied := [...]bool{
			ai.senses.Apply(), ai.hunts.Apply(), ai.t.Apply(), ai.queries.Apply(), ai.plans.Apply(), ai.objects.Apply(), ai.squads.Apply(),
		}
		more = slices.Contains(applied[:], true)
	}
	for _, e := range table.Drain(&ai.t.Events) {
		ai.events = append(ai.events, Event{Kind: EventKind(e.Value.Kind), Who: e.Who, Other: e.Value.Other, Sense: e.Value.Sense})
	}
	for _, w := range ai.t.Workers {
		w.Flushed()
	}
	if ai.t.Vocabulary.OnPanic != nil || ai.t.Guarded {
		ai.reportPanics()
	}
}
