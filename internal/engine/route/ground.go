package route

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/raster"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles.
const (
	rescueReach = 4    // how far a walker inside a wall looks for floor to start from
	berthReach  = 32   // the most of Order.Within that counts in finding room for a wide walker
	tollSlack   = 0.02 // a difference in cost that is not worth acting on
)

// ground is the grid as one walker finds it in one step. Its points and distances are in tile space.
type ground struct {
	grid   *nav.Grid
	layer  *nav.Layer
	size   geom.Vec // of the grid
	at     geom.Vec
	goal   geom.Vec
	radius float64
	within float64
	detour float64
	open   bool // the outside is

	// What a check has found: the walker has made headway, and it has fallen well short of its speed since the last.
	headway, slow bool
}

func (n *ground) survey(g *nav.Grid, w *Walker, o *order) {
	mover, perUnit := w.Mover(g), 1/g.TileSize()
	width, height := g.Size()
	n.grid, n.layer, n.size = g, g.Layer(mover), geom.Vec{X: float64(width), Y: float64(height)}
	n.at, n.radius = g.ToTiles(w.Position), float64(mover.Radius*perUnit)
	n.within, n.detour = clamp(float64(float64(o.Within)*perUnit), 2*nav.MaxSide), clamp(float64(o.Detour), 2*nav.MaxLinkCost)
	n.open = g.Layout().OpenOutside
	n.setGoal(o.Goal)
}

func (n *ground) covers(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < n.size.X && p.Y < n.size.Y || n.reaches(p)
}

// offset leads from the centre of a tile to where the walker stands on it.
func (n *ground) offset() geom.Vec { return geom.Vec{X: n.layer.Offset(), Y: n.layer.Offset()} }

// middle returns where the walker stands on a tile of its layer.
func (n *ground) middle(t nav.Tile) geom.Vec { return tilemath.Center(t).Add(n.offset()) }

// tileAt returns the tile of the walker's layer that stands for a point, which may be off the grid.
func (n *ground) tileAt(p geom.Vec) nav.Tile {
	p = n.standIn(p)
	if n.layer.Offset() == 0 || !n.covers(p) {
		return tileUnder(p)
	}
	return n.layer.TileAt(n.grid.FromTiles(p))
}

// waypointOn returns the waypoint for a tile of the walker's layer.
func (n *ground) waypointOn(t nav.Tile) Waypoint { return newWaypoint(t, n.layer.Offset() > 0) }

// clamp brings v into 0 to most, and gives 0 for a NaN.
func clamp(v, most float64) float64 {
	if v > most {
		return most
	}
	return atLeast(0, v)
}

// setGoal draws a goal in far enough to be a tile.
func (n *ground) setGoal(goal geom.Vec) {
	const farthest = 1 << 20
	n.goal = n.grid.ToTiles(goal)
	if !n.covers(n.goal) && n.goal.IsFinite() {
		n.goal = n.goal.Scale(farthest / max(farthest, math.Abs(n.goal.X), math.Abs(n.goal.Y)))
	}
}

func tileUnder(p geom.Vec) nav.Tile {
	return nav.Tile{X: int(math.Floor(p.X)), Y: int(math.Floor(p.Y))}
}

// overhang returns how many tiles away a wall can keep the walker off a tile. Like a layer, it lets a body sink into a
// wall by a thousandth of a tile.
func (n *ground) overhang() int { return int(math.Ceil(n.radius - (0.5 + 1e-3 + 1e-6))) }

func (n *ground) wide() bool { return n.overhang() > 0 }

// plain reports whether every line costs its length.
func (n *ground) plain() bool { return n.detour == 0 && n.layer.Uniform() }

func (n *ground) slides(a, b geom.Vec, radius float64) bool {
	return n.layer.Clear(a, b, radius)
}

// grazes is like slides, but lets a corner be in the way, since sliding along the wall gets a walker round that.
func (n *ground) grazes(a, b geom.Vec) bool {
	if n.wide() {
		return n.slides(a, b, float64(0.75*n.radius))
	}
	return n.slides(a, b, 0)
}

// sees reports whether the walker may leave its path for a straight line to a point, costs aside.
func (n *ground) sees(to geom.Vec) bool {
	if n.grid.Layout().FourWay {
		if a, b := n.at.Sub(n.offset()), to.Sub(n.offset()); int(a.X) != int(b.X) && int(a.Y) != int(b.Y) {
			return false
		}
	}
	return n.slides(n.at, to, n.radius)
}

// toll returns what a line costs over and above its length, for dear tiles and held ones.
func (n *ground) toll(a, b geom.Vec) (toll float64) {
	if n.plain() || !n.covers(a) || !n.covers(b) {
		return 0
	}
	if n.open {
		var crosses bool
		a, b, crosses = hidden.Of(n.grid).Crop(a, b)
		if !crosses {
			return 0
		}
	}
	length, own, goal := a.Dist(b), n.tileAt(n.at), n.tileAt(n.goal)
	// On corners, neighbours have tiles in common, so those of the ends are free too, as in a search.
	shared := int(2 * n.layer.Offset())
	apart := func(t, end nav.Tile) bool { return max(t.X-end.X, end.X-t.X, t.Y-end.Y, end.Y-t.Y) > shared }
	a, b = a.Sub(n.offset()), b.Sub(n.offset())
	raster.Cross(geom.Vec{X: max(a.X, 0), Y: max(a.Y, 0)}, geom.Vec{X: max(b.X, 0), Y: max(b.Y, 0)}, func(x, y int, enter, leave float64) bool {
		t := nav.Tile{X: x, Y: y}
		toll += float64((n.layer.Cost(t) - 1) * length * (leave - enter))
		if n.detour > 0 && n.layer.Held(t) && apart(t, own) && apart(t, goal) {
			toll += n.detour
		}
		return true
	})
	return toll
}

