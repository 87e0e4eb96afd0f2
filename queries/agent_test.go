package queries_test

import (
	"strconv"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// The agent stands on (3, 2) and its enemy on (0, 1). The tile (7, 2) is cut off.
const yard = `
	........
	...#..##
	......#.`

var me, enemy = entity.New(1, 0), entity.New(2, 1)

// agent is the least that runs queries: one tree, one buffer and one job.
type agent struct {
	t       *testing.T
	grid    *nav.Grid
	library *bt.Library[*agent]
	nodes   *queries.Nodes[*agent]

	spot, mark blackboard.Key[geom.Vec]
	threat     blackboard.Key[blackboard.Entity]
	size       blackboard.Key[float64]

	runner bt.Runner[*agent]
	cursor bt.Cursor
	board  blackboard.Board

	buffer            *queries.Buffer
	store             queries.Store
	draft             queries.Plan
	job               queries.Job
	submitted, serial bool
	begun             int
}

type host struct{}

func (host) Blackboard(a *agent) *blackboard.Board { return &a.board }
func (host) Buffer(a *agent) *queries.Buffer       { return a.buffer }
func (host) Draft(a *agent) *queries.Plan          { return &a.draft }
func (host) Submit(a *agent)                       { a.submitted = true }
func (host) Await(a *agent)                        { a.runner.SleepUntilSignal() }

func (host) Resolve(a *agent, p bt.Place) (geom.Vec, bool) {
	switch who, at, ok := p.Get(&a.board, me); who {
	case me:
		return tile(3, 2), true
	case enemy:
		return tile(0, 1), true
	default:
		return at, ok && who == 0
	}
}

func (a *agent) Evaluate(which int, p geom.Vec) float64 { return a.nodes.Evaluate(a, which, p) }

func tile(x, y float64) geom.Vec { return geom.Vec{X: x + 0.5, Y: y + 0.5} }

func declare[T blackboard.Value](t *testing.T, s *blackboard.Schema, name string) blackboard.Key[T] {
	t.Helper()
	key, err := blackboard.Declare[T](s, name)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func newAgent(t *testing.T) *agent {
	t.Helper()
	grid, err := mapfile.Picture(yard, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	s := new(blackboard.Schema)
	a := &agent{
		t: t, grid: grid, library: bt.NewLibrary[*agent](s), buffer: new(queries.Buffer),
		spot: declare[geom.Vec](t, s, "spot"), mark: declare[geom.Vec](t, s, "mark"),
		threat: declare[blackboard.Entity](t, s, "threat"), size: declare[float64](t, s, "size"),
	}
	a.nodes = queries.Define(a.library, host{})
	a.runner = bt.Runner[*agent]{Agent: a, Board: &a.board, Rand: new(bt.Rand)}
	a.threat.Set(&a.board, enemy)
	return a
}

func (a *agent) load(root bt.Node) {
	a.t.Helper()
	tree, err := a.library.Compile(strconv.Itoa(len(a.library.Trees())), root)
	if err != nil {
		a.t.Fatal(err)
	}
	a.cursor.Reset(tree)
}

// think ticks the tree and queues what it submits.
func (a *agent) think() bt.Status {
	status := a.runner.Tick(&a.cursor)
	if a.submitted {
		a.submitted = false
		a.buffer.Queue(a.draft, &a.store)
	}
	return status
}

// work gives the query a slice of a few units.
func (a *agent) work() {
	if a.buffer == nil {
		return
	}
	if ok, serial := a.buffer.Begin(&a.job, &a.store); ok {
		a.serial, a.begun = serial, a.begun+1
	}
	if a.buffer.Running() {
		if a.job.Run(a.grid, a, 20); a.job.Done() {
			a.buffer.Finish(&a.job)
			a.cursor.Signal()
		}
	}
}

// expect runs the tree to its end. The zero want stands for failure, which must leave the key unset.
func (a *agent) expect(want geom.Vec) {
	a.t.Helper()
	a.spot.Clear(&a.board)
	for frames := 0; a.think() == bt.Running && frames < 200; frames++ {
		a.work()
	}
	succeeds := want != geom.Vec{}
	if got := a.spot.Get(&a.board); got != want || a.cursor.Status() != bt.Succeed(succeeds) || a.spot.IsSet(&a.board) != succeeds {
		a.t.Errorf("%v with %v, want %v", a.cursor.Status(), got, want)
	}
}
