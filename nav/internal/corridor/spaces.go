package corridor

import (
	"sync"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Space is a layer that is cut into cells: rectangles of open tiles, which together hold each of them once.
// Fences cut them further: see [Parts].
// Its answers must follow from the tiles alone, and not from the edits that led to them.
type Space interface {
	// Repair reads the tiles of an area again.
	Repair(area nav.Area)
	// Cell returns the cell that holds an open tile.
	Cell(p Point) Box
	// AppendCells appends every cell.
	AppendCells(dst []nav.Area) []nav.Area
	// Neighbours appends the cells that adjoin one. The answer depends on no tile outside support.
	Neighbours(dst []Box, cell Box) (cells []Box, support Box)
}

// Sectors is the second level that a [Space] may have, with the ways across each sector worked out beforehand.
type Sectors interface {
	// Exits appends the gates by which a tile's sector can be left from that tile, and returns the sector.
	// It declines if the sector has no table. The answer depends on the sector's tiles and those around it.
	Exits(dst []Exit, from Point) (exits []Exit, sector Box, ok bool)
	// Trace appends the cells from a tile's to that of one of its exits, both included.
	Trace(dst []Box, from, gate Point) []Box
	// Work returns what the sector with a corner took to build, in work units.
	Work(corner Point) int
}

// Exit is a way out of a sector.
type Exit struct {
	Gate, Beyond Point // the last tile inside, and the first outside
	Length       int   // of the way to Gate
}

// Spaces keeps a space for each layer of a grid that has been searched. zones.Map has the same fields, so that
// pointers convert; they must stay unexported.
type Spaces struct {
	spacesView //lint:ignore U1000 hidden.Of reaches it
	grid       *nav.Grid
	newSpace   func(*nav.Layer) Space
	// byLayer is a *sync.Map of *follower. Naming that type here would have every importer compile its generic parts.
	byLayer interface {
		Load(key any) (any, bool)
		LoadOrStore(key, value any) (any, bool)
	}
}

// NewSpaces returns the spaces of a grid. newSpace returns one in which every tile is a wall.
func NewSpaces(g *nav.Grid, newSpace func(*nav.Layer) Space) *Spaces {
	return &Spaces{grid: g, newSpace: newSpace, byLayer: new(sync.Map)}
}

// For returns a mover's space, up to date.
func (s *Spaces) For(m nav.Mover) Space { return s.fresh(s.grid.Layer(m)) }

// follower is a space that the first reader after an edit repairs.
type follower struct {
	space   Space
	version atomic.Uint64 // of the grid that it describes, or 0
	mu      sync.Mutex
	changes []nav.Area
	built   int      // squares, by prepare
	began   uint64   // the version of the grid at the first of those
	last    nav.Tile // of the grid that the space was made for, which may have been resized since
}

func (s *Spaces) followerOf(layer *nav.Layer) *follower {
	found, ok := s.byLayer.Load(layer)
	if !ok {
		found, _ = s.byLayer.LoadOrStore(layer, new(follower))
	}
	return found.(*follower)
}

// fresh returns a layer's space, up to date.
func (s *Spaces) fresh(layer *nav.Layer) Space {
	f := s.followerOf(layer)
	if f.version.Load() != s.grid.Version() {
		s.repair(f, layer)
	}
	return f.space
}

// fit gives a follower a space of the grid's size.
func (s *Spaces) fit(f *follower, layer *nav.Layer) {
	width, height := s.grid.Size()
	if last := (nav.Tile{X: width - 1, Y: height - 1}); f.space == nil || last != f.last {
		f.space, f.last, f.built = s.newSpace(layer), last, 0
		f.version.Store(0)
	}
}

func (s *Spaces) repair(f *follower, layer *nav.Layer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	s.fit(f, layer)
	var few bool
	f.changes, few = layer.AppendChanges(f.changes[:0], f.version.Load())
	if !few {
		f.changes = append(f.changes, nav.Area{Max: f.last})
	}
	for _, area := range f.changes {
		f.space.Repair(area)
	}
	f.version.Store(s.grid.Version())
}

type (
	spacesView = hidden.View[*machinery]
	machinery  Spaces
)

// PrepareStep builds a mover's space in steps. Call it with 0, 1 and so on, until it reports the last. It returns the work units
// that the step is worth, of about 10 ns each. A space without [Sectors] is built in the first step.
func (m *machinery) PrepareStep(mover nav.Mover, step int) (units int, last bool) {
	const sectorWork = 300
	s := (*Spaces)(m)
	built, corner, last := s.prepare(mover, step)
	sectors, ok := built.(Sectors)
	if !ok {
		s.For(mover)
		return sectorWork, true
	}
	return sectorWork + sectors.Work(corner), last
}

// prepare builds a mover's space as far as one of its squares of 64×64 tiles, in reading order. It returns the space, which
// is right for that square alone, the square's first tile, and whether it is the last.
func (s *Spaces) prepare(m nav.Mover, square int) (space Space, corner Point, last bool) {
	const side = 64
	layer := s.grid.Layer(m)
	f := s.followerOf(layer)
	f.mu.Lock()
	defer f.mu.Unlock()
	s.fit(f, layer)
	across := f.last.X/side + 1
	squares := across * (f.last.Y/side + 1)
	square = min(max(square, 0), squares-1)
	if f.built == 0 {
		f.began = s.grid.Version()
	}
	for i := min(f.built, square); i <= square; i++ {
		t := nav.Tile{X: i % across * side, Y: i / across * side}
		// A repair takes in the tiles round its area too.
		f.space.Repair(nav.Area{Min: nav.Tile{X: t.X + 1, Y: t.Y + 1}, Max: nav.Tile{X: t.X + side - 2, Y: t.Y + side - 2}})
		corner, f.built = At(t), max(f.built, i+1)
	}
	if f.built == squares {
		f.version.CompareAndSwap(0, f.began)
	}
	return f.space, corner, square == squares-1
}

// Suits reports whether a [Search] would ignore no part of a request.
func (s *Spaces) Suits(r nav.Request) bool {
	return !s.grid.Layout().FourWay && !(r.Detour > 0) && (r.IgnoreCosts || s.grid.Layer(r.Mover).Uniform())
}
