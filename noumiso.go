package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// AI runs the agents of one world. [systems.AI] lists its methods, and [systems.System] the parts of its frame.
//
// # Positions
//
// Positions are in double precision, so a slow agent in slow motion covers its distance anywhere on the map. When the
// game moves an agent by more than two tiles, and by more than it could walk in four frames, that counts as a teleport,
// and its route is planned again. An agent faces along its Intent's Aim if that is set, otherwise as its host says,
// and otherwise where it walks. Its Turning may limit that.
//
// A position, speed or goal that is NaN, or a goal inside a wall, affects only that agent: it stands still, or its
// order fails. Only misuse by the program panics, such as calling Step from inside a node.
//
// # Budgets
//
// Path searches, flow fields, queries, plans and the game's own jobs share Config.Budget in each frame. They are served
// oldest first, and each level of Agent.Priority is worth 8 frames of waiting. Up to 32 jobs of each kind are under way
// at once, and short path searches do not wait behind long ones.
//
// # Levels of detail
//
// An agent's level follows the nearest focus within 8 frames, unless its Agent.Detail fixes it: components.Reduced is
// the first of the Config's levels, Reduced+1 the second, and so on. The updates of distant agents are spread evenly
// over the frames. Timers, changed keys, stimuli, and the ends of routes and queries still wake a tree at once.
//
// Reduced detail saves no steering for an agent that is in a jam, for one that would cover more than a tile between
// its updates, or in a frame in which the game sets its position or velocity without Agent.GameMoves. Distant bodies
// overlap more than near ones, and a distant crowd takes longer to settle.
type AI = systems.AI

// Kind is a recipe for agents. [components.Kind] lists its fields.
//
// An agent carries only the components that it uses. Without an Agent it is on team 0 and has the default body. Without
// an Intent or a Route it stands where the game puts it. Without a Blackboard its tree and its senses share a private
// one. Nodes that move fail without a Route, queries without a QueryBuffer, and Plan and Assist without a Plan.
//
// The game may copy, overwrite or remove any component, and the next frame notices:
//
//   - Overwriting a TreeCursor, or calling its Run, aborts the running tasks and starts the new tree from its root.
//   - Overwriting a Blackboard makes every observer check its condition again.
//   - Overwriting Sensors, a Route or a QueryBuffer drops its memory, order or query. A node that waited for it fails.
//   - Overwriting a Plan, or calling its Lead, aborts the running steps, and the agent plans again.
//   - Overwriting a Squad dismisses its members.
//   - Copying a component to another agent carries over its settings, keys and choice of tree, but not its progress.
//   - Removing a component or the entity aborts the running tasks, and frees the route and the query.
//
// A component that the game has kept from a removed agent reaches no other agent, and from the next frame its progress
// reads as empty.
type Kind = components.Kind

// Actor is a node's view of the agent that it runs for. [systems.Actor] lists its methods.
//
// It shows other agents where they were when the system began. MakeNoise, Emit, Tell, Warp and Later are queued until
// the system ends, and then applied in the order in which the agents joined. In an AI with more than 2,048 agents, one
// that warps stands still for the rest of that frame.
//
// A tree runs on the workers only if all its nodes are marked bt.ParallelSafe. Other trees run on the goroutine that
// called Step, in agent order, and may touch anything, including the host.
type Actor = systems.Actor

// Panic is a panic in the game's code, with its agent, tree and node. [systems.Panic] lists its fields.
//
// It comes out of Step, whichever worker it happened on. The workers stay usable, but the frame is half done, so continue
// only from a [Snapshot]. With [systems.Definitions.OnPanic], a panic in a task, a condition, a service or a query's
// generator, modifier or evaluator fails only that node, which costs a few nanoseconds a call. A panic in a sense, in a
// query's context or in Actor.Later still ends the frame.
type Panic = systems.Panic

// The other names that nearly every game uses. Each is documented where it is defined.
type (
	// Config sets up an AI.
	Config = systems.Config
	// Entity is a handle to an agent.
	Entity = systems.Entity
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
	// Weapon describes an agent's attack, for [systems.AI.Arm].
	Weapon = components.Weapon
	// ObjectType describes a type of smart object.
	ObjectType = systems.ObjectType
	// Question is a query that game code asks with no agent, through [systems.AI.Ask].
	Question = systems.Question
	// Ticket stands for a question that [systems.AI.AskLater] has taken.
	Ticket = systems.Ticket
	// Vec is a point or a direction.
	Vec = geom.Vec
)

// New returns an AI with no agents. The error names every definition and setting that is wrong.
func New(defs *Definitions, config Config) (*AI, error) { return systems.New(defs, config) }
