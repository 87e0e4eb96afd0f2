package nav

import (
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// bearing is the direction of an arc. 4h is heading h and 4h+2 the diagonal after it. An odd one takes the steps of those on either side.
type bearing uint8

const bearings = 16

// onwards has, for the corners of a vertex and the bearing by which a shortest path comes to it, a bit for each by which that may leave.
var onwards = func() (table [16][bearings]uint16) {
	// No two steps in a row turn by more than 45°, except two straight ones round a corner.
	follows := func(corners, in, out int) bool {
		turn := (out - in) & 15
		inner := (in/4 + 1 + turn/12) % 4
		return turn == 0 || turn == 2 || turn == 14 || in%4 == 0 && (turn == 4 || turn == 12) && corners>>inner&1 != 0
	}
	for i := range 16 * bearings * bearings {
		corners, in, out := i>>8, i>>4&15, i&15
		if follows(corners, in&^1, out&^1) && follows(corners, in&^1, (out+1)&14) &&
			follows(corners, (in+1)&14, out&^1) && follows(corners, (in+1)&14, (out+1)&14) {
			table[corners][in] |= 1 << out
		}
	}
	return table
}()

// clearance returns how many bits after a place are set, or before it if the sign is negative. It may stop counting at most.
func clearance(words []uint64, place, sign, most int) (n int) {
	if sign > 0 {
		i := (place + 1) >> 6
		n = i<<6 - place - 1
		stops := ^words[i] &^ (1<<(-n&63) - 1)
		for ; stops == 0 && n+64 < most; n += 64 {
			i++
			stops = ^words[i]
		}
		return n + bits.TrailingZeros64(stops)
	}
	i := (place - 1) >> 6
	n = place - i<<6 - 64
	stops := ^words[i] << (-n & 63) >> (-n & 63)
	for ; stops == 0 && n+64 < most; n += 64 {
		i--
		stops = ^words[i]
	}
	return n + bits.LeadingZeros64(stops)
}

// sweep appends the arcs from an open tile: one to each subgoal whose shortest ways from there meet no wall and no other subgoal.
// Those ways fill a parallelogram, so no scan from a diagonal need go farther than the last.
func (g *Subgoals) sweep(dst []arc, from Tile) (arcs []arc, work int) {
	rows, columns := &g.plain[bitboard.Rows], &g.plain[bitboard.Columns]
	inRow, inColumn := int(rows.Index(from.X, from.Y)), int(columns.Index(from.Y, from.X))
	add := func(b bearing, dx, dy int) {
		if number, ok := g.number(Tile{from.X + dx, from.Y + dy}); ok {
			dst = append(dst, arc{number<<4 | uint32(b), int16(dx), int16(dy)})
		}
	}
	open := func(place int) uint64 { return g.tiles[place>>6] >> (place & 63) & 1 }
	var reach [4]int
	for h := range diagonal {
		step := Tile{}.step(h)
		if step.X != 0 {
			reach[h] = clearance(rows.Words, inRow, step.X, MaxSide)
		} else {
			reach[h] = clearance(columns.Words, inColumn, step.Y, MaxSide)
		}
		add(bearing(4*h), (reach[h]+1)*step.X, (reach[h]+1)*step.Y)
	}
	for h := range diagonal {
		step, slant := Tile{}.step(h).step(h.next()), bearing(4*h+2)
		alongX, alongY, mostX, mostY := slant-1, slant+1, reach[h], reach[h.next()]
		if h%2 == 1 {
			alongX, alongY, mostX, mostY = alongY, alongX, mostY, mostX
		}
		down, across := step.Y*64*rows.Stride, step.X*64*columns.Stride
		// While both scans have room, the tiles on either side of the next step are known to be open.
		for i, row, column := 1, inRow, inColumn; min(mostX, mostY) > 0 || open(row+step.X)&open(row+down) != 0; i++ {
			row, column = row+down+step.X, column+across+step.Y
			if rows.Words[row>>6]>>(row&63)&1 == 0 {
				add(slant, i*step.X, i*step.Y)
				break
			}
			work += diagonalWork + (mostX+mostY)>>6*wordWork
			if n := clearance(rows.Words, row, step.X, mostX); n < mostX {
				mostX = n
				add(alongX, (i+n+1)*step.X, i*step.Y)
			}
			if n := clearance(columns.Words, column, step.Y, mostY); n < mostY {
				mostY = n
				add(alongY, i*step.X, (i+n+1)*step.Y)
			}
		}
	}
	return dst, work + 2*expandWork
}

// last returns the heading of a straight bearing, or else that of the straight steps which follow the diagonal ones.
func (b bearing) last() heading { return heading(b+1) / 4 % 4 }

// nextStop returns the distance from a place to the next stop, however far that is.
func (l *lane) nextStop(place int) int {
	i := (place + 1) >> 6
	stops := l.words[i].stop &^ (1<<((place+1)&63) - 1)
	for ; stops == 0; stops = l.words[i].stop {
		i++
	}
	return i<<6 + bits.TrailingZeros64(stops) - place
}
