package donburiai

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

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
	// FourWay forbids diagonal steps, as tile's own Path does.
	FourWay bool
	// PlainCost is what the cost functions give for the cheapest ground. Zero means 1. A tile costs its multiple of
	// that, from 1 to [nav.MaxTileCost].
	PlainCost uint16
	// Classes gives classes other than Walking their own cost functions. A class with none has the walkers' walls,
	// and finds all other ground plain.
	Classes map[nav.Class]func(tile.Value) uint16
	// Opaque reports whether a tile blocks sight. Without it, those that cannot be walked on do.
	Opaque func(tile.Value) bool
	// Fence returns the fence between a tile and the next one towards +X, or with down towards +Y. Without it the mirror
	// leaves the grid's fences to the game.
	Fence func(own, next tile.Value, down bool) nav.Fence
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

// NewMirror copies a tile grid. cost is for walkers, and is as for that grid's Path: 0 is impassable, and a path
// crosses two tiles of cost 1 as readily as one of cost 2. The mirror has the grid's real Size, which tile rounds down
// to multiples of 3.
func NewMirror[T comparable](tiles *tile.Grid[T], cost func(tile.Value) uint16, o MirrorOptions) (*Mirror, error) {
	if tiles == nil || cost == nil {
		return nil, errors.New("a mirror needs a tile grid and a cost function")
	}
	layout := nav.Layout{TileSize: o.TileSize, Origin: noumiso.Vec(o.Origin), FourWay: o.FourWay}
	grid, err := nav.NewGrid(int(tiles.Size.X), int(tiles.Size.Y), layout)
	if err != nil {
		return nil, err
	}
	l := legend{grid: grid, walking: cost, plain: float64(max(o.PlainCost, 1)), opaque: o.Opaque}
	for _, class := range slices.Sorted(maps.Keys(o.Classes)) {
		switch {
		case class == nav.Walking || class >= nav.MaxClasses:
			return nil, fmt.Errorf("the mirror's Classes has class %d: they are 1 to %d, since cost is for Walking", class, nav.MaxClasses-1)
		case o.Classes[class] == nil:
			return nil, fmt.Errorf("the mirror's Classes has no cost function for class %d", class)
		}
		l.others = append(l.others, classCost{class, o.Classes[class]})
	}
	copyTile := func(t nav.Tile) {
		cell, _ := tiles.At(int16(t.X), int16(t.Y))
		l.apply(t, cell.Value())
		if o.Fence != nil {
			copyFences(grid, tiles, t, o.Fence)
		}
	}
	return &Mirror{grid, nav.NewMirror(grid, copyTile, o.Rescan)}, nil
}

// copyFences sets those on all four sides of a tile, since each depends on both of its tiles.
func copyFences[T comparable](grid *nav.Grid, tiles *tile.Grid[T], t nav.Tile, fence func(own, next tile.Value, down bool) nav.Fence) {
	value := func(t nav.Tile) tile.Value {
		cell, _ := tiles.At(int16(t.X), int16(t.Y))
		return cell.Value()
	}
	for _, ends := range [...][2]nav.Tile{{{X: t.X - 1, Y: t.Y}, t}, {{X: t.X, Y: t.Y - 1}, t}, {t, {X: t.X + 1, Y: t.Y}}, {t, {X: t.X, Y: t.Y + 1}}} {
		if a, b := ends[0], ends[1]; grid.Contains(a) && grid.Contains(b) {
			grid.SetFence(a, b, fence(value(a), value(b), a.Y != b.Y))
		}
	}
}

// legend says what a tile's value means on the navigation grid.
type legend struct {
	grid    *nav.Grid
	walking func(tile.Value) uint16
	others  []classCost
	plain   float64
	opaque  func(tile.Value) bool
}

type classCost struct {
	class nav.Class
	cost  func(tile.Value) uint16
}

func (l *legend) apply(t nav.Tile, value tile.Value) {
	var open nav.Classes
	walking := l.walking(value)
	if l.grid.SetCost(t, nav.Walking, float64(walking)/l.plain); walking != 0 {
		open = nav.AllClasses
	}
	for _, c := range l.others {
		cost := c.cost(value)
		l.grid.SetCost(t, c.class, float64(cost)/l.plain)
		if open |= nav.Only(c.class); cost == 0 {
			open &^= nav.Only(c.class)
		}
	}
	l.grid.SetPassable(t, open)
	if l.opaque != nil {
		l.grid.SetOpaque(t, l.opaque(value))
	} else {
		l.grid.SetOpaque(t, walking == 0)
	}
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
