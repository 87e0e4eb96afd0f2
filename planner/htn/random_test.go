package htn_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/noumiso/noumiso/planner/htn"
)

// A model is a random domain as Go functions, beside the text that the planner is given.

type state struct {
	facts [3]bool
	ints  [3]int
}

type modelTask struct {
	needs   func(state) bool
	effect  func(*state)
	methods []modelMethod
}

type modelMethod struct {
	needs    func(state) bool
	subtasks []int
}

func randomCondition(r *rand.Rand) (string, func(state) bool) {
	i, k := r.IntN(3), r.IntN(3)
	switch r.IntN(9) {
	case 0:
		return fmt.Sprintf("on(o%d)", i), func(s state) bool { return s.facts[i] }
	case 1, 2:
		return fmt.Sprintf("!on(o%d)", i), func(s state) bool { return !s.facts[i] }
	case 3:
		return fmt.Sprintf("n%d <= %d", i, k), func(s state) bool { return s.ints[i] <= k }
	case 4:
		return fmt.Sprintf("on(o%d) || n%d == n%d", i, i, k), func(s state) bool { return s.facts[i] || s.ints[i] == s.ints[k] }
	}
	return "true", func(state) bool { return true }
}

func randomEffect(r *rand.Rand) (string, func(*state)) {
	i, k := r.IntN(3), r.IntN(3)
	switch r.IntN(7) {
	case 0:
		return fmt.Sprintf("on(o%d)", i), func(s *state) { s.facts[i] = true }
	case 1:
		return fmt.Sprintf("!on(o%d)", i), func(s *state) { s.facts[i] = false }
	case 2:
		return fmt.Sprintf("n%d = %d", i, k), func(s *state) { s.ints[i] = k }
	case 3:
		return fmt.Sprintf("n%d -= n%d", i, k), func(s *state) { s.ints[i] -= s.ints[k] }
	case 4:
		return fmt.Sprintf("n%d *= 2", i), func(s *state) { s.ints[i] *= 2 }
	}
	return fmt.Sprintf("n%d += %d", i, k), func(s *state) { s.ints[i] += k }
}

func randomModel(r *rig, seed uint64) (*htn.Domain, []modelTask) {
	const compounds, all = 5, 14
	random, tasks := rand.New(rand.NewPCG(seed, 2)), make([]modelTask, all)
	for i := range 3 {
		set(r, fmt.Sprint("n", i), 0)
	}
	d := htn.Define("d").Type("thing", "o0", "o1", "o2").Facts("on(thing)").Limit(htn.Limits{Work: 1 << 30})
	for i := range compounds {
		task := d.Compound(fmt.Sprint("T", i))
		for k := range 1 + random.IntN(3) {
			condition, needs := randomCondition(random)
			m, model := task.Method(strconv.Itoa(k)).If(condition), modelMethod{needs: needs}
			for range random.IntN(4) + max(0, 3-2*i) {
				sub := i + 1 + random.IntN(all-i-1)
				model.subtasks = append(model.subtasks, sub)
				m.Do(fmt.Sprint("T", sub))
			}
			tasks[i].methods = append(tasks[i].methods, model)
		}
	}
	for i := compounds; i < all; i++ {
		condition, needs := randomCondition(random)
		script, effect := randomEffect(random)
		task := d.Primitive(fmt.Sprint("T", i)).If(condition).Effects(script)
		if tasks[i] = (modelTask{needs: needs, effect: effect}); random.IntN(2) == 0 {
			script, second := randomEffect(random)
			task.Effects(script)
			tasks[i].effect = func(s *state) { effect(s); second(s) }
		}
	}
	return r.compile(d), tasks
}

