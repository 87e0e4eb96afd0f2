package nav

import (
	"sync"
	"sync/atomic"
)

// Edits are tracked by blocks, which are one word of a bitboard across, and by cells within them.
const (
	blockSide = 64
	cellSide  = 8
	cellsWide = blockSide / cellSide
)

// Area is the rectangle of tiles from Min to Max, both included.
type Area struct{ Min, Max Tile }

func (a Area) widened(by int) Area {
	return Area{Tile{a.Min.X - by, a.Min.Y - by}, Tile{a.Max.X + by, a.Max.Y + by}}
}

func (a Area) union(b Area) Area {
	return Area{Tile{min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)}, Tile{max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y)}}
}

func (a Area) overlap(b Area) Area {
	return Area{Tile{max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y)}, Tile{min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y)}}
}

func (a Area) empty() bool { return a.Min.X > a.Max.X || a.Min.Y > a.Max.Y }

func (g *Grid) whole() Area { return Area{Max: Tile{g.width - 1, g.height - 1}} }

// edits records the version at which each cell, block and row of blocks last changed.
// Unlike a list it cannot overflow, so its answers do not depend on how often they are asked for.
type edits struct {
	version uint64 // never 0
	across  int
	rows    []uint64
	blocks  []uint64
	cells   [][cellsWide * cellsWide]uint64 // by block
}

func newEdits(width, height int) edits {
	across, down := (width+blockSide-1)/blockSide, (height+blockSide-1)/blockSide
	return edits{1, across, make([]uint64, down), make([]uint64, across*down), make([][cellsWide * cellsWide]uint64, across*down)}
}

func (e *edits) note(t Tile) {
	e.version++
	block := blockOf(t, e.across)
	e.rows[t.Y>>6], e.blocks[block], e.cells[block][t.Y&0o70|t.X>>3&7] = e.version, e.version, e.version
}

func (e *edits) corner(block int) Tile {
	return Tile{block % e.across * blockSide, block / e.across * blockSide}
}

func (e *edits) area(block int) Area {
	corner := e.corner(block)
	return Area{corner, Tile{corner.X + blockSide - 1, corner.Y + blockSide - 1}}
}

// eachBlock visits the blocks that overlap an area of the grid and have changed since a version, until visit
// returns false.
func (e *edits) eachBlock(within Area, since uint64, visit func(block int) bool) bool {
	for y := within.Min.Y / blockSide; y <= within.Max.Y/blockSide; y++ {
		for x := within.Min.X / blockSide; e.rows[y] > since && x <= within.Max.X/blockSide; x++ {
			if block := y*e.across + x; e.blocks[block] > since && !visit(block) {
				return false
			}
		}
	}
	return true
}

// eachCell is eachBlock for the cells of one block.
func (e *edits) eachCell(block int, since uint64, visit func(Area) bool) bool {
	corner := e.corner(block)
	for i, version := range &e.cells[block] {
		if version > since {
			t := Tile{corner.X + i%cellsWide*cellSide, corner.Y + i/cellsWide*cellSide}
			if !visit(Area{t, Tile{t.X + cellSide - 1, t.Y + cellSide - 1}}) {
				return false
			}
		}
	}
	return true
}

// Version returns a number, never 0, that grows with every edit to passability, heights, fences, costs or links. It is not saved,
// so compare it only with an earlier answer of the same grid. Restoring a grid is an edit wherever it differs.
func (g *Grid) Version() uint64 { return g.edits.version }

// AppendChanges appends areas that cover every tile whose openness, fences, cost or hops have changed on this layer since
// a [Grid.Version]. Each is a square of 8×8 tiles, widened by the mover's size and clipped to the grid. They may
// overlap, and may hold no change for this layer. If since is 0, or more than 64 squares and an eighth of the grid
// have changed, it appends nothing and returns false: build afresh.
func (l *Layer) AppendChanges(dst []Area, since uint64) (areas []Area, ok bool) {
	g, before := l.grid, len(dst)
	most := before + max(64, g.width*g.height/(8*cellSide*cellSide))
	ok = since > 0 && g.edits.eachBlock(g.whole(), since, func(block int) bool {
		return g.edits.eachCell(block, since, func(cell Area) bool {
			dst = append(dst, cell.widened(l.reach).overlap(g.whole()))
			return len(dst) <= most
		})
	})
	if !ok {
		return dst[:before], false
	}
	return dst, true
}

// Changed reports whether an area overlaps any that [Layer.AppendChanges] would give, however many those are.
func (l *Layer) Changed(area Area, since uint64) bool {
	g := l.grid
	area = area.overlap(g.whole())
	if since == g.edits.version || area.empty() {
		return false
	}
	area = area.widened(l.reach).overlap(g.whole())
	return since == 0 || !g.edits.eachBlock(area, since, func(block int) bool {
		return g.edits.eachCell(block, since, func(cell Area) bool { return cell.overlap(area).empty() })
	})
}

// eachDamage visits, for each block that has changed since a version, one area that covers its effect on the layer.
// Since version 0, that is the whole grid at once.
func (l *Layer) eachDamage(since uint64, visit func(Area)) {
	g := l.grid
	if since == 0 {
		visit(g.whole())
		return
	}
	g.edits.eachBlock(g.whole(), since, func(block int) bool {
		box := Area{Tile{MaxSide, MaxSide}, Tile{}}
		g.edits.eachCell(block, since, func(cell Area) bool {
			box = box.union(cell)
			return true
		})
		visit(box.widened(l.reach).overlap(g.whole()))
		return true
	})
}

// lazy guards something that follows from the tiles, and that the first reader after an edit repairs.
type lazy struct {
	version atomic.Uint64 // of the grid that it describes, or 0
	mu      sync.Mutex
}

func (z *lazy) stale(g *Grid) bool { return z.version.Load() != g.edits.version }

// update calls repair, unless another reader has done so meanwhile.
func (z *lazy) update(g *Grid, repair func(since uint64)) {
	z.mu.Lock()
	defer z.mu.Unlock()
	if z.stale(g) {
		repair(z.version.Load())
		z.version.Store(g.edits.version)
	}
}

// stepwise is a lazy thing that can also be built in steps.
type stepwise struct {
	lazy
	built   int    // steps
	partial uint64 // the version of the grid that those describe
}

// builder makes something that follows from a layer.
type builder interface {
	steps(l *Layer) int
	// add does one more step.
	add(l *Layer, step int)
	// repair renews what some steps have built.
	repair(l *Layer, steps int, since uint64)
	// finish follows those, once every step has been done.
	finish(l *Layer)
}

// build brings at least so many steps up to date.
func (z *stepwise) build(l *Layer, b builder, steps int) {
	z.mu.Lock()
	defer z.mu.Unlock()
	if !z.stale(l.grid) {
		return
	}
	if z.built > 0 && z.partial != l.grid.edits.version {
		b.repair(l, z.built, z.partial)
	}
	for z.partial = l.grid.edits.version; z.built < min(steps, b.steps(l)); z.built++ {
		b.add(l, z.built)
	}
	if z.built == b.steps(l) {
		b.finish(l)
		z.version.Store(z.partial)
	}
}
