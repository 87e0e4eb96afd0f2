package nav

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
)

// MoveRange finds a movement range: every tile that a mover can get to for some cost, by the steps and the links that a
// [Search] would take.
//
// The zero value is ready to use, and keeps its memory for the next range. It is not safe for concurrent use.
type MoveRange struct {
	rangeView //lint:ignore U1000 hidden.Of reaches it

	// IgnoreLinks keeps the range to the tiles that can be reached without taking a link.
	IgnoreLinks bool

	search Search
	found  []Reached
}

// Reached is a tile of a movement range, and what the cheapest way to it costs.
type Reached struct {
	Tile Tile
	Cost float64
}

// Find returns the tiles within a request's MaxCost of its From, cheapest first. They are valid until the next call.
// It heeds Mover, IgnoreCosts and Detour. With a MaxCost of 0 only From is in range, and if that is a wall nothing is.
func (r *MoveRange) Find(g *Grid, request Request) []Reached {
	hidden.Of(r).Begin(g, request)
	r.found = r.found[:0]
	for next, ok := hidden.Of(r).Next(); ok; next, ok = hidden.Of(r).Next() {
		r.found = append(r.found, next)
	}
	return r.found
}

// Begin is [MoveRange.Find] for a caller that takes the tiles one by one, from Next.
func (r *rangeMachinery) Begin(g *Grid, request Request) {
	s := &r.search
	request.To, request.Method, request.Partial, request.Range = request.From, AStar, false, Range{}
	s.layer, s.request, s.current, s.nearest = g.Layer(request.Mover), request, 0, 0
	s.set.reset()
	s.open = s.open[:0]
	if s.layer.Open(request.From) {
		s.set.offer(node{tile: packTile(request.From)})
		s.open.Push(openEntry(0, 0))
	}
}

// Next returns the cheapest tile that it has not returned yet, or false if there is none. Edits since Begin count only
// for the steps that are still to be taken.
func (r *rangeMachinery) Next() (Reached, bool) {
	s := &r.search
	// With no target and a guide that estimates nothing, A* is Dijkstra's search.
	s.target, s.guide, s.bound = Tile{-1, -1}, guide{hops: s.layer.Hops(), spread: math.MaxInt64}, 0
	if r.IgnoreLinks {
		s.guide.hops = nil
	}
	if most := s.request.MaxCost; most > 0 {
		s.bound = int64(min(most, 1e11) * (1 + 1e-9) * plainCost)
	}
	for len(s.open) > 0 {
		index := entryIndex(s.open.Pop())
		if n := s.set.nodes[index]; n.cost >= 0 {
			s.visit(index)
			return Reached{n.at(), float64(n.cost) / plainCost}, true
		}
	}
	return Reached{}, false
}

// AppendPath appends each tile of the cheapest way to one that has been found, from the start to that one.
// Two that are no neighbours are the ends of a link. It appends nothing for a tile that is out of range.
func (r *MoveRange) AppendPath(dst []Tile, to Tile) []Tile {
	set, first := &r.search.set, len(dst)
	if len(set.nodes) == 0 || !r.search.layer.grid.Contains(to) {
		return dst
	}
	slot, key := set.find(packTile(to))
	index := uint32(*slot & indexMask)
	if *slot>>indexBits != key || set.nodes[index].cost >= 0 {
		return dst
	}
	for ; index != 0; index = set.nodes[index].parent() {
		dst = append(dst, set.nodes[index].at())
	}
	dst = append(dst, set.nodes[0].at())
	slices.Reverse(dst[first:])
	return dst
}

// Code saves a range of which Next has returned a tile, or restores it on g, which must be restored first.
func (r *rangeMachinery) Code(c *wire.Coder, g *Grid) {
	s := &r.search
	s.request.Code(c)
	if c.Reading() {
		s.layer = g.Layer(s.request.Mover)
	}
	if !s.codeNodes(c, g) {
		c.Fail(errDamagedSearch)
		s.open = s.open[:0]
	}
}
