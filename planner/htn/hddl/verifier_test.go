package hddl_test

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The verifier checks a printed plan against the text of its files. It uses nothing of the reader or of the planner.

type sexp struct {
	word string
	list []sexp
}

func parseSexp(text string) sexp {
	text = regexp.MustCompile(`;.*`).ReplaceAllString(strings.ToLower(text), "")
	stack := []sexp{{}}
	for _, token := range regexp.MustCompile(`[()]|[^\s()]+`).FindAllString(text, -1) {
		item := sexp{word: token}
		switch token {
		case "(":
			stack = append(stack, sexp{})
			continue
		case ")":
			item, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
		stack[len(stack)-1].list = append(stack[len(stack)-1].list, item)
	}
	return stack[0].list[0]
}

func (s sexp) head() string {
	if len(s.list) == 0 {
		return ""
	}
	return s.list[0].word
}

func (s sexp) field(keys ...string) sexp {
	if i := slices.IndexFunc(s.list, func(item sexp) bool { return slices.Contains(keys, item.word) }); i >= 0 {
		return s.list[i+1]
	}
	return sexp{}
}

func (s sexp) conjuncts() []sexp {
	switch s.head() {
	case "":
		return nil
	case "and":
		return s.list[1:]
	}
	return []sexp{s}
}

func typedList(items []sexp) (pairs [][2]string) {
	waiting := 0
	for i := 0; i < len(items); i++ {
		if items[i].word != "-" {
			pairs = append(pairs, [2]string{items[i].word, "object"})
			continue
		}
		for i++; waiting < len(pairs); waiting++ {
			pairs[waiting][1] = items[i].word
		}
	}
	return pairs
}

type (
	binding map[string]string
	state   map[string]bool
)

func (b binding) of(s sexp) string {
	if object, ok := b[s.word]; ok {
		return object
	}
	return s.word
}

func (b binding) ground(atom sexp) string {
	words := []string{atom.head()}
	for _, arg := range atom.list[1:] {
		words = append(words, b.of(arg))
	}
	return strings.Join(words, " ")
}

// unify extends the binding so that a call reads as the words.
func (b binding) unify(call sexp, words []string) bool {
	if len(words) != len(call.list) {
		return false
	}
	for i, item := range call.list {
		if _, bound := b[item.word]; !bound && item.word[0] == '?' {
			b[item.word] = words[i]
		}
		if b.of(item) != words[i] {
			return false
		}
	}
	return true
}

type verifier struct {
	isA      map[string][]string // of types and of objects, which are marked with a space
	objects  []string
	sections map[string]sexp // by their heads, and for actions and methods their names too

	lines  map[string][]string
	place  map[string]int // of each step
	states []state
	used   map[string]bool
}

func (v *verifier) is(name, typ string) bool {
	return typ == "object" || name == typ || slices.ContainsFunc(v.isA[name], func(parent string) bool { return v.is(parent, typ) })
}

// some reports whether the unbound variables have values that pass the test. Bound ones must be of their types.
func (v *verifier) some(vars [][2]string, b binding, test func(binding) bool) bool {
	if len(vars) == 0 {
		return test(b)
	}
	if object, bound := b[vars[0][0]]; bound {
		return slices.Contains(v.objects, object) && v.is(" "+object, vars[0][1]) && v.some(vars[1:], b, test)
	}
	return slices.ContainsFunc(v.objects, func(object string) bool {
		more := maps.Clone(b)
		more[vars[0][0]] = object
		return v.some(vars, more, test)
	})
}

func (v *verifier) holds(f sexp, b binding, s state) bool {
	switch f.head() {
	case "", "and":
		return !slices.ContainsFunc(f.conjuncts(), func(part sexp) bool { return !v.holds(part, b, s) })
	case "or":
		return slices.ContainsFunc(f.list[1:], func(part sexp) bool { return v.holds(part, b, s) })
	case "not":
		return !v.holds(f.list[1], b, s)
	case "=":
		return b.of(f.list[1]) == b.of(f.list[2])
	case "sortof":
		return v.is(" "+b.of(f.list[1]), f.list[3].word)
	case "forall":
		return !v.some(typedList(f.list[1].list), b, func(b binding) bool { return !v.holds(f.list[2], b, s) })
	}
	return s[b.ground(f)]
}

func verify(domain, problem, plan string) error {
	v := &verifier{isA: map[string][]string{}, sections: map[string]sexp{}, lines: map[string][]string{}, place: map[string]int{}, used: map[string]bool{}}
	for _, section := range slices.Concat(parseSexp(domain).list[2:], parseSexp(problem).list[2:]) {
		switch head := section.head(); head {
		case ":types":
			for _, pair := range typedList(section.list[1:]) {
				v.isA[pair[0]] = append(v.isA[pair[0]], pair[1])
			}
		case ":objects", ":constants":
			for _, pair := range typedList(section.list[1:]) {
				v.objects, v.isA[" "+pair[0]] = append(v.objects, pair[0]), append(v.isA[" "+pair[0]], pair[1])
			}
		case ":action", ":method":
			v.sections[head+section.list[1].word] = section
		default:
			v.sections[head] = section
		}
	}
	v.states = []state{{}}
	for _, atom := range v.sections[":init"].list[1:] {
		v.states[0][binding{}.ground(atom)] = true
	}
	lines := strings.Split(strings.TrimSpace(strings.ToLower(plan)), "\n")
	if lines[0] != "==>" || lines[len(lines)-1] != "<==" {
		return errors.New("the plan is not between ==> and <==")
	}
	for _, line := range lines[1 : len(lines)-1] {
		words := strings.Fields(line)
		if v.lines[words[0]] != nil {
			return fmt.Errorf("%s is numbered twice", words[0])
		}
		if v.lines[words[0]] = words[1:]; v.lines["root"] == nil {
			if err := v.execute(words[0], words[1:]); err != nil {
				return err
			}
		}
	}
	if goal := v.sections[":goal"]; goal.list != nil && !v.holds(goal.list[1], binding{}, v.states[len(v.states)-1]) {
		return errors.New("the goal does not hold")
	}
	if _, err := v.network(v.sections[":htn"], binding{}, v.lines["root"], 0); err != nil {
		return err
	}
	if len(v.used) != len(v.lines)-1 {
		return errors.New("some tasks are no part of the decomposition")
	}
	return nil
}

func (v *verifier) execute(id string, words []string) error {
	action, b, now := v.sections[":action"+words[0]], binding{}, v.states[len(v.states)-1]
	params := typedList(action.field(":parameters").list)
	if action.list == nil || len(params) != len(words)-1 {
		return fmt.Errorf("%v is no action", words)
	}
	for i, p := range params {
		b[p[0]] = words[1+i]
	}
	if !v.some(params, b, func(b binding) bool { return v.holds(action.field(":precondition"), b, now) }) {
		return fmt.Errorf("%v is not applicable", words)
	}
	next := maps.Clone(now)
	for _, e := range action.field(":effect").conjuncts() {
		if e.head() == "not" {
			delete(next, b.ground(e.list[1]))
		}
	}
	for _, e := range action.field(":effect").conjuncts() {
		if e.head() != "not" {
			next[b.ground(e)] = true
		}
	}
	v.place[id], v.states = len(v.states)-1, append(v.states, next)
	return nil
}

// network checks that the tasks are a method's subtasks, none of them before a state. It returns the first state
// after them all. A method's precondition is placed as early as it holds, which leaves most room for the rest.
func (v *verifier) network(m sexp, b binding, ids []string, from int) (end int, err error) {
	ordered := m.field(":ordered-subtasks", ":ordered-tasks").conjuncts()
	calls := slices.Concat(ordered, m.field(":subtasks", ":tasks").conjuncts())
	if len(calls) != len(ids) {
		return 0, fmt.Errorf("%v are not the subtasks of %s", ids, m.list[1].word)
	}
	labels, before := map[string]int{}, make([][]int, len(calls))
	for i, call := range calls {
		if len(call.list) == 2 && call.list[1].word == "" {
			labels[call.head()], call = i, call.list[1]
		}
		words, _, _ := strings.Cut(strings.Join(v.lines[ids[i]], " "), " -> ")
		if v.used[ids[i]] || !b.unify(call, strings.Fields(words)) {
			return 0, fmt.Errorf("task %s does not fit its place", ids[i])
		}
		if v.used[ids[i]] = true; i > 0 && ordered != nil {
			before[i] = []int{i - 1}
		}
	}
	for _, o := range m.field(":ordering").conjuncts() {
		before[labels[o.list[2].word]] = append(before[labels[o.list[2].word]], labels[o.list[1].word])
	}
	applies := func(b binding) bool {
		return v.holds(m.field(":constraints"), b, nil) && v.holds(m.field(":precondition"), b, v.states[from])
	}
	for !v.some(typedList(m.field(":parameters").list), b, applies) {
		if from++; from == len(v.states) {
			return 0, fmt.Errorf("%s never applies", m.list[1].word)
		}
	}
	ends := map[int]int{}
	for end = from; len(ends) < len(ids); {
		for i, id := range ids {
			start, ready := from, true
			for _, k := range before[i] {
				after, done := ends[k]
				start, ready = max(start, after), ready && done
			}
			if _, done := ends[i]; ready && !done {
				if ends[i], err = v.task(id, start); err != nil {
					return 0, err
				}
				end = max(end, ends[i])
			}
		}
	}
	return end, nil
}

func (v *verifier) task(id string, from int) (end int, err error) {
	if place, isStep := v.place[id]; isStep && place < from {
		return 0, fmt.Errorf("step %s comes too early", id)
	} else if isStep {
		return place + 1, nil
	}
	words := v.lines[id]
	arrow := slices.Index(words, "->")
	m, b := v.sections[":method"+words[arrow+1]], binding{}
	if m.list == nil || !b.unify(m.field(":task"), words[:arrow]) {
		return 0, fmt.Errorf("%v: that is no method of the task", words)
	}
	return v.network(m, b, words[arrow+2:], from)
}
