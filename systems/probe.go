package systems

import (
	"math"
	"math/bits"
	"time"

	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/probe"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/sensors/influence"
)

// probing is what an AI holds for the tool that watches it. None of it is saved, or changes any result.
type probing struct {
	tool    probe.Tool
	watched Entity
	tracer  trace.Tracer
}

// Probe attaches a tool, and returns false if there is one already. It is for package inspect/watch.
func (ai *AI) Probe(tool probe.Tool) (probe.Access, bool) {
	if ai.tool != nil {
		return nil, false
	}
	ai.tool = tool
	return access{ai}, true
}

// consult gives the tool its turn, and returns the time scale for the frame.
func (ai *AI) consult() float64 {
	if ai.tool == nil || ai.replaying {
		return ai.scale
	}
	began := time.Now()
	pace, edited := ai.tool.Before()
	if ai.config.FrameTime > 0 {
		ai.governor.took -= time.Since(began) // the tool's time is not the AI's
	}
	if ai.tool != nil {
		ai.watched, ai.tracer = ai.tool.Watched()
	}
	if edited {
		ai.settle()
	}
	return min(ai.scale*pace, maxScale)
}

type access struct{ ai *AI }

func (x access) Detach()                    { x.ai.probing = probing{} }
func (x access) Schema() *blackboard.Schema { return x.ai.vocabulary.schema }
func (x access) Files() probe.Files         { return x.ai.vocabulary.loader }

func (x access) Settle() {
	if !x.ai.busy {
		x.ai.enter("Settle")
		defer x.ai.exit()
		x.ai.settle()
	}
}

func (x access) Place(e Entity) trace.Place {
	if t := &x.ai.table; t.Alive(e) && t.rows[e.Slot()].cursor != nil {
		return t.rows[e.Slot()].cursor.Place()
	}
	return trace.Place{}
}

func (x access) Rerun(e Entity, plan *query.Plan) (report *query.Report) {
	ai := x.ai
	if !ai.table.Alive(e) || ai.table.rows[e.Slot()].Blackboard == nil {
		return nil
	}
	if ai.vocabulary.queries.SeeksAgents() {
		ai.senses.survey()
	}
	a, r := newActor(ai), &ai.table.rows[e.Slot()]
	board := *r.Blackboard
	ai.vocabulary.schema.Link(&board)
	a.become(e, r) // and never retires, so its draws are not the agent's
	a.runner.Board, a.runner.Now = &board, ai.now
	job := query.NewJob(plan)
	report = ai.vocabulary.queries.Report(job, plan)
	defer func() {
		if cause := recover(); cause != nil { // looking must not end a game that would have gone on
			report.Err = a.describe(job.Abandon(), cause)
		}
	}()
	for !job.Done() {
		ai.vocabulary.queries.Work(job, asker{a}, math.MaxInt32)
	}
	return report
}

func (x access) Maps() (all []*influence.Map) {
	for _, m := range x.ai.maps {
		all = append(all, m.Map)
	}
	return all
}

func (x access) SenseName(s sensors.Sense) string {
	if s >= sensors.FirstCustom {
		return x.ai.vocabulary.senses.customOf(s).name
	}
	return builtInSenses[min(bits.TrailingZeros32(uint32(s)), len(builtInSenses)-1)]
}

func (x access) Budgets() (jobs, looks int) {
	ai := x.ai
	return ai.governor.jobs.Allow(ai.config.units(ai.table.Len())), ai.governor.looks.Allow(ai.config.lookUnits(ai.table.Len()))
}
