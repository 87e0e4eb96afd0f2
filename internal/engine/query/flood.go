package query

import (
	"math"

	"github.com/noumiso/noumiso/internal/heap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	straightStep = 1 << 16
	diagonalStep = 92682 // √2 of that
	floodCost    = 24    // for each tile
)

// flood is Dijkstra's search in a square window round an anchor.
type flood struct {
	costs []int32  // by cell: one more than the least that is known, or 0
	open  heap.Min // costs above cells
}

func (f *flood) reset() { f.costs, f.open = f.costs[:0], f.open[:0] }

func (f *flood) code(c *wire.Coder) {
	codeInts(c, &f.costs)
	codeInts(c, (*[]int64)(&f.open))
}

func (f *flood) reach(cell int, cost int32) {
	if old := f.costs[cell]; old != 0 && old <= cost+1 {
		return
	}
	f.costs[cell] = cost + 1
	f.open.Push(int64(cost)<<indexBits | int64(cell))
}

func (f *flood) pop() (cell int, cost int32) {
	top := f.open.Pop()
	return int(top & (maxItems - 1)), int32(top >> indexBits)
}

// spread generates where the asker would stand on each tile within a walking distance, nearest first, and reports
// whether it has made the last.
func (j *Job) spread(s *step, from *anchor) bool {
	if j.ways != nil {
		return j.spreadByWays(s, from)
	}
	f, g, half := &j.flood, j.grid, multiples(s.radius, s.spacing)
	side, origin := 2*half+1, j.layer.TileAt(from.At)
	tileOf := func(cell int) nav.Tile {
		return nav.Tile{X: origin.X + cell%side - half, Y: origin.Y + cell/side - half}
	}
	if len(f.costs) == 0 {
		start := footing(j.layer, from.At)
		if !g.Contains(origin) || !j.layer.Open(start) || max(start.X-origin.X, origin.X-start.X, start.Y-origin.Y, origin.Y-start.Y) > half {
			return true
		}
		f.costs = zeroed(f.costs, side*side)
		j.budget -= side * side / 16
		f.reach((start.Y-origin.Y+half)*side+start.X-origin.X+half, 0)
	}
	limit := int32(math.Ceil(s.radius / s.spacing * straightStep))
	for range j.afford(len(f.open), floodCost) {
		cell, cost := f.pop()
		if f.costs[cell] != cost+1 {
			continue
		}
		t := tileOf(cell)
		j.add(Item{At: j.layer.Center(t), Height: s.height})
		for _, d := range [...]nav.Tile{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
			next, further := nav.Tile{X: t.X + d.X, Y: t.Y + d.Y}, cost+straightStep
			if d.X != 0 && d.Y != 0 {
				further = cost + diagonalStep
				if g.FourWay() || !j.layer.Open(nav.Tile{X: next.X, Y: t.Y}) || !j.layer.Open(nav.Tile{X: t.X, Y: next.Y}) {
					continue
				}
			}
			inside := uint(next.X-origin.X+half) < uint(side) && uint(next.Y-origin.Y+half) < uint(side)
			if further <= limit && inside && j.layer.Open(next) && !j.layer.Fenced(t, next) {
				f.reach(cell+d.Y*side+d.X, further)
			}
		}
	}
	return len(f.open) == 0
}
