package spatial

import "math/bits"

// cells is how many equal stretches the map's width is cut into.
const cells = 128

// Mask is a part of a row: it has a bit for each cell.
type Mask [cells / 64]uint64

// Cell returns the one that holds an X which is on the map.
func (ix *Index) Cell(x float32) uint { return uint(int(x*ix.space.perCell)) % cells }

// Set adds a cell if one is 1, and not if it is 0.
func (m *Mask) Set(cell uint, one uint64) { m[cell/64%2] |= one << (cell % 64) }

// Add adds the cells of another mask.
func (m *Mask) Add(o Mask) { m[0], m[1] = m[0]|o[0], m[1]|o[1] }

// span returns the mask of the cells from first up to end.
func span(first, end uint) (m Mask) {
	for i := range m {
		base := uint(64 * i)
		m[i] = (1<<(max(end, base)-base) - 1) &^ (1<<(max(first, base)-base) - 1)
	}
	return m
}

// Widen returns a mask with all the cells that are within some tiles of those of another.
func (ix *Index) Widen(m Mask, tiles float32) Mask {
	for range min(1+int(tiles*ix.space.perCell), cells) {
		m = Mask{m[0] | m[0]<<1 | m[0]>>1 | m[1]<<63, m[1] | m[1]<<1 | m[1]>>1 | m[0]>>63}
	}
	return m
}

// Take removes the first run of cells from a mask that is not empty, and returns the ranks of a row that may lie in it.
func (ix *Index) Take(m *Mask, r *Row) (lo, hi uint32) {
	first := m.first()
	gaps := Mask{^m[0], ^m[1]}
	before := span(0, first)
	gaps[0], gaps[1] = gaps[0]&^before[0], gaps[1]&^before[1]
	end := gaps.first()
	run := span(first, end)
	m[0], m[1] = m[0]&^run[0], m[1]&^run[1]
	return ix.Between(r, float32(first)/ix.space.perCell-1, float32(end)/ix.space.perCell+1)
}

// first returns the lowest cell, or the number of cells if there is none.
func (m *Mask) first() uint {
	if m[0] != 0 {
		return uint(bits.TrailingZeros64(m[0]))
	}
	return 64 + uint(bits.TrailingZeros64(m[1]))
}
