package nav

import "github.com/noumiso/noumiso/internal/paged"

// fewNodes is the most that a nodeSet keeps in its slice and its hash table. Doubling larger ones would stall a frame.
const fewNodes = 4096

// overflow is the rest of a large nodeSet. It grows a page at a time, and moves nothing.
type overflow struct {
	nodes paged.Column[node]
	count int

	// These are a trie of all the set's nodes, by tile. Below a block, each branch cuts a square into 4×4. An entry is
	// 0, or 1 more than the number of a branch or, for a single tile, of a node.
	blocks   []uint32
	branches paged.Column[[16]uint32]
	used     int
}

// offerMore is offer for a set whose slice is full.
func (s *nodeSet) offerMore(n node) (index uint32, better bool) {
	o := &s.more
	if o.used == 0 {
		o.begin(s.nodes)
	}
	entry := o.entry(n.at())
	if *entry == 0 {
		paged.Fit(&o.nodes, o.count+1)
		*paged.Open(&o.nodes, o.count) = n
		o.count++
		*entry = uint32(s.len())
		return *entry - 1, true
	}
	old := s.at(*entry - 1)
	if old.cost <= n.cost {
		return *entry - 1, false
	}
	*old = n
	return *entry - 1, true
}

func (o *overflow) begin(first []node) {
	if o.blocks == nil {
		o.blocks = make([]uint32, MaxSide*MaxSide/blockTiles)
	}
	clear(o.blocks)
	for i := range first {
		*o.entry(first[i].at()) = uint32(i + 1)
	}
}

// entry returns a tile's place in the trie, after making the branches that lead there.
func (o *overflow) entry(t Tile) *uint32 {
	entry := &o.blocks[blockOf(t, MaxSide/blockSide)]
	for shift := 4; shift >= 0; shift -= 2 {
		if *entry == 0 {
			paged.Fit(&o.branches, o.used+1)
			clear(paged.Open(&o.branches, o.used)[:])
			o.used++
			*entry = uint32(o.used)
		}
		entry = &paged.At(&o.branches, int(*entry-1))[t.Y>>shift&3<<2|t.X>>shift&3]
	}
	return entry
}
