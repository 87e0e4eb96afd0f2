package platforming

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// ways is a graph as queries see it, with a worker's memory for searches.
type ways struct {
	*kind
	system *System
	memory *wayMemory
}

type wayMemory struct {
	reach  sideview.Reach
	search sideview.Search
	legs   []sideview.Leg
}

// Ways returns an agent's graph for queries.
func (s *System) Ways(w *table.Worker, slot int) query.Ways {
	k := s.kindOf(slot)
	if k == nil {
		return nil
	}
	own := &s.scratch[max(w.Lane, 0)]
	for i := range own.ways {
		if own.ways[i].kind == k {
			return own.ways[i]
		}
	}
	own.ways = append(own.ways, &ways{k, s, &own.memory})
	return own.ways[len(own.ways)-1]
}

func (w *ways) below(it query.Item) (nav.Tile, bool) {
	return w.Below(w.system.aim(w.kind, it.Who, it.At))
}

// Admits reports whether an item is in a tile in which the body can stand.
func (w *ways) Admits(it query.Item) bool {
	n, ok := w.below(it)
	return ok && w.Stands(n) && n.Y == w.system.Map.TileAt(it.At).Y
}

// Connects is for the nodes below the items.
func (w *ways) Connects(from, to query.Item) bool {
	a, ok := w.below(from)
	b, alsoOK := w.below(to)
	return ok && alsoOK && w.memory.reach.Connects(w.Graph, a, b)
}

// Length is that of the quickest way, with each leap as a straight line.
func (w *ways) Length(from, to query.Item) (length float64, units int) {
	start, ok := w.below(from)
	if !ok {
		return math.NaN(), 1
	}
	m := w.memory
	m.search.Begin(w.Graph, sideview.Request{From: start, Goals: []geom.Vec{w.system.aim(w.kind, to.Who, to.At)}})
	if units = m.search.Work(w.Graph, math.MaxInt); m.search.Status != nav.Found {
		return math.NaN(), units
	}
	m.legs, _ = m.search.AppendPath(m.legs[:0], w.Graph)
	for i := range m.legs {
		length += w.system.Map.Center(m.legs[i].From()).Dist(w.system.Map.Center(m.legs[i].To()))
	}
	return length, units
}
