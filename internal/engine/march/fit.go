package march

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// fitReach is how many tiles from its leader a formation is fitted, at most.
const fitReach = 48

// Fitter fits formations to walls. The zero value is ready, and keeps its memory from one call to the next.
type Fitter struct {
	corner nav.Tile
	side   int
	steps  []int16 // by tile of the window: one more than the walk from the leader, or 0
	floor  []nav.Tile
	moved  []int
}

// AppendPlaces appends where each slot is when the leader stands at a point and faces along a unit vector. A slot that
// is in a wall, or a long way round one, moves to the nearest floor that the others leave free.
func (f *Fitter) AppendPlaces(dst []geom.Vec, grid *nav.Grid, m nav.Mover, slots []group.Slot, at, heading geom.Vec) []geom.Vec {
	g, start, extent := terrain.Ground{Grid: grid, Mover: m}, len(dst), 0.
	f.moved = f.moved[:0]
	for i, s := range slots {
		place := s.Place(at, heading)
		dst, extent = append(dst, place), max(extent, s.At.Len())
		if !g.Returning().Clear(at, place) {
			f.moved = append(f.moved, i)
		}
	}
	if len(f.moved) == 0 {
		return dst
	}
	places, gap, tile := dst[start:], float64(2.25*m.Radius), grid.TileSize()
	layer := grid.Layer(m)
	f.flood(g, layer.TileAt(at), int(min((extent+float64(float64(len(slots))*gap))/tile+2, fitReach)))
	homeless := f.moved[:0]
	for _, i := range f.moved {
		walk := f.walk(layer.TileAt(places[i]))
		if walk == 0 || float64(walk-4)*tile > 1.5*places[i].Dist(at) || !g.Clear(places[i], places[i]) {
			homeless = append(homeless, i)
		}
	}
	next := homeless
	for i, place := range places {
		if len(next) > 0 && next[0] == i {
			next = next[1:]
		} else {
			f.take(layer, place, gap)
		}
	}
	for _, i := range homeless {
		places[i] = f.nearest(layer, places[i], at)
		f.take(layer, places[i], gap)
	}
	return dst
}

func (f *Fitter) cell(t nav.Tile) *int16 {
	if x, y := t.X-f.corner.X, t.Y-f.corner.Y; x >= 0 && y >= 0 && x < f.side && y < f.side {
		return &f.steps[y*f.side+x]
	}
	return nil
}

func (f *Fitter) walk(t nav.Tile) int {
	if steps := f.cell(t); steps != nil {
		return int(*steps)
	}
	return 0
}

// flood lists the floor within so many steps.
func (f *Fitter) flood(g terrain.Ground, from nav.Tile, reach int) {
	f.corner, f.side = nav.Tile{X: from.X - reach, Y: from.Y - reach}, 2*reach+1
	f.steps, f.floor = reuse.Zeroed(f.steps, f.side*f.side), f.floor[:0]
	layer := g.Grid.Layer(g.Mover)
	if !g.Grid.Contains(from) {
		return
	}
	f.floor, *f.cell(from) = append(f.floor, from), 1
	for i := 0; i < len(f.floor) && f.walk(f.floor[i]) <= reach; i++ {
		for _, t := range sides(f.floor[i]) {
			if steps := f.cell(t); *steps == 0 && layer.Open(t) && !layer.Fenced(f.floor[i], t) && !layer.Fenced(t, f.floor[i]) {
				f.floor, *steps = append(f.floor, t), *f.cell(f.floor[i])+1
			}
		}
	}
}

// sides returns the four tiles that share a side with one.
func sides(t nav.Tile) [4]nav.Tile {
	return [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X - 1, Y: t.Y}, {X: t.X, Y: t.Y - 1}}
}

// take strikes off the floor that is too near a place.
func (f *Fitter) take(layer *nav.Layer, place geom.Vec, gap float64) {
	free := f.floor[:0]
	for _, t := range f.floor {
		if layer.Center(t).Sub(place).LenSq() >= gap*gap {
			free = append(free, t)
		}
	}
	f.floor = free
}

// nearest counts the walk from the leader too, so that it does not pick the far side of a thin wall.
func (f *Fitter) nearest(layer *nav.Layer, wanted, fallback geom.Vec) geom.Vec {
	best, least := fallback, math.Inf(1)
	for _, t := range f.floor {
		if cost := layer.Center(t).Dist(wanted) + float64(0.6*float64(f.walk(t))*layer.Grid().TileSize()); cost < least {
			best, least = layer.Center(t), cost
		}
	}
	return best
}
