package execution

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the execution; domains are its library's. It is for snapshots.
// If its domain has changed since, the plan is dropped, and the agent plans again.
func (e *Execution) Code(c *wire.Coder, domains []*program.Domain) {
	wire.Int(c, &e.owner)
	wire.Int(c, &e.role)
	wire.Int(c, &e.turn)
	stale := program.Code(c, &e.program, domains) && e.program == nil
	for i := range e.lanes {
		e.lanes[i].code(c, domains)
	}
	for _, flag := range [...]*bool{&e.repeat, &e.fresh, &e.needsPlan, &e.seekBetter} {
		c.Bool(flag)
	}
	wire.Int(c, &e.tries)
	wire.Int(c, &e.result)
	wire.Int(c, &e.outcome)
	wire.Int(c, &e.expanding)
	wire.Int(c, &e.seeking)
	c.Word(&e.seen)
	wire.Ints(c, &e.crew)
	wire.Ints(c, &e.nextCrew)
	wire.Resize(c, &e.stages)
	for i := range e.stages {
		s := &e.stages[i]
		s.plan.Code(c, domains)
		wire.Ints(c, &s.progress)
		wire.Int(c, &s.began)
	}
	switch {
	case !c.Reading():
	case stale:
		e.stages, e.expanding = e.stages[:0], 0
		if e.role != assisting {
			e.Stop()
		}
	case !e.valid():
		c.Fail(program.ErrDamaged)
		*e = Execution{}
	}
}

func (e *Execution) valid() bool {
	misfit := func(s stage) bool {
		return s.plan.Program() == nil || !s.plan.Scheduled() || len(s.progress) != s.plan.Len() ||
			slices.ContainsFunc(s.plan.Assignments(), func(st plan.Assignment) bool { return int(st.Agent) >= len(e.crew) })
	}
	return (e.program != nil || e.role != leading) && max(len(e.crew), len(e.nextCrew)) <= program.MaxAgents && !slices.ContainsFunc(e.stages, misfit) &&
		(e.expanding == 0 || len(e.stages) > 0 && e.expanding > 0 && int(e.expanding) <= len(e.top().progress))
}

func (l *lane) code(c *wire.Coder, domains []*program.Domain) {
	wire.Int(c, &l.state)
	if l.state == free {
		return
	}
	program.Code(c, &l.program, domains)
	wire.Int(c, &l.step)
	wire.Int(c, &l.task)
	wire.Ints(c, &l.frame)
	switch {
	case !c.Reading():
	case l.program == nil:
		l.state = free
	case !l.program.Fits(l.task, -1, l.frame) || l.program.Tasks[l.task].Operators == nil:
		l.state = free
		c.Fail(program.ErrDamaged)
	}
}
