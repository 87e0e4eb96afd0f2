package systems_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/systems"
)

// planRig logs what operators do: "+a" for a start, "a" for an end and "-a" for an abort.
type planRig struct {
	*rig
	log   []string
	files fstest.MapFS
}

func newPlanRig(t *testing.T, config noumiso.Config) *planRig {
	r := &planRig{rig: newRigWith(t, config, nav.Layout{}), files: fstest.MapFS{}}
	noumiso.DefineTask(r.defs, "Op", func(p *bt.Ports) bt.Task[*actor, int] {
		name, frames, fails := p.Text("word", bt.Required, ""), p.Number("frames", "5", ""), p.Flag("fails", false, "")
		return bt.Task[*actor, int]{
			Tick: func(a *actor, ticks *int) bt.Status {
				if *ticks++; *ticks == 1 {
					r.log = append(r.log, "+"+name)
				}
				if float64(*ticks) < frames.Get(a.Blackboard()) {
					return bt.Running
				}
				r.log = append(r.log, name)
				return bt.Succeed(!fails)
			},
			Abort: func(*actor, *int) { r.log = append(r.log, "-"+name) },
		}
	})
	return r
}

func (r *planRig) write(tasks string) {
	r.files["d.yaml"] = &fstest.MapFile{Data: []byte(`{version: 1, keys: {a: bool, b: bool, n: int}, domains: {d: {resources: {tool: 1}, tasks: {` + tasks + `}}}}`)}
}

func (r *planRig) load(tasks string) *htn.Domain {
	r.t.Helper()
	r.write(tasks)
	d, err := r.defs.LoadDomain(r.files, "d.yaml")
	r.must(err)
	return d
}

// once spawns an agent that plans until its node ends, and then rests.
func (r *planRig) once(d *htn.Domain) entity {
	ended := func(word string) bt.Node { return bt.Use("Op").With("word", word).With("frames", "1") }
	return r.Spawn(kind{Domain: d, Tree: r.tree(bt.IfThenElse(htn.Run("d"), ended("won"), ended("lost")), bt.Wait(1e6))}, west)
}

func (r *planRig) flag(name string) blackboard.Key[bool] { return noumiso.Key[bool](r.defs, name) }

func (r *planRig) sees(frames int, want string) {
	r.t.Helper()
	r.run(frames)
	equal(r.t, "operators", strings.Join(r.log, " "), want)
	r.log = nil
}

func TestAPlanRunsItsOperatorsOnceEach(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	e := r.once(r.load(`
	  Main: {do: [Quick, Note, Slow(n + 2)]},
	  Quick: {effects: a, run: [{Op: x, frames: 1}, {Op: y, frames: 1}]},
	  Note: {if: a, effects: n += 10},
	  Slow: {params: {time: int}, if: n == 10, effects: n += time, expects: b, run: {Op: z, frames: time}}`))
	r.sees(2, "+x x +y y")
	equal(t, "progress", r.Get(e).Plan.Progress(1), htn.Done)
	r.sees(1, "+z")
	r.sees(9, "z +won won")
	equal(t, "the effects", r.count.Get(r.board(e)), 12)
	equal(t, "what was only expected", r.flag("b").Get(r.board(e)), false)
	equal(t, "plans", r.Counters().Plans, 1)
}

func TestOnlyABetterPlanTakesOver(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	e := r.once(r.load(`
	  Main: {do: [Second, Third]},
	  Second: {methods: {m0: {if: n == 1, do: New}, m1: {if: "false"}, m2: {if: "false"}, m3: {if: n < 2, do: Old}, m4: Worse}},
	  Third: {methods: {m0: {if: n != 1}, m1: []}},
	  New: {run: {Op: new}}, Old: {run: {Op: old, frames: 99}}, Worse: {run: {Op: worse}}`))
	r.sees(3, "+old")
	equal(t, "methods", fmt.Sprint(r.Get(e).Plan.Current().Methods()), "[0 3 0]")
	r.count.Set(r.board(e), 2)
	r.sees(5, "")
	r.count.Set(r.board(e), 1)
	r.sees(3, "-old +new")
	equal(t, "methods", fmt.Sprint(r.Get(e).Plan.Current().Methods()), "[0 0 1]")
}

