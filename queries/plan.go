package queries

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// Limits on one query.
const (
	MaxPoints = 1 << indexBits
	MaxSteps  = 64
	MaxWeight = 1000
)

type op uint8

// The order of these is the order in which a job runs them.
const (
	opGrid op = iota
	opReachable
	opDistance
	opScorer
	opVisible
	opHidden
	opFilter
)

// Step is a generator, filter or scorer whose context has been resolved to a point.
type Step struct {
	op     op
	serial bool
	custom int32 // which of the game's evaluators
	from   geom.Vec
	// For a grid, the radius and the spacing; for a scorer, the range and the weight.
	reach, factor float64
}

// Plan is the steps of one query. The zero value is empty.
type Plan []Step

// Grid adds the walkable points of a square lattice, row by row, which reaches radius each way from center.
// It returns false, and adds nothing, unless spacing is positive and the points are at most MaxPoints.
func (p *Plan) Grid(center geom.Vec, radius, spacing float64) bool {
	s := Step{op: opGrid, from: center, reach: radius, factor: spacing}
	points := s.points()
	for _, other := range *p {
		points += other.points()
	}
	return spacing > 0 && radius >= 0 && points <= MaxPoints && p.add(s)
}

// Visible keeps the points that can be seen from a place, or else those that cannot.
func (p *Plan) Visible(from geom.Vec, visible bool) bool {
	if visible {
		return p.add(Step{op: opVisible, from: from})
	}
	return p.add(Step{op: opHidden, from: from})
}

// Reachable keeps the points that can be walked to from a place.
func (p *Plan) Reachable(from geom.Vec) bool { return p.add(Step{op: opReachable, from: from}) }

// Distance scores points from 0 at a place to weight at reach and beyond. A negative weight favours near points.
func (p *Plan) Distance(from geom.Vec, reach, weight float64) bool {
	return reach > 0 && math.Abs(weight) <= MaxWeight && p.add(Step{op: opDistance, from: from, reach: reach, factor: weight})
}

func (p *Plan) add(s Step) bool {
	if len(*p) >= MaxSteps || !s.from.IsFinite() || !(geom.Vec{X: s.reach, Y: s.factor}).IsFinite() {
		return false
	}
	*p = append(*p, s)
	return true
}

// half is the number of a grid's points on each side of its centre.
func (s Step) half() int {
	// The tolerance lets a radius of 0.3 hold three spacings of 0.1.
	if n := s.reach/s.factor + 1e-9; n >= 0 && n < MaxPoints {
		return int(n)
	}
	return 1 << (indexBits / 2) // more than a query holds
}

func (s Step) points() int {
	if s.op != opGrid {
		return 0
	}
	side := 2*min(s.half(), 1<<(indexBits/2)) + 1
	return side * side
}

func (s *Step) code(c *wire.Coder) {
	wire.Int(c, &s.op)
	c.Bool(&s.serial)
	wire.Int(c, &s.custom)
	c.Vec(&s.from)
	c.Float(&s.reach)
	c.Float(&s.factor)
}
