package query

import (
	"math"

	"github.com/noumiso/noumiso/planner/bt"
)

func (n *Nodes) defineGenerators() {
	generator := func(name string, o op, doc string, ports func(form)) { n.builtin(name, o, lightCost, doc, ports) }
	generator("Grid", opGrid, "Generates the points of a square lattice.", func(f form) {
		f.around()
		f.radius("How far it reaches each way.")
		f.points()
	})
	generator("Circle", opCircle, "Generates the points of a lattice that are in a circle, or between two.", func(f form) {
		f.round()
		f.points()
	})
	generator("Ring", opRing, "Generates points evenly along a circle, the first straight ahead.", func(f form) {
		f.around()
		f.radius("The radius of the circle.")
		f.points()
	})
	generator("Cone", opCone, "Generates the points of a lattice that are in a sector.", func(f form) {
		f.round()
		f.number(func(s *step) *float64 { return &s.degrees }, angles, "degrees", bt.Required, "Its full angle.")
		f.toward()
		f.points()
	})
	generator("Line", opLine, "Generates points at intervals along a straight line.", func(f form) {
		f.ends()
		f.points()
	})
	generator("Box", opBox, "Generates the points of a lattice that are in a box which stands on the floor.", func(f form) {
		f.around()
		f.number(xOf, notNegative, "width", bt.Required, "Its full size along X.")
		f.number(yOf, notNegative, "length", bt.Required, "Its full size along Y.")
		f.upright()
	})
	generator("Cylinder", opCylinder, "Generates the points of a lattice that are in a cylinder which stands on the floor.", func(f form) {
		f.round()
		f.upright()
	})
	generator("Sphere", opSphere, "Generates the points of a lattice that are in a sphere, and not below the floor.", func(f form) {
		f.round()
		f.spacing()
		f.walls()
	})
	generator("WithinWalk", opFlood, "Generates the centres of the tiles within a walking distance, nearest first.", func(f form) {
		f.number(radiusOf, notNegative, "distance", bt.Required, "The longest path, under 64 tiles.")
		f.around()
		f.tiles()
	})
	generator("WithinCost", opReach, "Generates the movement range: the tiles within a cost, by tile costs and links, cheapest first.", func(f form) {
		f.number(radiusOf, notNegative, "cost", bt.Required, "The highest cost of a path, where a plain tile costs 1.")
		f.around()
		f.tiles()
	})
	generator("CoverSpots", opCover, "Generates the centres of the walkable tiles beside something that blocks sight.", func(f form) {
		f.radius("How far it reaches.")
		f.around()
		f.tiles()
	})
	generator("StandingPlaces", opStanding, "Generates the centres of the tiles in which the agent could stand, as seen from the side.", func(f form) {
		f.radius("How far it reaches.")
		f.around()
		f.tiles()
	})
	generator("AlongPath", opPath, "Generates points at intervals along the shortest route, and at its end. This is also known as the golden path.", func(f form) {
		f.ends()
		f.spacing()
		f.base.radius = math.MaxFloat64
		f.number(innerOf, notNegative, "start", "0", "How far along the route the first point is.")
		f.optional(radiusOf, notNegative, "end", "How far along it the last may be.")
		f.height()
	})
	generator("Entities", opEntities, "Generates the other agents in range, sensed or not.", form.agents)
	generator("Objects", opObjects, "Generates the smart objects in range that the agent may claim now.", form.agents)
	generator("Items", opAnchors, "Generates a place itself, or each member of a context.", func(f form) {
		f.origin("of", "The place or the list of points.")
	})
	generator("SensedTargets", opAnchors, "Generates the remembered agents, each at its last known position.", func(f form) {
		f.from, f.mayBeEmpty = sensedPorts(f.Ports), true
	})
	generator("Previous", opAnchors, "Generates the items in the result of the agent's last query.", func(f form) {
		f.from, f.mayBeEmpty = previousAnswer(f.Ports), true
	})
}

func (f form) around()           { f.origin("around", "The centre.") }
func (f form) radius(doc string) { f.number(radiusOf, notNegative, "radius", bt.Required, doc) }
func (f form) walls()            { f.flag(lenient, "walls", "Whether to keep the points that are not walkable.") }

func (f form) spacing() {
	f.number(spacingOf, positive, "spacing", bt.Required, "The distance between neighbouring points.")
}

func (f form) height() {
	f.level = !f.optional(heightOf, finite, "height", "The height of the points above the floor. By default it is the agent's.")
}

func (f form) points() {
	f.spacing()
	f.height()
	f.walls()
}

func (f form) tiles() {
	f.tiled = true
	f.height()
}

func (f form) round() {
	f.around()
	f.radius("How far it reaches.")
	f.number(innerOf, notNegative, "inner", "0", "The radius of a hole in its middle.")
}

func (f form) upright() {
	f.number(heightOf, notNegative, "height", bt.Required, "How tall it is.")
	f.spacing()
	f.walls()
}

func (f form) toward() {
	f.to = place(f.Ports, "toward", false, "What counts as straight ahead. By default it is the direction that the context faces.")
}

func (f form) ends() {
	f.to = place(f.Ports, "to", true, "Where the route ends. If there are several places, the nearest is used.")
	f.origin("from", "Where it starts.")
}

func (f form) agents() {
	f.radius("How far away they may be.")
	f.tag(false)
	f.relation("The relation that the querying agent must have to them.")
	f.around()
}

func (n *Nodes) defineModifiers() {
	modifier := func(name string, o op, doc string, ports func(form)) { n.builtin(name, o, mediumCost, doc, ports) }
	modifier("Snap", opSnap, "Moves the items that are in walls to the centre of the nearest walkable tile.", func(f form) {
		f.number(radiusOf, notNegative, "within", bt.Required, "The longest move. An item that needs more is dropped.")
		f.flag(centred, "center", "Whether to move the others too, to the centres of their tiles.")
	})
	modifier("ToWall", opToWall, "Moves each item back to where a ray to it is stopped.", func(f form) {
		f.origin("from", "Where the rays start. If there are several places, the nearest is used.")
		f.number(radiusOf, notNegative, "gap", "0", "How far short of the wall to stop.")
		f.flag(lenient, "misses", "Whether to keep the items whose rays meet nothing.")
	})
	modifier("Offset", opOffset, "Moves every item.", func(f form) {
		f.number(radiusOf, finite, "away", "0", "How far to move each item away from the place. A negative distance moves it towards the place.")
		f.number(xOf, finite, "x", "0", "How far along X.")
		f.number(yOf, finite, "y", "0", "How far along Y.")
		f.number(heightOf, finite, "up", "0", "How far up.")
		f.origin("from", "The place, or the nearest if there are several.")
	})
	modifier("Distinct", opDistinct, "Drops each item that is the same agent as an earlier one, or a point near an earlier one.", func(f form) {
		f.number(radiusOf, notNegative, "within", "0", "How near counts as the same.")
	})
}
