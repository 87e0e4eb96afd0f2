package spatial

// cells is how many equal stretches the map's width is cut into.
const cells = 128

// Mask is a part of a row: it has a bit for each cell.
type Mask [cells / 64]uint64

// Cell returns the one that holds an X which is on the map.
func (ix *Index) Cell(x float32) uint { return uint(int(x*ix.space.perCell)) % cells }

// Set adds a cell if one is 1, and not if it is 0.
func (m *Mask) Set(cell uint, one uint64) { m[cell/64%2] |= one << (cell % 64) }

// span returns the mask of the cells from first up to end.
func span(first, end uint) (m Mask) {
	for i := range m {
		base := uint(64 * i)
		m[i] = (1<<(max(end, base)-base) - 1) &^ (1<<(max(first, base)-base) - 1)
	}
	return m
}
