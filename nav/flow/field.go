// Package flow builds flow fields: the cheapest way from every tile to the nearest of some goals, for any number of
// movers of one class and size to share.
//
// A field grows outwards from its goals, by Dijkstra's algorithm, only as far as it has been asked about, and takes
// memory by sectors of 32×32 tiles. After an edit it drops just the costs that have lost their support, and fills
// the gap from its rim, as Ramalingam and Reps do for shortest-path trees.
//
// Each frame, call [Cache.Update], read the fields and [Field.Want] what they lack, give [Cache.Work] a budget,
// and end with [Cache.Trim].
package flow

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/nav"
)

// Costs are whole numbers, so that ties are exact. A step costs its weight times the sum of both tiles' sixteenths.
// Tiles whose costs have the same number of whole plain steps form a ring: none can improve another of its ring,
// so the order within a ring, which depends on a field's history, changes nothing.
const (
	straight, diagonal = 29, 41
	plainStep          = 2 * 16 * straight
	endless            = math.MaxUint32 // as a cost or as a ring
)

// MaxCost is how far a field reaches, where walking one plain tile costs 1. Tiles beyond it are unreachable.
const MaxCost = endless / plainStep

// Field is the way to the nearest of some goals. Any number of goroutines may read it, between calls that change
// its [Cache]. A link counts as costing at least 1, and a diagonal as 41/29, which is √2 less 0.03%.
type Field struct {
	cache *Cache
	id    ID // zero in a free slot
	layer *nav.Layer
	goals Goals

	used   atomic.Int64  // the cache's clock when it was last used
	wanted atomic.Uint64 // 0, or how far off the farthest tile is that is wanted, and then that tile

	sectors []*sector
	// spreadAt is, by sector, no less than the horizon when any of its tiles was last spread from.
	spreadAt []uint32
	held     int       // sectors that are not nil
	hops     []nav.Hop // as of version
	version  uint64    // of the grid

	seeded  int    // goals
	horizon uint32 // rings below it have been spread from
	sure    uint32 // rings below it are exact
	mending bool   // it differs from a field that has been built afresh up to the horizon

	doubts, front queue
}

// Step returns the way on from a tile, if the status is Found. On a goal, that is the tile itself.
// The status is Searching if the field has yet to reach the tile: see [Field.Want].
// It is Unreachable only once the field is complete: see [Field.Reaches].
//
// While an edit is being repaired the step is one that can be taken, but may follow the old way.
func (f *Field) Step(t nav.Tile) (nav.Leg, nav.Status) {
	c, status := f.read(t)
	if status != nav.Found || c.dist == 0 && c.cost > 0 {
		return nav.Leg{To: t}, status
	}
	leg, _, ok := f.downhill(placeOf(t), c)
	if !ok {
		return nav.Leg{To: t}, nav.Searching
	}
	return leg, nav.Found
}

// Cost returns what the way from a tile costs, where walking one plain tile costs 1.
// The status is as for [Field.Step], but is Searching until any repair has passed the tile.
func (f *Field) Cost(t nav.Tile) (float64, nav.Status) {
	c, status := f.read(t)
	switch {
	case status != nav.Found:
		return 0, status
	case c.ring() >= f.sure:
		return 0, nav.Searching
	}
	return float64(c.dist) / plainStep, nav.Found
}

// Reaches reports whether any way leads from a tile to a goal, without waiting for the field.
// It takes time in proportion to the goals.
func (f *Field) Reaches(t nav.Tile) bool {
	return slices.ContainsFunc(f.goals.places, func(goal place) bool { return f.layer.Connected(t, goal.tile()) })
}

// Layer returns the class and size that the field is for.
func (f *Field) Layer() *nav.Layer { return f.layer }

func (f *Field) read(t nav.Tile) (*cell, nav.Status) {
	if !f.layer.Open(t) {
		return nil, nav.BadStart
	}
	if c := f.at(placeOf(t)); f.covers(c) {
		return c, nav.Found
	}
	if f.sure == endless {
		return nil, nav.Unreachable
	}
	return nil, nav.Searching
}

func (f *Field) covers(c *cell) bool { return c != nil && c.dist != endless && c.ring() < f.horizon }

// Want asks [Cache.Work] to extend the field to a tile, in this frame. One that is closed or reached is ignored.
func (f *Field) Want(t nav.Tile) {
	if _, status := f.read(t); status != nav.Searching {
		return
	}
	// The greatest request is kept, so that their order does not matter.
	request := 1<<63 | uint64(placeOf(t))
	if len(f.goals.places) > 0 {
		goal := f.goals.places[0].tile()
		request |= uint64((t.X-goal.X)*(t.X-goal.X)+(t.Y-goal.Y)*(t.Y-goal.Y)) << 32
	}
	for old := f.wanted.Load(); request > old && !f.wanted.CompareAndSwap(old, request); {
		old = f.wanted.Load()
	}
}

// downhill returns the cheapest way on from a tile by way of a cheaper one, and what that costs in all.
func (f *Field) downhill(p place, c *cell) (leg nav.Leg, least uint64, ok bool) {
	least = endless
	moves := c.moves
	if c.flags&ledge != 0 {
		moves = f.ways(p, false)
	}
	for ; moves != 0; moves &= moves - 1 {
		way := bits.TrailingZeros8(moves)
		if n := f.at(p + offsets[way]); f.covers(n) && n.dist < c.dist {
			if dist := uint64(n.dist) + stepCost(c, n, way); dist < least {
				leg.To, least = (p + offsets[way]).tile(), dist
			}
		}
	}
	if c.flags&linked != 0 {
		for _, hop := range f.layer.HopsFrom(p.tile()) {
			if n := f.at(placeOf(hop.To)); f.covers(n) && n.dist < c.dist && uint64(n.dist)+hopCost(hop) < least {
				leg, least = nav.Leg{To: hop.To, Link: hop.Link}, uint64(n.dist)+hopCost(hop)
			}
		}
	}
	return leg, least, least != endless
}

func stepCost(a, b *cell, way int) uint64 {
	return uint64(a.cost+b.cost) * uint64(straight+way/4*(diagonal-straight))
}

func hopCost(h nav.Hop) uint64 { return uint64(max(h.Cost, 1) * plainStep) }
