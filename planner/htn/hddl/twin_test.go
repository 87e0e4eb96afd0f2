package hddl_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/hddl"
)

var problems = flag.Uint64("problems", 400, "how many random problems to compare with their twins")

// toy is a problem over a few facts, which are the bits of a state. Its first tasks are actions.
type toy struct {
	actions []action
	methods [][]method // by task, less the actions
	root    method
	goal    test
}

type (
	// test wants the facts of a mask to have those values.
	test   struct{ mask, values uint8 }
	action struct{ needs, gives test }
	method struct {
		needs    test
		subtasks []int
		before   [][2]int
		chooses  bool // it has a variable, which makes the planner look ahead
	}
)

const toyFacts = 3

func (t test) holds(state uint8) bool { return state&t.mask == t.values&t.mask }

func (t test) String() string {
	text := "(and"
	for i := range toyFacts {
		if t.mask>>i&1 != 0 {
			text += fmt.Sprintf([]string{" (not (p%d))", " (p%d)"}[t.values>>i&1], i)
		}
	}
	return text + ")"
}

func newToy(r *rand.Rand, recursive bool) (p toy) {
	const actions, compounds = 4, 3
	some := func() test { return test{uint8(1 << r.IntN(toyFacts+1) & 7), uint8(r.IntN(8))} }
	network := func(size, tasks int) method {
		m, order := method{chooses: r.IntN(2) == 0}, r.Perm(size)
		for i := range size {
			m.subtasks = append(m.subtasks, r.IntN(tasks))
			if i > 0 && r.IntN(3) == 0 {
				m.before = append(m.before, [2]int{order[r.IntN(i)], order[i]})
			}
		}
		return m
	}
	for range actions {
		p.actions = append(p.actions, action{some(), some()})
	}
	p.methods = make([][]method, compounds)
	for task := range compounds {
		for range 1 + r.IntN(2) {
			m := network(r.IntN(3), actions+task)
			if recursive {
				m = network(r.IntN(3), actions+compounds)
			}
			m.needs = some()
			p.methods[task] = append(p.methods[task], m)
		}
	}
	p.root, p.goal = network(2+r.IntN(2), actions+compounds), some()
	return p
}

func (m method) String() string {
	text := ":parameters () :subtasks (and"
	if m.chooses {
		text = ":parameters (?v) :subtasks (and"
	}
	for i, task := range m.subtasks {
		text += fmt.Sprintf(" (s%d (t%d))", i, task)
	}
	text += ") :ordering (and"
	for _, pair := range m.before {
		text += fmt.Sprintf(" (< s%d s%d)", pair[0], pair[1])
	}
	return text + ")"
}

func (p toy) files() (domain, problem string) {
	domain = "(define (domain d) (:constants o) (:predicates (p0) (p1) (p2))\n"
	for i, a := range p.actions {
		domain += fmt.Sprintf("(:action t%d :precondition %v :effect %v)\n", i, a.needs, a.gives)
	}
	for i, methods := range p.methods {
		task := len(p.actions) + i
		domain += fmt.Sprintf("(:task t%d)\n", task)
		for k, m := range methods {
			domain += fmt.Sprintf("(:method m%d%d :task (t%[1]d) :precondition %[3]v %v)\n", task, k, m.needs, m)
		}
	}
	return domain + ")", fmt.Sprintf("(define (problem p) (:htn %v) (:init) (:goal %v))", p.root, p.goal)
}

// pending is a task of a network, with a bit for each one that must end before it.
type pending struct {
	task, id int
	waits    uint64
}

// solvable tries everything, with at most so many methods. A method's precondition is tested when it is chosen, at any time.
func (p toy) solvable(state uint8, network []pending, ids, methods int, failed map[string]bool) bool {
	key := fmt.Sprint(state, network, methods)
	if len(network) == 0 || failed[key] {
		return len(network) == 0 && p.goal.holds(state)
	}
	failed[key] = true
	for i, t := range network {
		if t.waits != 0 {
			continue
		}
		if t.task < len(p.actions) {
			a := p.actions[t.task]
			if a.needs.holds(state) && p.solvable(state&^a.gives.mask|a.gives.values&a.gives.mask, replace(network, i, method{}, ids), ids, methods, failed) {
				return true
			}
			continue
		}
		for _, m := range p.methods[t.task-len(p.actions)] {
			if methods > 0 && m.needs.holds(state) && p.solvable(state, replace(network, i, m, ids), ids+len(m.subtasks), methods-1, failed) {
				return true
			}
		}
	}
	return false
}