const fallback = `Main: {methods: {best: [Boil, First, Second], other: {if: "!b", do: [Boil, Other]}}},
  Boil: {unattended: true, run: {Op: boil, frames: 20}}, Other: {run: {Op: other}}, `

func TestConditionsAreCheckedWhileRunning(t *testing.T) {
	for name, c := range map[string]struct{ tasks, want string }{
		"a lasting condition": {`First: {while: "!a", run: {Op: first}}, Second: `, "-first +other other boil +won won"},
		"a later step's":      {`First: {run: {Op: first}}, Second: {if: "!a"}`, "-first +other other boil +won won"},
		"one that has passed": {`First: {if: "!a", run: {Op: first}}, Second: `, "first boil +won won"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newPlanRig(t, noumiso.Config{Workers: 1})
			e := r.once(r.load(fallback + c.tasks))
			r.sees(3, "+boil +first")
			r.flag("a").Set(r.board(e), true)
			r.sees(30, c.want)
		})
	}
}

func TestAStepWaitsForWhatWasExpected(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	e := r.once(r.load(`Main: {do: [Knock, Enter]}, Knock: {expects: a}, Enter: {if: a, run: {Op: enter}}`))
	r.sees(10, "")
	r.flag("a").Set(r.board(e), true)
	r.sees(10, "+enter enter +won won")
}

func TestFailures(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	r.once(r.load(`Main: {run: {Op: x, frames: 1, fails: true}}`))
	r.sees(20, "+x x +x x +x x +lost lost")

	r = newPlanRig(t, noumiso.Config{Workers: 1})
	d := r.load(`Main: {if: a, effects: "!a", run: {Op: x}}`)
	r.once(d)
	r.thinker(west, bt.ForceSuccess(htn.Run("d")), bt.Wait(1e6)) // it has no Plan component
	e := r.Spawn(kind{Domain: d}, west)
	r.sees(5, "+lost lost")
	ticks := r.Counters().Ticks
	r.run(50)
	equal(t, "ticks without a plan", r.Counters().Ticks, ticks)
	equal(t, "outcome", r.Get(e).Plan.Outcome(), htn.Impossible)
	equal(t, "why", r.WhyNoPlan(e), "no plan for Main\n  Main needs a")
	r.flag("a").Set(r.board(e), true)
	r.sees(20, "+x x")
	_, err := r.defs.Tree("typo", htn.Run("e"))
	mentions(t, err, `there is no domain "e"; did you mean "d"?`)
}

func TestLazyStepsArePlannedInTheirTurn(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	r.once(r.load(`
	  Main: {do: [Look, Count, End]},
	  Look: {run: [{Op: look, frames: 1}, {Script: n = 297}]},
	  Count: {lazy: true, expects: a, methods: {done: {if: n <= 0, do: Mark}, more: [Less, Count]}},
	  Less: {effects: n -= 1}, Mark: {effects: a, run: {Op: mark, frames: 1}}, End: {if: a, run: {Op: end, frames: 1}}`))
	r.sees(320, "+look look +mark mark +end end +won won")
	equal(t, "plans", r.Counters().Plans, 1)
}

func TestOperatorsSleepAndServe(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 2})
	served := 0
	d := htn.Define("d")
	d.Compound("Main").Method("m").Do("Go(vec(14.5, 2.5))", "Rest")
	d.Primitive("Go", "to: vec").Run(bt.Use("MoveTo").With("goal", "to"))
	d.Primitive("Rest").Run(r.defs.Service("Count", func(a *actor) { a.Host(); served++ }).Every(1, 0).Then(bt.Wait(5)))
	domain, err := r.defs.Domain(d)
	r.must(err)
	equal(t, "parallel-safe", domain.Tree().ParallelSafe(), false)
	e := r.Spawn(kind{Domain: domain, Tree: r.tree(htn.Run("d"))}, west)
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "position", r.Position(e), east, 0.5)
	if ticks := r.Counters().Ticks; served != 6 || ticks > 10 {
		t.Errorf("%d calls of the service, and %d ticks", served, ticks)
	}
}

