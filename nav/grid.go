package nav

import (
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/engine/tenancy"
)

// MaxSide is the most tiles that a grid has across or down.
const MaxSide = 8192

// Tile is a column and a row of a grid.
type Tile struct{ X, Y int }

// Layout places a grid in the game's world.
type Layout struct {
	// TileSize is the side of a tile in the game's units. Zero means 1.
	TileSize float64
	// Origin is the corner of tile (0, 0) with the least X and Y.
	Origin geom.Vec
	// FourWay forbids diagonal steps. Otherwise paths go in eight directions, and cut no corner.
	FourWay bool
	// OpenOutside makes all round the grid plain floor for every class, rather than wall. That holds for agents, and for
	// lines of sight and of movement. What takes a Tile still knows only the grid's own: see [Grid.Apron].
	OpenOutside bool
}

// Grid is a map of square tiles. Everything outside it is a wall, unless its layout says otherwise.
// Any number of goroutines may read it, provided that none edits it meanwhile.
type Grid struct {
	gridView      //lint:ignore U1000 hidden.Of reaches it
	tenancy       tenancy.Record
	width, height int
	layout        Layout
	perUnit       float64 // tiles per unit of the game
	fenced        bool    // it has a fence now
	tileSight     bool

	walkable    bitboard.Pair
	transparent bitboard.Pair
	passable    [MaxClasses]*bitboard.Pair // walkable, unless the class is apart
	apart       Classes

	costs             [MaxClasses]plane[uint16]
	floors, obstacles plane[uint32]
	held, footings    plane[uint16]
	links             links
	fences            *fences // nil until it has had one

	edits  edits
	narrow [MaxClasses]Layer
	wide   wideLayers
	outside
}

// NewGrid returns a grid whose tiles are all walkable and transparent.
func NewGrid(width, height int, layout Layout) (*Grid, error) {
	if layout.TileSize == 0 {
		layout.TileSize = 1
	}
	if err := checkShape(width, height, layout); err != nil {
		return nil, err
	}
	g := new(Grid)
	g.lay(width, height, layout)
	return g, nil
}

func checkShape(width, height int, layout Layout) error {
	most := MaxSide
	if layout.OpenOutside {
		most -= 2 * apronWidth
	}
	switch {
	case width < 1 || height < 1 || width > most || height > most:
		return fmt.Errorf("a grid of %d×%d tiles: each side must be 1 to %d", width, height, most)
	case !(layout.TileSize >= 1e-6 && layout.TileSize <= 1e6):
		return fmt.Errorf("the grid's TileSize is %v: it must be 1e-6 to 1e6, or 0 for 1", layout.TileSize)
	case !layout.Origin.IsFinite():
		return fmt.Errorf("the grid's Origin is %v: it must be finite", layout.Origin)
	}
	return nil
}

// lay gives the grid a shape, and floor everywhere. Its layers keep their addresses, and its version does not fall.
func (g *Grid) lay(width, height int, layout Layout) {
	g.width, g.height, g.layout, g.perUnit = width, height, layout, 1/layout.TileSize
	g.walkable, g.transparent, g.apart = bitboard.Full(width, height), bitboard.Full(width, height), 0
	g.floors, g.obstacles, g.held = plane[uint32]{}, plane[uint32]{}, plane[uint16]{}
	g.footings = plane[uint16]{}
	g.fences, g.fenced = nil, false
	version := g.edits.version
	g.edits = newEdits(width, height)
	g.edits.version += version
	for c := range Class(MaxClasses) {
		g.passable[c], g.costs[c] = &g.walkable, plane[uint16]{}
		g.narrow[c] = Layer{grid: g, class: c, room: centres.gap(1), tiles: &g.walkable}
	}
	for _, l := range g.wide.all() {
		*l = newWideLayer(g, l.class, l.room, l.lattice)
	}
	if layout.OpenOutside && g.inner == nil {
		g.layApron()
	}
}

// Layout returns the grid's, with the defaults filled in.
func (g *Grid) Layout() Layout { return g.layout }

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// TileSize returns the side of a tile in the game's units.
func (g *Grid) TileSize() float64 { return g.layout.TileSize }

// Bounds returns the area that the grid covers, in the game's units.
func (g *Grid) Bounds() geom.Rect {
	return geom.Rect{Min: g.layout.Origin, Max: g.FromTiles(geom.Vec{X: float64(g.width), Y: float64(g.height)})}
}

// ToTiles converts a point from the game's units to tile space, where tile (x, y) spans x to x+1 and y to y+1.
func (g *Grid) ToTiles(p geom.Vec) geom.Vec { return p.Sub(g.layout.Origin).Scale(g.perUnit) }

// FromTiles is the inverse of [Grid.ToTiles].
func (g *Grid) FromTiles(p geom.Vec) geom.Vec { return p.Scale(g.layout.TileSize).Add(g.layout.Origin) }

// TileAt returns the tile under p, or (-1, -1) if p is off the grid or NaN.
func (g *Grid) TileAt(p geom.Vec) Tile {
	p = g.ToTiles(p)
	if g.covers(p) {
		return Tile{int(p.X), int(p.Y)}
	}
	return Tile{-1, -1}
}

// covers reports whether a point in tile space is on the grid. A NaN is not.
func (g *Grid) covers(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < float64(g.width) && p.Y < float64(g.height)
}

// Center returns the middle of a tile, in the game's units.
func (g *Grid) Center(t Tile) geom.Vec {
	return g.FromTiles(geom.Vec{X: float64(t.X) + 0.5, Y: float64(t.Y) + 0.5})
}

// Contains reports whether t is on the grid.
func (g *Grid) Contains(t Tile) bool { return uint(t.X) < uint(g.width) && uint(t.Y) < uint(g.height) }

// Walkable reports whether t is open to the class Walking.
func (g *Grid) Walkable(t Tile) bool { return g.Contains(t) && g.walkable.Get(t.X, t.Y) }

// Opaque reports whether t blocks sight.
func (g *Grid) Opaque(t Tile) bool {
	g, t = g.original(t)
	if !g.Contains(t) {
		return !g.layout.OpenOutside
	}
	return !g.transparent.Get(t.X, t.Y)
}

// SetWalkable opens or closes t to every class. A tile off the grid is ignored.
func (g *Grid) SetWalkable(t Tile, walkable bool) {
	var set Classes
	if walkable {
		set = AllClasses
	}
	g.SetPassable(t, set)
}

// SetOpaque makes t block sight, or not. A tile off the grid is ignored.
func (g *Grid) SetOpaque(t Tile, opaque bool) {
	if g.Contains(t) {
		g.transparent.Set(t.X, t.Y, !opaque)
	}
}

// SetWall makes t block both sight and every class, or neither. It leaves what [Grid.SetHeights] has set.
func (g *Grid) SetWall(t Tile, wall bool) {
	g.SetWalkable(t, !wall)
	g.SetOpaque(t, wall)
}
