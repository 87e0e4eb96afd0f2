package queries

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Best runs a query and writes its best item to a vec, entity or points key. It runs for a frame or more. It fails,
// leaving the key as it was, if no item passes or a step's place is unset or gone.
func Best(result bt.Named, steps ...bt.Node) bt.Node {
	return bt.Builtin("Query").WithKey("result", result).Then(steps...)
}

// BestN is [Best] for up to count items, best first. A key that holds one gets the first.
func BestN(result bt.Named, count int, steps ...bt.Node) bt.Node {
	return Best(result, steps...).WithNumber("count", float64(count))
}

// Random is [Best] for any one of the items that pass, whatever their scores.
func Random(result bt.Named, steps ...bt.Node) bt.Node {
	return Best(result, steps...).With("pick", "Random")
}

// RandomTop is [Best] for any one of the best share, such as 0.25, of the items that pass.
func RandomTop(result bt.Named, share float64, steps ...bt.Node) bt.Node {
	return Best(result, steps...).With("pick", "Top").WithNumber("share", share)
}

// All is [BestN] for every item that passes.
func All(result bt.Named, steps ...bt.Node) bt.Node {
	return Best(result, steps...).With("pick", "All")
}

// Claim makes a query reserve a radius around its answer. Friends' queries then skip the points in that radius, even if
// they finish in the same frame.
//
// A claim on an agent moves with that agent, and binds only the queries that also claim, so a squad can share out its
// targets. Likewise, a claim on a place binds only claiming queries when their places come from [Items], [Previous] or
// [SensedTargets], or when the game asks them.
//
// An agent has one claim. It ends when the agent claims again or is removed, and one second after the agent has left the
// place, stopped on its way there, or set off for somewhere else.
func Claim(radius float64) Option { return number("claim", radius) }

// Steps adds all of its steps to a query, or none. It also heads a tree that fills a query's slot.
func Steps(steps ...bt.Node) bt.Node { return bt.Builtin("Steps").Then(steps...) }

// From makes a place the [Context] of its steps.
func From(place bt.Named, steps ...bt.Node) bt.Node {
	return use("From", nil, at("place", place)).Then(steps...)
}

// FromTeam makes the other agents of a relation within a distance the [Context] of its steps, sensed or not.
func FromTeam(r sensors.Relation, within float64, steps ...bt.Node) bt.Node {
	return use("FromTeam", nil, Regarded(r), number("within", within)).Then(steps...)
}

// FromSensed makes the agents of a relation that the asker remembers the [Context] of its steps.
func FromSensed(r sensors.Relation, steps ...bt.Node) bt.Node {
	return use("FromSensed", nil, Regarded(r)).Then(steps...)
}

// FromPrevious makes the asker's last answer the [Context] of its steps.
func FromPrevious(steps ...bt.Node) bt.Node { return bt.Builtin("FromPrevious").Then(steps...) }

// Grid generates the walkable points of a square lattice that reaches radius each way.
// Like the other generators, it is centred on the context unless it has [Around].
func Grid(radius, spacing float64, options ...Option) bt.Node {
	return round("Grid", radius, spacing, options)
}

// Circle generates the walkable points of a lattice that are within radius. See [Inner].
func Circle(radius, spacing float64, options ...Option) bt.Node {
	return round("Circle", radius, spacing, options)
}

// Ring generates the walkable ones of points that lie evenly along a circle, the first straight ahead.
func Ring(radius, spacing float64, options ...Option) bt.Node {
	return round("Ring", radius, spacing, options)
}

// Cone is a sector of a [Circle], with a full angle in degrees. See [Toward].
func Cone(radius, degrees, spacing float64, options ...Option) bt.Node {
	return round("Cone", radius, spacing, options).WithNumber("degrees", degrees)
}

// Line generates the walkable ones of points at intervals along a straight line.
func Line(from, to bt.Named, spacing float64, options ...Option) bt.Node {
	return use("Line", options, at("from", from), at("to", to), number("spacing", spacing))
}

// Box generates layers of points over the walkable floor of a rectangle, whose whole sides are size.
func Box(size geom.Vec, height, spacing float64, options ...Option) bt.Node {
	return use("Box", options, number("width", size.X), number("length", size.Y), Raised(height), number("spacing", spacing))
}

