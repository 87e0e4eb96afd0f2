package zones

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// rows is a bit for each tile of a sector.
type rows [side]uint64

// carve cuts the open tiles into rectangles. Each grows from the largest square that is left, near enough, so that
// roomy zones fill the middle of a street and slivers are left along its walls, where few paths go.
func (s *sector) carve() {
	s.zones = s.zones[:0]
	free := s.open
	for _, size := range [...]int{64, 48, 32, 24, 16, 12, 8, 6, 4, 3, 2, 1} {
		fits := s.fences.squares(&free, size)
		for y := 0; y < side; {
			if fits[y] == 0 {
				y++
				continue
			}
			x := bits.TrailingZeros64(fits[y])
			width, height := free.grow(x, y, size, s.fences)
			for row := y; row < y+height; row++ {
				free[row] &^= bitboard.Low(width) << x
				fits[row] &^= bitboard.Low(x+width) &^ bitboard.Low(max(x-size+1, 0))
			}
			s.zones = append(s.zones, corridor.Box{Min: s.point(x, y), Max: s.point(x+width-1, y+height-1)})
		}
	}
}

// squares marks the first tile of every square of a size whose bits are all set.
func (r *rows) squares(size int) rows {
	fits := *r
	for have := 1; have < size; {
		shift := min(have, size-have)
		var left uint64
		for y := range side - shift {
			both := fits[y] & fits[y+shift]
			fits[y] = both & (both >> shift)
			left |= fits[y]
		}
		if left == 0 {
			return rows{}
		}
		clear(fits[side-shift:])
		have += shift
	}
	return fits
}

// grow returns the largest rectangle of set bits that starts at a tile, is at least size each way, and
// is not parted by fences, unless those are nil.
func (r *rows) grow(x, y, size int, f *fences) (width, height int) {
	for row, run := y, side; row < side; row++ {
		run = min(run, bits.TrailingZeros64(^(r[row] >> x)))
		if f != nil {
			run = min(run, f.run(x, row, row > y))
		}
		if run < size {
			break
		}
		if down := row - y + 1; down >= size && run*down > width*height {
			width, height = run, down
		}
	}
	return width, height
}
