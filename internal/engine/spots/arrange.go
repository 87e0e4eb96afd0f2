package spots

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/nav"
)

// Unit is one who is sent. It must be on the grid.
type Unit struct {
	At    geom.Vec
	Mover nav.Mover
	// Spot is where it is to stand, and Kept says that this is its place in the arrangement.
	Spot geom.Vec
	Kept bool
	// Size is set by [Planner.Fit]. Units with the same one can stand on each other's spots.
	Size int
}

// Planner gives units their spots. The zero value is ready, and keeps its memory from one call to the next.
type Planner struct {
	room   room
	floods []flood
	sizes  []size
	order  []int64 // a key, and below it the index of a unit

	counts  tiles // of the units on each square, negated once it has been counted in a cluster
	squares []nav.Tile
}

// Spent returns the work units that have been taken since it was last called.
func (p *Planner) Spent() (units int) {
	units, p.room.spent = p.room.spent, 0
	return units
}

// Reserve makes the memory that [Planner.Site] needs for some squads of the usual size. Beyond that the planner allocates
// whenever it reaches a new peak.
func (p *Planner) Reserve(g *nav.Grid) {
	const pages, discs, floor = 16, 256, 1024
	if cap(p.floods) > 0 {
		return
	}
	p.floods = []flood{{front: make(heap.Min, 0, floor/4), floor: make([]nav.Tile, 0, floor)}}
	p.room = room{entries: make([]entry, 0, 4*discs), found: make([]Disc, 0, discs)}
	for _, m := range [...]*tiles{&p.room.heads, &p.floods[0].steps} {
		m.pages = make([]page, 0, pages)
		m.reset(g)
	}
}

// Arrange moves the units' arrangement so that its middle is on a goal. Stragglers have no place in it. Nobody has if
// the units are scattered, or if the goal is among them, which is how a player asks them to gather.
func (p *Planner) Arrange(g *nav.Grid, units []Unit, goal geom.Vec) {
	const together = 0.75 // the share of the units that must stand in one cluster
	members := p.markLargestCluster(g, units)
	var middle geom.Vec
	least, most := [4]float64{}, [4]float64{}
	for i := range least {
		least[i], most[i] = math.Inf(1), math.Inf(-1)
	}
	for _, u := range units {
		if !u.Kept {
			continue
		}
		middle = middle.Add(u.At.Scale(1 / float64(members)))
		from := u.At.Sub(goal)
		for i, along := range [...]float64{from.X, from.Y, from.X + from.Y, from.X - from.Y} { // an octagon round them
			least[i], most[i] = min(least[i], along-u.Mover.Radius), max(most[i], along+u.Mover.Radius)
		}
	}
	among := slices.Max(least[:]) < 0 && slices.Min(most[:]) > 0
	keep := !among && float64(members) >= together*float64(len(units))
	for i := range units {
		u := &units[i]
		u.Spot, u.Kept = goal.Add(u.At.Sub(middle)), u.Kept && keep
	}
}

// markLargestCluster sets Kept for the most units that stand on squares which touch, and returns how many they are.
func (p *Planner) markLargestCluster(g *nav.Grid, units []Unit) (members int) {
	var radii float64
	for _, u := range units {
		radii += u.Mover.Radius
	}
	side := int(max(4, 10*radii/float64(len(units))/g.TileSize())) // in tiles
	squareOf := func(u *Unit) nav.Tile {
		t := g.TileAt(u.At)
		return nav.Tile{X: t.X / side, Y: t.Y / side}
	}
	p.counts.reset(g)
	for i := range units {
		count, _ := p.counts.at(squareOf(&units[i]))
		*count++
	}
	var largest nav.Tile
	for i := range units {
		if n := p.negateCluster(g, squareOf(&units[i]), 1); n > members {
			members, largest = n, squareOf(&units[i])
		}
	}
	p.negateCluster(g, largest, -1)
	for i := range units {
		count, _ := p.counts.at(squareOf(&units[i]))
		units[i].Kept = *count > 0
	}
	return members
}

// negateCluster negates the counts of one sign that are joined to a square, and returns how many units those are.
func (p *Planner) negateCluster(g *nav.Grid, first nav.Tile, sign int32) (units int) {
	for p.squares = append(p.squares[:0], first); len(p.squares) > 0; {
		square := p.squares[len(p.squares)-1]
		p.squares = p.squares[:len(p.squares)-1]
		if !g.Contains(square) {
			continue
		}
		if count, _ := p.counts.at(square); *count*sign > 0 {
			units, *count = units+int(*count*sign), -*count
			for i := range 9 {
				p.squares = append(p.squares, nav.Tile{X: square.X + i%3 - 1, Y: square.Y + i/3 - 1})
			}
		}
	}
	return units
}
