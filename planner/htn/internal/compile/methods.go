package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

func (c *compiler) compileMethods(t *program.Task, from *spec.Task) {
	c.within = fmt.Sprintf(", task %q", t.Name)
	if t.Compound && len(from.Methods) == 0 && !c.source.Closed {
		c.refuse(from.Name.At, "task %q has no methods", t.Name)
	}
	names := map[string]bool{}
	for _, m := range from.Methods {
		c.within = fmt.Sprintf(", task %q, method %q", t.Name, m.Name.Value)
		if names[m.Name.Value] {
			c.refuse(m.Name.At, "method %q is declared twice", m.Name.Value)
		}
		names[m.Name.Value] = true
		if c.spend(m.Name.At, 8) {
			t.Methods = append(t.Methods, c.method(t, m))
		}
	}
}

func (c *compiler) method(t *program.Task, from *spec.Method) program.Method {
	m := program.Method{Name: from.Name.Value, Words: t.Words, Solo: from.Solo, Kept: from.Unordered || from.Pinned || c.source.Pinned}
	s, checks := c.methodScope(t, &m, from)
	checks = append(checks, c.conjuncts(from.If, s)...)
	for _, call := range from.Subtasks {
		sub, narrowing := c.subtask(call, s)
		m.Subtasks = append(m.Subtasks, sub)
		checks = append(checks, narrowing...)
	}
	c.order(&m, from)
	early := c.source.Closed && slices.ContainsFunc(checks, mayChange)
	if len(m.Chosen) > 0 && len(c.faults) == 0 {
		checks = append(checks, c.hoist(&m, from.Name)...)
	}
	byLevel := func() [][]program.Condition {
		levels := make([][]program.Condition, 1+len(m.Chosen))
		for _, check := range checks {
			level := max(0, int32(lastWord(&check))+1-t.Words)
			levels[level] = append(levels[level], check)
		}
		return levels
	}
	m.Checks = byLevel()
	if early {
		checks = slices.DeleteFunc(checks, func(check program.Condition) bool { return check.Hoisted && mayChange(check) })
		m.Early = byLevel()
	}
	return m
}

// mayChange reports whether a condition reads a fact that some step writes.
func mayChange(c program.Condition) bool {
	return c.Op == program.IsFact && c.Fact.Written || slices.ContainsFunc(c.Parts, mayChange)
}

// methodScope lays out the frame. It also returns what the method's head asks of the task's arguments.
func (c *compiler) methodScope(t *program.Task, m *program.Method, from *spec.Method) (s scope, checks []program.Condition) {
	if from.Head == nil {
		s = scopeOf(t.Params)
	}
	vars := c.variables(from.Vars, s)
	if from.Head != nil && c.checkArity("task", *from.Head, len(t.Params)) {
		for i, arg := range from.Head.Args {
			given := program.Term(t.Params[i].Word)
			if k := slices.IndexFunc(vars, func(v program.Variable) bool { return v.Name == arg.Value }); k >= 0 {
				s = append(s, symbol{vars[k], given})
				checks = append(checks, member(given, vars[k].Objects))
				vars = slices.Delete(vars, k, k+1)
			} else {
				other, _ := c.objectTerm(arg, s)
				checks = append(checks, program.Condition{Op: program.IsSame, Atom: program.Atom{Args: []program.Term{given, other}}})
			}
		}
	}
	for i, v := range vars {
		if v.Objects == nil && v.Type != 0 {
			c.refuse(from.Vars[i].Type.At, "the planner can only choose among the objects of a type, not among all values of %v", v.Type)
		}
		v.Word = m.Words
		m.Chosen = append(m.Chosen, v)
		m.Words++
		s = append(s, symbol{v, program.Term(v.Word)})
	}
	return s, checks
}

// subtask compiles a call. It also returns the checks on arguments that are of wider types than their parameters.
func (c *compiler) subtask(call spec.Call, s scope) (sub program.Subtask, checks []program.Condition) {
	sub.Task = c.findTask(call.Name)
	if sub.Task < 0 || !c.checkArity("task", call, len(c.Tasks[sub.Task].Params)) || !c.spend(call.Name.At, 4) {
		return sub, nil
	}
	for i, param := range c.Tasks[sub.Task].Params {
		source, arg := call.Args[i], program.Argument{Words: param.Words()}
		v, isVariable := s.find(source.Value)
		switch {
		case param.Objects != nil && (c.isObject(source.Value, s) || !c.mayBeExpression(source.Value, s)):
			var sure bool
			arg.Term, sure, _ = c.typedTerm(source, param.Objects, s)
			if !sure {
				checks = append(checks, member(arg.Term, param.Objects))
			}
		case isVariable && v.Type == param.Type && v.Objects == param.Objects:
			arg.Term = v.term
		default:
			arg.Compute, arg.Objects = c.value(source, param, s), param.Objects
		}
		sub.Args = append(sub.Args, arg)
	}
	return sub, checks
}

// mayBeExpression is false for a bare name that is no key or variable, and so is likely a misspelt object.
func (c *compiler) mayBeExpression(source string, s scope) bool {
	if c.source.Closed {
		return false
	}
	_, isVariable := s.find(source)
	_, err := c.schema.Lookup(source)
	return isVariable || err == nil || strings.ContainsAny(source, "?(")
}

// hoist copies the facts that primitive subtasks will need, where it is known now whether they will hold: the
// subtask comes first, or the fact never changes. Most choices of variables are then ruled out at once.
func (c *compiler) hoist(m *program.Method, at spec.Text) (checks []program.Condition) {
	for i, sub := range m.Subtasks {
		t := &c.Tasks[sub.Task]
		if slices.ContainsFunc(sub.Args, func(a program.Argument) bool { return a.Compute != nil || a.Words != 1 }) || !c.spend(at.At, 4*len(t.Conditions)) {
			continue
		}
		comesFirst := len(m.First) == 1 && m.First[0] == int32(i)
		for _, need := range t.Conditions {
			if need.Op == program.IsSame || need.Op == program.IsFact && (comesFirst || !need.Fact.Written) {
				need.Hoisted, need.Args, need.Source = true, slices.Clone(need.Args), t.Name
				for k, arg := range need.Args {
					if arg >= 0 {
						need.Args[k] = sub.Args[arg].Term
					}
				}
				checks = append(checks, need)
			}
		}
	}
	return checks
}

// lastWord returns the last word of the frame that a condition reads, or a negative number.
func lastWord(c *program.Condition) program.Term {
	last := program.Term(-1)
	for _, t := range c.Args {
		last = max(last, t)
	}
	for _, b := range c.Params {
		last = max(last, b.Term)
	}
	for i := range c.Parts {
		last = max(last, lastWord(&c.Parts[i]))
	}
	return last
}

// recurs reports whether any task can come up inside itself: whether some are left once those that nothing calls
// have been taken away, again and again.
func recurs(p *program.Program) bool {
	callers, free := make([]int, len(p.Tasks)), []int32{}
	count := func(t *program.Task, by int) {
		for _, m := range t.Methods {
			for _, sub := range m.Subtasks {
				callers[sub.Task] += by
				if callers[sub.Task] == 0 {
					free = append(free, sub.Task)
				}
			}
		}
	}
	for i := range p.Tasks {
		count(&p.Tasks[i], 1)
	}
	for i, n := range callers {
		if n == 0 {
			free = append(free, int32(i))
		}
	}
	for i := 0; i < len(free); i++ { //nolint:intrange // the list grows
		count(&p.Tasks[free[i]], -1)
	}
	return len(free) < len(p.Tasks)
}
