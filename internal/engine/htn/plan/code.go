package plan

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the plan; domains are its library's.
// If its domain has changed since, it is restored as no plan.
func (p *Plan) Code(c *wire.Coder, domains []*program.Domain) {
	if !program.Code(c, &p.program, domains) {
		p.Reset()
		return
	}
	wire.Resize(c, &p.entries)
	for i := range p.entries {
		e := &p.entries[i]
		for _, field := range [...]*int32{&e.Task, &e.Parent, &e.Position, &e.Method, &e.Frame} {
			wire.Int(c, field)
		}
	}
	wire.Resize(c, &p.steps)
	for i := range p.steps {
		s := &p.steps[i]
		wire.Int(c, &s.Entry)
		wire.Int(c, &s.Agent)
		wire.Int(c, &s.Start)
		wire.Int(c, &s.Seconds)
	}
	wire.Ints(c, &p.words)
	wire.Ints(c, &p.before)
	c.Bool(&p.optimal)
	if p.program == nil {
		p.Reset()
	} else if c.Reading() && (c.Err() != nil || !p.valid()) {
		c.Fail(program.ErrDamaged)
		p.Reset()
	}
}

// valid reports whether every index in a restored plan is in range.
func (p *Plan) valid() bool {
	end := len(p.words)
	for i, e := range slices.Backward(p.entries) {
		if e.Frame < 0 || int(e.Frame) > end || !p.program.Fits(e.Task, e.Method, p.words[e.Frame:end]) || e.Parent >= int32(i) || (e.Parent < 0) != (i == 0) {
			return false
		}
		end = int(e.Frame)
	}
	steps := p.steps
	for i, e := range p.entries {
		if i > 0 && (p.Method(e.Parent) == nil || e.Position < 0 || int(e.Position) >= len(p.Method(e.Parent).Subtasks)) {
			return false
		}
		if e.Method < 0 {
			if len(steps) == 0 || int(steps[0].Entry) != i || steps[0].Agent < 0 || steps[0].Agent >= program.MaxAgents {
				return false
			}
			steps = steps[1:]
		}
	}
	return len(p.entries) > 0 && len(steps) == 0 && (len(p.before) == 0 || len(p.before) == len(p.entries)*p.Stride())
}

// Export returns the plan as lasting state, but for its domain and its progress.
func (p *Plan) Export() saved.Plan {
	out := saved.Plan{Before: slices.Clone(p.before), Optimal: p.optimal}
	for i, e := range p.entries {
		out.Calls = append(out.Calls, saved.Call{
			Task: e.Task, Method: e.Method, Parent: e.Parent, Position: e.Position, Args: slices.Clone(p.Frame(int32(i))),
		})
	}
	for _, s := range p.steps {
		out.Steps = append(out.Steps, saved.Step{Call: s.Entry, Agent: s.Agent, Start: s.Start, Seconds: s.Seconds})
	}
	return out
}

// Import makes p a saved plan, whose calls translate finds in a program. It reports whether the plan fits that.
func (p *Plan) Import(s *saved.Plan, version *program.Program, translate func(saved.Call) (saved.Call, bool)) bool {
	*p = Plan{program: version, before: slices.Clone(s.Before), optimal: s.Optimal}
	for _, old := range s.Calls {
		c, ok := translate(old)
		if !ok {
			return false
		}
		p.entries = append(p.entries, Entry{c.Task, c.Parent, c.Position, c.Method, int32(len(p.words))})
		p.words = append(p.words, c.Args...)
	}
	for _, one := range s.Steps {
		p.steps = append(p.steps, Assignment{one.Call, one.Agent, one.Start, one.Seconds})
	}
	return p.valid()
}
