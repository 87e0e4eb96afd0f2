package nav

import (
	"slices"

	"github.com/noumiso/noumiso/internal/paged"
)

// indexBits is enough to number every tile of the largest grid, and so every node.
const (
	indexBits = 26
	indexMask = 1<<indexBits - 1
)

// node is a tile that a search has reached.
type node struct {
	cost int64  // from the start, or -1 once the node is expanded
	tile uint32 // see packTile
	link uint32 // the parent's index, below the heading on arrival
}

func packTile(t Tile) uint32     { return uint32(t.Y*MaxSide + t.X) }
func (n *node) at() Tile         { return Tile{int(n.tile % MaxSide), int(n.tile / MaxSide)} }
func (n *node) parent() uint32   { return n.link & indexMask }
func (n *node) heading() heading { return heading(n.link >> indexBits) }

// nodeSet finds nodes by tile, in memory that follows their number and not the size of the grid.
type nodeSet struct {
	nodes []node // the first fewNodes
	// slots is an open-addressing table of generation, tile and index. A slot of another generation is empty.
	slots      []uint64
	generation uint64
	more       overflow
}

func (s *nodeSet) len() int { return len(s.nodes) + s.more.count }

func (s *nodeSet) at(index uint32) *node {
	if int(index) < len(s.nodes) {
		return &s.nodes[index]
	}
	return paged.At(&s.more.nodes, int(index-fewNodes))
}

const generations = 1 << (64 - 2*indexBits)

// usualSlots is how much of the table a search begins with. Most are short, and stay in the nearest cache that way.
const usualSlots = 512

func (s *nodeSet) reset() {
	s.nodes, s.slots = s.nodes[:0], s.slots[:min(usualSlots, len(s.slots))]
	s.more.count, s.more.used = 0, 0
	s.empty()
}

func (s *nodeSet) empty() {
	s.generation++
	if s.generation == generations {
		clear(s.slots[:cap(s.slots)])
		s.generation = 1
	}
}

// reserve makes room for n nodes, a power of two.
func (s *nodeSet) reserve(n int) {
	if 2*n <= len(s.slots) {
		return
	}
	if 2*n > cap(s.slots) {
		s.nodes, s.slots = slices.Grow(s.nodes, n-len(s.nodes)), make([]uint64, 2*n)
	}
	s.slots = s.slots[:min(16*n, cap(s.slots), 2*fewNodes)]
	s.empty()
	for i := range s.nodes {
		slot, key := s.find(s.nodes[i].tile)
		*slot = key<<indexBits | uint64(i)
	}
}

// find returns the slot that holds a tile's key, or else the empty one where it belongs.
func (s *nodeSet) find(tile uint32) (slot *uint64, key uint64) {
	key = s.generation<<indexBits | uint64(tile)
	for i := uint64(tile) * 0x9e3779b97f4a7c15 >> 37; ; i++ {
		slot = &s.slots[i&uint64(len(s.slots)-1)]
		if k := *slot >> indexBits; k == key || k>>indexBits != s.generation {
			return slot, key
		}
	}
}

// offer records n unless its tile has been reached as cheaply, and returns its index.
func (s *nodeSet) offer(n node) (index uint32, better bool) {
	if 2*len(s.nodes) >= len(s.slots) {
		if len(s.nodes) == fewNodes {
			return s.offerMore(n)
		}
		s.reserve(max(len(s.slots), 64))
	}
	slot, key := s.find(n.tile)
	if *slot>>indexBits != key {
		index = uint32(len(s.nodes))
		*slot = key<<indexBits | uint64(index)
		s.nodes = append(s.nodes, n)
		return index, true
	}
	index = uint32(*slot & indexMask)
	if s.nodes[index].cost <= n.cost {
		return index, false
	}
	s.nodes[index] = n
	return index, true
}

// openEntry orders the open list by estimated total cost, the newest node first among equals.
//
// It is the estimate's low 38 bits above the inverted index. That is enough because jumps are bounded: open
// estimates differ by under 2³⁷, and the heap allows for the overflow.
func openEntry(estimate int64, index uint32) int64 {
	return estimate<<indexBits | int64(^index&indexMask)
}

func entryIndex(entry int64) uint32 { return ^uint32(entry) & indexMask }
