package queries

import "github.com/noumiso/noumiso/planner/bt"

// VisibleFrom keeps the items that can be seen from a place. Like the other tests, it takes [Not], and with a
// [Weight] scores the items that pass in place of rejecting the others. See [Margin].
func VisibleFrom(place bt.Named, options ...Option) bt.Node { return from("Visible", place, options) }

// HiddenFrom keeps the items that cannot be seen from a place. Rays respect tile heights.
//
// A point passes only if it will hide the asker, which stands clear of the walls, may stop a quarter of a tile short, and
// shows its edges if it is wider than a tile. A point on which another body is standing does not pass. A [Margin]
// replaces these allowances, and a Question whose Agent has no radius tests the bare point.
//
// MoveTo goes all the way to such an answer, whatever its "within". It fails if another agent gets there first, unless it
// is "partial". A [Claim] prevents that between friends.
func HiddenFrom(place bt.Named, options ...Option) bt.Node { return from("Hidden", place, options) }

// Reachable keeps the items that can be walked to from the context.
func Reachable(options ...Option) bt.Node { return use("Reachable", options) }

// SoonerThan keeps the items that the asker can walk to with a lead of some seconds over a rival, both at top speed.
func SoonerThan(rival bt.Named, lead float64, options ...Option) bt.Node {
	return use("Sooner", options, at("than", rival), number("lead", lead))
}

// Tagged keeps the agents that have a tag.
func Tagged(tag string, options ...Option) bt.Node { return use("Tagged", options, text("tag", tag)) }

// Where keeps the items for which an expression holds on the asker's blackboard, with a vec or entity key standing
// for the item. The key is not changed.
func Where(item bt.Named, condition string, options ...Option) bt.Node {
	return use("Where", options, text("condition", condition), at("item", item))
}

// WhereTarget keeps the agents on whose own blackboard an expression holds.
func WhereTarget(condition string, options ...Option) bt.Node {
	return use("WhereTarget", options, text("condition", condition))
}

// Near favours items near a place; all beyond reach score alike.
func Near(place bt.Named, reach float64, options ...Option) bt.Node {
	return use("Near", options, at("to", place), number("reach", reach))
}

// Far favours items far from a place; all beyond reach score alike.
func Far(place bt.Named, reach float64, options ...Option) bt.Node {
	return use("Far", options, at("from", place), number("reach", reach))
}

// Distance measures how far items are from a place, on the level. Like the other measurements, it filters by
// [AtLeast], [AtMost] or [Between], and scores by [Score], [PreferLow] or [PreferHigh].
func Distance(place bt.Named, options ...Option) bt.Node { return from("Distance", place, options) }

// PathLength measures the shortest walk from a place. An item that cannot be reached passes no filter, and scores 0.
func PathLength(place bt.Named, options ...Option) bt.Node { return from("PathLength", place, options) }

// Direction measures the degrees, 0 to 180, by which items are off the way that a place faces. See [Toward].
func Direction(place bt.Named, options ...Option) bt.Node { return from("Direction", place, options) }

// Height measures how far items are above a place, floors included.
func Height(place bt.Named, options ...Option) bt.Node { return from("Height", place, options) }

// Clearance measures the distance from the centre of an item's tile to the nearest wall.
func Clearance(options ...Option) bt.Node { return use("Clearance", options) }

// Crowding counts the agents within radius of an item, but for itself and the asker. See [Regarded].
func Crowding(radius float64, options ...Option) bt.Node {
	return use("Crowding", options, number("radius", radius))
}

// Influence measures the influence map that the AI keeps under a name.
func Influence(name string, options ...Option) bt.Node {
	return use("Influence", options, text("map", name))
}

// SenseAge measures the seconds since the asker last sensed an item. One that it has not passes no filter.
func SenseAge(options ...Option) bt.Node { return use("SenseAge", options) }

// SenseConfidence measures the asker's trust in its memory of an item, from 0 to 1.
func SenseConfidence(options ...Option) bt.Node { return use("SenseConfidence", options) }

// Value is [Where] for an expression that gives a number.
func Value(item bt.Named, expression string, options ...Option) bt.Node {
	return use("Value", options, text("value", expression), at("item", item))
}

// TargetValue measures a key or an expression on each agent's own blackboard.
func TargetValue(expression string, options ...Option) bt.Node {
	return use("TargetValue", options, text("value", expression))
}

func from(kind string, place bt.Named, options []Option) bt.Node {
	return use(kind, options, at("from", place))
}
