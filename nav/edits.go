package nav

import (
	"slices"
	"sync"
	"sync/atomic"
)

// blockSide is the side, in tiles, of the squares by which edits are tracked: one word of a bitboard.
const blockSide = 64

// edits records when the walkability of each block last changed.
// Unlike a log it cannot overflow, so its answers do not depend on how often they are asked for.
type edits struct {
	version uint64 // never 0
	across  int
	blocks  []uint64 // the version that each block's last edit made
}

func newEdits(width, height int) edits {
	e := edits{version: 1, across: (width + blockSide - 1) / blockSide}
	e.blocks = make([]uint64, e.across*((height+blockSide-1)/blockSide))
	for i := range e.blocks {
		e.blocks[i] = e.version
	}
	return e
}

func (e *edits) note(t Tile) {
	e.version++
	e.blocks[t.Y/blockSide*e.across+t.X/blockSide] = e.version
}

// touched reports whether any block that overlaps the tiles from lo to hi has changed since a version.
func (e *edits) touched(lo, hi Tile, since uint64) bool {
	if since == e.version {
		return false
	}
	left, right := max(lo.X, 0)/blockSide, min(hi.X/blockSide, e.across-1)
	for y := max(lo.Y, 0) / blockSide; y <= hi.Y/blockSide && y*e.across < len(e.blocks); y++ {
		if slices.Max(e.blocks[y*e.across:][left:right+1]) > since {
			return true
		}
	}
	return false
}

// Version returns a number that changes with every edit to walkability. It is not saved, so compare it only
// with an earlier answer of the same grid.
func (g *Grid) Version() uint64 { return g.edits.version }

// derived is what follows from walkability. The first reader after an edit brings it up to date.
type derived struct {
	version atomic.Uint64 // of the grid that it describes
	mu      sync.Mutex
	regions regions
	lanes   lanes
}

// refresh must precede any read of g.derived.
func (g *Grid) refresh() {
	if g.derived.version.Load() != g.edits.version {
		g.derive()
	}
}

func (g *Grid) derive() {
	d := &g.derived
	d.mu.Lock()
	defer d.mu.Unlock()
	if since := d.version.Load(); since != g.edits.version {
		d.regions.build(g)
		d.lanes.repair(g, since)
		d.version.Store(g.edits.version)
	}
}
