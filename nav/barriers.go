package nav

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// barriers is the fences as one layer, or sight, finds them: for each straight heading, a bit for each edge that cannot be
// crossed that way. An edge has the place of its tile with the lesser numbers, which on the grid's rim is in the margin.
type barriers struct {
	stops [4]bitboard.Pair
	any   bitboard.Board // the union of those
	// rough has a bit for each cell in which copyFences has ever set one, counted from the margin. It spares most lines the rest.
	rough bitboard.Board
}

func newBarriers(width, height int) *barriers {
	b := &barriers{any: bitboard.New(width, height), rough: bitboard.New(width/cellSide+1, height/cellSide+1)}
	for h := range b.stops {
		b.stops[h] = bitboard.Pair{bitboard.New(width, height), bitboard.New(height, width)}
	}
	return b
}

func (b *barriers) run(h heading, x, y int) uint64 { return b.stops[h][bitboard.Rows].Run(x, y) }

// solid returns a bit for each of 64 edges across an axis, set if it stops both ways.
func (b *barriers) solid(axis heading, x, y int) uint64 {
	return b.run(axis, x, y) & b.run(axis^2, x, y)
}

// oneWay is solid for the edges that stop only a heading.
func (b *barriers) oneWay(h heading, x, y int) uint64 { return b.run(h, x, y) &^ b.run(h^2, x, y) }

// behind returns a bit for each of 64 tiles of a row, set if a solid fence is on a side of it that faces a place. The row is
// dy from that place's, and each tile dx from it. Such a fence is as near to the place as a wall on the tile would be.
func (b *barriers) behind(x, y, dx, dy int) (tiles uint64) {
	if dx != 0 {
		tiles = b.solid(0, x-min(max(dx, 0), 1), y)
	}
	if dy != 0 {
		tiles |= b.solid(1, x, y-min(max(dy, 0), 1))
	}
	return tiles
}

// follower keeps barriers in step with a grid. It takes no memory until the grid has a fence and they are read.
type follower struct {
	stepwise
	*barriers
}

// copyFences brings the barriers up to date with the fences that have some bits forwards, or others backwards.
func (f *follower) copyFences(g *Grid, since uint64, forward, back uint32) {
	if since == 0 {
		f.barriers = newBarriers(g.width, g.height)
		for ends := range g.Fences() {
			f.copyEdge(g, Tile{min(ends[0].X, ends[1].X), min(ends[0].Y, ends[1].Y)}, heading(ends[0].Y^ends[1].Y)&1, forward, back)
		}
		return
	}
	g.edits.eachBlock(g.whole(), since, func(block int) bool {
		return g.edits.eachCell(block, since, func(cell Area) bool {
			cell = cell.overlap(g.whole())
			for y := cell.Min.Y - 1; y <= cell.Max.Y; y++ {
				for x := cell.Min.X - 1; x <= cell.Max.X; x++ {
					f.copyEdge(g, Tile{x, y}, 0, forward, back)
					f.copyEdge(g, Tile{x, y}, 1, forward, back)
				}
			}
			return true
		})
	})
}

// copyEdge does so for one side of a tile.
func (f *follower) copyEdge(g *Grid, t Tile, side heading, forward, back uint32) {
	if side >= 2 {
		t, side = t.step(side), side^2
	}
	bits := g.Fence(t, t.step(side)).packed()
	f.stops[side].Set(t.X, t.Y, bits&forward != 0)
	f.stops[side^2].Set(t.X, t.Y, bits&back != 0)
	if fenced := f.edges(t) != 0; f.any.Set(t.X, t.Y, fenced) && fenced {
		f.rough.Set((t.X+1)/cellSide, (t.Y+1)/cellSide, true)
	}
}

// edges returns a bit for each heading that the two edges of a place stop.
func (b *barriers) edges(t Tile) (headings uint8) {
	for h := range b.stops {
		if b.stops[h].Get(t.X, t.Y) {
			headings |= 1 << h
		}
	}
	return headings
}

// screens returns the fences that block sight. The grid must have fences.
func (g *Grid) screens() *barriers {
	f := &g.fences.sight
	if f.stale(g) {
		f.update(g, func(since uint64) { f.copyFences(g, since, opaqueFence, opaqueFence) })
	}
	return f.barriers
}

