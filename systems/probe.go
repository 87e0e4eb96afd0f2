package systems

import (
	"errors"
	"time"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/probe"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/sensors/influence"
	"github.com/noumiso/noumiso/systems/internal/senses"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// probePart is how the inspector attaches itself.
type probePart = hidden.Part[probe.Port]

// consult gives the tool its turn, and returns the time scale for the frame.
func (ai *AI) consult() float64 {
	t := ai.t
	if t.Tool == nil || ai.saving.Replaying {
		return ai.scale
	}
	began := time.Now()
	pace, edited := t.Tool.Before()
	if ai.config.FrameTime > 0 {
		ai.governor.took -= time.Since(began) // the tool's time is not the AI's
	}
	if t.Tool != nil {
		t.Watched, t.Tracer = t.Tool.Watched()
	}
	if edited {
		ai.settle()
	}
	return min(ai.scale*pace, table.MaxScale)
}

// Idle lets an inspector answer while the game runs no frames. Without one it does nothing.
func (ai *AI) Idle() {
	if ai.t.Tool != nil && !ai.t.Busy {
		ai.t.Tool.Idle()
	}
}

// rescue is deferred. It gives up the rest of the frame at a panic that the tool may have caused.
func (ai *AI) rescue() {
	if !ai.t.Guarded {
		return
	}
	if cause := recover(); cause != nil {
		ai.running = false
		ai.t.Tool.Panicked(cause, true)
	}
}

// access is an AI as a tool sees it.
type access struct{ ai *AI }

func (x access) Attach(tool probe.Tool) (probe.Access, bool) {
	if x.ai.t.Tool != nil {
		return nil, false
	}
	x.ai.t.Tool = tool
	return x, true
}

func (x access) Detach()                          { x.ai.t.Probing = table.Probing{} }
func (x access) Guard()                           { x.ai.t.Guarded = x.ai.t.Tool != nil }
func (x access) Claim(e Entity) *query.Claim      { return x.ai.t.ClaimedAnswers.Of(e.Slot()) }
func (x access) Schema() *blackboard.Schema       { return (*blackboard.Schema)(x.ai.t.Vocabulary.Schema) }
func (x access) Files() probe.Files               { return x.ai.t.Vocabulary.Files }
func (x access) SenseName(s sensors.Sense) string { return senses.Name(x.ai.t.Vocabulary, s) }
func (x access) Budgets() (jobs, looks int)       { return x.ai.budgets() }

func (x access) Settle() {
	if !x.ai.t.Busy {
		x.ai.enter("Settle")
		defer x.ai.exit()
		x.ai.settle()
	}
}

func (x access) Place(e Entity) trace.Place {
	if t := x.ai.t; t.Alive(e) && t.Cursor(e.Slot()) != nil {
		return t.Cursor(e.Slot()).Place()
	}
	return trace.Place{}
}

func (x access) Rerun(e Entity, plan *query.Plan) *query.Report {
	report := x.ai.queries.Rerun(&newActor(x.ai, -1).w, e, plan)
	if p := new(table.Panic); report != nil && errors.As(report.Err, &p) {
		report.Err = (*Panic)(p)
	}
	return report
}

func (x access) Compose(e Entity, tree *interp.Tree, prepare func(*blackboard.Board)) (*query.Plan, error) {
	return x.ai.queries.Compose(&newActor(x.ai, -1).w, e, tree, prepare)
}

func (x access) QuerySteps() []string { return x.ai.t.Vocabulary.Queries.Steps() }

func (x access) Maps() (all []*influence.Map) {
	for _, m := range x.ai.maps {
		all = append(all, m.Map)
	}
	return all
}

func (x access) Jobs() (all []any) {
	for _, job := range x.ai.jobs.All {
		all = append(all, job)
	}
	return all
}