// Cylinder generates layers of a [Circle], from the floor up.
func Cylinder(radius, height, spacing float64, options ...Option) bt.Node {
	return round("Cylinder", radius, spacing, options).WithNumber("height", height)
}

// Sphere generates the points of a lattice that are within radius, and over walkable floor.
func Sphere(radius, spacing float64, options ...Option) bt.Node {
	return round("Sphere", radius, spacing, options)
}

// WithinWalk generates the centres of the tiles within a walking distance of under 64 tiles, nearest first. It ignores
// tile costs and takes no links; see [WithinCost].
func WithinWalk(distance float64, options ...Option) bt.Node {
	return use("WithinWalk", options, number("distance", distance))
}

// WithinCost generates the movement range: the centres of the tiles that can be reached for a cost, cheapest first. A
// plain tile costs 1, and expensive tiles and links count as they do for a route.
func WithinCost(cost float64, options ...Option) bt.Node {
	return use("WithinCost", options, number("cost", cost))
}

// CoverSpots generates the places within radius where the asker would stand with its side to an opaque or a higher tile.
func CoverSpots(radius float64, options ...Option) bt.Node {
	return use("CoverSpots", options, number("radius", radius))
}

// StandingPlaces generates the centres of the tiles within radius in which the agent could stand, as seen from the side.
// Follow it with [Reachable] for those that it can get to.
func StandingPlaces(radius float64, options ...Option) bt.Node {
	return use("StandingPlaces", options, number("radius", radius))
}

// AlongPath generates the golden path: points at intervals along the shortest route, and its end. See [Stretch].
func AlongPath(from, to bt.Named, spacing float64, options ...Option) bt.Node {
	return use("AlongPath", options, at("from", from), at("to", to), number("spacing", spacing))
}

// Entities generates the other agents within radius, sensed or not. See [WithTag] and [Regarded].
func Entities(radius float64, options ...Option) bt.Node {
	return use("Entities", options, number("radius", radius))
}

// Objects is [Entities] for the smart objects that the asker may claim now. [WithTag] matches an object's tags or its
// type's name.
func Objects(radius float64, options ...Option) bt.Node {
	return use("Objects", options, number("radius", radius))
}

// SensedTargets generates the agents of a relation that the asker remembers, where each was last sensed. See [InView].
// In a crowd those are only the nearest, as many as its memory has records. [Entities] has no such limit.
func SensedTargets(r sensors.Relation, options ...Option) bt.Node {
	return use("SensedTargets", options, Regarded(r))
}

// Items generates a place itself, each point of a list, or each member of the context.
func Items(of bt.Named) bt.Node { return use("Items", nil, at("of", of)) }

// Previous generates the items of the asker's last answer.
func Previous() bt.Node { return bt.Builtin("Previous") }

// Snap moves the items that are in walls to the centre of the nearest walkable tile, or drops them if that is not
// within a distance. Like the other modifiers, it applies to the items of the steps before it.
func Snap(within float64) bt.Node { return use("Snap", nil, number("within", within)) }

// ToWall moves each item to a gap short of where a ray to it is stopped, and drops those whose ray is not. After a
// [Ring], that gives points along the walls.
func ToWall(from bt.Named, gap float64) bt.Node {
	return use("ToWall", nil, at("from", from), number("gap", gap))
}

// Offset moves every item by a vector, and up.
func Offset(by geom.Vec, up float64) bt.Node {
	return use("Offset", nil, number("x", by.X), number("y", by.Y), number("up", up))
}

// AwayFrom moves every item a distance away from a place, or if that is negative, towards it.
func AwayFrom(place bt.Named, distance float64) bt.Node {
	return use("Offset", nil, at("from", place), number("away", distance))
}

// Distinct drops each item that is the same agent as an earlier one, or a point within a distance of one.
func Distinct(within float64) bt.Node { return use("Distinct", nil, number("within", within)) }

func round(kind string, radius, spacing float64, options []Option) bt.Node {
	return use(kind, options, number("radius", radius), number("spacing", spacing))
}
