package queries_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

const maxSteps = 64 // as documented

func (r *rig) cover() bt.Node { return q.Best(r.spot, everywhere, q.HiddenFrom(place(0, 1)), nearby) }

func (r *rig) answers(what string, e noumiso.Entity, want ...vec) {
	r.t.Helper()
	items, _ := r.finish(e)
	r.expect(what, items, want...)
}

func TestAnswersGoToKeys(t *testing.T) {
	r := newRig(t)
	foe := r.body(tile(0, 0), noumiso.Agent{Team: 1})
	e := r.thinker(bt.Sequence(r.cover(), q.Best(r.target, q.Entities(9)), q.BestN(r.list, 2, everywhere, nearby)))
	r.answers("the last", e, home, tile(2, 2))
	if b := r.board(e); r.spot.Get(b) != tile(4, 1) || r.target.Get(b) != foe || r.list.Len(b) != 2 || r.list.At(b, 1) != tile(2, 2) {
		t.Errorf("the keys hold %v, %v and %d points", r.spot.Get(b), r.target.Get(b), r.list.Len(b))
	}
}

func TestSelectorChoosesAmongSteps(t *testing.T) {
	r := newRig(t)
	e := r.thinker(q.Best(r.spot, everywhere, bt.Selector(
		bt.If("size > 0").Then(q.Near(place(0, 1), 20)),
		q.Steps(q.Far(q.Self, 20, q.Weight(0.9)), q.Near(r.mark, 1, q.Weight(9))),
		nearby,
	)))
	r.answers("with Steps taken back", e, home)
	r.mark.Set(r.board(e), tile(5, 0))
	r.answers("with the mark", e, tile(5, 0))
	r.size.Set(r.board(e), 1)
	r.answers("with the condition", e, tile(0, 1))
}

func TestSelectorFallsBackOnlyOnFailure(t *testing.T) {
	for radius, asked := range map[float64]int{0: 2, 1: 1} {
		r := newRig(t)
		narrow := q.Best(r.spot, q.Grid(radius, 1), q.HiddenFrom(place(0, 1)), nearby)
		if r.answers("cover", r.thinker(bt.Selector(narrow, r.cover())), tile(4, 1)); r.Counters().Queries != asked {
			t.Errorf("with a radius of %v it took %d queries", radius, r.Counters().Queries)
		}
	}
}

func TestSequenceFeedsAnAnswerOn(t *testing.T) {
	r := newRig(t)
	ends := q.All(r.list, q.Line(place(0, 4), place(6, 4), 6))
	r.answers("as items", r.thinker(bt.Sequence(ends, q.Best(r.spot, q.Previous(), q.Near(place(7, 0), 20)))), tile(6, 4))
	r.answers("as a context", r.thinker(bt.Sequence(ends, q.Best(r.spot, everywhere, q.FromPrevious(q.Near(q.Context, 20))))), tile(3, 4))
	r.answers("by its key", r.thinker(bt.Sequence(ends, q.All(r.spot, q.Items(r.list)))), tile(0, 4), tile(6, 4))
}

func TestSubtreesAndSlotsGiveSteps(t *testing.T) {
	r := newRig(t)
	tree, err := r.defs.LoadTree(fstest.MapFS{"a.yaml": {Data: []byte(`
version: 1
trees:
  Main:
    Query: spot
    do:
      - Grid: {radius: 4, spacing: 1}
      - {SubTree: Beyond, axis: mark.x, least: 4}
      - {SubTree: Beyond, axis: mark.y, least: 3}
      - Slot: taste
        do: [{Near: {reach: 20}}]
  Beyond:
    params: [axis, least]
    do: [{Where: axis > least, item: mark}]
  Shy:
    Steps: [{Far: {reach: 20}}]
`)}}, "a.yaml")
	r.must(err)
	e := r.Spawn(noumiso.Kind{Tree: tree}, home)
	r.answers("with the slot empty", e, tile(4, 3))
	r.must(r.Get(e).TreeCursor.Fill("taste", r.defs.Library().Tree("Shy")))
	r.answers("with it filled", e, tile(7, 4))
}

