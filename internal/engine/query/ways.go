package query

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Ways is the map as it is for an agent that does not walk over it, such as one that jumps or flies.
// The steps that are about standing and walking ask it in place of the grid.
type Ways interface {
	// Admits reports whether the agent could stay at an item.
	Admits(Item) bool
	// Connects reports whether it could get from one item to another. It must be quick.
	Connects(from, to Item) bool
	// Length returns that of the shortest way, or NaN if there is none, and the units of work that it has spent.
	Length(from, to Item) (length float64, units int)
}

// travel is the length of an anchor's way to an item, if it has Ways.
func (j *Job) travel(from *anchor, to *Item) (length float64, ok bool) {
	ways := j.view.Ways(from.Who)
	if ways == nil {
		return 0, false
	}
	length, units := ways.Length(from.Item, *to)
	j.budget -= rayCost + units*ticksPerUnit
	return length, true
}

// spreadByWays is reachOut for an asker that has Ways. Its items are in rows.
func (j *Job) spreadByWays(s *step, from *anchor) bool {
	half, origin := multiples(s.radius, s.spacing), j.grid.TileAt(from.At)
	side := 2*half + 1
	for ; j.next < side*side && j.budget > 0; j.next++ {
		it := Item{At: j.grid.Center(nav.Tile{X: origin.X + j.next%side - half, Y: origin.Y + j.next/side - half}), Height: s.height}
		j.budget -= mediumCost
		if !j.ways.Admits(it) || !j.ways.Connects(from.Item, it) {
			continue
		}
		length, units := j.ways.Length(from.Item, it)
		j.budget -= units * ticksPerUnit
		if length <= s.radius {
			j.add(it)
		}
	}
	return j.next >= side*side
}

// Middles finds the middle of an agent's body from its position. A View has a method of this name if the two may differ.
type Middles interface {
	Middle(who Entity, at geom.Vec) geom.Vec
}
