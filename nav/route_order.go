package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
)

// Order says where to go.
type Order struct {
	// Goal is the place, in the game's units.
	Goal geom.Vec
	// Target is an agent to follow instead, if it is not zero.
	Target entity.ID
	// Within is how near the goal is near enough. It is at least a quarter of a tile, and more if walls keep
	// the walker from the goal. To reach a body that will not make way, it must exceed the sum of the two radii.
	Within float64
	// Pace is the share of top speed to use, up to 1. Zero means 1.
	Pace float64
	// Coast is for how many seconds, up to 1, the walker keeps going after it has arrived, unless it is given
	// another order. It bridges the frames that it takes to choose the next goal.
	Coast float64
	// Detour, if above 0, goes round the tiles that units hold: it is how many tiles of walking it is worth to miss
	// one. Above [MaxLinkCost] it never crosses any. Such an order is searched for exactly, whatever By says.
	Detour float64
	// Partial goes as near as it can to a goal that it cannot reach, and arrives there: see [Route.FellShort].
	Partial bool
	// By is how to find the way.
	By Way
}

// Way is how a route finds its path, when a straight line will not do.
type Way uint8

const (
	// ByAuto shares a flow field if many have the same goal, and otherwise is BySearch.
	ByAuto Way = iota
	// BySearch finds the cheapest path.
	BySearch
	// ByZones finds a nearly shortest path, several times faster over a long way. It gives way to BySearch
	// on a four-way grid, and for a class that has tile costs.
	ByZones
	// ByField follows a flow field, however few share it.
	ByField
)

func (w Way) String() string {
	return [...]string{"auto", "search", "zones", "field", "invalid"}[min(w, ByField+1)]
}

func (o *Order) code(c *wire.Coder) {
	wire.Floats(c, &o.Goal.X, &o.Goal.Y, &o.Within, &o.Pace, &o.Coast, &o.Detour)
	wire.Int(c, &o.Target)
	c.Bool(&o.Partial)
	wire.Int(c, &o.By)
}
