// Package passage has walkers take turns at narrow places.
//
// One gets a signal when walkers are held up in it, and keeps that while a crowd uses it or they come from two sides. The
// signal is green for one direction at a time, and red for both while the last to enter come out.
//
// All is in tile space.
package passage

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// mostMouths is the most that a passage may have.
const mostMouths = 24

// In game seconds.
const (
	// Heeded is how often a walker must heed a signal that concerns it.
	Heeded = 0.1
	// silence is for how long nobody must have said a thing for it to be untrue. It allows for reduced detail.
	silence = 0.3
	// usualTurn is how long a green lasts at most, at a door, while others wait.
	usualTurn = 4
	// lingering is how long a signal outlasts its last contest, over and above one green.
	lingering = 4
	// countEvery is how often the queues are counted.
	countEvery = 0.5
)

// In tiles.
const (
	// farthest is the most that a signal's sight can be.
	farthest = 28
	// porch is the room before a mouth that is kept clear.
	porch = 2
	// doorstep is how near a mouth a walker's rim must be to claim it before it is held up.
	doorstep = 2
	// approach is how near a walker must be to keep its light green.
	approach = 5
)

// cell is a tile of a passage, or one just outside it.
type cell struct {
	key   uint32
	depth [2]uint16 // the steps from each of the two mouths that are farthest apart
	mouth int8      // that which it is part of, or inside
}

const inside = -1

// along returns how far a cell is in a direction. That is the same throughout a side branch.
func (c *cell) along(direction int) int { return int(c.depth[direction]) - int(c.depth[1-direction]) }

// aside returns a measure of how far a cell is up a side branch.
func (c *cell) aside() int { return int(c.depth[0]) + int(c.depth[1]) }

type mouth struct {
	at, outward geom.Vec
	half        float64      // of its width
	crowd       float64      // the sum of the squared radii of those who wait
	first       demand       // its rank is the best claim to enter first: see holdsBack
	counted     atomic.Int64 // the same, in the making: 1<<16 for each second of each square tile
}

// demand is that for one direction.
type demand struct {
	rank     int32        // the best right of way of those who want it, plus 256; or 0 if nobody does
	ranked   atomic.Int32 // the same, in the making
	wantedAt float64
}

// Signal is a narrow place and its lights. Any number of goroutines may heed it between the calls that change its [Set].
type Signal struct {
	layers  uint16 // of those who heed it
	class   nav.Class
	cells   []cell // by key
	mouths  [mostMouths]mouth
	tallied bool // the queues have been counted
	wide    bool // two can pass in it
	count   int  // of the mouths
	area    nav.Area

	sight    int // from how far walkers must heed it, in tiles
	green    int // a direction: 0 is away from the first of the two farthest mouths
	demands  [2]demand
	lead     float64 // how many more have lately gone the green way than the other
	clearing bool
	// While others wait, a green lasts until it has a lead of a quota, or for a turn in seconds.
	quota, turn float64
	// When the light last changed, someone entered, a crowd waited, someone was inside, it was needed,
	// and the queues were counted.
	changedAt, enteredAt, crowdedAt, takenAt, contestedAt, countedAt float64

	entered atomic.Int32 // since the last review
	taken   atomic.Bool  // someone has been inside since then
}

func under(p geom.Vec) nav.Tile { return nav.Tile{X: int(p.X), Y: int(p.Y)} }

// near reports whether a tile is within some distance of the signal's area.
func (s *Signal) near(t nav.Tile, reach int) bool {
	a := &s.area
	return t.X >= a.Min.X-reach && t.X <= a.Max.X+reach && t.Y >= a.Min.Y-reach && t.Y <= a.Max.Y+reach
}

func (s *Signal) cell(t nav.Tile) *cell {
	if !s.near(t, 0) {
		return nil
	}
	i, found := slices.BinarySearchFunc(s.cells, tilemath.Pack(t), func(c cell, key uint32) int { return int(int64(c.key) - int64(key)) })
	if !found {
		return nil
	}
	return &s.cells[i]
}