// firstPlan is decomposition as a textbook has it.
func firstPlan(tasks []modelTask, s state, agenda []int) (steps, methods []int, end state, ok bool) {
	if len(agenda) == 0 {
		return nil, nil, s, true
	}
	t := tasks[agenda[0]]
	if t.methods == nil && t.needs(s) {
		t.effect(&s)
		steps, methods, end, ok = firstPlan(tasks, s, agenda[1:])
		return append([]int{agenda[0]}, steps...), methods, end, ok
	}
	for i, m := range t.methods {
		if !m.needs(s) {
			continue
		}
		if steps, methods, end, ok = firstPlan(tasks, s, slices.Concat(m.subtasks, agenda[1:])); ok {
			return steps, append([]int{i}, methods...), end, true
		}
	}
	return nil, nil, s, false
}

func randomOrder(random *rand.Rand, plan *htn.Plan) (order []int) {
	for left := random.Perm(plan.Len()); len(left) > 0; {
		i := slices.IndexFunc(left, func(i int) bool {
			return !slices.ContainsFunc(left, func(k int) bool { return plan.Step(i).Follows(plan.Step(k)) })
		})
		order, left = append(order, left[i]), slices.Delete(left, i, i+1)
	}
	return order
}

func TestRandomDomains(t *testing.T) {
	found, shuffled := 0, 0
	for seed := range uint64(600) {
		r := newRig(t)
		domain, tasks := randomModel(r, seed)
		steps, methods, end, ok := firstPlan(tasks, state{}, []int{0})
		if got := r.planner.Solve(htn.Request{Domain: domain, Board: &r.board, Agents: 1}); (got == htn.Found) != ok {
			t.Fatalf("seed %d: %v, but the model says %v", seed, got, ok)
		} else if !ok {
			continue
		}
		plan, random := r.planner.Plan(), rand.New(rand.NewPCG(seed, 3))
		if found++; !slices.Equal(plan.Methods(), methods) || plan.Len() != len(steps) {
			t.Fatalf("seed %d: %v by %v, want %v by %v", seed, plan, plan.Methods(), steps, methods)
		}
		for range 20 {
			order, s := randomOrder(random, plan), state{}
			for _, i := range order {
				if plan.Step(i).Task() != fmt.Sprint("T", steps[i]) || !tasks[steps[i]].needs(s) {
					t.Fatalf("seed %d: in the order %v of %v, step %d cannot run", seed, order, plan, i)
				}
				tasks[steps[i]].effect(&s)
			}
			if s != end {
				t.Fatalf("seed %d: the order %v of %v ends in %v, not %v", seed, order, plan, s, end)
			}
			if !slices.IsSorted(order) {
				shuffled++
			}
		}
	}
	if found < 300 || shuffled < 10*found {
		t.Errorf("only %d plans and %d other orders were tried", found, shuffled)
	}
}

func TestNeedlessOrderingsAreDropped(t *testing.T) {
	for _, c := range []struct {
		first, second [2]string // a condition and an effect
		ordered       bool
	}{
		{[2]string{"true", "n += 1"}, [2]string{"true", "n -= 2"}, false},
		{[2]string{"true", "n = 1"}, [2]string{"true", "n = 1"}, false},
		{[2]string{"n == 0", "a"}, [2]string{"n == 0", "b"}, false},
		{[2]string{"true", "n = 0"}, [2]string{"n == 0", "b"}, false},
		{[2]string{"true", "n = 1"}, [2]string{"true", "n = 2"}, true},
		{[2]string{"true", "a"}, [2]string{"a", "b"}, true},
		{[2]string{"!a", "b"}, [2]string{"true", "a"}, true},
	} {
		r := newRig(t)
		set(r, "n", 0)
		set(r, "a", false)
		set(r, "b", false)
		d := htn.Define("d")
		d.Compound("Main").Method("m").Do("First", "Second")
		d.Primitive("First").If(c.first[0]).Effects(c.first[1])
		d.Primitive("Second").If(c.second[0]).Effects(c.second[1])
		if plan := r.plan(r.compile(d), 1); plan.Step(1).Follows(plan.Step(0)) != c.ordered {
			t.Errorf("%v then %v: ordered is %v", c.first, c.second, !c.ordered)
		}
	}
}
