package htn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

func (c *compiler) compileMethods(t *task, from *spec.Task) {
	c.within = fmt.Sprintf(", task %q", t.name)
	if t.compound && len(from.Methods) == 0 && !c.source.Closed {
		c.refuse(from.Name.At, "task %q has no methods", t.name)
	}
	names := map[string]bool{}
	for _, m := range from.Methods {
		c.within = fmt.Sprintf(", task %q, method %q", t.name, m.Name.Value)
		if names[m.Name.Value] {
			c.refuse(m.Name.At, "method %q is declared twice", m.Name.Value)
		}
		if names[m.Name.Value] = true; c.spend(m.Name.At, 8) {
			t.methods = append(t.methods, c.method(t, m))
		}
	}
}

func (c *compiler) method(t *task, from *spec.Method) method {
	m := method{name: from.Name.Value, words: t.words, solo: from.Solo, kept: from.Unordered || from.Pinned || c.source.Pinned}
	s, checks := c.methodScope(t, &m, from)
	checks = append(checks, c.conjuncts(from.If, s)...)
	for _, call := range from.Subtasks {
		sub, narrowing := c.subtask(call, s)
		m.subtasks, checks = append(m.subtasks, sub), append(checks, narrowing...)
	}
	c.order(&m, from)
	if len(m.chosen) > 0 && len(c.faults) == 0 {
		checks = append(checks, c.hoist(&m, from.Name)...)
	}
	m.checks = make([][]condition, 1+len(m.chosen))
	for _, check := range checks {
		level := max(0, int32(check.lastWord())+1-t.words)
		m.checks[level] = append(m.checks[level], check)
	}
	return m
}

// methodScope lays out the frame. It also returns what the method's head asks of the task's arguments.
func (c *compiler) methodScope(t *task, m *method, from *spec.Method) (s scope, checks []condition) {
	if from.Head == nil {
		s = scopeOf(t.params)
	}
	vars := c.variables(from.Vars, s)
	if from.Head != nil && c.counted("task", *from.Head, len(t.params)) {
		for i, arg := range from.Head.Args {
			given := term(t.params[i].word)
			if k := slices.IndexFunc(vars, func(v variable) bool { return v.name == arg.Value }); k >= 0 {
				s, checks = append(s, symbol{vars[k], given}), append(checks, member(given, vars[k].objects))
				vars = slices.Delete(vars, k, k+1)
			} else {
				other, _ := c.objectTerm(arg, s)
				checks = append(checks, condition{op: isSame, atom: atom{args: []term{given, other}}})
			}
		}
	}
	for i, v := range vars {
		if v.objects == nil && v.typ != 0 {
			c.refuse(from.Vars[i].Type.At, "the planner can only choose among the objects of a type, not among all values of %v", v.typ)
		}
		v.word = m.words
		m.chosen, m.words, s = append(m.chosen, v), m.words+1, append(s, symbol{v, term(v.word)})
	}
	return s, checks
}

// subtask compiles a call. It also returns the checks on arguments that are of wider types than their parameters.
func (c *compiler) subtask(call spec.Call, s scope) (sub subtask, checks []condition) {
	sub.task = c.findTask(call.Name)
	if sub.task < 0 || !c.counted("task", call, len(c.tasks[sub.task].params)) || !c.spend(call.Name.At, 4) {
		return sub, nil
	}
	for i, param := range c.tasks[sub.task].params {
		source, arg := call.Args[i], argument{words: param.words()}
		v, isVariable := s.find(source.Value)
		switch {
		case param.objects != nil && (c.isObject(source.Value, s) || !c.mayBeExpression(source.Value, s)):
			var sure bool
			if arg.term, sure, _ = c.typedTerm(source, param.objects, s); !sure {
				checks = append(checks, member(arg.term, param.objects))
			}
		case isVariable && v.typ == param.typ && v.objects == param.objects:
			arg.term = v.term
		default:
			arg.compute, arg.objects = c.value(source, param, s), param.objects
		}
		sub.args = append(sub.args, arg)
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
func (c *compiler) hoist(m *method, at spec.Text) (checks []condition) {
	for i, sub := range m.subtasks {
		t := &c.tasks[sub.task]
		if slices.ContainsFunc(sub.args, func(a argument) bool { return a.compute != nil || a.words != 1 }) || !c.spend(at.At, 4*len(t.needs)) {
			continue
		}
		comesFirst := len(m.first) == 1 && m.first[0] == int32(i)
		for _, need := range t.needs {
			if need.op == isSame || need.op == isFact && (comesFirst || !need.fact.written) {
				need.hoisted, need.args, need.source = true, slices.Clone(need.args), t.name
				for k, arg := range need.args {
					if arg >= 0 {
						need.args[k] = sub.args[arg].term
					}
				}
				checks = append(checks, need)
			}
		}
	}
	return checks
}

// lastWord returns the last word of the frame that a condition reads, or a negative number.
func (c *condition) lastWord() term {
	last := term(-1)
	for _, t := range c.args {
		last = max(last, t)
	}
	for _, b := range c.params {
		last = max(last, b.term)
	}
	for i := range c.parts {
		last = max(last, c.parts[i].lastWord())
	}
	return last
}

// recurs reports whether any task can come up inside itself: whether some are left once those that nothing calls
// have been taken away, again and again.
func (p *program) recurs() bool {
	callers, free := make([]int, len(p.tasks)), []int32{}
	count := func(t *task, by int) {
		for _, m := range t.methods {
			for _, sub := range m.subtasks {
				if callers[sub.task] += by; callers[sub.task] == 0 {
					free = append(free, sub.task)
				}
			}
		}
	}
	for i := range p.tasks {
		count(&p.tasks[i], 1)
	}
	for i, n := range callers {
		if n == 0 {
			free = append(free, int32(i))
		}
	}
	for i := 0; i < len(free); i++ { //nolint:intrange // the list grows
		count(&p.tasks[free[i]], -1)
	}
	return len(free) < len(p.tasks)
}
