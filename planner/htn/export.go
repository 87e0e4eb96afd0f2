package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/saved"
)

// The names that lasting state has for the constants.
var (
	roles      = []string{"unemployed", "leading", "assisting"}
	laneStates = []string{"free", "handed", "running", "succeeded", "failed", "dropped"}
)

const objectWord = "object"

// Exporter turns executions into lasting state. It is for snapshots. The zero value is ready to use.
type Exporter struct {
	// Domains are those that the executions so far refer to.
	Domains  []saved.Domain
	programs []*program
}

func (x *Exporter) domain(p *program) int {
	if !slices.Contains(x.programs, p) {
		x.programs, x.Domains = append(x.programs, p), append(x.Domains, p.outline())
	}
	return slices.Index(x.programs, p)
}

func (p *program) outline() saved.Domain {
	d := saved.Domain{Name: p.domain.name, Fingerprint: p.fingerprint}
	for _, o := range p.objects {
		d.Objects = append(d.Objects, o.text)
	}
	for _, t := range p.tasks {
		task := saved.Task{Name: t.name, Params: wordTypes(t.params)}
		for _, m := range t.methods {
			method := saved.Method{Name: m.name, Vars: wordTypes(m.chosen)}
			for _, s := range m.subtasks {
				method.Subtasks = append(method.Subtasks, p.tasks[s.task].name)
			}
			task.Methods = append(task.Methods, method)
		}
		d.Tasks = append(d.Tasks, task)
	}
	return d
}

func wordTypes(variables []variable) (types []string) {
	for _, v := range variables {
		if v.objects != nil {
			types = append(types, objectWord)
		} else {
			types = append(types, slices.Repeat([]string{v.typ.String()}, int(v.words()))...)
		}
	}
	return types
}

// Export returns an execution as lasting state. A search that is under way is left out, and will be asked for again.
func (x *Exporter) Export(e *Execution) *saved.Execution {
	s := &saved.Execution{
		Crew: slices.Clone(e.crew), Employer: e.employer, Role: roles[e.role], Turn: e.turn, Repeat: e.repeat, Tries: e.tries,
		Result: uint8(e.result), Outcome: uint8(e.outcome), Fresh: e.fresh, Lost: e.lost,
		Rethink: e.rethink || e.seeking == betterPlan, Expanding: e.expanding, Seen: e.seen,
	}
	if e.program != nil {
		s.Domain = x.domain(e.program) + 1
	}
	for i := range e.stages {
		s.Plans = append(s.Plans, x.plan(&e.stages[i]))
	}
	for i, l := range &e.lanes {
		if l.state != free {
			s.Lanes = append(s.Lanes, saved.Lane{
				Index: i, State: laneStates[l.state], Domain: x.domain(l.program), Step: l.step, Task: l.task, Args: slices.Clone(l.frame),
			})
		}
	}
	return s
}

func (x *Exporter) plan(s *stage) saved.Plan {
	p := &s.plan
	out := saved.Plan{Domain: x.domain(p.program), Before: slices.Clone(p.before), Optimal: p.optimal, Began: s.began}
	for i, e := range p.entries {
		out.Calls = append(out.Calls, saved.Call{
			Task: e.task, Method: e.method, Parent: e.parent, Position: e.position, Args: slices.Clone(p.frame(int32(i))),
		})
	}
	for i, st := range p.steps {
		out.Steps = append(out.Steps, saved.Step{
			Call: st.entry, Agent: st.agent, Start: st.start, Seconds: st.seconds, Progress: uint8(s.progress[i]),
		})
	}
	return out
}
