package execution

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/saved"
)

// The names that lasting state has for the constants.
var (
	roles      = []string{"unemployed", "leading", "assisting"}
	laneStates = []string{"free", "handed", "running", "succeeded", "failed", "dropped"}
)

// Exporter turns executions into lasting state. It is for snapshots. The zero value is ready to use.
type Exporter struct {
	// Domains are those that the executions so far refer to.
	Domains  []saved.Domain
	programs []*program.Program
}

func (x *Exporter) domain(p *program.Program) int {
	if !slices.Contains(x.programs, p) {
		x.programs = append(x.programs, p)
		x.Domains = append(x.Domains, p.Outline())
	}
	return slices.Index(x.programs, p)
}

// Export returns an execution as lasting state. A search that is under way is left out, and will be asked for again.
func (x *Exporter) Export(e *Execution) *saved.Execution {
	s := &saved.Execution{
		Crew: slices.Clone(e.crew), Employer: e.owner, Role: roles[e.role], Turn: e.turn, Repeat: e.repeat, Tries: e.tries,
		Result: uint8(e.result), Outcome: uint8(e.outcome), Fresh: e.fresh, Lost: e.needsPlan,
		Rethink: e.seekBetter || e.seeking == betterPlan, Expanding: e.expanding, Seen: e.seen,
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
	out := s.plan.Export()
	out.Domain, out.Began = x.domain(s.plan.Program()), s.began
	for i := range out.Steps {
		out.Steps[i].Progress = uint8(s.progress[i])
	}
	return out
}
