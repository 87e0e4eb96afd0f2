package htn_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/planner/htn"
)

// chore is a step as the brute force sees it, in whole seconds.
type chore struct {
	seconds  int
	attended bool
	uses     []string
	solo     bool // all such chores go to one agent
	after    []int
}

type slot struct{ start, agent int }

// allows reports whether a chore can have a slot, beside those that are placed.
func allows(chores []chore, units map[string]int, placed map[int]slot, i int, at slot) bool {
	c := chores[i]
	for _, k := range c.after {
		if other, ok := placed[k]; !ok || other.start+chores[k].seconds > at.start {
			return false
		}
	}
	for k, other := range placed {
		if c.solo && chores[k].solo && other.agent != at.agent {
			return false
		}
	}
	for now := at.start; now < at.start+c.seconds; now++ {
		used := map[string]int{}
		for k, other := range placed {
			if now < other.start || now >= other.start+chores[k].seconds {
				continue
			}
			if c.attended && chores[k].attended && other.agent == at.agent {
				return false
			}
			for _, name := range chores[k].uses {
				if used[name]++; used[name] >= units[name] && slices.Contains(c.uses, name) {
					return false
				}
			}
		}
	}
	return true
}

// shortest tries every order and every agent, with each chore put in the first gap that holds it.
func shortest(chores []chore, units map[string]int, agents int, placed map[int]slot, end, best int) int {
	if len(placed) == len(chores) || end >= best {
		return min(end, best)
	}
	for i, c := range chores {
		if _, done := placed[i]; done {
			continue
		}
		for agent := range min(agents, len(placed)+1) {
			for start := 0; start <= end; start++ {
				if allows(chores, units, placed, i, slot{start, agent}) {
					placed[i] = slot{start, agent}
					best = shortest(chores, units, agents, placed, max(end, start+c.seconds), best)
					delete(placed, i)
					break
				}
			}
		}
	}
	return best
}

func checkSchedule(t *testing.T, plan *htn.Plan, chores []chore, units map[string]int, agents int) {
	t.Helper()
	placed := map[int]slot{}
	for i := range chores {
		at := slot{int(plan.Step(i).Start()), plan.Step(i).Agent()}
		if at.agent >= agents || !allows(chores, units, placed, i, at) {
			t.Fatalf("%v cannot be at %v, beside %v", plan.Step(i), at, placed)
		}
		placed[i] = at
	}
	if want := shortest(chores, units, agents, map[int]slot{}, 0, math.MaxInt); plan.Seconds() != float64(want) || !plan.Optimal() {
		t.Fatalf("the schedule %v takes %v s (optimal: %v), but the best takes %d", placed, plan.Seconds(), plan.Optimal(), want)
	}
}

func TestSoupSchedule(t *testing.T) {
	chores := []chore{
		{seconds: 4, attended: true, uses: []string{"knife"}},
		{seconds: 5, attended: true, uses: []string{"knife"}},
		{seconds: 7, uses: []string{"stove"}},
		{seconds: 1, attended: true, after: []int{0, 2}},
		{seconds: 1, attended: true, after: []int{1, 2}},
		{seconds: 3, attended: true, after: []int{3, 4}},
	}
	r := newRig(t)
	soup := r.compile(r.soup())
	for agents, want := range []float64{21, 14, 13, 13} {
		plan := r.plan(soup, agents)
		if plan.Seconds() != want {
			t.Errorf("%d cooks take %v s, not %v", agents, plan.Seconds(), want)
		}
		if agents > 0 {
			checkSchedule(t, plan, chores, map[string]int{"knife": 1, "stove": 1}, agents)
		}
	}
	if plan := r.plan(r.compile(r.soup().Pinned()), 2); plan.Seconds() != 21 {
		t.Errorf("pinned, it takes %v s", plan.Seconds())
	}
}

func TestSchedulesAgainstBruteForce(t *testing.T) {
	units := map[string]int{"one": 1, "two": 2, "thing": 1}
	for seed := range uint64(150) {
		random, r := rand.New(rand.NewPCG(seed, 1)), newRig(t)
		d := htn.Define("d").Resource("one", 1).Resource("two", 2).Type("things", "thing")
		main, solo := d.Compound("Main").Method("m").Do("Solo"), d.Compound("Solo").Method("m").Solo()
		chores, soloists := make([]chore, 4+random.IntN(3)), random.IntN(4)
		for i := range chores {
			c, name := &chores[i], fmt.Sprint("S", i)
			*c = chore{seconds: 1 + random.IntN(5), attended: random.IntN(3) > 0, solo: i < soloists}
			key[bool](r, name)
			step := d.Primitive(name).Effects(name).Seconds(fmt.Sprint(c.seconds))
			for _, resource := range []string{"one", "two", "thing"} {
				if random.IntN(3) == 0 {
					c.uses = append(c.uses, resource)
				}
			}
			for k := range i {
				if random.IntN(4) == 0 {
					c.after = append(c.after, k)
					step.If(fmt.Sprint("S", k))
				}
			}
			if step.Uses(c.uses...); !c.attended {
				step.Unattended()
			}
			if c.solo {
				solo.Do(name)
			} else {
				main.Do(name)
			}
		}
		agents := 1 + random.IntN(2)
		t.Run(fmt.Sprint(seed), func(t *testing.T) { checkSchedule(t, r.plan(r.compile(d), agents), chores, units, agents) })
	}
}

func TestWrittenOrderings(t *testing.T) {
	r := newRig(t)
	d := htn.Define("d")
	d.Compound("Main").Method("m").Do("Pinned", "Partly")
	d.Compound("Pinned").Method("m").Pinned().Do("Step(0)", "Nothing", "Free")
	d.Compound("Nothing").Method("m")
	d.Compound("Free").Method("m").Do("Step(1)", "Step(2)")
	d.Compound("Partly").Method("m").Do("Step(5)", "Step(3)", "Step(4)").Unordered("Step(4) < Step(5)")
	d.Primitive("Step", "n: int").Seconds("1")
	domain := r.compile(d)
	plan, got := r.plan(domain, 1), ""
	for i := range plan.Len() {
		if plan.Step(i).Start() != float64(i) {
			t.Errorf("%v has moved for no gain", plan.Step(i))
		}
		for k := range plan.Len() {
			if plan.Step(i).Follows(plan.Step(k)) {
				got += fmt.Sprintf("%v<%v ", plan.Step(k), plan.Step(i))
			}
		}
	}
	if want := "Step(0)<Step(1) Step(0)<Step(2) Step(4)<Step(5) "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALargeScheduleStopsAtTheLimit(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 1))
	d := htn.Define("d").Resource("tool", 2)
	main := d.Compound("Main").Method("m")
	for range 40 {
		main.Do(fmt.Sprintf("Work(%v)", 1+9*random.Float64()), fmt.Sprintf("Walk(%v)", 1+9*random.Float64()))
	}
	d.Primitive("Work", "time: float").Seconds("time").Uses("tool")
	d.Primitive("Walk", "time: float").Seconds("time")
	domain := r.compile(d)
	r.planner.Begin(htn.Request{Domain: domain, Agents: 5})
	spent, shared := r.planner.Work(math.MaxInt), r.planner.Plan()
	if took := shared.Seconds(); spent > 2*domain.Limits().Work || took > r.plan(domain, 0).Seconds()/3 {
		t.Errorf("after %d units, five agents take %v s", spent, took)
	}
}
