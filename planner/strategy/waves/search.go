package waves

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

const (
	// sweepApart is the distance between the stops of a search, in radii. A unit is taken to see nearly a radius.
	sweepApart = 1.5
	// mostStops is the most along a side of the map.
	mostStops = 32
)

// sweep is the search of a wave that was launched with no goal. It visits a lattice of stops row by row, beginning in
// the corner that is farthest from where the wave first had no target.
type sweep struct {
	begun bool
	from  geom.Vec
	stop  int
}

// search aims a wave at the next stop that it can walk to. It returns false once none is left.
func (d *Director) search(w *Wave) (goesOn bool) {
	s := &w.sweep
	if !s.begun {
		*s = sweep{begun: true, from: w.Centre}
	}
	var foot geom.Vec // of a unit, since the centre may be in a wall
	d.members(w, func(p *piece) { foot = p.At })
	here, _ := d.grid.NearestWalkable(foot, 2)
	for ; ; s.stop++ {
		at, ok := d.stop(s)
		if !ok {
			return false
		}
		there, open := d.grid.NearestWalkable(at, int(min(d.options.Radius/d.grid.TileSize()/2, 16)))
		goal, reached := d.grid.Center(there), false
		d.members(w, func(p *piece) { reached = reached || p.At.Dist(goal) < d.options.Radius/2 })
		if open && !reached && d.grid.Connected(here, there) {
			w.Goal = goal
			return true
		}
	}
}

// stop returns where a sweep has got to, or false if it is over.
func (d *Director) stop(s *sweep) (geom.Vec, bool) {
	box := d.grid.Bounds()
	size, from := box.Max.Sub(box.Min), s.from.Sub(box.Min)
	along := func(length float64) int { return int(min(math.Ceil(length/(sweepApart*d.options.Radius)), mostStops)) }
	columns, rows := max(along(size.X), 1), max(along(size.Y), 1)
	x, y := s.stop%columns, s.stop/columns
	if s.stop < 0 || y >= rows {
		return geom.Vec{}, false
	}
	if (y%2 == 0) == (from.X < size.X/2) {
		x = columns - 1 - x
	}
	if from.Y < size.Y/2 {
		y = rows - 1 - y
	}
	return box.Min.Add(geom.Vec{X: size.X * float64(2*x+1) / float64(2*columns), Y: size.Y * float64(2*y+1) / float64(2*rows)}), true
}
