package sideview

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Reach says which nodes lead to which. The zero value is ready to use.
//
// While a graph is being repaired it floods from the first node, only as far as it must, and keeps the flood for the next
// question about that node.
type Reach struct {
	flood   Search
	graph   *Graph
	version uint64
	from    nav.Tile
}

// Connects reports whether there is a way from one node to another.
func (r *Reach) Connects(g *Graph, from, to nav.Tile) bool {
	s := &r.flood
	if g.Ready() {
		ok, _ := g.leads(from, to, &s.crawl)
		return ok
	}
	if r.graph != g || r.version != g.version || r.from != from {
		r.graph, r.version, r.from = g, g.version, from
		s.Begin(g, Request{From: from, Goals: []geom.Vec{{X: -1}}, Partial: true})
	}
	for *s.slotOf(pack(to)) == 0 && s.Status == nav.Searching {
		s.Work(g, 1)
	}
	return *s.slotOf(pack(to)) != 0
}
