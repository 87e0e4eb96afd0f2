package query

import (
	"math"

	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

const (
	batchSize = 64
	// Scores are summed in fixed point, so that their order does not matter.
	scoreOne = 1 << 30
	// A grade is a share of an evaluator's weight, from 0 to 1, or else this.
	rejected = -1
)

// grade judges a measurement. NaN stands for none: it passes no filter, and scores 0.
func (s *step) grade(v float64) float64 {
	switch {
	case s.is(filters) && !(v >= s.least && v <= s.most):
		return rejected
	case !s.is(scores):
		return 1
	}
	return s.curve.At((v - s.worst) / (s.best - s.worst))
}

func (s *step) points(grade float64) int64 {
	if !s.is(scores) {
		return 0
	}
	return int64(grade * (s.weight * scoreOne))
}

// fold merges the measurements from one anchor into those from the earlier ones.
func (s *step) fold(into, values []float64, first bool) {
	for i, v := range values {
		if s.combine <= queries.Any {
			v = s.grade(v)
		}
		switch old := into[i]; {
		case first:
		case s.combine == queries.Every:
			v = min(old, v)
		case s.combine == queries.Mean:
			v += old
		case s.combine != queries.Min:
			v = max(old, v)
		case old < v || math.IsNaN(v): // the nearest of those that can be reached at all
			v = old
		}
		into[i] = v
	}
}

// combined completes what fold has made of all the anchors.
func (s *step) combined(folded float64) float64 {
	if s.combine == queries.Mean {
		return folded / float64(s.from.count)
	}
	return folded
}

func (s *step) verdict(folded float64) (grade float64) {
	if s.combine <= queries.Any {
		return folded
	}
	return s.grade(s.combined(folded))
}

// decided reports whether further anchors could not change a verdict.
func (s *step) decided(folded float64) bool {
	return s.combine == queries.Every && folded == rejected || s.combine == queries.Any && folded == 1
}

// sweep applies an evaluator to all the items. It takes a pass for each anchor, one to find the range if it is
// relative, and one to settle.
func (j *Job) sweep(s *step) {
	anchors, left := int(s.from.count), len(j.items)-j.next
	switch {
	case s.isRamp():
		j.scoreDistances(s, j.afford(left, lightCost))
	case j.anchor < anchors:
		if len(j.grades) == 0 {
			j.grades = zeroed(j.grades, len(j.items))
		}
		if n := j.assess(s, j.items[j.next:], j.grades[j.next:]); n == left {
			j.anchor, j.next = j.anchor+1, 0
		} else {
			j.next += n
		}
	case j.anchor == anchors && s.is(relative):
		j.findRange(s, j.afford(left, lightCost))
	default:
		j.settle(s, j.afford(left, lightCost))
	}
}

// assess measures the first few items from the present anchor, folds that in, and returns how many it has done.
func (j *Job) assess(s *step, items []Item, folded []float64) int {
	values := j.values[:min(len(items), batchSize)]
	if len(values) == 0 {
		return 0
	}
	from := &j.plan.members(s.from)[j.anchor]
	if s.op == opPathLength || s.op == opSooner {
		values = values[:1]
		if !j.measureWalk(s, from, &items[0], &values[0]) {
			return 0
		}
	} else {
		values = values[:j.afford(len(values), int(s.cost))]
		j.measure(s, from, items[:len(values)], values)
	}
	if s.is(negated) {
		for i, v := range values {
			values[i] = 1 - v
		}
	}
	s.fold(folded, values, j.anchor == 0)
	return len(values)
}

// isRamp reports whether the step is the commonest scorer, with a range that is not too narrow for a ramp.
func (s *step) isRamp() bool {
	return s.op == opDistance && s.from.count == 1 && s.traits == scores && s.curve == bt.Linear &&
		math.Abs(s.best-s.worst) > 1e-6*max(math.Abs(s.worst), 1)
}

// scoreDistances is all the passes in one.
func (j *Job) scoreDistances(s *step, n int) {
	most := s.points(1)
	slope := float64(most) / (s.best - s.worst)
	line := ramp{j.plan.anchors[s.from.first].At, slope, -s.worst * slope, float64(min(most, 0)), float64(max(most, 0))}
	line.add(j.scores[j.next:][:n], j.items[j.next:][:n])
	j.kept += n
	j.advance(n)
}

func (j *Job) findRange(s *step, n int) {
	if j.next == 0 {
		j.low, j.high = math.Inf(1), math.Inf(-1)
	}
	for _, folded := range j.grades[j.next:][:n] {
		if v := s.combined(folded); math.Abs(v) <= math.MaxFloat64 {
			j.low, j.high = min(j.low, v), max(j.high, v)
		}
	}
	j.next += n
	if j.next < len(j.items) {
		return
	}
	if s.best > s.worst {
		s.worst, s.best = j.low, j.high
	} else {
		s.worst, s.best = j.high, j.low
	}
	j.anchor, j.next = j.anchor+1, 0
}

func (j *Job) settle(s *step, n int) {
	for i := j.next; i < j.next+n; i++ {
		if grade := s.verdict(j.grades[i]); grade != rejected {
			j.scores[i] += s.points(grade)
			j.keep(i)
		}
	}
	j.advance(n)
}
