package queries_test

import (
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

var (
	everywhere = queries.Grid(4, 1)
	nearby     = queries.Near(queries.Self, 20)
	failure    geom.Vec
)

func (a *agent) cover() bt.Node {
	return queries.Best(a.spot, everywhere, queries.HiddenFrom(a.threat), nearby)
}

func TestStepsChooseThePoint(t *testing.T) {
	a := newAgent(t)
	a.mark.Set(&a.board, tile(7, 2))
	for want, steps := range map[geom.Vec][]bt.Node{
		tile(4, 1): {everywhere, queries.HiddenFrom(a.threat), nearby},
		tile(7, 2): {queries.Near(a.mark, 20), everywhere},
		tile(5, 2): {everywhere, queries.Near(a.mark, 20), queries.Reachable(), queries.VisibleFrom(queries.Self)},
		tile(7, 0): {everywhere, queries.Far(a.threat, 20), queries.Reachable()},
		tile(0, 1): {everywhere, nearby, queries.Near(a.threat, 20).WithNumber("weight", 2)},
		tile(1, 0): {queries.Grid(0, 1).With("around", "1.5, 0.5")},
		failure:    {everywhere, queries.HiddenFrom(a.threat), queries.VisibleFrom(a.threat)},
	} {
		a.load(queries.Best(a.spot, steps...))
		a.expect(want)
		if best, ok := a.buffer.Best(); best != want || ok != (want != failure) || a.buffer.Busy() || a.serial {
			t.Errorf("the buffer has %v, %v, not %v, or is busy or serial", best, ok, want)
		}
	}
}

func TestSelectorChoosesAmongSteps(t *testing.T) {
	a := newAgent(t)
	a.load(queries.Best(a.spot, everywhere, bt.Selector(
		bt.If("size > 0").Then(queries.Near(a.threat, 20)), queries.Near(a.mark, 20), nearby)))
	a.expect(tile(3, 2))
	a.mark.Set(&a.board, tile(5, 0))
	a.expect(tile(5, 0))
	a.size.Set(&a.board, 1)
	a.expect(tile(0, 1))
}

func TestQueryFailsWithoutWhatItNeeds(t *testing.T) {
	for name, spoil := range map[string]func(*agent){
		"unset place": func(a *agent) { a.threat.Clear(&a.board) },
		"gone agent":  func(a *agent) { a.threat.Set(&a.board, entity.New(9, 1)) },
		"NaN place":   func(a *agent) { a.mark.Set(&a.board, geom.Vec{X: math.NaN()}) },
		"NaN radius":  func(a *agent) { a.size.Set(&a.board, math.NaN()) },
		"vast radius": func(a *agent) { a.size.Set(&a.board, 1e9) },
		"no buffer":   func(a *agent) { a.buffer = nil },
	} {
		t.Run(name, func(t *testing.T) {
			a := newAgent(t)
			a.mark.Set(&a.board, tile(2, 2))
			a.size.Set(&a.board, 1)
			a.load(queries.Best(a.spot, everywhere.WithKey("radius", a.size), queries.VisibleFrom(a.threat), queries.Near(a.mark, 9)))
			a.expect(tile(2, 2))
			spoil(a)
			if a.expect(failure); a.begun != 1 {
				t.Error("a job was begun")
			}
		})
	}
}

func TestGamesOwnSteps(t *testing.T) {
	a := newAgent(t)
	top := a.nodes.Filter("Top", func(_ *agent, p geom.Vec) bool { return p.Y < 1 }, bt.ParallelSafe())
	east := a.nodes.Scorer("East", func(_ *agent, p geom.Vec) float64 { return p.X / 8 })
	for want, step := range map[geom.Vec]bt.Node{tile(3, 0): nearby, tile(7, 0): east, tile(0, 0): east.WithNumber("weight", -1)} {
		a.load(queries.Best(a.spot, top, everywhere, step))
		if a.expect(want); a.serial != (want != tile(3, 0)) {
			t.Errorf("the job for %v is serial: %v", want, a.serial)
		}
	}
}

// eachStage starts the query for cover, and calls then with it queued, at each point of its work, and answered.
func eachStage(t *testing.T, tree func(*agent) bt.Node, then func(*agent)) {
	t.Helper()
	for slices, busy := 0, true; busy; slices++ {
		a := newAgent(t)
		a.load(tree(a))
		if a.think() != bt.Running || a.runner.WakeAt != bt.Never {
			t.Fatal("the tree does not sleep on its query")
		}
		for range slices {
			a.work()
		}
		if busy = a.buffer.Busy(); !busy && slices < 5 {
			t.Fatalf("the query took only %d slices", slices)
		}
		then(a)
	}
}

func TestAbortWithdrawsTheQuery(t *testing.T) {
	eachStage(t, (*agent).cover, func(a *agent) {
		begun := a.begun
		a.runner.Abort(&a.cursor)
		if a.buffer.Queue(a.draft, &a.store) {
			t.Error("a withdrawn plan was queued")
		}
		a.work()
		if a.buffer.Busy() || a.begun != begun || a.spot.IsSet(&a.board) {
			t.Error("an aborted query went on")
		}
		a.expect(tile(4, 1))
	})
}

func TestLaterQueryReplacesEarlier(t *testing.T) {
	eachStage(t, func(a *agent) bt.Node {
		urgent := queries.Best(a.spot, everywhere, queries.Near(a.threat, 20))
		return bt.Selector(bt.If("size > 0").Aborts(bt.LowerPriority).Then(urgent), a.cover())
	}, func(a *agent) {
		a.size.Set(&a.board, 1)
		a.expect(tile(0, 1))
	})
}

func TestResetFailsTheWaitingNode(t *testing.T) {
	eachStage(t, (*agent).cover, func(a *agent) {
		a.buffer.Reset(&a.store)
		a.cursor.Signal()
		a.expect(failure)
	})
}

func TestRestoredBufferGoesOn(t *testing.T) {
	eachStage(t, (*agent).cover, func(a *agent) {
		w := wire.Writer(nil)
		a.buffer.Code(&w, &a.store)
		a.job.Code(&w)
		a.buffer, a.job = new(queries.Buffer), queries.Job{}
		c := wire.Reader(w.Bytes())
		a.buffer.Code(&c, &a.store)
		if a.job.Code(&c); c.Err() != nil {
			t.Fatal(c.Err())
		}
		a.expect(tile(4, 1))
	})
}

func TestWarmQueryAllocatesNothing(t *testing.T) {
	a := newAgent(t)
	a.load(a.cover())
	if n := testing.AllocsPerRun(1, func() {
		for range 200 {
			a.think()
			a.work()
		}
	}); n != 0 || a.begun < 10 {
		t.Errorf("%v allocations in %d queries", n, a.begun)
	}
}

func TestLoadErrors(t *testing.T) {
	a := newAgent(t)
	query := func(steps ...bt.Node) bt.Node { return queries.Best(a.spot, steps...) }
	for want, root := range map[string]bt.Node{
		"must be below a Query":               bt.Sequence(everywhere),
		"cannot be a step of another":         query(a.cover()),
		"widen the spacing":                   query(queries.Grid(100, 1)),
		`port "spacing": 0 is not above zero`: query(queries.Grid(1, 0)),
		`port "radius": -1 is less than 0`:    query(queries.Grid(-1, 1)),
		`port "reach": -2 is not above zero`:  query(queries.Far(a.mark, -2)),
		`port "weight": 1001 is beyond`:       query(nearby.WithNumber("weight", 1001)),
		`port "from" is missing`:              query(bt.Use("Hidden")),
		"not vec or entity":                   query(queries.HiddenFrom(a.size)),
		`port "result"`:                       query(everywhere).WithKey("result", a.size),
		"nil function":                        query(a.nodes.Filter("Broken", nil)),
	} {
		if _, err := a.library.Compile("test", root); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
