package nav

import (
	"sync"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// erosion is the state of a wide layer's open tiles. Each block is worked out when it is first read, so a mover that
// stays in one place costs little, however large the grid.
type erosion struct {
	versions []atomic.Uint64 // by block: that of the grid when it was last found right, or 0
	mu       sync.Mutex
}

// newWideLayer returns a layer of which no tile has been worked out.
func newWideLayer(g *Grid, class Class, room int, on lattice) Layer {
	return Layer{
		grid: g, class: class, room: room, lattice: on,
		// A corner touches one more tile, and a link's end moves to the next corner when its own is closed.
		reach:   on.span(room, 0) + 2*int(on),
		tiles:   &bitboard.Pair{bitboard.New(g.width, g.height), bitboard.New(g.height, g.width)},
		erosion: erosion{versions: make([]atomic.Uint64, len(g.edits.blocks))},
	}
}

// open returns the open tiles, up to date.
func (l *Layer) open() *bitboard.Pair {
	if l.reach > 0 {
		l.refreshTiles()
	}
	return l.tiles
}

func (l *Layer) refreshTiles() {
	if l.lazyTiles.stale(l.grid) {
		l.lazyTiles.update(l.grid, func(since uint64) { l.eachDamage(since, l.erode) })
	}
}

// openIn is open for a reader of one area, which may reach off the grid.
func (l *Layer) openIn(area Area) *bitboard.Pair {
	if l.reach > 0 {
		l.refreshArea(area)
	}
	return l.tiles
}

func (l *Layer) refreshArea(area Area) {
	switch l.lazyTiles.version.Load() {
	case l.grid.edits.version:
	case 0:
		l.erode(area.overlap(l.grid.whole()))
	default:
		l.refreshTiles()
	}
}

// erode brings the blocks that overlap an area of the grid up to date.
func (l *Layer) erode(area Area) {
	e := &l.grid.edits
	for y := area.Min.Y / blockSide; y <= area.Max.Y/blockSide; y++ {
		for x := area.Min.X / blockSide; x <= area.Max.X/blockSide; x++ {
			if block := y*e.across + x; l.erosion.versions[block].Load() != e.version {
				l.refreshBlock(block)
			}
		}
	}
}

func (l *Layer) refreshBlock(block int) {
	l.erosion.mu.Lock()
	defer l.erosion.mu.Unlock()
	e, version := &l.grid.edits, &l.erosion.versions[block]
	if l.Changed(e.area(block), version.Load()) {
		l.erodeBlock(e.corner(block))
	}
	version.Store(e.version)
}

// erodeBlock works out the open tiles of a block, from the walls and solid fences of the class.
func (l *Layer) erodeBlock(corner Tile) {
	var open [blockSide]uint64
	if l.room < noRoom {
		var table [MaxRadius + 2]int
		spans := table[:l.lattice.span(l.room, 0)+2] // ends with a 0
		for dy := range len(spans) - 1 {
			spans[dy] = l.lattice.span(l.room, dy)
		}
		l.clearOfWalls(&open, corner, 0, spans)
		l.clearOfWalls(&open, corner, blockSide/2, spans)
		if fences := l.fencesNear(corner); fences != nil {
			l.closeByFences(&open, corner, spans[:len(spans)-1], fences)
		}
	}
	l.tiles.SetSquare(corner.X, corner.Y, &open)
}

// clearOfWalls opens tiles in half of a block's columns, which leaves a word room for all the walls in reach of them.
// The rows in the middle of the disc are narrowed first, and so the most.
func (l *Layer) clearOfWalls(open *[blockSide]uint64, corner Tile, column int, spans []int) {
	var floor [blockSide + 2*MaxRadius + 1]uint64
	board, rows, beyond := &l.grid.passable[l.class][bitboard.Rows], len(spans)-2, int(l.lattice)
	for y := -rows; y < min(blockSide+rows+beyond, l.grid.height-corner.Y); y++ {
		floor[MaxRadius+y] = board.Run(corner.X+column-MaxRadius, corner.Y+y)
	}
	for y := range open {
		word := ^uint64(0)
		for dy := 0; dy <= rows && word != 0; dy++ {
			word &= floor[MaxRadius+y-dy] & floor[MaxRadius+y+dy+beyond]
			for range spans[dy] - spans[dy+1] {
				word &= word << 1 & (word >> 1)
			}
		}
		word &= word >> beyond
		open[y] |= uint64(uint32(word>>MaxRadius)) << column
	}
}

// fencesNear returns the fences of the layer's class, or nil if none is in reach of a block.
func (l *Layer) fencesNear(corner Tile) *barriers {
	fences := l.grid.narrow[l.class].barriers()
	for y := corner.Y - l.reach - 2; fences != nil && y <= min(corner.Y+blockSide+l.reach+1, l.grid.height); y++ {
		if fences.any.Run(corner.X-blockSide/2, y)|fences.any.Run(corner.X+blockSide/2, y) != 0 {
			return fences
		}
	}
	return nil
}

func (l *Layer) closeByFences(open *[blockSide]uint64, corner Tile, spans []int, fences *barriers) {
	beyond := int(l.lattice)
	for row := range open {
		for dy := 0; dy < len(spans) && open[row] != 0; dy++ {
			for dx := -spans[dy]; dx <= spans[dy]+beyond; dx++ {
				x, y := corner.X+dx, corner.Y+row
				open[row] &^= fences.behind(x, y-dy, dx, -dy) | fences.behind(x, y+dy+beyond, dx, dy+beyond)
			}
		}
	}
}
