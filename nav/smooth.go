package nav

import "github.com/noumiso/noumiso/geom"

// Smooth drops the waypoints that a disc can skip by sliding straight from one tile's centre to another's, as
// [Grid.Clear] judges it. The radius is in the game's units. It keeps both ends, overwrites path and returns the
// shortened slice. It takes time in proportion to the path's length, times at most the logarithm of its waypoints.
func (g *Grid) Smooth(path []Tile, radius float64) []Tile {
	if len(path) < 3 {
		return path
	}
	radius = float64(radius * g.perUnit)
	kept := 1
	for at := 0; at < len(path)-1; kept++ {
		from := path[at]
		// Trying each waypoint in turn would be quadratic, so look ever farther ahead, then bisect.
		reached, blocked := at+1, len(path)
		for leap := 1; reached+1 < blocked; leap = reached - at {
			try := min(reached+leap, blocked-1)
			if blocked < len(path) {
				try = (reached + blocked) / 2
			}
			if to := path[try]; g.Contains(from) && g.Contains(to) && g.slides(tileMiddle(from), tileMiddle(to), radius) {
				reached = try
			} else {
				blocked = try
			}
		}
		at, path[kept] = reached, path[reached]
	}
	return path[:kept]
}

// tileMiddle returns a tile's centre in tile space.
func tileMiddle(t Tile) geom.Vec { return geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5} }
