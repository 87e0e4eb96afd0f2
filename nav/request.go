package nav

import "github.com/noumiso/noumiso/internal/wire"

// Method is the algorithm of a search.
type Method uint8

// The methods.
const (
	// Auto finds the cheapest path. It tries JumpPoint, and turns to AStar if that path crosses a dear or held tile,
	// or a link might beat it.
	Auto Method = iota
	// AStar visits tile after tile. It honours everything, and is tens of times slower on open ground.
	AStar
	// JumpPoint finds the shortest walk, and ignores costs, links and held tiles. It gives way to AStar on
	// a four-way grid, and when a request has both MaxCost and Partial.
	JumpPoint
)

// maxHaste is the most [Request.Haste] that has any effect.
const maxHaste = 7

// Request asks a [Search] for the cheapest path between two tiles. Only From and To need be set.
type Request struct {
	// From and To, like the path, are tiles of the mover's layer: see [Layer.TileAt] and [Layer.Center].
	From, To Tile
	Mover    Mover
	// MaxCost, if above 0, ends the search with [TooFar] once every path must cost more.
	// Walking one plain tile costs 1.
	MaxCost float64
	// IgnoreCosts makes every tile cost 1, so that the path is the shortest and MaxCost bounds its length.
	IgnoreCosts bool
	// Partial asks, if the goal is a wall, off the grid, unreachable or too far, for a path to the tile nearest
	// to it that can be reached within MaxCost. The status is then [Partial].
	Partial bool
	// Detour, if above 0, goes round the tiles that units hold (see [Grid.Hold]). It is what a step costs extra
	// if it enters such a tile or cuts its corner; above [MaxLinkCost], the step is forbidden. From and To count as
	// free. If the straight line is free and crosses only plain tiles, it is the path, and nothing is searched.
	Detour float64
	Method Method
	// Haste, from 0 to 7, gives up the cheapest path for a quicker search, by overrating the distance that is left
	// by this share. Over tile costs it helps once 1+Haste is above the mean cost of a tile on the way. Jumps use at most
	// a quarter. With MaxCost, a goal that only cheaper paths reach may be TooFar.
	Haste float64
	// Range, if it has a Radius, ends the path at the cheapest tile that has a [Range.Place], if that comes before To.
	// To must still be reachable, and should be in or near the range. Such a search is always by [AStar].
	Range Range
}

// avoids reports whether t is a held tile that the path should go round.
func (r *Request) avoids(l *Layer, t Tile) bool {
	return r.Detour > 0 && l.Held(t) && !l.shares(t, r.From) && !l.shares(t, r.To)
}

// Code saves or restores the request.
func (r *Request) Code(c *wire.Coder) {
	codeTile(c, &r.From)
	codeTile(c, &r.To)
	r.Mover.Code(c)
	c.Float(&r.MaxCost)
	c.Bool(&r.IgnoreCosts)
	c.Bool(&r.Partial)
	c.Float(&r.Detour)
	const hasty, ranged = 1 << 5, 1 << 6 // in the method, so that a request with neither is coded as in version 1
	method := r.Method &^ (hasty | ranged)
	if r.Haste > 0 {
		method |= hasty
	}
	if r.Range != (Range{}) {
		method |= ranged
	}
	wire.Int(c, &method)
	if c.Reading() {
		r.Method, r.Haste, r.Range = method&^(hasty|ranged), 0, Range{}
	}
	if method&hasty != 0 {
		c.Float(&r.Haste)
	}
	if method&ranged != 0 {
		wire.Floats(c, &r.Range.Center.X, &r.Range.Center.Y, &r.Range.Radius)
	}
}

// Leg is a waypoint of a path, and how to get there from the one before.
type Leg struct {
	To Tile
	// Link is the link to take, or 0 to go in a straight line.
	Link LinkID
}