// eachStage calls then with a query queued, and at each point of its work.
func eachStage(t *testing.T, tree func(*rig) bt.Node, then func(*rig, noumiso.Entity)) {
	t.Helper()
	for frames := 1; ; frames++ {
		r := newRigWith(t, noumiso.Config{Workers: 1, Budget: 8})
		e := r.thinker(tree(r))
		r.target.Set(r.board(e), r.body(tile(0, 1), noumiso.Agent{Team: 1}))
		if r.Steps(frames); r.Counters().Queries > 0 {
			if frames < 6 {
				t.Fatalf("the query took only %d frames", frames)
			}
			return
		}
		then(r, e)
	}
}

func TestAbortCancelsTheQuery(t *testing.T) {
	eachStage(t, func(r *rig) bt.Node {
		return bt.Selector(bt.If("size > 0").Aborts(bt.LowerPriority).Then(bt.Wait(9)), r.cover())
	}, func(r *rig, e noumiso.Entity) {
		r.size.Set(r.board(e), 1)
		if r.Steps(2); r.Get(e).QueryBuffer.Busy() || r.Queues().Queries.Backlog > 0 || r.spot.IsSet(r.board(e)) {
			t.Error("an aborted query went on")
		}
	})
}

func TestLaterQueryReplacesEarlier(t *testing.T) {
	eachStage(t, func(r *rig) bt.Node {
		return bt.Selector(bt.If("size > 0").Aborts(bt.LowerPriority).Then(q.Best(r.spot, everywhere, q.Near(r.target, 20))), r.cover())
	}, func(r *rig, e noumiso.Entity) {
		r.size.Set(r.board(e), 1)
		r.answers("the later", e, tile(0, 1))
	})
}

func hideFromTarget(r *rig) bt.Node {
	return q.Best(r.spot, everywhere, q.HiddenFrom(r.target), nearby)
}

func TestContextsAreCapturedAtTheStart(t *testing.T) {
	eachStage(t, hideFromTarget, func(r *rig, e noumiso.Entity) {
		r.Place(r.target.Get(r.board(e)), tile(7, 4))
		r.Place(e, tile(0, 0))
		r.answers("cover", e, tile(4, 1))
	})
}

func TestRemovedTargetFailsTheQuery(t *testing.T) {
	eachStage(t, hideFromTarget, func(r *rig, e noumiso.Entity) {
		r.Remove(r.target.Get(r.board(e)))
		if _, err := r.finish(e); !errors.Is(err, q.TargetGone) || r.spot.IsSet(r.board(e)) {
			t.Errorf("got %v", err)
		}
	})
}

