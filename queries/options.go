package queries

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Wherever a step takes a place, that is one of these, a [Point], or a key that holds a vec, an entity or points.
const (
	// Self is the asker.
	Self = literal("self")
	// Context is what the nearest [From] or its kin above the step has set, or else the asker.
	Context = literal("")
)

type literal string

func (l literal) Name() string { return string(l) }

// Point is a fixed place.
func Point(p geom.Vec) bt.Named { return literal(fmt.Sprintf("%v, %v", p.X, p.Y)) }

// Option sets ports of a step. One that the step lacks is an error when the tree compiles.
type Option func(bt.Node) bt.Node

// With applies options to any step, such as one of the game's own.
func With(step bt.Node, options ...Option) bt.Node {
	for _, apply := range options {
		step = apply(step)
	}
	return step
}

//go:noinline
func use(kind string, options []Option, ports ...Option) bt.Node {
	return With(With(bt.Builtin(kind), ports...), options...)
}

//go:noinline
func text(port, value string) Option { return func(n bt.Node) bt.Node { return n.With(port, value) } }

//go:noinline
func number(port string, v float64) Option {
	return func(n bt.Node) bt.Node { return n.WithNumber(port, v) }
}

//go:noinline
func both(a, b Option) Option { return func(n bt.Node) bt.Node { return b(a(n)) } }

//go:noinline
func at(port string, place bt.Named) Option {
	if l, ok := place.(literal); ok {
		return text(port, string(l))
	}
	return func(n bt.Node) bt.Node { return n.WithKey(port, place) }
}

// Around centres a generator on a place.
func Around(place bt.Named) Option { return at("around", place) }

// Toward makes the way to a place straight ahead, for a Cone or a Direction.
func Toward(place bt.Named) Option { return at("toward", place) }

// Inner leaves a hole of some radius in a Circle, a Cone, a Cylinder or a Sphere.
func Inner(radius float64) Option { return number("inner", radius) }

// Raised sets the height of a flat generator's points above the floor, which is otherwise that of the asker's eyes.
func Raised(height float64) Option { return number("height", height) }

// InWalls makes a generator keep the points that are not walkable, for a modifier to move.
func InWalls() Option { return text("walls", "true") }

// Stretch limits AlongPath to the part of the route between two distances from its start.
func Stretch(start, end float64) Option { return both(number("start", start), number("end", end)) }

// WithTag limits Entities or Objects to those that have a tag. Letter case counts. Tag an agent with Agent.Tags =
// components.TagsOf("bush"). The form "{what}" reads the tag from a name key, such as a parameter of a planned task.
func WithTag(tag string) Option { return text("tag", tag) }

// Regarded limits a step to the agents of one relation: Hostile, Neutral, Friendly or Anyone.
func Regarded(r sensors.Relation) Option { return text("relation", r.String()) }

// InView limits SensedTargets or FromSensed to those that are in view now.
func InView() Option { return text("in_view", "true") }

// Margin makes VisibleFrom or HiddenFrom hold at a distance to each side of the item too. It replaces the allowance that
// [HiddenFrom] makes for the asker's body, so 0 tests the bare point.
func Margin(distance float64) Option { return number("margin", distance) }

// Not makes a test want the opposite.
func Not() Option { return text("not", "true") }

// AtLeast rejects the items that measure less.
func AtLeast(least float64) Option { return number("min", least) }

// AtMost rejects the items that measure more.
func AtMost(most float64) Option { return number("max", most) }

// Between is AtLeast and AtMost.
func Between(least, most float64) Option { return both(AtLeast(least), AtMost(most)) }

// Score scores a measurement from 0 at worst to 1 at best, and clamps it there. Either may be the greater.
func Score(worst, best float64) Option { return both(number("worst", worst), number("best", best)) }

// PreferLow scores from 0 for the highest measurement among the items that pass, to 1 for the lowest.
// It needs them all, so the query cannot end early.
func PreferLow() Option { return text("prefer", "Low") }

// PreferHigh is the opposite of [PreferLow].
func PreferHigh() Option { return text("prefer", "High") }

// Weight multiplies a score, and may be from -1,000 to 1,000. It makes a test score in place of filtering.
func Weight(weight float64) Option { return number("weight", weight) }

// Curve bends a score.
func Curve(c bt.Curve) Option { return text("curve", c.String()) }

// Combination is how an evaluator treats a context with several members.
type Combination uint8

// The combinations.
const (
	// Every keeps an item that passes for every member, and gives it its lowest score.
	Every Combination = iota
	// Any keeps an item that passes for some member, and gives it its highest score among those.
	Any
	// Min, Max and Mean combine the measurements, and judge the result.
	Min
	Max
	Mean
)

// String returns the combination as a tree file writes it.
func (c Combination) String() string {
	return [...]string{"All", "Any", "Min", "Max", "Mean", "invalid"}[min(c, Mean+1)]
}

// Combine says how to treat a context with several members. Without it, that is [Every].
func Combine(c Combination) Option { return text("combine", c.String()) }
