package systems

import (
	"errors"
	"fmt"
	"iter"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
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

// AI runs the agents of one world. It is not safe for concurrent use, but several may run side by side.
type AI struct {
	probePart
	config Config
	host   Host
	t      *table.Table
	agents Table

	upkeep      *upkeep.System
	senses      *senses.System
	hunts       *senses.Hunts
	trees       *trees.System
	queries     *querying.System
	jobs        *jobs.System
	plans       *plans.System
	objects     *objects.System
	squads      *squads.System
	routes      *routes.System
	links       *links.System
	steering    *steering.System
	platforming *platforming.System
	turns       *turns.System
	saving      *saving.System

	scale    float64
	running  bool // the last SyncIn began a frame, rather than a pause
	governor governor
	events   []Event
	maps     []namedMap
	inquirer *Actor // made when game code first asks a question
}

// New returns an AI with no agents. The error names every definition and setting that is wrong.
func New(defs *Definitions, config Config) (*AI, error) {
	if defs == nil || defs.v == nil {
		return nil, errors.New("the Definitions are nil or zero: make them with NewDefinitions")
	}
	config, err := config.complete()
	if err := errors.Join(defs.Err(), err); err != nil {
		return nil, err
	}
	ai := assemble(defs.v, config)
	ai.Prepare(nav.Mover{})
	if err := ai.platforming.Build(); err != nil {
		return nil, err
	}
	return ai, nil
}

// Close ends the AI's goroutines now, rather than when it is garbage. Later frames run on the caller alone.
func (ai *AI) Close() { ai.t.Pool.Close() }

// Agents returns the agent table.
func (ai *AI) Agents() *Table { return &ai.agents }

// Grid returns the level's map.
func (ai *AI) Grid() *nav.Grid { return ai.config.Grid }

// Radius returns the radius of an agent's body, with the default filled in.
func (ai *AI) Radius(e Entity) float64 { return ai.t.Radius(e) }

// Lag returns how far an agent falls short of the velocity that it wants, from 0 to 1. It is 1 for one that wants none,
// and 0 for one that has been removed. Crowds are led round those who lag.
func (ai *AI) Lag(e Entity) float64 {
	if !ai.t.Alive(e) {
		return 0
	}
	return ai.t.Lag(e.Slot())
}

// Frame returns how many frames have run. Paused ones do not count.
func (ai *AI) Frame() int { return ai.t.Number }

// Now returns the game time in seconds.
func (ai *AI) Now() float64 { return ai.t.Seconds }

// SetTimeScale multiplies the game time in each later frame: 0.5 is slow motion and 0 is a pause.
// It panics unless the scale is 0 to 1,000. To go faster with no loss of detail, use [AI.Steps].
// Like the Config, the scale is the game's setting and no part of a snapshot.
func (ai *AI) SetTimeScale(scale float64) {
	if !(scale >= 0 && scale <= table.MaxScale) {
		panic(fmt.Sprintf("noumiso: the time scale must be 0 to 1000, not %v", scale))
	}
	ai.scale = scale
}

// TeamBoard returns the blackboard of the keys that a team shares, for the game to read and write between systems.
// Writing any other key there panics.
func (ai *AI) TeamBoard(team uint8) *components.Blackboard {
	ai.t.Touched()
	return ai.t.Store(int(team)).Board()
}

// WorldBoard is [AI.TeamBoard] for the keys that all agents share.
func (ai *AI) WorldBoard() *components.Blackboard {
	ai.t.Touched()
	return ai.t.Store(table.WorldStore).Board()
}

// Relations returns how the teams regard each other, to read or change. Snapshots save it.
func (ai *AI) Relations() *sensors.Relations { return &ai.t.Scene.Relations }

// Emit sends out a stimulus, which arrives when Senses next runs, or after its Delay. One with a negative,
// NaN or infinite number (its Radius may be infinite) is dropped, and counted. A node uses [Actor.Emit] instead.
// It panics unless the stimulus is for one sense that is defined, other than Seen.
func (ai *AI) Emit(s sensors.Stimulus) { ai.senses.Emit(s) }

// MakeNoise is [AI.Emit] for a noise.
func (ai *AI) MakeNoise(n sensors.Noise) { ai.Emit(n.Stimulus()) }

// Field returns the flow field that an agent is following, or nil. It is valid until the next frame.
func (ai *AI) Field(e Entity) *flow.Field { return ai.routes.Field(e) }

// WhyNoPlan says in words why the domain that an agent has last planned in has no plan for its blackboard as it is
// now. It returns "" if there is a plan, or if the agent has never planned. It searches, so it is not for every frame.
func (ai *AI) WhyNoPlan(e Entity) string { return ai.plans.WhyNoPlan(e) }

// Send orders any number of units to a place, as a player does a selection, and returns how many of them are alive and
// have a Route. Each goes to a spot of its own: where it stands among the others now, if that fits at the goal, and
// otherwise in the nearest free room. Units that are scattered, or are sent to a point among themselves, gather.
//
// Each unit's Route shows its progress, and any later order takes that unit out of the group. As with Route.Go, the
// order is taken up in the next frame. With a Target, all simply follow that.
func (ai *AI) Send(units []Entity, order nav.Order) (sent int) { return ai.squads.Send(units, order) }

// Leader returns the head of the squad that an agent is a member of, or zero.
func (ai *AI) Leader(e Entity) Entity { return ai.squads.Leader(e) }

// PlaceInSquad returns where an agent's squad wants it, or false if it is in none, or is aboard or surrounding someone.
func (ai *AI) PlaceInSquad(e Entity) (geom.Vec, bool) { return ai.squads.PlaceInSquad(e) }

// Carrier returns the vehicle that an agent is aboard, or zero. A passenger is where its vehicle is, and has no body.
func (ai *AI) Carrier(e Entity) Entity { return ai.squads.Carrier(e) }

// Fill puts a tree in a slot of each of a group's agents from the next frame, as TreeCursor.Fill does for one.
// A nil tree empties the slots. It passes over agents that lack the slot; it is an error if all of them do.
func (ai *AI) Fill(slot string, t *bt.Tree, group iter.Seq[Entity]) (err error) {
	filled := false
	for e := range group {
		if c := ai.agents.Components(e).TreeCursor; c == nil {
			if err == nil && ai.agents.Alive(e) {
				err = fmt.Errorf("slot %q: %v has no tree", slot, e)
			}
		} else if refusal := c.Fill(slot, t); refusal != nil {
			err = refusal
		} else {
			filled = true
		}
	}
	if filled {
		return nil
	}
	return err
}

// Job is long work that belongs to no agent, such as a commander's.
type Job interface {
	// Work spends about so many units, of about 10 ns each, and returns how many it spent. If that is fewer, it is
	// done for this frame; otherwise it is called again while the budget lasts. It runs on the goroutine that runs
	// the frame.
	Work(units int) (spent int)
}

// Employ has the Jobs system run a job in every frame from now on, within the budget that queries and searches
// share. If the job has state, also [AI.Keep] it. Call it between frames.
func (ai *AI) Employ(job Job) {
	ai.enter("Employ")
	defer ai.exit()
	ai.jobs.Employ(job)
}
