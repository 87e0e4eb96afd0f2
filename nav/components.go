package nav

import (
	"math"
	"slices"
)

// components finds the strongly connected parts of a graph (Tarjan, 1972). It numbers each after all that it leads to.
type components struct {
	of    []uint32 // by place
	count uint32

	edges   []uint64
	first   []uint32 // by place, its first edge
	low     []uint32 // by place: 0 until it is visited, and then the earliest visit that it leads back to
	stack   []uint32
	visited uint32
}

// find takes edges that are in order, as pairs of places.
func (c *components) find(places int, edges []uint64) {
	c.of, c.first, c.low = resized(c.of, places), resized(c.first, places+1), resized(c.low, places)
	c.edges, c.count, c.visited = edges, 0, 0
	clear(c.first)
	clear(c.low)
	for _, e := range edges {
		c.first[e>>32+1]++
	}
	for i := range places {
		c.first[i+1] += c.first[i]
	}
	for place := range uint32(places) {
		if c.low[place] == 0 {
			c.visit(place)
		}
	}
}

func (c *components) visit(place uint32) {
	c.visited++
	own, below := c.visited, len(c.stack)
	c.low[place], c.stack = own, append(c.stack, place)
	for _, e := range c.edges[c.first[place]:c.first[place+1]] {
		if c.low[uint32(e)] == 0 {
			c.visit(uint32(e))
		}
		c.low[place] = min(c.low[place], c.low[uint32(e)])
	}
	if c.low[place] != own {
		return
	}
	for _, member := range c.stack[below:] {
		c.of[member], c.low[member] = c.count, math.MaxUint32
	}
	c.stack, c.count = c.stack[:below], c.count+1
}

// condense overwrites the edges with those between parts, in order, and returns them.
func (c *components) condense() []uint64 {
	between := c.edges[:0]
	for _, e := range c.edges {
		if from, to := c.of[e>>32], c.of[uint32(e)]; from != to {
			between = append(between, crossingOf(from, to))
		}
	}
	slices.Sort(between)
	return slices.Compact(between)
}
