package queries

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Work units, of about 10 ns each. Making or scoring a point costs one.
const (
	rayCost    = 5
	customCost = 5
)

// A rank is a fixed-point score above the complement of a point's index. Integer sums do not depend on their
// order, and of equal scores the earlier point ranks higher.
const (
	indexBits = 14
	scoreOne  = 1 << 30
)

// Evaluators runs the game's own filters and scorers for a job. A filter returns 0 to reject a point.
type Evaluators interface {
	Evaluate(which int, point geom.Vec) float64
}

// Job is a query under way. The zero value is ready for Start, and its memory is reused.
type Job struct {
	steps  Plan
	points []geom.Vec
	ranks  []int64 // of the points still in the running; a heap once costly filters begin
	step   int     // the one in progress
	next   int     // how far it has got
	kept   int     // how many ranks it has kept
	done   bool
	rays   int
}

// Reserve makes room for a query of the usual size.
func (j *Job) Reserve() {
	const usual = 32 * 32
	j.steps, j.points, j.ranks = slices.Grow(j.steps, 8), slices.Grow(j.points, usual), slices.Grow(j.ranks, usual)
}

// Start begins a query. The job keeps a copy of the plan.
func (j *Job) Start(p Plan) {
	*j = Job{steps: append(j.steps[:0], p...), points: j.points[:0], ranks: j.ranks[:0]}
	slices.SortStableFunc(j.steps, func(a, b Step) int { return cmp.Compare(a.op, b.op) })
}

// Done reports whether the query has ended.
func (j *Job) Done() bool { return j.done }

// Best returns the answer of a finished query, or false if no point passed.
func (j *Job) Best() (geom.Vec, bool) {
	if !j.done || len(j.ranks) == 0 {
		return geom.Vec{}, false
	}
	return j.point(j.ranks[0]), true
}

// Rays returns how many rays the query has cast.
func (j *Job) Rays() int { return j.rays }

func (j *Job) point(rank int64) geom.Vec { return j.points[^rank&(MaxPoints-1)] }

// Run works until the query ends or about budget units are spent, and returns how many were.
// custom may be nil if the plan has none of the game's evaluators.
func (j *Job) Run(g *nav.Grid, custom Evaluators, budget int) (spent int) {
	for !j.done && spent < budget {
		switch {
		case j.choosing():
			spent += j.choose(g, custom, budget-spent)
		case j.steps[j.step].op == opGrid:
			spent += j.generate(g, budget-spent)
		default:
			spent += j.sweep(g, custom, budget-spent)
		}
	}
	return spent
}

func (j *Job) choosing() bool { return j.step == len(j.steps) || j.steps[j.step].op >= opVisible }

func (j *Job) endStep() { j.step, j.next, j.kept = j.step+1, 0, 0 }

func (j *Job) generate(g *nav.Grid, budget int) (spent int) {
	s := j.steps[j.step]
	half := s.half()
	side := 2*half + 1
	spent = min(budget, side*side-j.next)
	col, row := j.next%side, j.next/side
	for range spent {
		p := s.from.Add(geom.Vec{X: float64(col - half), Y: float64(row - half)}.Scale(s.factor))
		if g.Walkable(g.TileAt(p)) && len(j.points) < MaxPoints {
			j.ranks = append(j.ranks, int64(MaxPoints-1-len(j.points)))
			j.points = append(j.points, p)
		}
		if col++; col == side {
			col, row = 0, row+1
		}
	}
	if j.next += spent; j.next == side*side {
		j.endStep()
	}
	return spent
}

// sweep applies a cheap filter or a scorer to the next points.
func (j *Job) sweep(g *nav.Grid, custom Evaluators, budget int) (spent int) {
	s, cost := j.steps[j.step], 1
	if s.op == opScorer {
		cost = customCost
	}
	batch := j.ranks[j.next:]
	batch = batch[:min(len(batch), (budget-1)/cost+1)]
	switch s.op {
	case opReachable:
		from := g.TileAt(s.from)
		for _, rank := range batch {
			if g.Connected(from, g.TileAt(j.point(rank))) {
				j.ranks[j.kept] = rank
				j.kept++
			}
		}
	case opDistance:
		for i, rank := range batch {
			batch[i] += score(j.point(rank).Dist(s.from)/s.reach, s.factor)
		}
		j.kept += len(batch)
	default:
		for i, rank := range batch {
			batch[i] += score(custom.Evaluate(int(s.custom), j.point(rank)), s.factor)
		}
		j.kept += len(batch)
	}
	if j.next += len(batch); j.next == len(j.ranks) {
		j.ranks = j.ranks[:j.kept]
		j.endStep()
	}
	return len(batch) * cost
}

// score weighs a value that is clamped to [0, 1]. NaN counts as 0.
func score(value, weight float64) int64 {
	if value > 1 {
		value = 1
	} else if !(value > 0) {
		return 0
	}
	return int64(value*weight*scoreOne) << indexBits
}

// choose puts the best remaining point through the costly filters, once it has made a heap of the ranks.
func (j *Job) choose(g *nav.Grid, custom Evaluators, budget int) (spent int) {
	if unsorted := len(j.ranks)/2 - j.next; unsorted > 0 {
		spent = min(budget, unsorted)
		for i := range spent {
			sink(j.ranks, unsorted-1-i)
		}
		j.next += spent
		return spent
	}
	if j.done = len(j.ranks) == 0; j.done {
		return 1
	}
	p := j.point(j.ranks[0])
	for _, s := range j.steps[j.step:] {
		var passes bool
		if s.op == opFilter {
			passes, spent = custom.Evaluate(int(s.custom), p) != 0, spent+customCost
		} else {
			passes, spent = g.Visible(s.from, p) == (s.op == opVisible), spent+rayCost
			j.rays++
		}
		if !passes {
			last := len(j.ranks) - 1
			j.ranks[0], j.ranks = j.ranks[last], j.ranks[:last]
			sink(j.ranks, 0)
			return spent + 2
		}
	}
	j.done = true
	return spent + 1
}

// sink restores a max-heap below i.
func sink(h []int64, i int) {
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] > h[child] {
			child++
		}
		if h[i] >= h[child] {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}