func TestInterruptingAPlan(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(*planRig, entity)
		want string
	}{
		"a higher branch": {func(r *planRig, e entity) { r.flag("a").Set(r.board(e), true) }, "-x +x"},
		"removal":         {func(r *planRig, e entity) { r.Remove(e) }, "-x"},
		"dropping":        {func(r *planRig, e entity) { r.Drop(e, components.HasPlan) }, "-x"},
		"overwriting":     {func(r *planRig, e entity) { *r.Get(e).Plan = components.Plan{} }, "-x +x"},
		"an idle reload":  {func(r *planRig, _ entity) { r.load(`Main:  {run: {Op: x, frames: 99}}`) }, ""},
		"a new operator":  {func(r *planRig, _ entity) { r.load(`Main: {run: {Op: y, frames: 99}}`) }, "-x +y"},
		"a new domain": {func(r *planRig, _ entity) {
			r.write(`Main: {do: Other}, Other: {run: {Op: y, frames: 99}}`)
			_, err := r.defs.Reload()
			r.must(err)
		}, "-x +y"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newPlanRig(t, noumiso.Config{Workers: 1})
			d := r.load(`Main: {run: {Op: x, frames: 99}}`)
			e := r.Spawn(kind{Domain: d, Tree: r.tree(bt.ReactiveSelector(bt.Sequence(bt.If("a"), htn.Run("d")), htn.Run("d")))}, west)
			r.sees(4, "+x")
			c.do(r, e)
			r.sees(5, c.want)
		})
	}
}

const chores = `Main: {do: [A, B, C]},
  A: {seconds: 2, if: "!a", effects: n += 1; a, run: {Op: a, frames: 8}},
  B: {seconds: 2, uses: tool, effects: n += 1, run: {Op: b, frames: 8}},
  C: {seconds: 1, uses: tool, effects: n += 1, run: {Op: c, frames: 4}}`

func TestWhatALazyTaskExpectsCountsOnce(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	e := r.once(r.load(`Main: {do: [Walk, Shop, Toll]}, Walk: {run: {Op: walk}}, Shop: {lazy: true, expects: n -= 5, do: Buy},
	  Buy: {if: n >= 5, effects: n -= 5, run: {Op: buy}}, Toll: {if: n >= 5, run: {Op: toll}}`))
	r.count.Set(r.board(e), 10)
	r.sees(60, "+walk walk +buy buy +toll toll +won won")
}

func TestALazyTaskThatComesFirstKeepsWhatItExpects(t *testing.T) {
	for n, want := range []string{"+beg beg +won won", "+buy buy +eat eat +won won"} {
		r := newPlanRig(t, noumiso.Config{Workers: 1})
		e := r.once(r.load(`Main: {methods: {dine: [Shop, Eat], beg: [Beg]}}, Shop: {lazy: true, expects: a, do: Buy},
		  Buy: {if: n > 0, run: [{Op: buy}, {Script: a = true}]}, Eat: {if: a, run: {Op: eat}}, Beg: {run: {Op: beg}}`))
		r.count.Set(r.board(e), n)
		r.sees(60, want)
	}
}

func TestAGoalThatIsUndoneCausesAReplan(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	r.files["d.yaml"] = &fstest.MapFile{Data: []byte(`{version: 1, keys: {a: bool, b: bool}, domains: {d: {goal: a && b, tasks: {
	  Main: {do: [A, B]}, A: {effects: a, run: {Op: a, frames: 2}}, B: {effects: b, run: {Op: b, frames: 10}}}}}}`)}
	d, err := r.defs.LoadDomain(r.files, "d.yaml")
	r.must(err)
	e := r.once(d)
	r.sees(7, "+a a +b")
	r.flag("a").Set(r.board(e), false)
	r.run(60)
	equal(t, "the goal holds at the end", r.flag("a").Get(r.board(e)) && r.log[len(r.log)-1] == "won", true)
}

func TestAStateThatWasTooDeepIsSearchedAgainByAShorterWay(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	r.once(r.load(`Go: {methods: {done: {if: n == 150}, walk: [Step, Go], bus: {if: n == 0, do: [Bus, Go]}}},
	  Step: {effects: n += 1}, Bus: {effects: n = 100, run: {Op: bus}}`))
	r.sees(60, "+bus bus +won won")
}