func TestFaults(t *testing.T) {
	r := newRig(t)
	gone := r.body(home, noumiso.Agent{})
	r.Remove(gone)
	r.target.Set(&r.question.Blackboard, gone)
	spaced := q.Best(r.spot, everywhere.WithKey("spacing", r.size))
	for i, c := range []struct {
		want q.Fault
		size float64
		root bt.Node
	}{
		{q.BadNumber, 0, spaced},
		{q.BadNumber, -1, spaced},
		{q.BadNumber, math.NaN(), spaced},
		{q.BadNumber, 0, r.cover().WithKey("count", r.size)},
		{q.TooManyItems, 1e-9, spaced},
		{q.TooManyItems, 0, q.Best(r.spot, q.AlongPath(q.Self, place(0, 0), 1e-6))},
		{q.TooManyItems, 0, q.Best(r.spot, q.Grid(60, 1, q.InWalls()), q.Grid(60, 1, q.InWalls()))},
		{q.TooManySteps, 0, q.Best(r.spot, everywhere, bt.Use("Repeat").WithNumber("count", 1).Then(repeated(nearby, maxSteps)...))},
		{q.NoContext, 0, q.Best(r.spot, everywhere, q.Near(r.mark, 1))},
		{q.NoContext, 0, q.Best(r.spot, q.From(r.list, everywhere))},
		{q.NoContext, 0, q.Best(r.spot, q.FromTeam(sensors.Anyone, 9, everywhere))},
		{q.TargetGone, 0, hideFromTarget(r)},
		{q.StepFailed, 0, q.Best(r.spot, everywhere, bt.Wait(1))},
		{q.NotAnAgent, 0, q.Best(r.target, everywhere)},
		{q.NothingPassed, 0, q.Best(r.spot, nearby)},
		{q.NothingPassed, 0, q.RandomTop(r.spot, 0.5, everywhere, q.Tagged("none"))},
	} {
		r.size.Set(&r.question.Blackboard, c.size)
		if _, err := r.ask(c.root); !errors.Is(err, c.want) || r.spot.IsSet(&r.question.Blackboard) {
			t.Errorf("case %d: got %v, want %v", i, err, c.want)
		}
	}
	e := r.thinker(r.cover())
	r.Drop(e, components.HasQueryBuffer)
	if r.Step(); r.Get(e).TreeCursor.Status() != bt.Failure {
		t.Error("a query ran without a buffer")
	}
}

func repeated(step bt.Node, n int) (steps []bt.Node) {
	for range n {
		steps = append(steps, step)
	}
	return steps
}

func TestLoadErrors(t *testing.T) {
	r := newRig(t)
	query := func(steps ...bt.Node) bt.Node { return q.Best(r.spot, steps...) }
	for want, root := range map[string]bt.Node{
		"must be below a Query":                bt.Sequence(everywhere),
		"cannot be a step of another":          query(r.cover()),
		"widen the spacing":                    query(q.Grid(100, 1)),
		`port "spacing": 0 is not above zero`:  query(q.Grid(1, 0)),
		`port "spacing": -1 is not above zero`: query(q.AlongPath(q.Self, r.mark, -1)),
		`port "radius": -1 is less than 0`:     query(q.Ring(-1, 1)),
		`port "reach": -2 is not above zero`:   query(q.Far(r.mark, -2)),
		`port "weight": 1001 is beyond`:        query(q.Near(q.Self, 1, q.Weight(1001))),
		`port "from" is missing`:               query(bt.Use("Hidden")),
		`give it "min" or "max"`:               query(q.Distance(q.Self)),
		`"min" is above "max"`:                 query(q.Distance(q.Self, q.Between(2, 1))),
		`must differ`:                          query(q.Distance(q.Self, q.Score(1, 1))),
		`port "count" is for`:                  q.All(r.spot, everywhere).WithNumber("count", 2),
		"not vec or entity":                    query(q.HiddenFrom(r.size)),
		"not vec, entity or points":            q.Best(r.size, everywhere),
		"nil function":                         query(r.defs.Filter("Broken", nil)),
	} {
		if _, err := r.defs.Tree("test", root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWarmQueriesAllocateNothing(t *testing.T) {
	r := newRig(t)
	r.body(tile(0, 0), noumiso.Agent{Team: 1})
	root := bt.Sequence(r.cover(), q.All(r.list, q.WithinWalk(3), q.AlongPath(q.Self, place(7, 0), 1), q.Entities(9), q.Distinct(0.5),
		q.Where(r.mark, "mark.x > 1"), q.FromTeam(sensors.Hostile, 9, q.PathLength(q.Context, q.PreferLow()))))
	r.thinker(root)
	r.question.Tree = r.tree(root)
	if n := allocs.Count(func() {
		for range 30 {
			r.Step()
			_, err := r.Ask(&r.question)
			r.must(err)
		}
	}); n != 0 || r.Counters().Queries < 150 {
		t.Errorf("%v allocations in %d queries", n, r.Counters().Queries)
	}
}
