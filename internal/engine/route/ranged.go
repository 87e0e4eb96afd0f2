package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// A route is ranged if its way ends at a place in range of the goal, and does not go on to the goal itself. That is so
// if the goal is solid or cut off, or lies across something that can be seen over.

// ranges reports whether a goal could be reached from any tile but its own.
func (n *ground) ranges(goal geom.Vec) bool {
	return n.within > leastWithin && n.covers(goal) && !n.afield(goal)
}

func (n *ground) scope(goal geom.Vec) nav.Range {
	return nav.Range{Center: n.grid.FromTiles(goal), Radius: float64(n.within * n.grid.TileSize())}
}

func (n *ground) scout(goal geom.Vec) scout {
	return scout{grid: n.grid, scope: n.scope(goal), mover: nav.Mover{Class: n.layer.Mover().Class, Radius: n.radius * n.grid.TileSize()}}
}

// place returns where the walker has a goal in range from a tile, or the tile's middle and false.
func (n *ground) place(goal geom.Vec, t nav.Tile) (geom.Vec, bool) {
	s := n.scout(goal)
	p, ok := s.scope.Place(n.grid, s.mover, t)
	return n.grid.ToTiles(p), ok && n.ranges(goal)
}

// needsRange reports whether a field to a goal's own tile would not do.
func (n *ground) needsRange(from nav.Tile, goal geom.Vec) bool {
	if !n.ranges(goal) {
		return false
	}
	berth, _ := n.berth(goal)
	s := n.scout(goal)
	return !n.layer.Connected(from, berth) || s.screened()
}

// attains reports whether a way leads from a tile to a goal, or to a place in range of it.
func (n *ground) attains(from nav.Tile, goal geom.Vec) bool {
	berth, _ := n.berth(goal)
	found := n.layer.Connected(from, berth)
	if !found && n.ranges(goal) {
		s := n.scout(goal)
		s.all(func(t nav.Tile) bool {
			found = n.layer.Connected(from, t)
			return !found
		})
	}
	return found
}

// Attainable reports whether walls would let a walker carry out an order to a point. One that is deep in a wall may yet.
func Attainable(g *nav.Grid, w *Walker, o nav.Order) bool {
	var n ground
	n.survey(g, w, &order{Goal: o.Goal, terms: terms{Within: float32(o.Within)}})
	from := n.start()
	return !n.layer.Open(from) || n.attains(from, n.goal) || n.scope(n.goal).Holds(n.layer, w.Position)
}

// EndInRange follows [Route.Follow], if the path ends in range of the goal rather than at it.
func (r *Route) EndInRange(g *nav.Grid, w *Walker) {
	if r.progress == nav.Moving {
		var n ground
		n.survey(g, w, &r.order)
		r.endOn(&n, r.path[len(r.path)-1].tile())
	}
}

// endOn makes the route a ranged one that ends on a tile, and reports whether the goal is in range from there.
func (r *Route) endOn(n *ground, t nav.Tile) bool {
	end, ok := n.place(n.goal, t)
	r.ranged, r.end = true, pointAt(end)
	r.watchRange(n)
	return ok
}

// outOfRange reports whether a range was asked for and the walker is beyond it, by more than rounding.
func (n *ground) outOfRange() bool {
	return n.within > leastWithin && n.at.Dist(n.goal) > n.within+RangeRounding
}

// stepsIntoRange is for a walker that has come to an end beside its goal. If it is out of range there, and a step more would
// mend that, it makes the route a ranged one and reports true.
func (r *Route) stepsIntoRange(n *ground) bool {
	if r.short || r.ranged || !n.outOfRange() || r.end.vec().Dist(n.goal)+leastWithin <= n.within {
		return false
	}
	berth, _ := n.berth(n.goal)
	_, ok := n.place(n.goal, berth)
	return ok && r.endOn(n, berth)
}

// watchRange has each step look for the goal, wherever it could be in range.
func (r *Route) watchRange(n *ground) {
	reach := n.within + r.end.vec().Dist(n.goal)
	r.reachSq = float32(reach * reach)
}

// inRange reports whether the walker has its goal in range, but for rounding.
func (r *Route) inRange(n *ground, w *Walker) bool {
	const rounding = 1. / 1024
	scope, gap := nav.Range{Center: r.order.Goal, Radius: float64(r.order.Within)}, r.end.vec().Dist(n.at)
	return scope.Holds(n.layer, w.Position) || r.ranged && gap <= rounding && r.endHolds(n)
}

// endHolds reports whether the goal is still in range from the end.
func (r *Route) endHolds(n *ground) bool {
	scope := n.scope(n.goal)
	scope.Radius += float64(n.grid.TileSize() / 1024) // the end has been rounded
	return scope.Holds(n.layer, n.grid.FromTiles(r.end.vec()))
}

// Parted reports whether there is no short way from one open tile to another: they are on two sides of a wall or a fence,
// and not merely of a pillar or a corner. It is false of tiles that are far apart.
func Parted(l *nav.Layer, a, b nav.Tile) bool {
	const margin, side = 2, 32
	left, top := min(a.X, b.X)-margin, min(a.Y, b.Y)-margin
	width, height := max(a.X, b.X)+margin+1-left, max(a.Y, b.Y)+margin+1-top
	if a == b || width > side || height > side || !l.Open(a) || !l.Open(b) {
		return false
	}
	var open, reached [side + 2]uint32 // with an empty row at each end
	for y := range height {
		open[y+1] = uint32(l.Run(nav.Tile{X: left, Y: top + y}) & (1<<width - 1))
	}
	var fences [side + 2]struct{ plusX, minusX, plusY, minusY uint32 }
	for y := 0; y < height && l.Grid().HasFences(); y++ {
		e, f := l.Edges(nav.Tile{X: left, Y: top + y}), &fences[y+1]
		f.plusX, f.minusX, f.plusY, f.minusY = uint32(e.PlusX), uint32(e.MinusX), uint32(e.PlusY), uint32(e.MinusY)
	}
	reached[a.Y-top+1] = 1 << (a.X - left)
	for grown := true; grown; {
		grown = false
		for y := 1; y <= height; y++ {
			e, row := &fences[y], reached[y]
			row |= row&^e.plusX<<1 | row>>1&^e.minusX | reached[y-1]&^fences[y-1].plusY | reached[y+1]&^e.minusY
			row &= open[y]
			reached[y], grown = row, grown || row != reached[y]
		}
		if reached[b.Y-top+1]>>(b.X-left)&1 != 0 {
			return false
		}
	}
	return true
}
