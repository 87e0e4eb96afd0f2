// Package octree finds ways through the air over a grid's heights.
//
// Nothing overhangs, so the octree needs no nodes of its own. It is a pyramid of the lowest and the highest top in each
// square of columns: a cube is free if it is above the highest, solid if it is below the lowest, and otherwise has eight
// children. An edit repairs one square on each level.
//
// All is measured in tiles. A body of several tiles is planned as one of a single tile, over tops that have been spread
// by the difference.
package octree

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// Highest is the most tiles above or below zero at which anything flies.
const Highest = 4096

// Space is the air as it is for bodies of one width, under one ceiling. Any number of goroutines may read it.
type Space struct {
	grid    *nav.Grid
	width   int // of the bodies
	ceiling float64

	levels []level // the first has a square for each column, and the last has one square
	fences []uint8 // by column; nil until there is one
	// plan has a walkable tile for each column with room under the ceiling. All the air over one is connected.
	plan   *nav.Grid
	built  int     // rows
	strips []strip // scratch, for one row

	version atomic.Uint64 // of the grid that it describes
	repairs sync.Mutex
}

type level struct {
	across, down int
	// The tops in each square. A column with no room under the ceiling has an infinite one, which peak leaves out.
	low, high, peak []float32
}

// A column's fences, on its sides with the greater X and the greater Y.
const (
	fenceX = 1 << iota
	fenceY
)

func endless() float32 { return float32(math.Inf(1)) }

// Width returns the whole tiles that a body of some radius takes.
func Width(radius float64) int { return max(int(math.Ceil(min(radius, nav.MaxRadius)*2-1e-6)), 1) }

// New returns a space that has yet to be built. The grid is an apron, if its outside is open.
func New(grid *nav.Grid, width int, ceiling float64) *Space {
	s := &Space{grid: grid, width: width, ceiling: min(ceiling, Highest)}
	s.Reset()
	return s
}

// Reset forgets what has been built, as after a move of the grid.
func (s *Space) Reset() {
	across, down := s.grid.Size()
	s.version.Store(s.grid.Version())
	s.built = 0
	if s.levels != nil && s.levels[0].across == across && s.levels[0].down == down {
		return
	}
	tops := make([]float32, across*down)
	s.levels, s.fences, s.strips = []level{{across, down, tops, tops, tops}}, nil, make([]strip, across+s.width)
	s.plan, _ = nav.NewGrid(across, down, nav.Layout{}) // another grid has this size
	for across > 1 || down > 1 || len(s.levels) <= largestLeaf {
		across, down = (across+1)/2, (down+1)/2
		n := across * down
		s.levels = append(s.levels, level{across, down, make([]float32, n), make([]float32, n), make([]float32, n)})
	}
}

// Is reports whether New would return the same space for these.
func (s *Space) Is(width int, ceiling float64) bool {
	return s.width == width && s.ceiling == min(ceiling, Highest)
}

// Ceiling returns the greatest height in the space.
func (s *Space) Ceiling() float64 { return s.ceiling }

// Ready reports whether it has been built. Until then only Build, Refresh and the conversions may be called.
func (s *Space) Ready() bool { return s.built == s.levels[0].down }

// Build spends about so many units on building, and returns how many. Nobody may read the space meanwhile.
func (s *Space) Build(units int) (spent int) {
	s.Refresh()
	for spent < units && !s.Ready() {
		s.buildRow()
		spent += s.levels[0].across * (2 + 2*s.width)
	}
	return spent
}

func (s *Space) buildRow() {
	s.survey(nav.Area{Min: nav.Tile{Y: s.built}, Max: nav.Tile{X: s.levels[0].across - 1, Y: s.built}})
	s.built++
	// The plan's regions keep up, a block behind the rows that are changing, so that the first search need not label it all.
	const block = 64
	if plan := s.plan.Layer(nav.Mover{}); s.Ready() {
		hidden.Of(plan).PrepareRegions(math.MaxInt)
	} else if s.built%block == 0 && s.built > block {
		hidden.Of(plan).PrepareRegions((s.built/block-1)*((s.levels[0].across+block-1)/block) - 1)
	}
}

// Refresh repairs the space round the grid's edits. It counts as a read, of the grid too.
func (s *Space) Refresh() {
	if s.version.Load() == s.grid.Version() {
		return
	}
	s.repairs.Lock()
	defer s.repairs.Unlock()
	const block, cell = 64, 8 // as the grid tracks edits
	layer, since := s.grid.Layer(nav.Mover{Class: nav.Flying}), s.version.Load()
	eachChanged := func(within nav.Area, side int, visit func(nav.Area)) {
		for y := within.Min.Y; y <= within.Max.Y; y += side {
			for x := within.Min.X; x <= within.Max.X; x += side {
				if a := (nav.Area{Min: nav.Tile{X: x, Y: y}, Max: nav.Tile{X: x + side - 1, Y: y + side - 1}}); layer.Changed(a, since) {
					visit(a)
				}
			}
		}
	}
	last := nav.Tile{X: s.levels[0].across - 1, Y: s.levels[0].down - 1}
	eachChanged(nav.Area{Max: last}, block, func(a nav.Area) {
		eachChanged(a, cell, func(a nav.Area) {
			s.survey(nav.Area{
				Min: nav.Tile{X: max(a.Min.X-s.width+1, 0), Y: max(a.Min.Y-s.width+1, 0)},
				Max: nav.Tile{X: min(a.Max.X, last.X), Y: min(a.Max.Y, s.built-1)},
			})
		})
	})
	s.version.Store(s.grid.Version())
}

// Built returns how many rows have been built. All else follows from the grid, so a snapshot need hold no more.
func (s *Space) Built() int { return s.built }

// SetBuilt is the inverse of Built, for a grid that has been restored.
func (s *Space) SetBuilt(rows int) {
	s.Refresh()
	rows = min(max(rows, 0), s.levels[0].down)
	for s.built < rows {
		s.buildRow()
	}
	s.built = rows
}

// Place converts from the game's units.
func (s *Space) Place(at geom.Vec, z float64) Point {
	return Above(s.grid.ToTiles(at).Sub(s.offset()), z/s.grid.TileSize())
}

// InGame is the inverse of Place.
func (s *Space) InGame(p Point) (at geom.Vec, z float64) {
	return s.grid.FromTiles(p.Flat().Add(s.offset())), float64(p.Z * s.grid.TileSize())
}

// offset is how far the middle of a body is from that of its first tile.
func (s *Space) offset() geom.Vec {
	half := float64(float64(s.width-1) / 2)
	return geom.Vec{X: half, Y: half}
}
