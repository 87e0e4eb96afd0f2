package systems

import (
	"runtime"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/systems/internal/jobs"
	"github.com/noumiso/noumiso/systems/internal/objects"
	"github.com/noumiso/noumiso/systems/internal/plans"
	"github.com/noumiso/noumiso/systems/internal/querying"
	"github.com/noumiso/noumiso/systems/internal/routes"
	"github.com/noumiso/noumiso/systems/internal/saving"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/squads"
	"github.com/noumiso/noumiso/systems/internal/steering"
	"github.com/noumiso/noumiso/systems/internal/table"
	"github.com/noumiso/noumiso/systems/internal/trees"
	"github.com/noumiso/noumiso/systems/internal/upkeep"
)

// assemble makes the table and the systems, and hands each the columns that it may touch.
func assemble(v *table.Vocabulary, config Config) *AI {
	t := table.New(v, config.Grid, config.Workers, config.Seed)
	t.Safety, t.Tracked = config.Safety, config.Occupancy
	t.SetLevels(config.Detail.levels(), config.Detail.Loud, config.Detail.Hold)
	ai := &AI{config: config, t: t, agents: Table{t}, scale: 1, events: make([]Event, 0, 256)}
	*hidden.Of(ai) = access{ai}
	for number := range config.Workers {
		newActor(ai, number)
	}
	frame, roster, parts, bodies, minds := &t.Frame, &t.Roster, &t.Parts, &t.Bodies, &t.Minds

	ai.senses = senses.New(senses.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Sensers: &t.Sensers, Minds: minds, Detail: &t.Detail, Stimuli: &t.Stimuli,
	})
	ai.trees = trees.New(trees.Columns{Frame: frame, Roster: roster, Parts: parts, Minds: minds, Gamepads: &t.Gamepads, Detail: &t.Detail})
	ai.queries = querying.New(querying.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Questions: &t.Questions,
	}, askerOf)
	ai.routes = routes.New(routes.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: &t.Gamepads, Walkers: &t.Walkers, Occupancy: &t.Occupancy,
		Detail: &t.Detail, Minds: minds,
	}, config.Fields.Memory, config.Fields.Sharers)
	ai.plans = plans.New(plans.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Ties: &t.Ties, Reports: &t.Reports,
	})
	ai.objects = objects.New(objects.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Minds: minds, Ties: &t.Ties, Uses: &t.Uses, Wishes: &t.Wishes,
	})
	ai.squads = squads.New(squads.Columns{
		Frame: frame, Roster: roster, Parts: parts, Bodies: bodies, Gamepads: &t.Gamepads, Walkers: &t.Walkers, Occupancy: &t.Occupancy,
		Minds: minds, Ties: &t.Ties, Attacks: &t.Attacks,
	})
	ai.steering = steering.New(steering.Columns{Frame: frame, Roster: roster, Bodies: bodies, Gamepads: &t.Gamepads, Detail: &t.Detail})
	ai.jobs = jobs.New(frame)

	// These have state for each agent. Trees come first, since the others end what a lost task has begun.
	stateful := []table.System{ai.trees, ai.senses, ai.routes, ai.queries, ai.plans, ai.objects, ai.squads}
	ai.upkeep = upkeep.New(t, stateful, ai.trees.Abort, ai.flush)
	ai.saving = saving.New(t, stateful, game{ai}, bare)
	runtime.AddCleanup(ai, (*pool.Pool).Close, t.Pool)
	return ai
}
