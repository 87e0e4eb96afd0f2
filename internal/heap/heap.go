// Package heap is a priority queue of integers. Callers pack a priority into the high bits of an entry, and what it
// belongs to into the low bits, so that one comparison orders two entries and breaks their tie.
package heap

// Min is a binary heap whose least entry is at index 0. The zero value is empty, and h[:0] empties one.
//
// Entries are ordered by the sign of their wrapped difference. So a priority may overflow, as long as the entries that
// are in the heap together differ by less than 2⁶³. Entries that are not negative always do.
type Min []int64

// Push adds an entry.
func (h *Min) Push(entry int64) {
	*h = append(*h, entry)
	h.raise(len(*h)-1, entry)
}

// Pop removes and returns the least entry. The heap must not be empty.
func (h *Min) Pop() int64 {
	entries := *h
	least, last := entries[0], len(entries)-1
	// Sinking the hole to a leaf needs no unpredictable branch, and the last entry seldom rises far from there.
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		left := entries[child]
		difference := entries[child+1] - left
		rightIsLess := difference >> 63 // -1 or 0
		entries[hole] = left + difference&rightIsLess
		hole = child - int(rightIsLess)
	}
	entries.raise(hole, entries[last])
	*h = entries[:last]
	return least
}

// raise moves a hole up to where an entry belongs, and fills it.
func (h Min) raise(hole int, entry int64) {
	for hole > 0 && entry-h[(hole-1)>>1] < 0 {
		h[hole] = h[(hole-1)>>1]
		hole = (hole - 1) >> 1
	}
	h[hole] = entry
}
