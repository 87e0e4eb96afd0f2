package query

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

type op uint8

const (
	// Generators. Those up to opSphere take the points of a lattice.
	opGrid op = iota
	opCircle
	opCone
	opCover
	opStanding
	opBox
	opCylinder
	opSphere
	opRing
	opLine
	opFlood
	opReach
	opPath
	opEntities
	opObjects
	opAnchors
	opGamesGenerator

	opSnap
	opToWall
	opOffset
	opDistinct
	opGamesModifier

	opDistance
	opPathLength
	opReachable
	opSooner
	opDirection
	opSight
	opHeight
	opClearance
	opCrowding
	opTagged
	opSenseAge
	opConfidence
	opExpression
	opTargetExpression
	opGamesEvaluator
	ops
)

func (o op) generates() bool { return o < opSnap }
func (o op) evaluates() bool { return o >= opDistance }
func (o op) modifies() bool  { return !o.generates() && !o.evaluates() }

type traits uint8

const (
	filters  traits = 1 << iota
	scores          // from worst to best
	relative        // worst and best are only signs, until the items' range is known
	negated
	lenient // keeps what it would drop: a generator's points in walls, or items that meet no wall
	centred
	serial // must run on the goroutine that runs the frame
	bodily // its margin is what the asker needs to stand there
)

var combinationNames = []string{queries.Every.String(), queries.Any.String(), queries.Min.String(), queries.Max.String(), queries.Mean.String()}

// span is a range of a plan's anchors.
type span struct{ first, count int32 }

// step is a generator, a modifier or an evaluator, with its ports read.
type step struct {
	op       op
	traits   traits
	combine  queries.Combination
	curve    bt.Curve
	relation sensors.Relation
	written  uint8 // for reports, and not saved

	cost     int32 // in ticks, for each item and anchor
	from, to span
	name     uint64 // a tag, or the fingerprint of a routine

	size                                    geom.Vec // half of a lattice's sides, or an offset
	radius, inner, spacing, height, degrees float64
	least, most, worst, best, weight        float64

	node *trace.Node // for reports; nil after a restore
}

func (s *step) is(t traits) bool { return s.traits&t != 0 }

func (s *step) code(c *wire.Coder) {
	wire.Int(c, &s.op)
	wire.Int(c, &s.traits)
	wire.Int(c, &s.combine)
	wire.Int(c, &s.curve)
	wire.Int(c, &s.relation)
	for _, n := range [...]*int32{&s.cost, &s.from.first, &s.from.count, &s.to.first, &s.to.count} {
		wire.Int(c, n)
	}
	wire.Int(c, &s.name)
	for _, v := range [...]*float64{
		&s.size.X, &s.size.Y, &s.radius, &s.inner, &s.spacing, &s.height, &s.degrees,
		&s.least, &s.most, &s.worst, &s.best, &s.weight,
	} {
		c.Float(v)
	}
}

type pick uint8

const (
	pickBest pick = iota
	pickRandom
	pickTop
	pickAll
)

var pickNames = []string{"Best", "Random", "Top", "All"}

// goal is what a query is to return.
type goal struct {
	pick       pick
	exhaustive bool
	count      int32
	share      float64
	claim      float64     // the radius that it reserves, or 0
	draw       uint64      // its one random number
	node       *trace.Node // for reports; nil after a restore
}

func (g *goal) code(c *wire.Coder) {
	wire.Int(c, &g.pick)
	c.Bool(&g.exhaustive)
	wire.Int(c, &g.count)
	c.Float(&g.share)
	c.Float(&g.claim)
	wire.Int(c, &g.draw)
}

// Plan is one query, with its ports read and its contexts captured. The zero value is empty.
type Plan struct {
	goal
	steps   []step
	anchors []anchor // the first is the asker
}

// Reserve makes room for so many steps.
func (p *Plan) Reserve(steps int) {
	p.steps, p.anchors = make([]step, 0, steps), make([]anchor, 0, steps)
}

// Keep uses p as an arena: it returns a copy of other that is valid until p is cleared.
func (p *Plan) Keep(other *Plan) Plan {
	steps, anchors := len(p.steps), len(p.anchors)
	p.steps, p.anchors = append(p.steps, other.steps...), append(p.anchors, other.anchors...)
	return Plan{other.goal, p.steps[steps:], p.anchors[anchors:]}
}

// Clear empties the plan, and keeps its memory.
func (p *Plan) Clear() { p.steps, p.anchors = p.steps[:0], p.anchors[:0] }

func (p *Plan) members(s span) []anchor { return p.anchors[s.first:][:s.count] }

// Walkers visits those whose ways the plan asks about, some more than once. Nobody stands for the asker.
func (p *Plan) Walkers(yield func(Entity) bool) {
	for i := range p.steps {
		s := &p.steps[i]
		if (s.op == opFlood || s.op == opReach || s.op == opSooner) && !yield(0) {
			return
		}
		if s.op != opPath && s.op != opPathLength && s.op != opReachable && s.op != opSooner {
			continue
		}
		for _, from := range p.members(s.from) {
			if !yield(from.Who) {
				return
			}
		}
	}
}
