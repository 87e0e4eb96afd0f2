package tiles

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Goal is the tiles on which a body has arrived.
type Goal struct {
	// Area is what it is bound for: a tile of its layer if Within is 0, and otherwise some of the grid.
	nav.Area
	// Within is 0 to stand on the tile, 1 to stand beside the area as if to step into it, or from 2 a distance in tiles
	// between their middles, at which it is enough to see the area.
	Within float64
	// Held says that the area is an agent's, so that to bump into it through a door is to be beside it.
	Held bool
}

// doorSpan is the most tiles between the ends of a link that is a door: those on either side of a wall.
const doorSpan = 2

// Beside returns the goal of coming within some tiles of an area, which is at least beside it.
func Beside(area nav.Area, within float64) Goal {
	within += 1e-4 // an order keeps it in single precision
	if !(within >= 2) {
		within = 1
	}
	return Goal{Area: area, Within: min(within, 2*nav.MaxSide)}
}

// GoalAt returns the goal for a point in the game's units. One that is off the grid is taken to be just off it.
// A body that is too wide to stand on a tile of floor goes beside it.
func (g *Ground) GoalAt(p geom.Vec, within float64) Goal {
	t := g.Grid().TileAt(p)
	if t.X < 0 && p.IsFinite() {
		width, height := g.Grid().Size()
		p = g.Grid().ToTiles(p)
		t = nav.Tile{X: int(math.Floor(min(max(p.X, -1), float64(width)))), Y: int(math.Floor(min(max(p.Y, -1), float64(height))))}
		return Goal{Area: nav.Area{Min: t, Max: t}}
	}
	if stand := g.TileAt(p); t.X < 0 || !(within > 0.999) && (g.Open(stand) || !g.floor.Open(t)) {
		return Goal{Area: nav.Area{Min: stand, Max: stand}}
	}
	return Beside(nav.Area{Min: t, Max: t}, within)
}

// Meets reports whether a body on a tile has arrived.
func (g *Ground) Meets(goal *Goal, t nav.Tile) bool {
	if goal.Within == 0 {
		return t == goal.Min
	}
	body := g.Footprint(t)
	near := clamp(goal.Min, body)
	far := clamp(near, goal.Area)
	if d, neighbours := Between(near, far); near == far || neighbours && g.touches(near, d) {
		return true
	}
	if goal.Held && Distance(near, far) <= doorSpan && g.doorLeads(t, goal.Area) {
		return true
	}
	return goal.Within > 1 && float64(distanceSq(doubled(body), doubled(goal.Area))) <= 4*goal.Within*goal.Within && g.Grid().InView(near, far)
}

// doorLeads reports whether a link from a tile would put a body on some of an area.
func (g *Ground) doorLeads(from nav.Tile, into nav.Area) bool {
	for _, hop := range g.HopsFrom(from) {
		if Overlap(g.Footprint(hop.To), into) {
			return true
		}
	}
	return false
}

// doubled returns the middle of an area in half tiles.
func doubled(a nav.Area) nav.Tile { return nav.Tile{X: a.Min.X + a.Max.X, Y: a.Min.Y + a.Max.Y} }

func clamp(t nav.Tile, to nav.Area) nav.Tile {
	return nav.Tile{X: min(max(t.X, to.Min.X), to.Max.X), Y: min(max(t.Y, to.Min.Y), to.Max.Y)}
}

// AppendEnds appends the open tiles that meet a goal.
func (g *Ground) AppendEnds(dst []nav.Tile, goal *Goal) []nav.Tile {
	around := goal.Area
	if goal.Within > 0 {
		reach := int(goal.Within)
		if goal.Held && len(g.Hops()) > 0 {
			reach = max(reach, doorSpan)
		}
		before, after := reach+g.Size/2, reach+(g.Size-1)/2
		around = nav.Area{Min: nav.Tile{X: goal.Min.X - before, Y: goal.Min.Y - before}, Max: nav.Tile{X: goal.Max.X + after, Y: goal.Max.Y + after}}
	}
	around = Clip(around, g.Grid())
	for y := around.Min.Y; y <= around.Max.Y; y++ {
		for x := around.Min.X; x <= around.Max.X; x++ {
			if t := (nav.Tile{X: x, Y: y}); g.Open(t) && g.Meets(goal, t) {
				dst = append(dst, t)
			}
		}
	}
	return dst
}

// AppendArrivals appends the tiles on which links would put a body in an area.
func (g *Ground) AppendArrivals(dst []nav.Tile, in nav.Area) []nav.Tile {
	for _, hop := range g.Hops() {
		if Overlap(g.Footprint(hop.To), in) {
			dst = append(dst, hop.To)
		}
	}
	return dst
}

// MayReach reports whether there can be a way from a tile to any of some others. It does not search, and so cannot rule
// out a way for one that squeezes between walls.
func (g *Ground) MayReach(from nav.Tile, ends []nav.Tile) bool {
	for _, end := range ends {
		if g.Rules.Diagonals == nav.Squeeze || g.Connected(from, end) {
			return true
		}
	}
	return false
}

// StandIn returns the nearest tile to a goal's that a body can reach from where it is, which is that one if none is nearer.
func (g *Ground) StandIn(from nav.Tile, goal *Goal) nav.Tile {
	to := clamp(from, goal.Area)
	least := distanceSq(from, to)
	nearer := func(t nav.Tile) bool { return distanceSq(t, to) < least && g.Connected(from, t) }
	if t, found := g.Nearest(to, 2*Distance(from, to), nearer); found {
		return t
	}
	return from
}

// Hindrance says why a body cannot get from a tile to a goal.
func (g *Ground) Hindrance(from nav.Tile, goal *Goal) nav.Cause {
	switch {
	case !g.floor.Open(goal.Min):
		return nav.GoalShut
	case g.Size > 1 && g.floor.Connected(from, goal.Min):
		return nav.TooWide
	}
	return nav.CutOff
}