func TestAStepThatGoesOnKeepsTheCrewsSchedule(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	d := r.load(`Main: {methods: {best: {if: a, do: [Fry, Boil]}, other: [Boil]}},
	  Fry: {seconds: 1, run: {Op: fry}}, Boil: {seconds: 1, run: {Op: boil, frames: 30}}`)
	e := r.once(d)
	r.Get(e).Plan.Lead(r.Spawn(kind{Domain: d, Tree: r.tree(htn.Assist("d"))}, east))
	r.run(5)
	r.flag("a").Set(r.board(e), true)
	r.sees(60, "+boil +fry fry boil +won won")
}

func TestACrewSharesAPlan(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(r *planRig, leader, helper entity)
		want string
	}{
		"to the end":        {func(*planRig, entity, entity) {}, "a b +c c +won won"},
		"the helper leaves": {func(r *planRig, _, helper entity) { r.Remove(helper) }, "-b a +b b +c c +won won"},
		"the leader leaves": {func(r *planRig, leader, _ entity) { r.Remove(leader) }, "-a -b"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newPlanRig(t, noumiso.Config{Workers: 1})
			d := r.load(chores)
			leader, helper := r.once(d), r.Spawn(kind{Domain: d, Tree: r.tree(htn.Assist("d"))}, east)
			r.Get(leader).Plan.Lead(helper, helper, r.Spawn(walker, east))
			r.sees(3, "+a +b")
			c.do(r, leader, helper)
			if r.sees(40, c.want); strings.Contains(c.want, "won") {
				equal(t, "the effects", r.count.Get(r.board(leader)), 3)
			}
		})
	}
}

// Under a budget that cuts searches short, and with crews changing and leaving, a twin on other workers that is
// restored every few frames stays the same.
func TestPlansReplay(t *testing.T) {
	t.Parallel()
	const tasks = `Main: {methods: {best: {if: b, do: [Wait(2), Later, Wait(1)]}, usual: [A, Wait(n % 3), Boil, A]}},
	  Later: {lazy: true, do: [Boil, A]}, A: {while: "!a", effects: n += 1, seconds: 1, uses: tool, run: {Wait: 0.05}},
	  Boil: {unattended: true, seconds: 2, run: {Wait: 0.1}}, Wait: {params: {t: int}, seconds: t, run: {Wait: t / 30}}`
	var rigs [2]*planRig
	var agents []entity
	for i := range rigs {
		r := newPlanRig(t, noumiso.Config{Workers: 1 + 2*i, Budget: 400})
		d, helper := r.load(tasks), r.tree(htn.Assist("d"))
		rigs[i], agents = r, nil
		for k := range 40 {
			agents = append(agents, r.Spawn(kind{Domain: d, Tree: []*bt.Tree{nil, helper}[k%2]}, xy(float64(k%20), float64(7+k/20))))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	var saved systems.Snapshot
	for frame := range 600 {
		e, other, action, on := agents[random.IntN(40)], agents[random.IntN(40)], random.IntN(60), random.IntN(3) == 0
		for _, r := range rigs {
			switch {
			case r.board(e) == nil:
			case action == 0:
				r.Remove(e)
			case action < 20:
				r.Get(e).Plan.Lead(other, agents[1])
			default:
				r.flag([]string{"a", "b"}[action%2]).Set(r.board(e), on)
			}
		}
		if frame%3 == 0 {
			rigs[0].Save(&saved)
			rigs[1].must(rigs[1].Restore(&saved))
		}
		rigs[0].Step()
		if rigs[1].Step(); rigs[0].Hash() != rigs[1].Hash() {
			t.Fatalf("the twin differs in frame %d", frame)
		}
	}
	if c := rigs[0].Counters(); c.Plans < 200 || c.Replans < 10 || rigs[0].Queues().Plans.Within(1) == 1 {
		t.Errorf("%d plans and %d replans, and a share of %v at once", c.Plans, c.Replans, rigs[0].Queues().Plans.Within(1))
	}

	patched := newPlanRig(t, noumiso.Config{Workers: 1})
	patched.load(strings.Replace(tasks, "n += 1", "n += 1000", 1))
	patched.tree(htn.Assist("d"))
	_, err := patched.Load(&saved)
	patched.must(err)
	patched.run(60)
	for _, e := range agents {
		if b := patched.board(e); b != nil && patched.count.Get(b) >= 1000 {
			return
		}
	}
	t.Error("after loading into a changed domain, nobody plans by it")
}
