package queries_test

import (
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
)

func TestGamesOwnSteps(t *testing.T) {
	r := newRig(t)
	batches := 0
	corners := r.defs.Context("Corners", func(*bt.Ports) q.Members[*actor] {
		return func(_ *actor, dst []q.Anchor) []q.Anchor {
			return append(dst, q.Anchor{Item: q.Item{At: tile(0, 0)}}, q.Anchor{Item: q.Item{At: tile(0, 4)}})
		}
	})
	eastward := r.defs.Generator("Eastward", 1, func(p *bt.Ports) q.Generator[*actor] {
		count := p.Number("count", "2", "How many.")
		return func(a *actor, around q.Anchor, dst []q.Item) []q.Item {
			for i := range int(count.Get(a.Blackboard())) {
				dst = append(dst, q.Item{At: around.At.Add(vec{X: float64(i)})})
			}
			return dst
		}
	})
	sieve := r.defs.Modifier("Sieve", 1, func(*bt.Ports) q.Modifier[*actor] {
		return func(_ *actor, _ []q.Anchor, items []q.Item) {
			for i := range items {
				if items[i].At.X++; items[i].At.X < 2 {
					items[i].At.X = math.NaN()
				}
			}
		}
	})
	south := r.defs.Evaluator("South", 1, func(*bt.Ports) q.Evaluator[*actor] {
		return func(_ *actor, from q.Anchor, items []q.Item, values []float64) {
			batches++
			for i, it := range items {
				values[i] = it.At.Y - from.At.Y
			}
		}
	})
	e := r.thinker(q.All(r.spot, corners.Then(eastward), eastward.WithNumber("count", 1), sieve, q.With(south, q.Score(-2, 2))))
	if r.answers("items", e, tile(2, 4), tile(4, 2), tile(2, 0)); batches != 1 {
		t.Errorf("the evaluator was called %d times", batches)
	}
}

func TestCostlyStepsAreAskedOnlyWhileTheyMatter(t *testing.T) {
	r := newRig(t)
	calls := 0
	west := r.defs.Filter("West", func(_ *actor, it q.Item) bool { calls++; return it.At.X < 3 })
	whim := r.defs.Scorer("Whim", func(*actor, q.Item) float64 { calls++; return 0 })
	const walkable = 34
	for i, c := range []struct {
		least, most int
		root        bt.Node
	}{
		{2, 2, q.Best(r.spot, west, everywhere, nearby)},
		{1, 1, q.Best(r.spot, west, everywhere, q.Distance(place(0, 0), q.AtMost(1)), nearby)},
		{1, 1, q.Best(r.spot, q.With(whim, q.Weight(0.01)), everywhere, nearby)},
		{4, 4, q.Best(r.spot, q.With(whim, q.Weight(0.06)), everywhere, nearby)},
		{1, 15, q.Random(r.spot, west, whim, everywhere)},
		{walkable, walkable, q.All(r.spot, west, everywhere)},
		{walkable, walkable, q.RandomTop(r.spot, 0.1, west, everywhere, nearby)},
		{walkable, walkable, q.Best(r.spot, west, everywhere, q.Distance(q.Self, q.PreferLow()))},
	} {
		calls = 0
		if _, err := r.ask(c.root); err != nil || calls < c.least || calls > c.most {
			t.Errorf("case %d: %d calls, %v", i, calls, err)
		}
	}
}

func TestGamesOwnRays(t *testing.T) {
	r := newRig(t)
	r.defs.QueryRays(func(a *actor, from q.Item, to []q.Item, reach []float64) {
		_ = a.Host() // panics on a worker
		for i := range to {
			reach[i] = min(1, 2/from.At.Dist(to[i].At)) // fog
		}
	}, false)
	r.answers("in view", r.thinker(q.All(r.spot, q.Line(place(3, 0), place(4, 0), 1), q.VisibleFrom(q.Self))), tile(3, 0))
	r.answers("at the hit", r.thinker(q.Best(r.spot, q.Items(place(0, 2)), q.ToWall(q.Self, 0))), tile(1, 2))
}

func TestAskingWithNoAgent(t *testing.T) {
	r := newRig(t)
	lair := noumiso.Key[vec](r.defs, "lair").SharedBy(blackboard.World)
	lair.Set(r.WorldBoard(), tile(5, 0))
	items, _ := r.ask(q.Best(r.spot, everywhere, q.Near(lair, 9)))
	if r.expect("by a shared key", items, tile(5, 0)); r.spot.Get(&r.question.Blackboard) != tile(5, 0) || r.Agents().Len() != 0 {
		t.Error("the key was not written, or an agent is left")
	}
	var born noumiso.Entity
	breed := r.defs.Task("Breed", func(a *actor) bt.Status {
		born = r.body(r.spot.Get(a.Blackboard()), noumiso.Agent{})
		return bt.Succeed(a.Position() == home)
	})
	_, err := r.ask(bt.Sequence(r.cover(), breed))
	r.must(err)
	if r.answers("afterwards", r.thinker(q.Best(r.target, q.Entities(9))), tile(4, 1)); !r.Agents().Alive(born) {
		t.Error("an agent that a node spawned is gone")
	}
	for want, root := range map[string]bt.Node{
		"keeps running":       bt.Wait(1),
		"256 at most":         bt.Use("Repeat").Then(r.cover()),
		"outside its queries": noumiso.MoveTo(lair, 1),
	} {
		if _, err := r.ask(root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for want, question := range map[string]*noumiso.Question{"no Tree": {}, "other definitions": {Tree: newRig(t).tree(bt.Wait(1))}} {
		if _, err := r.Ask(question); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
