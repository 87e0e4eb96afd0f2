package corridor

import "github.com/noumiso/noumiso/nav"

// indexBits is enough to number the nodes of the largest grid, below an estimate in an entry of the heap.
const indexBits = 26

// node is the best arrival so far in a cell, or beyond a gate or a link.
type node struct {
	cost     int64 // from the start
	estimate int64 // of the whole way, or -1 once the node is expanded
	key      uint32
	slot     uint32
	parent   uint32
	link     nav.LinkID
	leave    Point // the last tile before the portal, gate or link
	at       Point // the first after it
}

// A key is a kind of node above a tile.
const (
	tileBits = 13

	cellKey = iota << (2 * tileBits)
	linkKey
	startKey
	goalKey
	eastGateKey
	southGateKey
)

func keyOf(kind uint32, p Point) uint32 { return kind | uint32(p.Y)<<tileBits | uint32(p.X) }

// gateKey is the same from both sides, since whoever comes second has nothing to gain by crossing.
func gateKey(a, b Point) uint32 {
	kind := uint32(eastGateKey)
	if a.X == b.X {
		kind = southGateKey
	}
	return keyOf(kind, Point{min(a.X, b.X), min(a.Y, b.Y)})
}

func isGate(key uint32) bool { return key >= eastGateKey }

// nodeSet finds nodes by key, in memory that follows their number and not the size of the map.
type nodeSet struct {
	nodes []node
	slots []uint32 // an open-addressing table of indexes plus 1
}

func (s *nodeSet) reset() {
	for i := range s.nodes {
		s.slots[s.nodes[i].slot] = 0
	}
	s.nodes = s.nodes[:0]
}

// reserve makes room for n nodes, a power of two.
func (s *nodeSet) reserve(n int) {
	if n <= cap(s.nodes) {
		return
	}
	old := s.nodes
	s.nodes, s.slots = make([]node, 0, n), make([]uint32, 4*n)
	for _, n := range old {
		moved := &s.nodes[s.find(n.key)]
		n.slot = moved.slot
		*moved = n
	}
}

// find returns the index of a key's node. If there is none, it adds one with an endless estimate.
func (s *nodeSet) find(key uint32) uint32 {
	count := len(s.nodes)
	if count == cap(s.nodes) {
		s.reserve(max(2*count, 64))
	}
	mask := uint32(len(s.slots) - 1)
	for slot := uint32(uint64(key)*0x9e3779b97f4a7c15>>36) & mask; ; slot = (slot + 1) & mask {
		held := s.slots[slot]
		if held == 0 {
			s.slots[slot], s.nodes = uint32(count+1), s.nodes[:count+1]
			n := &s.nodes[count]
			n.key, n.slot, n.estimate = key, slot, endless
			return uint32(count)
		}
		if s.nodes[held-1].key == key {
			return held - 1
		}
	}
}