// barriers returns the steps that fences stop, or nil if the grid has no fence.
func (l *Layer) barriers() *barriers {
	if !l.grid.fenced {
		return nil
	}
	return l.freshBarriers()
}

func (l *Layer) freshBarriers() *barriers {
	f := &l.fences
	switch {
	case !f.stale(l.grid):
	case l.reach > 0:
		f.build(l, ledges{}, math.MaxInt)
	default:
		f.update(l.grid, l.repairBarriers)
	}
	return f.barriers
}

// repairBarriers is for a narrow layer. Most fences stop every class, so any other begins with those of Walking.
func (l *Layer) repairBarriers(since uint64) {
	g, f, forward := l.grid, &l.fences, uint32(1)<<l.class
	if since != 0 || l.class == Walking {
		f.copyFences(g, since, forward, forward<<8)
		return
	}
	f.barriers = g.narrow[Walking].freshBarriers().clone()
	for side := range diagonal {
		for block, b := range g.fences.sides[side].blocks {
			if b == nil {
				continue
			}
			for place, bits := range &b.values {
				if (bits>>l.class^bits)&(1|1<<8) != 0 {
					corner := g.edits.corner(block)
					f.copyEdge(g, Tile{corner.X + place%blockSide, corner.Y + place/blockSide}, side, forward, forward<<8)
				}
			}
		}
	}
}

func (b *barriers) clone() *barriers {
	c := *b
	c.any.Words, c.rough.Words = slices.Clone(b.any.Words), slices.Clone(b.rough.Words)
	for h := range c.stops {
		for axis, board := range b.stops[h] {
			c.stops[h][axis].Words = slices.Clone(board.Words)
		}
	}
	return &c
}

// ledges builds the barriers of a wide layer, a block at a time.
type ledges struct{}

func (ledges) steps(l *Layer) int                   { return len(l.grid.edits.blocks) }
func (ledges) repair(l *Layer, _ int, since uint64) { l.eachDamage(since, l.widenLedges) }
func (ledges) finish(*Layer)                        {}

func (ledges) add(l *Layer, block int) {
	g := l.grid
	if block == 0 {
		l.fences.barriers = newBarriers(g.width, g.height)
	}
	if l.ledgesNear(block) {
		l.widenLedges(g.edits.area(block).overlap(g.whole()))
	}
}

// ledgesNear reports whether a one-way fence of the layer's class may be in reach of a block.
func (l *Layer) ledgesNear(block int) bool {
	own, corner := l.grid.narrow[l.class].freshBarriers(), l.grid.edits.corner(block)
	for y := corner.Y - l.reach - 2; y <= min(corner.Y+blockSide+l.reach+1, l.grid.height); y++ {
		for _, x := range [2]int{corner.X - blockSide/2, corner.X + blockSide/2} {
			if own.run(0, x, y)^own.run(2, x, y)|(own.run(1, x, y)^own.run(3, x, y)) != 0 {
				return true
			}
		}
	}
	return false
}

// widenLedges works out the steps of a wide layer that fences stop, in an area. Solid fences stop none, since they close
// tiles as walls do. A one-way fence must be straddled to be crossed, so it closes none: it stops the mover's centre from
// crossing its line wherever the disc would touch it. A corner that is on such a line can only be passed straight through.
func (l *Layer) widenLedges(area Area) {
	own, span, beyond := l.grid.narrow[l.class].freshBarriers(), l.lattice.span(l.room, 0), int(l.lattice)
	touching := func(h heading, t Tile) (edges uint64) {
		aside := neighbours[h&1^1].step
		for d := -span; d <= span+beyond; d++ {
			edges |= own.oneWay(h, t.X+d*aside.X, t.Y+d*aside.Y)
		}
		return edges
	}
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for word := area.Min.X / 64; word <= area.Max.X/64; word++ {
			t, within, all := Tile{64 * word, y}, bitboard.Low(l.grid.width-64*word), uint64(0)
			for h := range diagonal {
				stops := touching(h, t)
				if l.lattice == corners {
					next := t.step(h & 1)
					stops |= touching(h, next) | touching(h^1, t) | touching(h^3, t) | touching(h^1, next) | touching(h^3, next)
				}
				pair := &l.fences.stops[h]
				pair.Flip(word, y, stops&within^pair[bitboard.Rows].Row(y)[word])
				all |= stops & within
			}
			l.fences.any.Row(y)[word] = all
		}
	}
}
