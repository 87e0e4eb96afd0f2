package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// regions labels the connected parts of a layer, on two levels. Each block finds its own pieces, and the seams
// between blocks join pieces into regions. An edit redoes its block, and the joining only if a seam has changed.
type regions struct {
	blocks []regionBlock
	joined []uint32 // for each shared piece of each block, the first piece of its region
	dirty  []int
	parted bool // joined is out of date

	parent, number []uint16 // scratch
}

// mostRuns is for a block with a fence on every edge. Walls alone make half as many.
const mostRuns = blockTiles

// regionBlock labels runs of open tiles along a row, which are far fewer than tiles. Counting the runs that start
// at or before a tile finds its own.
type regionBlock struct {
	before [blockSide]uint16 // for each row, how many runs start in earlier ones
	piece  []uint16          // for each run
	shared uint16            // pieces below this number touch another block
	pieces uint16
	first  uint32    // the place of piece 0 in joined
	seams  [2][]seam // with the next block across, and down
	dirty  bool
	ledged bool // it has a one-way fence
}

// seam says that a piece of a block touches one of the next block.
type seam struct{ here, there uint16 }

// Connected is [Layer.Connected] for the zero [Mover].
func (g *Grid) Connected(a, b Tile) bool { return g.narrow[Walking].Connected(a, b) }

// Connected reports whether the mover can get from a to b, by steps and hops. It is false if either is not open.
// It does not search: the first call labels the grid, and the first after an edit repairs the labels around it.
func (l *Layer) Connected(a, b Tile) bool { return l.connected(a, b, true) }

func (l *Layer) connected(a, b Tile, hopping bool) bool {
	if !l.Open(a) || !l.Open(b) {
		return false
	}
	l.refreshRegions()
	return l.network.leads(l.region(a), l.region(b), hopping)
}

func (l *Layer) refreshRegions() {
	if l.lazyRegions.stale(l.grid) {
		l.lazyRegions.build(l, &l.regions, math.MaxInt)
	}
}

// region returns a number that an open tile shares with those that it joins by steps that go both ways.
func (l *Layer) region(t Tile) uint32 {
	block := blockOf(t, l.grid.edits.across)
	b := &l.regions.blocks[block]
	return l.regions.of(block, b.piece[b.run(l.starts(l.tiles[bitboard.Rows].Index(t.X, t.Y)/64), t.X&63, t.Y&63)])
}

// of returns the region of a block's piece.
func (r *regions) of(block int, piece uint16) uint32 {
	if b := &r.blocks[block]; piece < b.shared {
		return r.joined[b.first+uint32(piece)]
	}
	return 1<<31 | uint32(block*mostRuns) | uint32(piece)
}

// runStarts keeps the first bit of each run in word, given the word before it.
func runStarts(word, previous uint64) uint64 { return word &^ (word<<1 | previous>>63) }

// starts returns the first tile of each run in a word of the layer's rows. Its tiles and barriers must be up to date.
func (l *Layer) starts(word uint) uint64 {
	open := l.tiles[bitboard.Rows].Words[word]
	if l.grid.fenced {
		return open &^ (open &^ l.fences.stops[0][bitboard.Rows].Words[word] &^ l.fences.stops[2][bitboard.Rows].Words[word] << 1)
	}
	return runStarts(open, 0)
}

// run returns the number of the run that holds tile x of row y, given where that row's runs start.
func (b *regionBlock) run(starts uint64, x, y int) uint16 {
	return b.before[y&63] + uint16(bits.OnesCount64(starts<<(^x&63))) - 1
}

// Regions are built a block at a time, in reading order.
func (r *regions) steps(l *Layer) int { return len(l.grid.edits.blocks) }

func (r *regions) add(l *Layer, block int) {
	if block == 0 {
		r.blocks = make([]regionBlock, r.steps(l))
	}
	r.relabel(l, block)
	r.stitchBack(l, block)
	r.parted = true
}

func (r *regions) repair(l *Layer, built int, since uint64) {
	e := &l.grid.edits
	r.dirty = r.dirty[:0]
	l.eachDamage(since, func(area Area) {
		// Which of a block's pieces are shared depends on the tiles just beyond it.
		area = area.widened(1).overlap(l.grid.whole())
		for y := area.Min.Y / blockSide; y <= area.Max.Y/blockSide; y++ {
			for x := area.Min.X / blockSide; x <= area.Max.X/blockSide; x++ {
				if i := y*e.across + x; i < built && !r.blocks[i].dirty {
					r.blocks[i].dirty, r.dirty = true, append(r.dirty, i)
				}
			}
		}
	})
	for _, i := range r.dirty {
		r.relabel(l, i)
	}
	for _, i := range r.dirty {
		r.stitchBack(l, i)
		for axis, step := range [2]int{1, e.across} {
			if i+step < built {
				r.parted = r.stitch(l, i, axis) || r.parted
			}
		}
	}
}

func (r *regions) finish(l *Layer) {
	l.open()
	l.barriers()
	if r.parted {
		r.join(l.grid.edits.across)
		r.parted = false
	}
	l.network.repair(l)
}

func (r *regions) relabel(l *Layer, block int) {
	e, b, runs := &l.grid.edits, &r.blocks[block], mostRuns/2
	l.openIn(e.area(block).widened(1))
	if l.barriers() != nil {
		runs = mostRuns
	}
	if len(r.parent) < runs {
		r.parent, r.number = make([]uint16, runs), make([]uint16, runs)
	}
	shared := b.shared
	r.label(b, l, e.corner(block))
	b.dirty, r.parted = false, r.parted || shared != b.shared
}

// stitchBack finds the seams between a block and those before it.
func (r *regions) stitchBack(l *Layer, block int) {
	e := &l.grid.edits
	if block%e.across > 0 {
		r.parted = r.stitch(l, block-1, 0) || r.parted
	}
	if block >= e.across {
		r.parted = r.stitch(l, block-e.across, 1) || r.parted
	}
}

// join makes regions of the shared pieces.
func (r *regions) join(across int) {
	pieces := uint32(0)
	for i := range r.blocks {
		r.blocks[i].first = pieces
		pieces += uint32(r.blocks[i].shared)
	}
	r.joined = resized(r.joined, int(pieces))
	for i := range r.joined {
		r.joined[i] = uint32(i)
	}
	for i := range r.blocks {
		b := &r.blocks[i]
		for axis, step := range [2]int{1, across} {
			for _, s := range b.seams[axis] {
				unite(r.joined, b.first+uint32(s.here), r.blocks[i+step].first+uint32(s.there))
			}
		}
	}
	flatten(r.joined)
}

// unite merges two sets of a forest in which every member points at an earlier one, or is a root.
func unite[T uint16 | uint32](parent []T, a, b T) {
	for parent[a] != parent[b] {
		if parent[a] < parent[b] {
			a, b = b, a
		}
		up := parent[a]
		parent[a] = parent[b]
		if up == a {
			return
		}
		a = up
	}
}

// flatten points every member of such a forest at its root.
func flatten[T uint16 | uint32](parent []T) {
	for i, up := range parent {
		parent[i] = parent[up]
	}
}
