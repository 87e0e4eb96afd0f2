package htn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn"
)

func TestMethodsInOrderOfPriority(t *testing.T) {
	r := newRig(t)
	soup := r.compile(r.soup())
	r.want(soup, htn.Found, "Cut(tofu), Cut(leek), Heat, Add(tofu), Add(leek), Dissolve")
	set(r, "cut_leek", true)
	r.want(soup, htn.Found, "Cut(tofu), Heat, Add(tofu), Add(leek), Dissolve")
	set(r, "stocked_tofu", false)
	r.want(soup, htn.Found, "Heat, Pour")
	if key[int](r, "packets").IsSet(&r.board) {
		t.Error("planning wrote to the blackboard")
	}
	set(r, "packets", 0)
	r.want(soup, htn.Impossible, `no plan for Serve
  Serve by "miso" > Prepare(tofu) by "done" needs cut(tofu)
  Serve by "miso" > Prepare(tofu) by "cut" > Cut(tofu) needs stocked(tofu)
  Serve by "instant" needs packets > 0, but packets is 0`)
}

func TestTypedParameters(t *testing.T) {
	r := newRig(t)
	set(r, "home", geom.Vec{X: 3, Y: 4})
	set(r, "wanted", blackboard.NameOf("bow"))
	key[geom.Vec](r, "at")
	d := htn.Define("d").Type("blade", "axe").Type("weapon", "blade", "bow")
	d.Compound("Main").Method("m").Do("Trip(home * 2, 2)", "Take(wanted)", "Sharpen")
	d.Compound("Trip", "to: vec, laps: int").Method("m").If("laps > 0").Do("Go(to, laps / 4)", "Go(to + to, laps)")
	d.Primitive("Go", "to: vec", "speed: float").If("to != at").Effects("at = to")
	d.Primitive("Take", "w: weapon")
	d.Compound("Sharpen").Method("m").Choose("w: weapon").Do("Grind(w)")
	d.Primitive("Grind", "b: blade")
	domain := r.compile(d)
	r.want(domain, htn.Found, "Go(vec(6, 8), 0.5), Go(vec(12, 16), 2), Take(bow), Grind(axe)")
	set(r, "wanted", blackboard.NameOf("spoon"))
	r.want(domain, htn.Impossible, "no plan for Main\n  Main by \"m\" needs wanted to name an object of type \"weapon\"")
}

// maze has a way to go that recurses on the right, and one on the left.
func maze(main string) *htn.Definition {
	d := htn.Define("maze").Type("room", "a", "b", "c", "d", "e").Facts("at(room)").Fixed("door(room, room)")
	d.Given("at(a), door(a, b), door(b, a), door(b, c), door(c, a), door(c, d)")
	d.Compound("Main").Method("m").Do(main)
	wander, reach := d.Compound("Wander", "goal: room"), d.Compound("Reach", "goal: room")
	wander.Method("there").If("at(goal)")
	wander.Method("on").Choose("from: room, to: room").Do("Walk(from, to)", "Wander(goal)")
	reach.Method("via").Choose("last: room").Do("Reach(last)", "Walk(last, goal)")
	reach.Method("there").If("at(goal)")
	d.Primitive("Walk", "from: room, to: room").If("at(from) && door(from, to) && from != to").Effects("!at(from); at(to)").Seconds("1")
	return d
}

func TestRecursionEnds(t *testing.T) {
	r := newRig(t)
	r.want(r.compile(maze("Wander(d)")), htn.Found, "Walk(a, b), Walk(b, c), Walk(c, d)")
	r.want(r.compile(maze("Reach(d)")), htn.Found, "Walk(a, b), Walk(b, c), Walk(c, d)")
	if got := r.planner.Solve(htn.Request{Domain: r.compile(maze("Wander(e)"))}); got != htn.Impossible {
		t.Errorf("a room without a door: %v", got)
	}
}

func TestLimitsSayWhich(t *testing.T) {
	for _, c := range []struct {
		limits  htn.Limits
		body    string
		outcome htn.Outcome
		want    string
	}{
		{htn.Limits{Depth: 9}, "Count, Loop", htn.TooDeep, `within the depth limit of 9
  Loop by "m" > Loop by "m" > Loop by "m" > ... > Loop by "m" > Loop by "m" > Loop is nested too deep`},
		{htn.Limits{}, "Loop, Count", htn.TooDeep, "within the depth limit of 128"},
		{htn.Limits{Size: 20}, "Count, Loop", htn.TooLarge, "within the limit of 20 tasks in a plan"},
		{htn.Limits{Work: 300}, "Count, Loop", htn.OutOfWork, "within the limit of 300 units of work"},
		{htn.Limits{}, "Loop", htn.Impossible, "Loop comes round again with nothing changed"},
	} {
		r := newRig(t)
		key[int](r, "n")
		d := htn.Define("d").Limit(c.limits)
		d.Compound("Loop").Method("m").Do(c.body)
		d.Primitive("Count").Effects("n += 1")
		if got := r.planner.Solve(htn.Request{Domain: r.compile(d)}); got != c.outcome || !strings.Contains(r.planner.Why(), c.want) {
			t.Errorf("got %v: %s\nwant %v: %s", got, r.planner.Why(), c.outcome, c.want)
		}
	}
}

func TestLeftRecursionRepeatsAsOftenAsTheGoalNeeds(t *testing.T) {
	r := newRig(t)
	key[int](r, "n")
	d := htn.Define("d").Goal("n == 5")
	loop := d.Compound("Loop")
	loop.Method("more").Do("Loop", "Count")
	loop.Method("stop")
	d.Primitive("Count").Effects("n += 1")
	r.want(r.compile(d), htn.Found, "Count, Count, Count, Count, Count")
}

