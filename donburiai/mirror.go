package donburiai

import (
	"errors"
	"math"

	"github.com/kelindar/tile"
	"github.com/quasilyte/gmath"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// MirrorOptions place a tile grid in the game's world, and say how to read it.
type MirrorOptions struct {
	// TileSize is the side of a tile in the game's units. Zero means 1.
	TileSize float64
	// Origin is the corner of tile (0, 0) with the least X and Y.
	Origin gmath.Vec
	// Opaque reports whether a tile blocks sight. Without it, those that cannot be walked on do.
	Opaque func(tile.Value) bool
	// Rescan is how many tiles are read each frame to catch unmarked edits. Zero means 4,096, and a negative
	// number none.
	Rescan int
}

// Mirror is a navigation grid that follows a tile grid. It only ever reads that grid and opens no View on it,
// so it cannot block or slow the game's writes.
type Mirror struct {
	grid   *nav.Grid
	mirror *nav.Mirror
}

// NewMirror copies a tile grid. cost is as for that grid's Path: 0 is impassable. Any other cost counts alike.
// The mirror has the grid's real Size, which tile rounds down to multiples of 3.
func NewMirror[T comparable](tiles *tile.Grid[T], cost func(tile.Value) uint16, o MirrorOptions) (*Mirror, error) {
	if tiles == nil || cost == nil {
		return nil, errors.New("a mirror needs a tile grid and a cost function")
	}
	grid, err := nav.NewGrid(int(tiles.Size.X), int(tiles.Size.Y), nav.Layout{TileSize: o.TileSize, Origin: noumiso.Vec(o.Origin)})
	if err != nil {
		return nil, err
	}
	read := func(t nav.Tile) (walkable, opaque bool) {
		cell, _ := tiles.At(int16(t.X), int16(t.Y))
		value := cell.Value()
		if walkable = cost(value) != 0; o.Opaque != nil {
			return walkable, o.Opaque(value)
		}
		return walkable, !walkable
	}
	return &Mirror{grid, nav.NewMirror(grid, read, o.Rescan)}, nil
}

// Follow has the plugin update a mirror as each frame begins.
func Follow(m *Mirror) Option { return func(p *Plugin) { p.mirrors = append(p.mirrors, m) } }

// Grid returns the navigation grid, for noumiso.Config.
func (m *Mirror) Grid() *nav.Grid { return m.grid }

// Bounds returns the area that the grid covers.
func (m *Mirror) Bounds() gmath.Rect {
	b := m.grid.Bounds()
	return gmath.Rect{Min: gmath.Vec(b.Min), Max: gmath.Vec(b.Max)}
}

// Center returns the middle of a tile.
func (m *Mirror) Center(p tile.Point) gmath.Vec { return gmath.Vec(m.grid.Center(navTile(p))) }

// TileAt returns the tile under a point, or false if it is off the grid.
func (m *Mirror) TileAt(at gmath.Vec) (tile.Point, bool) {
	t := m.grid.TileAt(noumiso.Vec(at))
	return tile.At(int16(t.X), int16(t.Y)), m.grid.Contains(t)
}

// Mark makes an edit count from the next frame, without waiting for the rescan. Call it after the write.
// It never blocks, and any goroutine may call it.
func (m *Mirror) Mark(p tile.Point) { m.mirror.Mark(navTile(p), navTile(p)) }

// MarkArea is [Mirror.Mark] for every tile that an area touches.
func (m *Mirror) MarkArea(area gmath.Rect) { m.mirror.Mark(m.near(area.Min), m.near(area.Max)) }

// near returns the tile under a point, or one just off the grid on that side.
func (m *Mirror) near(at gmath.Vec) nav.Tile {
	p := m.grid.ToTiles(noumiso.Vec(at))
	whole := func(v float64) int { return int(math.Floor(min(max(v, -1), nav.MaxSide))) }
	return nav.Tile{X: whole(p.X), Y: whole(p.Y)}
}

func navTile(p tile.Point) nav.Tile { return nav.Tile{X: int(p.X), Y: int(p.Y)} }
