package routes

import (
	"iter"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// LeaveWalls moves each agent that had room on the saved map, and has none now, to a near tile that has.
func (s *System) LeaveWalls(before *nav.Grid) (moved []table.Entity) {
	grid := s.Grid
	for e := range s.All {
		at, mover := s.Position[e.Slot()], s.Mover(e)
		shutIn := func(m nav.Mover) bool {
			return before.Layer(m).Open(before.Layer(m).TileAt(at)) && !grid.Layer(m).Open(grid.Layer(m).TileAt(at))
		}
		point := nav.Mover{Class: mover.Class}
		if s.Flags[e.Slot()]&table.Aboard != 0 || !shutIn(point) && !shutIn(mover) {
			continue
		}
		layer := grid.Layer(mover)
		tile, ok := wayOut(before.Layer(point), layer, before.TileAt(at))
		if !ok {
			tile, ok = layer.Nearest(at, 2*nav.MaxSide)
		}
		if !ok {
			layer = grid.Layer(point)
			tile, ok = layer.Nearest(at, 2*nav.MaxSide)
		}
		if ok {
			s.Position[e.Slot()], moved = layer.Center(tile), append(moved, e)
			s.SetVelocity(e.Slot(), geom.Vec{})
			if r := s.RouteOf(e); r != nil {
				r.Replan()
			}
		}
	}
	return moved
}

// wayOut returns the nearest tile, by a walk on the old map, that is open now and is no pocket, or else the
// roomiest. So an agent stays on its own side of a wall that has grown thicker.
func wayOut(before, now *nav.Layer, from nav.Tile) (best nav.Tile, ok bool) {
	const farthest, pocket = 4096, 16 // in tiles visited
	most := 0
	for old := range flood(before, from, farthest) {
		tile, room := now.TileAt(before.Grid().Center(old)), 0
		for range flood(now, tile, pocket) {
			room++
		}
		if room > most {
			best, most = tile, room
		}
		if room == pocket {
			break
		}
	}
	return best, most > 0
}

// flood yields up to so many open tiles that can be reached from one, the nearest first.
func flood(l *nav.Layer, from nav.Tile, most int) iter.Seq[nav.Tile] {
	return func(yield func(nav.Tile) bool) {
		if !l.Open(from) {
			return
		}
		queue, seen := []nav.Tile{from}, map[nav.Tile]bool{from: true}
		for i := 0; i < min(len(queue), most) && yield(queue[i]); i++ {
			for _, step := range [...]nav.Tile{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				if next := (nav.Tile{X: queue[i].X + step.X, Y: queue[i].Y + step.Y}); l.CanStep(queue[i], next) && !seen[next] {
					queue, seen[next] = append(queue, next), true
				}
			}
		}
	}
}
