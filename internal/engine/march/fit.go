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
	// Steps counts the work of all calls, at about four to a work unit.
	Steps int

	corner nav.Tile
	side   int
	cells  []cell // by tile of the window
	queue  []nav.Tile
	floor  []standing // in the order of the queue
	moved  []int
}

type cell struct {
	walk  int16 // one more than the steps from the leader, or 0
	index int16 // in floor
}

// standing is a tile of the floor.
type standing struct {
	at   geom.Vec // endlessly far once it is taken
	toll float64  // for the walk from the leader, so that nobody picks the far side of a thin wall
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
		places[i] = f.nearest(places[i], at)
		f.take(layer, places[i], gap)
	}
	return dst
}

func (f *Fitter) cell(t nav.Tile) *cell {
	if x, y := t.X-f.corner.X, t.Y-f.corner.Y; x >= 0 && y >= 0 && x < f.side && y < f.side {
		return &f.cells[y*f.side+x]
	}
	return nil
}

func (f *Fitter) walk(t nav.Tile) int {
	if c := f.cell(t); c != nil {
		return int(c.walk)
	}
	return 0
}

// flood lists the floor within so many steps.
func (f *Fitter) flood(g terrain.Ground, from nav.Tile, reach int) {
	f.corner, f.side = nav.Tile{X: from.X - reach, Y: from.Y - reach}, 2*reach+1
	f.cells, f.queue, f.floor = reuse.Zeroed(f.cells, f.side*f.side), f.queue[:0], f.floor[:0]
	layer := g.Grid.Layer(g.Mover)
	if !g.Grid.Contains(from) {
		return
	}
	list := func(t nav.Tile, walk int) {
		*f.cell(t) = cell{int16(walk), int16(len(f.floor))}
		f.queue, f.floor = append(f.queue, t), append(f.floor, standing{layer.Center(t), float64(0.6 * float64(walk) * g.Grid.TileSize())})
	}
	list(from, 1)
	for i := 0; i < len(f.queue) && f.walk(f.queue[i]) <= reach; i++ {
		for _, t := range sides(f.queue[i]) {
			if f.cell(t).walk == 0 && layer.Open(t) && !layer.Fenced(f.queue[i], t) && !layer.Fenced(t, f.queue[i]) {
				list(t, f.walk(f.queue[i])+1)
			}
		}
	}
	f.Steps += 16 * len(f.queue)
}

// sides returns the four tiles that share a side with one.
func sides(t nav.Tile) [4]nav.Tile {
	return [...]nav.Tile{{X: t.X + 1, Y: t.Y}, {X: t.X, Y: t.Y + 1}, {X: t.X - 1, Y: t.Y}, {X: t.X, Y: t.Y - 1}}
}

// take strikes off the floor that is too near a place.
func (f *Fitter) take(layer *nav.Layer, place geom.Vec, gap float64) {
	middle, reach := layer.Grid().ToTiles(place), gap/layer.Grid().TileSize()+1
	within := func(v float64, first int) int { return int(clamp(v, float64(first), float64(first+f.side-1))) }
	if !middle.IsFinite() {
		return
	}
	for y := within(middle.Y-reach, f.corner.Y); y <= within(middle.Y+reach, f.corner.Y); y++ {
		for x := within(middle.X-reach, f.corner.X); x <= within(middle.X+reach, f.corner.X); x++ {
			if c := f.cell(nav.Tile{X: x, Y: y}); c.walk != 0 && f.floor[c.index].at.Sub(place).LenSq() < gap*gap {
				f.floor[c.index].at.X = math.Inf(1)
			}
			f.Steps++
		}
	}
}

// nearest returns the free floor with the least sum of its toll and its distance from a point.
func (f *Fitter) nearest(wanted, fallback geom.Vec) geom.Vec {
	best, least := fallback, math.Inf(1)
	tried := 0
	for ; tried < len(f.floor) && f.floor[tried].toll < least; tried++ { // tolls only grow
		s := &f.floor[tried]
		if left := least - s.toll; s.at.Sub(wanted).LenSq() > left*left*(1+1e-9) {
			continue
		}
		if cost := s.at.Dist(wanted) + s.toll; cost < least {
			best, least = s.at, cost
		}
	}
	f.Steps += tried / 2
	return best
}
