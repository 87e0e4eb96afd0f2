package query

import (
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

func (n *Nodes) defineEvaluators() {
	n.defineTests()
	n.defineExpressions()
	n.builtin("Near", opDistance, lightCost, "Favours items near a place.", func(f form) { f.reach("to", worstOf) })
	n.builtin("Far", opDistance, lightCost, "Favours items far from a place.", func(f form) { f.reach("from", bestOf) })
	n.builtin("Distance", opDistance, lightCost, "Measures the horizontal distance from a place.", form.measuredFrom)
	n.builtin("PathLength", opPathLength, searchCost, "Measures the shortest walk from a place, between tile centres.", form.measuredFrom)
	n.builtin("Height", opHeight, mediumCost, "Measures how far an item is above a place, floors included.", form.measuredFrom)
	n.builtin("Direction", opDirection, 3*mediumCost, "Measures the angle between straight ahead and the direction to an item, from 0 to 180 degrees.", func(f form) {
		f.measuredFrom()
		f.toward()
	})
	n.builtin("Clearance", opClearance, 2*mediumCost, "Measures the distance from an item's tile to the nearest wall.", form.measured)
	n.builtin("Crowding", opCrowding, nearCost, "Counts the agents near an item, except the item itself and the querying agent.", func(f form) {
		f.radius("How near an agent must be to count.")
		f.relation("The relation that the querying agent must have to them.")
		f.measured()
	})
	n.builtin("SenseAge", opSenseAge, mediumCost, "Measures the seconds since the agent last sensed an item.", func(f form) {
		f.OptionalNumber("max", maxDoc) // the first port
		f.measured()
	})
	n.builtin("SenseConfidence", opConfidence, mediumCost, "Measures the agent's trust in its memory of an item, 0 to 1.", form.measured)
}

func (n *Nodes) defineTests() {
	sight := func(f form) {
		f.origin("from", "The place.")
		if !f.optional(radiusOf, notNegative, "margin", "How far to each side of the item the test must also pass. "+
			"By default, a hidden point must hide the agent's whole body wherever it stops there.") {
			f.base.traits |= bodily
		}
		f.combination()
		f.tested()
		if f.base.is(bodily) && f.base.is(negated) { // it asks whether a hiding place is occupied
			n.seek(f.Ports)
		}
	}
	n.builtin("Visible", opSight, rayCost, "Keeps the items that can be seen from a place.", sight)
	n.builtin("Hidden", opSight, rayCost, "Keeps the items that cannot be seen from a place.", func(f form) {
		f.base.traits ^= negated
		sight(f)
		n.requireOther(f)
	})
	n.builtin("Reachable", opReachable, 3*lightCost, "Keeps the items that can be walked to from a place.", func(f form) {
		f.origin("from", "The place.")
		f.combination()
		f.tested()
	})
	n.builtin("Sooner", opSooner, 2*searchCost, "Keeps the items that the agent can walk to before a rival can.", func(f form) {
		f.origin("than", "The rival.")
		f.number(innerOf, finite, "lead", "0", "How many seconds earlier the agent must arrive.")
		f.combination()
		f.tested()
	})
	n.builtin("Tagged", opTagged, mediumCost, "Keeps the agents that have a tag.", func(f form) {
		f.tag(true)
		f.tested()
	})
}

// requireOther refuses a test that could only be of the agent against itself.
func (n *Nodes) requireOther(f form) {
	if !f.Given("from") && !slices.ContainsFunc(n.contexts, f.Inside) {
		f.Refuse(`port "from" is missing, and no From above it sets a context`)
	}
}

func (n *Nodes) defineExpressions() {
	condition := func(f form) func(*blackboard.Board) float64 {
		holds := f.Condition("condition", "An expression that is true or false.")
		return func(b *blackboard.Board) float64 { return truth(holds(b)) }
	}
	value := func(f form) func(*blackboard.Board) float64 {
		return hidden.Of(f.Ports).Measurement("value", "A key or an expression.")
	}
	define := func(name string, o op, doc string, expression func(form) func(*blackboard.Board) float64, judge func(form)) {
		n.builtin(name, o, 2*mediumCost, doc, func(f form) {
			r := routine{expression: expression(f)}
			if o == opTargetExpression {
				f.base.traits |= serial // a step of the game's could be writing the target's board on another worker
			} else {
				r.item = f.AnyKey("item", "A vec or entity key that stands for the item. It is not changed.")
			}
			if !r.item.IsZero() {
				if t := r.item.Type(); t != blackboard.TypeVec && t != blackboard.TypeEntity {
					f.Refuse(fmt.Sprintf("port \"item\": key %q has type %v, not vec or entity", r.item.Name(), t))
				}
			}
			n.game.register(f, r)
			judge(f)
		})
	}
	define("Where", opExpression, "Keeps the items for which an expression holds.", condition, form.tested)
	define("Value", opExpression, "Measures an expression for each item.", value, form.measured)
	define("WhereTarget", opTargetExpression, "Keeps the agents on whose own blackboard an expression holds.", condition, form.tested)
	define("TargetValue", opTargetExpression, "Measures an expression on each agent's own blackboard.", value, form.measured)
}

func (f form) combination() {
	f.base.combine = queries.Combination(f.Choice("combine", combinationNames, "How to treat a context with several members."))
}

func (f form) scoring() {
	f.number(weightOf, weights, "weight", "1", "The weight of this step's score, relative to those of the other steps.")
	f.base.curve = f.Curve("curve", "How its score rises from the worst to the best.")
}

// reach declares the ports of Near or Far. The score runs between 0 and the reach, which is one of its ends.
func (f form) reach(place string, end func(*step) *float64) {
	f.origin(place, "The place.")
	f.base.best = 0
	f.base.traits |= scores
	f.number(end, positive, "reach", bt.Required, "The distance beyond which all items score alike.")
	f.scoring()
	f.combination()
}

// tested declares the ports of an evaluator that says yes or no.
func (f form) tested() {
	f.flag(negated, "not", "Whether to invert the test.")
	f.base.least, f.base.most = 0.5, 1
	if f.optional(weightOf, weights, "weight", "If given, no item is rejected, and those that pass score this.") {
		f.base.traits |= scores
	} else {
		f.base.traits |= filters
	}
}

func (f form) measuredFrom() {
	f.origin("from", "The place.")
	f.measured()
	f.combination()
}

const maxDoc = "Rejects the items that measure more."

// measured declares the ports of an evaluator that gives a number.
func (f form) measured() {
	s := &f.base
	s.least, s.most = math.Inf(-1), math.Inf(1)
	least := f.optional(func(s *step) *float64 { return &s.least }, finite, "min", "Rejects the items that measure less.")
	most := f.optional(func(s *step) *float64 { return &s.most }, finite, "max", maxDoc)
	worst := f.optional(worstOf, finite, "worst", "The measurement that scores 0. Anything worse also scores 0.")
	best := f.optional(bestOf, finite, "best", "The measurement that scores 1. Anything better also scores 1.")
	prefer := f.Choice("prefer", []string{"Neither", "Low", "High"}, "Scores each item relative to the others, instead of by worst and best.")
	f.scoring()
	switch scored := best || prefer != 0; {
	case best != worst:
		f.Refuse(`a score needs both the ports "worst" and "best"`)
	case best && prefer != 0:
		f.Refuse(`port "prefer" takes the place of "worst" and "best"; give it or them`)
	case best && s.best == s.worst:
		f.Refuse(`the ports "worst" and "best" must differ`)
	case s.least > s.most:
		f.Refuse(`port "min" is above "max", so no item can pass`)
	case !scored && (f.Given("weight") || f.Given("curve") || !least && !most):
		f.Refuse(`give it "min" or "max" to filter; to score, give it "worst" and "best", or "prefer"`)
	case scored:
		s.traits |= scores
	}
	if least || most {
		s.traits |= filters
	}
	if prefer != 0 {
		s.traits |= relative
		s.best = truth(prefer == 2)
		s.worst = 1 - s.best
	}
}
