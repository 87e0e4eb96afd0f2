package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// The names that nearly every game uses. Each is documented where it is defined.
type (
	// AI runs the agents of one world.
	AI = systems.AI
	// Config sets up an AI.
	Config = systems.Config
	// Actor is a node's view of the agent that it runs for.
	Actor = systems.Actor
	// Entity is a handle to an agent.
	Entity = systems.Entity
	// Snapshot is all of an AI's state.
	Snapshot = systems.Snapshot
	// Recording is a run of an AI, to replay or to compare with another.
	Recording = systems.Recording
	// Panic is a panic in the game's code, with its agent, tree and node.
	Panic = systems.Panic
	// Coder saves and restores the game's own state.
	Coder = systems.Coder
	// Kind is a recipe for agents.
	Kind = components.Kind
	// Agent is the component with an agent's team and body.
	Agent = components.Agent
	// Intent is the component that is an agent's gamepad.
	Intent = components.Intent
	// Sensors is the component with an agent's senses.
	Sensors = components.Sensors
	// Sight describes an agent's eyes.
	Sight = sensors.Sight
	// Hearing describes an agent's ears.
	Hearing = sensors.Hearing
	// Weapon describes an agent's attack, for [AI.Arm].
	Weapon = components.Weapon
	// ObjectType describes a type of smart object.
	ObjectType = systems.ObjectType
	// Question is a query that game code asks with no agent, through [AI.Ask].
	Question = systems.Question
	// Ticket stands for a question that [AI.AskLater] has taken.
	Ticket = systems.Ticket
	// Vec is a point or a direction.
	Vec = geom.Vec
)

// New returns an AI with no agents. The error names every definition and setting that is wrong.
func New(defs *Definitions, config Config) (*AI, error) { return systems.New(defs, config) }