// replace puts a method's subtasks, numbered from first, in the place of a task.
func replace(network []pending, at int, m method, first int) []pending {
	next, gone := slices.Delete(slices.Clone(network), at, at+1), uint64(1)<<network[at].id
	for i, t := range next {
		if t.waits&gone != 0 {
			next[i].waits = t.waits&^gone | (1<<len(m.subtasks)-1)<<first
		}
	}
	for i, task := range m.subtasks {
		next = append(next, pending{task: task, id: first + i})
		for _, pair := range m.before {
			if pair[1] == i {
				next[len(next)-1].waits |= 1 << (first + pair[0])
			}
		}
	}
	return next
}

func TestAProblemHasAPlanIfItsTwinFindsOne(t *testing.T) {
	for seed := range *problems {
		recursive := seed%4 == 0
		p, methods := newToy(rand.New(rand.NewPCG(seed, 1)), recursive), 21
		if recursive {
			methods = 5
		}
		domain, problem := p.files()
		want := p.solvable(0, replace([]pending{{}}, 0, p.root, 0), len(p.root.subtasks), methods, map[string]bool{})
		d, err := compile(domain, problem)
		if err != nil {
			t.Fatal(err)
		}
		var planner htn.Planner
		planner.Begin(htn.Request{Domain: d})
		if planner.Work(50_000); want || !recursive { // with recursion there may be no end to a search that has no plan
			planner.Work(200_000_000)
		}
		if found := planner.Outcome() == htn.Found; found {
			err = verify(domain, problem, hddl.Format(planner.Plan()))
		} else if want || !recursive && planner.Outcome() != htn.Impossible {
			err = fmt.Errorf("the outcome is %v, and the twin's %v", planner.Outcome(), want)
		}
		if err != nil {
			t.Errorf("seed %d: %v\n%s\n%s", seed, err, domain, problem)
		}
	}
}

func TestAPreconditionMayHoldLongBeforeItsMethodsFirstStep(t *testing.T) {
	const domain = `(define (domain d) (:predicates (lit)) (:task sneak)
	  (:method unseen :task (sneak) :precondition (not (lit)) :subtasks (read))
	  (:action light :effect (lit)) (:action read :precondition (lit)))`
	plan, err := solve(domain, `(define (problem p) (:htn :subtasks (and (sneak) (light))) (:init))`)
	if !strings.HasPrefix(plan, "==>\n0 light\n1 read\n") {
		t.Errorf("got %v\n%s", err, plan)
	}
}

func TestLargeProblemsLoad(t *testing.T) {
	const domain = `(define (domain d) (:predicates (road ?a ?b ?c) (at ?a))
	  (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b ?a)) :effect (and (not (at ?a)) (at ?b))))`
	var objects, variables, roads, steps string
	for i := range 500 {
		objects += fmt.Sprintf(" o%d", i)
		roads = fmt.Sprintf(" (road o%d o%d o%[1]d)", i, (i+7)%500) + roads
		if i < 100 {
			variables += fmt.Sprintf(" ?v%d", i+1)
			steps += strings.Replace(fmt.Sprintf(" (go ?v%d ?v%d)", i, i+1), "?v0", "o0", 1)
		}
	}
	plan, err := solve(domain, "(define (problem p) (:objects"+objects+") (:htn :parameters ("+variables+") :ordered-subtasks (and"+steps+")) (:init (at o0)"+roads+"))")
	if !strings.Contains(plan, "\n99 go o193 o200\n") {
		t.Errorf("got %v\n%.300s", err, plan)
	}
}
