package nav

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/raster"
)

// costSlack is the rounding to allow for when the costs of lines are compared.
const costSlack = 1e-7

// Smooth is [Grid.SmoothLegs] for a walker's path without links. The radius is in the game's units.
func (g *Grid) Smooth(path []Tile, radius float64) []Tile {
	r := Request{Mover: Mover{Radius: radius}}
	lines := g.Layer(r.Mover).linesFor(&r)
	return smooth(&lines, path, func(t Tile) Tile { return t })
}

// SmoothLegs drops the waypoints that r's mover can skip by sliding straight from one [Layer.Center] to another, as
// [Grid.ClearFor] judges it. It keeps both ends of the path and of every link, and takes no line that costs more than
// the legs that it replaces, nor, if r has a Detour, one that touches a held tile. On a four-way grid it drops nothing.
// It overwrites path and returns the shortened slice. It takes time in proportion to the path's length, times at most
// the logarithm of its waypoints.
func (g *Grid) SmoothLegs(path []Leg, r Request) []Leg {
	lines, kept := g.Layer(r.Mover).linesFor(&r), path[:0]
	for start, end := 0, 1; start < len(path); start, end = end, end+1 {
		for end < len(path) && path[end].Link == 0 {
			end++
		}
		kept = append(kept, smooth(&lines, path[start:end], func(leg Leg) Tile { return leg.To })...)
	}
	return kept
}

func smooth[T Tile | Leg](lines *lines, path []T, tile func(T) Tile) []T {
	if len(path) < 3 || lines.grid.layout.FourWay {
		return path
	}
	skips := func(at, to int) bool {
		if !lines.free(tile(path[at]), tile(path[to])) {
			return false
		}
		if lines.plain() {
			return true
		}
		gain := -lines.cost(tile(path[at]), tile(path[to]))
		for ; at < to && gain < -costSlack; at++ {
			gain += lines.cost(tile(path[at]), tile(path[at+1]))
		}
		return gain >= -costSlack
	}
	kept := 1
	for at := 0; at < len(path)-1; kept++ {
		// Trying each waypoint in turn would be quadratic, so look ever farther ahead, then bisect.
		reached, blocked := at+1, len(path)
		for leap := 1; reached+1 < blocked; leap = reached - at {
			try := min(reached+leap, blocked-1)
			if blocked < len(path) {
				try = (reached + blocked) / 2
			}
			if skips(at, try) {
				reached = try
			} else {
				blocked = try
			}
		}
		at, path[kept] = reached, path[reached]
	}
	return path[:kept]
}

// lines judges straight lines between a layer's tiles, for one request.
type lines struct {
	grid    *Grid
	layer   *Layer
	request *Request
	radius  float64 // in tiles
}

func (l *Layer) linesFor(r *Request) lines {
	return lines{l.grid, l, r, l.grid.radiusOf(r.Mover)}
}

// free reports whether the mover can slide from a to b, and its centre touches no tile that it avoids.
func (l *lines) free(a, b Tile) bool {
	g, r := l.grid, l.request
	if !g.Contains(a) || !g.Contains(b) || l.radius-skin > MaxRadius ||
		!slide(g.passable[r.Mover.Class], l.layer.middle(a), l.layer.middle(b), l.radius) ||
		l.layer.Crosses(l.layer.middle(a), l.layer.middle(b), l.radius) {
		return false
	}
	return !l.crowded() || raster.Cross(tileMiddle(a), tileMiddle(b), func(x, y int, _, _ float64) bool { return !r.avoids(l.layer, Tile{x, y}) })
}

// crowded reports whether there may be tiles to avoid.
func (l *lines) crowded() bool { return l.request.Detour > 0 && l.grid.held.used > 0 }

// plain reports whether every line costs its length.
func (l *lines) plain() bool {
	return l.request.IgnoreCosts || l.grid.costs[l.request.Mover.Class].used == 0
}

// cost returns the sum of each tile's cost times the length of the line within it, or 0 if an end is off the grid.
func (l *lines) cost(a, b Tile) (cost float64) {
	if !l.grid.Contains(a) || !l.grid.Contains(b) {
		return 0
	}
	raster.Cross(tileMiddle(a), tileMiddle(b), func(x, y int, enter, leave float64) bool {
		cost += float64(l.layer.Cost(Tile{x, y}) * (leave - enter))
		return true
	})
	return float64(cost * tileMiddle(a).Dist(tileMiddle(b)))
}

// tileMiddle returns a tile's centre in tile space.
func tileMiddle(t Tile) geom.Vec { return geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5} }
