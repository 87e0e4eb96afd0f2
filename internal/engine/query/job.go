package query

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/queries"
)

// A job counts its work in ticks. A unit of the budget, about 10 ns, is four.
const (
	ticksPerUnit = 4

	lightCost  = 1
	mediumCost = 4
	// An evaluator that costs this much or more is put off, and asked only about the items that could win.
	rayCost    = queries.Costly * ticksPerUnit
	nearCost   = 40
	searchCost = 400 // for ordering only: a search is charged what it spends
)

// Job is a query under way. The zero value is ready for [Buffer.Begin], and its memory is reused.
type Job struct {
	plan   Plan // with its steps in the order in which they run
	lazy   int  // the first of the steps that are put off
	items  []Item
	scores []int64   // by item, in fixed point
	grades []float64 // by item, what the evaluator in progress has found so far
	ranks  []int64   // a tournament of the items; before that, Distinct's hash table
	passed []uint8   // by item, how many of the lazy steps
	answer []Item

	// Where the work has got to.
	step, anchor, next, kept int
	low, high                float64 // the range that a relative scorer has found
	walk                     walk

	done   bool
	fault  Fault
	called *routine // the last, in this call of run
	rays   int
	report *Report // not saved

	// Valid during a slice, and not saved.
	view    View
	grid    *nav.Grid
	mover   nav.Mover  // the asker
	layer   *nav.Layer // the asker's
	ways    Ways       // the asker's
	middles Middles    // nil if those are the positions
	game    *routines
	budget  int // the ticks that are left
	values  [batchSize]float64
	probes  [probeCount]Item
	reach   [probeCount]float64
	near    []Entity
	context []queries.Anchor
	board   blackboard.Board // a copy of the asker's, in which an expression finds the item
	bytes   []byte
}

// NewJob returns a job that has begun on a plan, outside any buffer.
func NewJob(p *Plan) *Job {
	j := new(Job)
	j.start(p)
	return j
}

// Reserve makes room for a query of the usual size.
func (j *Job) Reserve() {
	const usual = 21 * 21
	j.plan.Reserve(2 * usualSteps)
	j.context = slices.Grow(j.context, 2*usualSteps)
	j.items, j.scores, j.grades = slices.Grow(j.items, usual), slices.Grow(j.scores, usual), slices.Grow(j.grades, usual)
	j.ranks, j.passed, j.answer = slices.Grow(j.ranks, 2*usual), slices.Grow(j.passed, usual), slices.Grow(j.answer, 8)
}

func (j *Job) start(p *Plan) {
	j.plan.Clear()
	j.plan = j.plan.Keep(p)
	for i := range j.plan.steps {
		j.plan.steps[i].written = uint8(i)
	}
	j.lazy, j.report = j.plan.optimise(), nil
	j.items, j.scores, j.answer = j.items[:0], j.scores[:0], j.answer[:0]
	j.done, j.fault, j.rays = false, 0, 0
	j.enter(0)
}

// enter begins a step.
func (j *Job) enter(step int) {
	if j.report != nil {
		j.report.stepped(j)
	}
	j.step, j.anchor, j.next, j.kept, j.low, j.high = step, 0, 0, 0, 0, 0
	j.grades, j.ranks, j.passed = j.grades[:0], j.ranks[:0], j.passed[:0]
	j.walk.reset()
}

// Done reports whether the query has ended.
func (j *Job) Done() bool { return j.done }

// Rays returns how many rays the query has cast.
func (j *Job) Rays() int { return j.rays }

func (j *Job) fail(f Fault) { j.done, j.fault = true, f }

// run works until the query ends or about budget units are spent, and returns how many were.
func (j *Job) run(view View, game *routines, budget int) (spent int) {
	granted := min(budget, 1<<28) * ticksPerUnit
	j.view, j.grid, j.game, j.budget = view, view.Grid().Apron(), game, granted
	j.mover, _ = view.Body(0)
	j.layer, j.ways = j.grid.Layer(j.mover), view.Ways(0)
	j.middles = nil
	if v, ok := view.(interface{ Middles() Middles }); ok {
		j.middles = v.Middles()
	}
	j.checkTargets()
	for !j.done && j.budget > 0 {
		j.budget--
		if j.step == j.lazy {
			j.choose()
			continue
		}
		switch s := &j.plan.steps[j.step]; {
		case s.op.generates():
			j.generate(s)
		case s.op.modifies():
			j.modify(s)
		default:
			j.sweep(s)
		}
	}
	j.view, j.grid, j.layer, j.ways, j.game = nil, nil, nil, nil, nil
	spent = (granted - j.budget + ticksPerUnit - 1) / ticksPerUnit
	if j.report != nil {
		j.report.Units += spent
		if j.done {
			j.report.ended(j)
		}
	}
	return spent
}

func (j *Job) checkTargets() {
	for i := range j.plan.anchors {
		if a := &j.plan.anchors[i]; a.vital && !j.alive(a.Who) {
			j.fail(queries.TargetGone)
		}
	}
}

func (j *Job) alive(e Entity) bool {
	_, ok := j.view.Locate(e)
	return ok
}

// afford charges for as many of some pieces of work as the budget allows, but at least one if there is any.
func (j *Job) afford(pieces, cost int) int {
	pieces = max(pieces, 0)
	if pieces*cost > j.budget { // a damaged save may be past its end
		pieces = min(pieces, max(j.budget/cost, 1))
	}
	j.budget -= pieces * cost
	return pieces
}

// keep moves an item that survives the step in progress down to its place.
func (j *Job) keep(i int) {
	j.items[j.kept], j.scores[j.kept] = j.items[i], j.scores[i]
	if j.report != nil {
		j.report.alive[j.kept] = j.report.alive[i]
	}
	j.kept++
}

// advance moves on by some items, and after the last drops those that were not kept and ends the step.
func (j *Job) advance(items int) {
	j.next += items
	if j.next == len(j.items) {
		j.items, j.scores = j.items[:j.kept], j.scores[:j.kept]
		j.enter(j.step + 1)
	}
}

// zeroed lengthens a list to n with zeros.
func zeroed[T any](list []T, n int) []T {
	old := len(list)
	list = slices.Grow(list, n-old)[:n]
	clear(list[old:])
	return list
}
