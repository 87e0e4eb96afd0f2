package systems

import (
	"runtime"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/systems/internal/flight"
	"github.com/noumiso/noumiso/systems/internal/jobs"
	"github.com/noumiso/noumiso/systems/internal/links"
	"github.com/noumiso/noumiso/systems/internal/objects"
	"github.com/noumiso/noumiso/systems/internal/plans"
	"github.com/noumiso/noumiso/systems/internal/platforming"
	"github.com/noumiso/noumiso/systems/internal/querying"
	"github.com/noumiso/noumiso/systems/internal/routes"
	"github.com/noumiso/noumiso/systems/internal/saving"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/squads"
	"github.com/noumiso/noumiso/systems/internal/steering"
	"github.com/noumiso/noumiso/systems/internal/table"
	"github.com/noumiso/noumiso/systems/internal/trees"
	"github.com/noumiso/noumiso/systems/internal/turns"
	"github.com/noumiso/noumiso/systems/internal/upkeep"
)

// assemble makes the table and the systems, and hands each the columns that it may touch.
func assemble(v *table.Vocabulary, config Config) *AI {
	t := table.New(v, config.Grid, config.Workers, config.Seed)
	if config.Turns {
		t.TakeTurns()
	}
	t.Safety, t.Tracked = config.Safety, config.Occupancy
	t.SetLevels(config.Detail.levels(), config.Detail.Loud, config.Detail.Hold)
	ai := &AI{config: config, t: t, agents: Table{t}, scale: 1, events: make([]Event, 0, 256)}
	*hidden.Of(ai) = access{ai}
	for number := range config.Workers {
		newActor(ai, number)
	}
	frame, roster, parts, bodies, minds := &t.Frame, &t.Roster, &t.Parts, &t.Bodies, &t.Minds

	ai.senses = senses.New(frame, roster, parts, bodies, &t.Sensers, minds, &t.Detail, &t.Stimuli)
	ai.hunts = senses.NewHunts(frame, roster, bodies, &t.Sensers, &t.Walkers, minds, &t.Surveys)
	ai.trees = trees.New(frame, roster, parts, minds, &t.Gamepads, &t.Detail)
	ai.queries = querying.New(frame, roster, parts, bodies, minds, &t.Walkers, &t.Questions, askerOf, ai.inquirerOf)
	ai.routes = routes.New(frame, roster, parts, bodies, &t.Gamepads, &t.Walkers, &t.Crossers, &t.Occupancy, &t.Detail, minds, config.Fields.Memory, config.Fields.Sharers)
	ai.links = links.New(frame, roster, parts, bodies, &t.Gamepads, &t.Walkers, &t.Crossers, &t.Detail, minds)
	ai.plans = plans.New(frame, roster, parts, bodies, minds, &t.Ties, &t.Reports)
	ai.objects = objects.New(frame, roster, parts, bodies, minds, &t.Ties, &t.Uses, &t.Wishes)
	ai.squads = squads.New(frame, roster, parts, bodies, &t.Gamepads, &t.Walkers, &t.Occupancy, minds, &t.Ties, &t.Sensers, &t.Attacks)
	ai.steering = steering.New(frame, roster, bodies, &t.Gamepads, &t.Walkers, &t.Detail)
	ai.jobs = jobs.New(frame)
	ai.platforming = platforming.New(frame, roster, parts, bodies, &t.Gamepads, &t.Walkers, config.Step)
	ai.turns = turns.New(frame, roster, parts, bodies, &t.Gamepads, &t.Walkers, &t.Steppers, minds, &t.Sensers,
		turns.Others{Tick: ai.trees.TickSome, Answer: ai.answer, TakeOrders: ai.routes.Relink})
	t.Pilots = []table.Pilot{ai.platforming, ai.turns, flight.New(frame, roster, parts, bodies, &t.Gamepads, minds, &t.Walkers)}

	// These have state for each agent. Trees come first, since the others end what a lost task has begun.
	stateful := []table.System{ai.trees, ai.senses, ai.hunts, ai.routes, ai.links, ai.queries, ai.plans, ai.objects, ai.squads}
	for _, pilot := range t.Pilots {
		stateful = append(stateful, pilot)
	}
	ai.upkeep = upkeep.New(t, stateful, ai.trees.Abort, ai.flush)
	ai.saving = saving.New(t, stateful, game{ai}, bare)
	runtime.AddCleanup(ai, (*pool.Pool).Close, t.Pool)
	return ai
}
