package nav

import "math"

// lattice is the points on which a layer's movers stand, as half tiles from the tiles' centres along both +X and +Y.
type lattice int

const (
	centres lattice = iota
	corners
)

// Gaps run from a point of a lattice to the nearest point of a wall. In half tiles, and squared, they are whole
// numbers. Those of corners are multiples of 4 and those of centres are not, so a room also tells its lattice.
const (
	widestRoom = 4 * MaxRadius * MaxRadius
	noRoom     = (2*MaxRadius + 1) * (2*MaxRadius + 1) // what a mover past MaxRadius needs, and no tile has
)

// fit returns the lattice for a radius in tiles, and the least gap that any map can have there and that holds it.
func fit(radius float64) (on lattice, room int) {
	if radius > MaxRadius {
		return centres, noRoom
	}
	need := int(math.Ceil(4 * radius * radius))
	if int(math.Ceil(2*radius))%2 == 0 {
		on = corners
	}
	room = noRoom
	for dx, dy := on.span(need, 0)+1, 0; dy <= dx; dy++ {
		for dx > 0 && on.gap(dx-1)+on.gap(dy) >= need {
			dx--
		}
		room = min(room, on.gap(dx)+on.gap(dy))
	}
	return on, room
}

// gap returns one axis's share of the gap to a wall that is n ≥ 0 columns or rows from those that the point touches.
func (on lattice) gap(n int) int {
	halves := max(2*n-1+int(on), 0)
	return halves * halves
}

// span returns how many columns away a wall dy rows away still leaves less than room, or -1 if none does.
func (on lattice) span(room, dy int) int {
	dx := -1
	for on.gap(dx+1)+on.gap(dy) < room {
		dx++
	}
	return dx
}
