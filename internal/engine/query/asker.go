package query

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// View is the world as one asker finds it.
type View interface {
	Grid() *nav.Grid
	Self() queries.Anchor
	Blackboard() *blackboard.Board
	// Memory returns what the asker has sensed, and the present time.
	Memory() ([]sensors.Record, float64)

	// Locate returns false for an agent that is gone.
	Locate(Entity) (queries.Anchor, bool)
	// Body returns how an agent moves, and its top speed. For nobody, or one that is gone, it is the asker's.
	Body(Entity) (nav.Mover, float64)
	// Embodied is false for a question of the game's that gives its asker no radius, and so is about bare points.
	Embodied() bool
	// Occupied reports whether another body is at rest so near a point that the asker could not stand there.
	Occupied(geom.Vec) bool
	Claims() *Claims
	// Ways is nil for an agent that walks. For nobody, or one that is gone, it is the asker's.
	Ways(Entity) Ways
	// AppendNear appends, in agent order, the others within radius whom the asker regards in one of some ways.
	AppendNear(dst []Entity, center geom.Vec, radius float64, regarded sensors.Relation) []Entity
	// Relation, and the methods that follow it, return zero for an agent that is gone.
	Relation(Entity) sensors.Relation
	Tagged(Entity, blackboard.Name) bool
	// Usable reports whether an agent is a smart object that the asker may claim.
	Usable(Entity) bool
	BlackboardOf(Entity) *blackboard.Board
}

// Asker is what the nodes need from whoever runs the trees and the jobs. It must also have a method
// Agent, which returns what the game's own steps are called with.
type Asker interface {
	View
	Rand() *bt.Rand
	// Buffer returns nil if the agent cannot ask.
	Buffer() *Buffer
	// Draft returns scratch memory in which a query's steps are gathered.
	Draft() *Draft
	// Submit sees to it that a copy of the plan is later passed to the agent's [Buffer.Queue].
	Submit(*Plan)
	// Await puts the calling task to sleep until the buffer changes.
	Await()
}