// ranked plans by the methods [0, second, third], which two keys choose.
func (r *rig) ranked() *htn.Definition {
	key[int](r, "second")
	key[int](r, "third")
	d := htn.Define("ranked")
	d.Compound("Main").Method("m").Do("Second", "Third")
	second, third := d.Compound("Second"), d.Compound("Third")
	for i := range 4 {
		second.Method(fmt.Sprint(i)).If(fmt.Sprint("second == ", i)).Do(fmt.Sprintf("Act(%d)", i))
		third.Method(fmt.Sprint(i)).If(fmt.Sprint("third == ", i))
	}
	return d
}

func TestPriority(t *testing.T) {
	r := newRig(t)
	d := r.ranked()
	d.Primitive("Act", "n: int")
	domain := r.compile(d)
	var plans []*htn.Plan
	for i := range 16 {
		set(r, "second", i/4)
		set(r, "third", i%4)
		if plans = append(plans, r.plan(domain, 0)); !slices.Equal(plans[i].Methods(), []int{0, i / 4, i % 4}) {
			t.Fatalf("plan %d has the methods %v", i, plans[i].Methods())
		}
	}
	for i, plan := range plans {
		set(r, "second", i/4)
		set(r, "third", i%4)
		for k, rival := range plans {
			want := htn.NoBetter
			if i < k {
				want = htn.Found
			}
			if got := r.planner.Solve(htn.Request{Domain: domain, Board: &r.board, Rival: rival}); got != want || plan.Beats(rival) != (i < k) {
				t.Errorf("%v against %v: %v, and Beats is %v", plan.Methods(), rival.Methods(), got, plan.Beats(rival))
			}
		}
	}
}

func TestLazyTasksAndExpectedEffects(t *testing.T) {
	r := newRig(t)
	key[bool](r, "seen")
	key[bool](r, "won")
	d := htn.Define("d")
	d.Compound("Main").Method("m").Do("Look", "Fight(3)", "Cheer", "Sit")
	d.Compound("Fight", "blows: int").Lazy("won").Method("m").If("seen").Do("Hit(blows)")
	d.Primitive("Look").Expects("seen").Unattended().Seconds("1")
	d.Primitive("Hit", "times: int")
	d.Primitive("Cheer").If("won && seen")
	d.Primitive("Sit")
	plan := r.plan(r.compile(d), 2)
	fight := plan.Step(1)
	if plan.String() != "Look, Fight(3), Cheer, Sit" || !fight.Lazy() || !fight.Follows(plan.Step(0)) || !plan.Step(3).Follows(fight) {
		t.Fatalf("got %v", plan)
	}
	if got := r.planner.Solve(htn.Request{Expand: fight, Board: &r.board}); got != htn.Impossible {
		t.Errorf("with nobody seen: %v", got)
	}
	set(r, "seen", true)
	if r.planner.Solve(htn.Request{Expand: fight, Board: &r.board}); r.planner.Plan().String() != "Hit(3)" {
		t.Errorf("got %v", r.planner.Plan())
	}
}

func bytesOf(code func(*wire.Coder, []*htn.Domain), r *rig) []byte {
	w := wire.Writer(nil)
	code(&w, r.library.Domains())
	return w.Bytes()
}

func TestSavingInMidSearch(t *testing.T) {
	r := newRig(t)
	for _, d := range []*htn.Definition{r.soup(), maze("Reach(d), Wander(d)")} {
		request := htn.Request{Domain: r.compile(d), Board: &r.board, Agents: 2}
		set(r, "cut_leek", true)
		r.planner.Begin(request)
		total, want := r.planner.Work(1<<30), bytesOf(r.planner.Plan().Code, r)
		p, spent, slices := new(htn.Planner), 0, 0
		for p.Begin(request); p.Outcome() == htn.Searching; slices++ {
			spent += p.Work(1)
			saved := wire.Reader(bytesOf(p.Code, r))
			p = new(htn.Planner)
			if p.Code(&saved, r.library.Domains()); saved.Err() != nil {
				t.Fatal(saved.Err())
			}
		}
		if got := bytesOf(p.Plan().Code, r); string(got) != string(want) || spent != total || slices < 3 {
			t.Errorf("in %d slices it spent %d, not %d, and found %v", slices, spent, total, p.Plan())
		}
	}
}

func TestDamagedSavesAreRefusedOrHarmless(t *testing.T) {
	r := newRig(t)
	plan := r.plan(r.compile(r.soup()), 1)
	var restored htn.Plan
	var planner htn.Planner
	refused := 0
	for _, codes := range [][2]func(*wire.Coder, []*htn.Domain){{plan.Code, restored.Code}, {r.planner.Code, planner.Code}} {
		good := bytesOf(codes[0], r)
		for i := range 4 * len(good) {
			bad := slices.Clone(good)
			bad[i/4] ^= []byte{1, 2, 16, 128}[i%4]
			c := wire.Reader(bad)
			if codes[1](&c, r.library.Domains()); c.Err() != nil {
				refused++
			}
			_, _, _ = restored.String(), restored.Decomposition(), planner.Why()
		}
	}
	if refused == 0 {
		t.Error("nothing was refused")
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	r := newRig(t)
	var kept htn.Plan
	domains := []*htn.Domain{r.compile(r.soup()), r.compile(maze("Reach(d)"))}
	allocations := testing.AllocsPerRun(10, func() {
		for _, d := range domains {
			r.planner.Solve(htn.Request{Domain: d, Board: &r.board, Agents: 2})
			kept.Set(r.planner.Plan())
			r.planner.Solve(htn.Request{Domain: d, Board: &r.board, Rival: &kept})
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
