package flight

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// asker is a worker's memory for queries.
type asker struct {
	own, other ways
	search     octree.Search
}

// ways is the air as queries see it for one flier. While that is being mapped, all of it is open.
type ways struct {
	system *System
	body   octree.Body
	eyes   float64
	search *octree.Search
}

// Ways returns nil for an agent that does not fly.
func (s *System) Ways(w *table.Worker, slot int) query.Ways {
	f := s.flier(slot)
	if f == nil || f.space == nil {
		return nil
	}
	f.space.Refresh()
	a := &s.askers[w.Lane+1]
	ws := &a.other
	if slot == w.Slot {
		ws = &a.own
	}
	*ws = ways{s, s.body(slot, f), max(s.ProfileOf(slot).Height, 0), &a.search}
	return ws
}

// point returns where the flier's underside is when its eyes are at an item.
func (w *ways) point(it query.Item) octree.Point {
	return w.body.Place(it.At, w.system.floor(it.At)+max(it.Height-w.eyes, 0))
}

func (w *ways) Admits(it query.Item) bool {
	p := w.point(it)
	return p.IsFinite() && it.Height >= -exact && (!w.body.Ready() || w.body.Fits(p))
}

// ends returns where a way between two items would start and stop, or false if there is none.
func (w *ways) ends(from, to query.Item) (start, end octree.Point, ok bool) {
	start, ok = w.body.Exit(w.point(from))
	end, open := w.body.Settle(w.point(to))
	low := w.point(to).Z <= w.body.Ceiling()+exact
	return start, end, ok && open && low && w.body.Connects(start, end)
}

func (w *ways) Connects(from, to query.Item) bool {
	if !w.body.Ready() {
		return true
	}
	_, _, ok := w.ends(from, to)
	return ok
}

// Length cannot be put off, so it estimates what a long search has yet to find.
func (w *ways) Length(from, to query.Item) (length float64, units int) {
	const mostUnits = 50_000
	tile := w.system.Tile
	if !w.body.Ready() {
		return w.point(from).Dist(w.point(to)) * tile, 0
	}
	start, end, ok := w.ends(from, to)
	if !ok {
		return math.NaN(), 0
	}
	w.search.Begin(octree.Request{From: start, Goals: []octree.Point{end}})
	units = w.search.Work(w.body, mostUnits)
	return w.search.Estimate() * tile, units
}