func (n *ground) cost(a, b geom.Vec) float64 { return a.Dist(b) + n.toll(a, b) }

// direct reports whether nothing can beat a straight walk to a point.
func (n *ground) direct(to geom.Vec) bool {
	length := to.Dist(n.at)
	if length > directReach && !n.roams() || !n.sees(to) || n.toll(n.at, to) > tollSlack {
		return false
	}
	// A way by links must both begin and end more cheaply.
	hops := n.layer.Hops()
	return !slices.ContainsFunc(hops, func(h nav.Hop) bool { return n.at.Dist(n.middle(h.From))+h.Cost < length }) ||
		!slices.ContainsFunc(hops, func(h nav.Hop) bool { return to.Dist(n.middle(h.To))+h.Cost < length })
}

// link returns the cheapest link that the walker can take between two tiles, or 0.
func (n *ground) link(from, to nav.Tile) (link nav.LinkID) {
	least := math.Inf(1)
	for _, h := range n.layer.HopsFrom(from) {
		if h.To == to && h.Cost < least {
			link, least = h.Link, h.Cost
		}
	}
	return link
}

// start returns the tile that the walker sets off from, which is closed if there is no room nearby.
func (n *ground) start() nav.Tile {
	t := n.tileAt(n.at)
	if !n.layer.Open(t) {
		if near, ok := n.layer.Nearest(n.grid.FromTiles(n.at), rescueReach+max(n.overhang(), 0)); ok {
			return near
		}
	}
	return t
}

// berth returns the open tile that stands for a goal: its own, or for a wide walker one beside it.
// If there is none, it returns the goal's own and false.
func (n *ground) berth(goal geom.Vec) (nav.Tile, bool) {
	if !goal.IsFinite() {
		return nav.Tile{X: -1, Y: -1}, false
	}
	t := n.tileAt(goal)
	if open := n.layer.Open(t); open || !n.wide() {
		return t, open
	}
	beside := float64((n.radius + 1 + n.layer.Offset()) * math.Sqrt2)
	reach := beside + min(n.within, berthReach)
	near, ok := n.layer.Nearest(n.grid.FromTiles(goal), int(reach))
	if n.within > leastWithin { // a range allows for the body against a wall or in a corner, and for no more
		reach = min(reach, max(n.within+n.radius, float64((n.radius+0.5)*math.Sqrt2)))
	}
	switch {
	case !ok || n.middle(near).Dist(goal) > reach:
		return t, false
	case n.slides(n.middle(near), goal, 0):
		return near, true
	}
	return n.berthInFront(goal, min(beside, reach))
}

// berthInFront is berth for a goal whose nearest room is behind a wall.
func (n *ground) berthInFront(goal geom.Vec, reach float64) (best nav.Tile, ok bool) {
	under, span := tileUnder(goal), int(reach)+1
	best = n.tileAt(goal)
	if !n.slides(goal, goal, 0) {
		return best, false
	}
	for y := under.Y - span; y <= under.Y+span; y++ {
		for x := under.X - span; x <= under.X+span; x++ {
			t := nav.Tile{X: x, Y: y}
			if gap := n.middle(t).Dist(goal); gap < reach && n.layer.Open(t) && n.slides(n.middle(t), goal, 0) {
				best, reach, ok = t, gap, true
			}
		}
	}
	return best, ok
}

// stand returns a point at or beside the goal where the walker's body fits.
func (n *ground) stand() (geom.Vec, bool) {
	const rounding = 1. / 512 // keeps a float32 inside the tile
	tile, ok := n.berth(n.goal)
	if !ok {
		return n.goal, false
	}
	end := inset(n.goal, tileUnder(n.goal), rounding)
	if n.radius <= rounding || n.slides(end, end, n.radius) {
		return end, true
	}
	// Beside a straight wall, only one coordinate need change.
	safe := inset(n.goal, tile, min(n.radius, 0.5)).Add(n.offset())
	for _, p := range [2]geom.Vec{{X: safe.X, Y: end.Y}, {X: end.X, Y: safe.Y}} {
		if n.slides(safe, p, n.radius) {
			return p, true
		}
	}
	return safe, true
}

// inset returns the point nearest p that is a margin inside a tile.
func inset(p geom.Vec, t nav.Tile, margin float64) geom.Vec {
	x, y := float64(t.X), float64(t.Y)
	return geom.Vec{X: min(max(p.X, x+margin), x+1-margin), Y: min(max(p.Y, y+margin), y+1-margin)}
}

// Slack is how far short of its goal, in tiles, a walker may stop whose order asks for no range.
const Slack = leastWithin

// Stand returns the point at or beside a goal for which a mover would make, in the game's units.
func Stand(g *nav.Grid, m nav.Mover, goal geom.Vec) geom.Vec {
	var n ground
	n.survey(g, &Walker{Position: goal, Radius: m.Radius, Class: m.Class}, &order{Goal: goal})
	if end, ok := n.stand(); ok && end.Dist(n.goal) > 1./64 {
		return g.FromTiles(end)
	}
	return goal
}
