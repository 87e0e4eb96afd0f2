package execution

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/plan"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/htn/search"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Importer gives executions lasting state, which may be from other versions of their domains. It is for snapshots.
type Importer struct {
	// Changed names the domains that differ from the saved ones, or are gone.
	Changed []string
	domains []revision
}

// revision is a domain as it was saved, and as it is now.
type revision struct {
	was, is saved.Domain
	now     *program.Program // nil if it is gone
}

// NewImporter prepares for executions that refer to some saved domains.
func NewImporter(l *program.Library, domains []saved.Domain) *Importer {
	in := new(Importer)
	for _, d := range domains {
		r := revision{was: d}
		for _, known := range l.Domains() {
			if p := known.Version(d.Fingerprint); p != nil {
				r.was = p.Outline()
			}
		}
		if known := l.Domain(r.was.Name); known != nil {
			r.now = known.Current()
			r.is = r.now.Outline()
		}
		if r.now == nil || r.now.Fingerprint != d.Fingerprint {
			in.Changed = append(in.Changed, cmp.Or(r.was.Name, "(unknown)"))
		}
		in.domains = append(in.domains, r)
	}
	return in
}

// call finds a task and its method by name, and reports whether they still take the same arguments and subtasks.
func (r *revision) call(c saved.Call) (now saved.Call, ok bool) {
	if r.now == nil || uint(c.Task) >= uint(len(r.was.Tasks)) || int(c.Method) >= len(r.was.Tasks[c.Task].Methods) {
		return c, false
	}
	was := &r.was.Tasks[c.Task]
	c.Task = int32(slices.IndexFunc(r.is.Tasks, func(t saved.Task) bool { return t.Name == was.Name }))
	if c.Task < 0 {
		return c, false
	}
	is, types := &r.is.Tasks[c.Task], was.Params
	if !slices.Equal(was.Params, is.Params) || (len(was.Methods) == 0) != (len(is.Methods) == 0) {
		return c, false
	}
	if c.Method >= 0 {
		m := &was.Methods[c.Method]
		c.Method = int32(slices.IndexFunc(is.Methods, func(other saved.Method) bool {
			return other.Name == m.Name && slices.Equal(other.Vars, m.Vars) && slices.Equal(other.Subtasks, m.Subtasks)
		}))
		if c.Method < 0 {
			return c, false
		}
		types = slices.Concat(types, m.Vars)
	}
	c.Args = slices.Clone(c.Args)
	for i, word := range c.Args[:min(len(c.Args), len(types))] {
		if types[i] == program.ObjectWord && word < uint64(len(r.was.Objects)) {
			c.Args[i] = uint64(slices.Index(r.is.Objects, r.was.Objects[word]))
		}
	}
	return c, r.now.Fits(c.Task, c.Method, c.Args)
}

// Import gives a new execution lasting state. It reports whether a plan or a step no longer fits its domain, and has
// been dropped. The agent then plans again.
func (in *Importer) Import(e *Execution, s *saved.Execution, b *blackboard.Board) (dropped bool, err error) {
	*e = Execution{
		owner: s.Employer, role: role(max(slices.Index(roles, s.Role), 0)), turn: s.Turn, repeat: s.Repeat, tries: s.Tries,
		result: bt.Status(s.Result), fresh: s.Fresh, crew: slices.Clone(s.Crew), seen: s.Seen, outcome: search.Outcome(s.Outcome),
		needsPlan: s.Lost, seekBetter: s.Rethink, expanding: s.Expanding,
	}
	if s.Domain > 0 {
		r := &in.domains[s.Domain-1]
		e.program, dropped = r.now, r.now == nil && e.role != noRole
		if r.now != nil && r.now.Fingerprint != r.was.Fingerprint && b != nil {
			e.seen = r.now.Digest(b)
		}
	}
	for i := range s.Plans {
		st, ok := in.stage(&s.Plans[i])
		e.stages = append(e.stages, st)
		dropped = dropped || !ok
	}
	if dropped {
		e.stages, e.expanding = nil, 0
	}
	lostStep := false
	for _, l := range s.Lanes {
		r := &in.domains[l.Domain]
		if c, ok := r.call(saved.Call{Task: l.Task, Method: -1, Args: l.Args}); ok && r.now.Tasks[c.Task].Operators != nil {
			e.lanes[l.Index] = lane{laneState(max(slices.Index(laneStates, l.State), 0)), l.Step, c.Task, r.now, c.Args}
		} else {
			lostStep = true
		}
	}
	if dropped {
		e.Stop()
	}
	if !e.valid() {
		return false, program.ErrDamaged
	}
	return dropped || lostStep, nil
}

func (in *Importer) stage(s *saved.Plan) (st stage, ok bool) {
	r := &in.domains[s.Domain]
	st.began = s.Began
	for _, one := range s.Steps {
		st.progress = append(st.progress, plan.Progress(one.Progress))
	}
	ok = st.plan.Import(s, r.now, r.call)
	return st, ok
}
