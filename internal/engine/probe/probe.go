// Package probe is the seam between an AI and a tool that watches it.
package probe

import (
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/sensors/influence"
)

// Tool is called on the goroutine that runs the frame. Only a Tracer may be called on a worker.
type Tool interface {
	// Before is called once the game's changes for a frame have been taken in. pace multiplies the time scale for
	// that frame, and edited says whether the tool has made changes of its own.
	Before() (pace float64, edited bool)
	// Idle is called in place of frames, by a game that has paused itself.
	Idle()
	// Panicked follows [Access.Guard]. broken says that the rest of the frame was given up, and not just one tree or query.
	Panicked(cause any, broken bool)
	// Begin and End bracket each systems.System that runs.
	Begin(system int)
	End(system int)
	// Watched returns the agent whose tree is traced and whose queries are reported, or nobody.
	Watched() (entity.ID, trace.Tracer)
	// Asked is told of every agent's queries, and must copy any that it keeps.
	Asked(who entity.ID, plan *query.Plan)
	Answered(who entity.ID, r *query.Report)
	Emitted(sensors.Stimulus)
}

// Access is what a tool can reach besides the AI's public state. Use it between frames.
type Access interface {
	// Settle takes in the game's changes, as the next frame would.
	Settle()
	// Guard hands every later panic in a frame to the tool, and lets the game go on.
	Guard()
	// Claim returns the answer that a living agent has reserved, or nil.
	Claim(entity.ID) *query.Claim
	Schema() *blackboard.Schema
	Place(entity.ID) trace.Place
	// Rerun runs a query for an agent, and drops all that it would do to the world. It is nil if the agent is gone.
	Rerun(entity.ID, *query.Plan) *query.Report
	// Compose returns the query that a tree would ask for an agent, with a copy of its keys that prepare may change.
	Compose(e entity.ID, tree *interp.Tree, prepare func(*blackboard.Board)) (*query.Plan, error)
	QuerySteps() []string
	Maps() []*influence.Map
	Jobs() []any
	SenseName(sensors.Sense) string
	// Budgets returns a frame's work units for jobs, and for looks.
	Budgets() (jobs, looks int)
	Files() Files
	Detach()
}

// Files is the loader of the game's trees.
type Files interface {
	Sources() []treefile.Source
	Edit(name, text string) error
	CheckEdit(name, text string) error
}

// Port is the hidden part of an AI.
type Port interface {
	// Attach returns false if there is a tool already.
	Attach(Tool) (Access, bool)
}
