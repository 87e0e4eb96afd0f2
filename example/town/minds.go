package town

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// Activity is what an agent is doing, for the picture.
type Activity int

// The activities of guards, and then of intruders.
const (
	Patrolling Activity = iota
	Investigating
	Chasing
	TakingCover
	Sneaking
	Fleeing
)

// Minds is the scene's keys, nodes and trees. Distances are in tiles.
type Minds struct {
	Definitions     *noumiso.Definitions
	Guard, Intruder noumiso.Kind

	activity blackboard.Key[int]
	// Written by the senses.
	seen            blackboard.Key[noumiso.Entity]
	seenAt, heardAt blackboard.Key[geom.Vec]
	// Written by the agent's own nodes.
	rival      blackboard.Key[noumiso.Entity]
	lead, goal blackboard.Key[geom.Vec]
	prowledAt  blackboard.Key[float64]
	// Written by other agents.
	hurtFrom blackboard.Key[geom.Vec]
	caught   blackboard.Key[bool]
}

// newMinds defines the guards and the intruders. options apply to all of the scene's own nodes.
func newMinds(options ...bt.Option) (*Minds, error) {
	defs := noumiso.NewDefinitions()
	m := &Minds{
		Definitions: defs,
		activity:    noumiso.Key[int](defs, "activity"),
		seen:        noumiso.Key[noumiso.Entity](defs, "seen"),
		seenAt:      noumiso.Key[geom.Vec](defs, "seenAt"),
		heardAt:     noumiso.Key[geom.Vec](defs, "heardAt"),
		rival:       noumiso.Key[noumiso.Entity](defs, "rival"),
		lead:        noumiso.Key[geom.Vec](defs, "lead"),
		goal:        noumiso.Key[geom.Vec](defs, "goal"),
		prowledAt:   noumiso.Key[float64](defs, "prowledAt"),
		hurtFrom:    noumiso.Key[geom.Vec](defs, "hurtFrom"),
		caught:      noumiso.Key[bool](defs, "caught"),
	}
	wander := bt.Sequence(defs.Task("PickGoal", m.pickGoal, options...), noumiso.MoveTo(m.goal, 1))

	assess, arrest := defs.Service("Assess", m.assess, options...).Every(0.25, 0), defs.Task("Arrest", m.arrest, options...)
	guard, guardErr := defs.Tree("guard", assess.Then(bt.Selector(
		bt.If("hurtFrom").Aborts(bt.LowerPriority).Then(
			doing(TakingCover), try(m.hideFrom(m.hurtFrom)), bt.Script("clear(hurtFrom)")),
		bt.If("rival").Aborts(bt.Both).Then(
			doing(Chasing), noumiso.MoveTo(m.rival, 1), arrest),
		bt.If("lead").Aborts(bt.LowerPriority).Then(
			doing(Investigating), try(noumiso.MoveTo(m.lead, 1.5), bt.Wait(0.3)), bt.Script("clear(lead)")),
		bt.Sequence(doing(Patrolling), wander),
	)))

	intruder, intruderErr := defs.Tree("intruder", defs.Service("Prowl", m.prowl, options...).Every(prowlEvery, 0).Then(bt.Selector(
		bt.If("caught").Aborts(bt.LowerPriority).Then(
			defs.Task("Reenter", m.reenter, options...), bt.Script("caught = false; clear(rival)")),
		bt.If("rival").Aborts(bt.LowerPriority).Then(
			doing(Fleeing), m.hideFrom(m.seenAt)),
		bt.Sequence(doing(Sneaking), wander),
	)))

	senses := components.Sensors{
		Sight: sensors.Sight{Range: 16, Cone: geom.Degrees(120)}, Hearing: sensors.Hearing{Range: noiseReach},
		Retention: sensors.Retention{Records: 4},
		Seen:      m.seen, SeenAt: m.seenAt, HeardAt: m.heardAt,
	}
	m.Guard = noumiso.Kind{Agent: components.Agent{Team: 0, Radius: 0.4, Speed: 4}, Sensors: senses, Tree: guard}
	m.Intruder = noumiso.Kind{Agent: components.Agent{Team: 1, Radius: 0.4, Speed: 4}, Sensors: senses, Tree: intruder}
	return m, errors.Join(guardErr, intruderErr)
}

// hideFrom runs to the best of 21×21 points: out of a threat's sight, near the agent and far from the threat.
func (m *Minds) hideFrom(threat bt.Named) bt.Node {
	return bt.Sequence(
		queries.Best(m.goal,
			queries.Grid(10, 1),
			queries.Reachable(),
			queries.HiddenFrom(threat),
			queries.Near(queries.Self, 15),
			queries.Far(threat, 20).WithNumber("weight", 1.5),
		),
		noumiso.MoveTo(m.goal, 0.8),
	)
}

func doing(a Activity) bt.Node { return bt.Script(fmt.Sprint("activity = ", int(a))) }

func try(steps ...bt.Node) bt.Node { return bt.Selector(bt.Sequence(steps...), bt.Wait(0)) }

// Activity returns what the agent with this blackboard is doing.
func (m *Minds) Activity(b *components.Blackboard) Activity { return Activity(m.activity.Get(b)) }
