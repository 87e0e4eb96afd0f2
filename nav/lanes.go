package nav

import (
	"math"
	"math/bits"

	"github.com/noumiso/noumiso/internal/bitboard"
)

// heading is a direction of travel. 0 to 3 are +X, +Y, -X and -Y; diagonal+h lies between h and h.next().
type heading uint8

const (
	diagonal   heading = 4
	everywhere heading = 8 // at the start of a search
	hopped     heading = 9 // by a link
)

func (h heading) next() heading     { return (h + 1) % 4 }
func (h heading) previous() heading { return (h + 3) % 4 }

// laneWord describes 64 tiles in the order that a heading meets them.
type laneWord struct {
	open uint64 // walkable, and with no fence that stops the step on to it
	stop uint64 // not open, or a jump point: a tile beside which a wall or a fence has just ended
}

// lane is the grid turned so that one straight heading runs towards higher bits, which lets one piece of code
// scan all four. A tile's place is the number of its bit.
type lane struct {
	words      []laneWord
	dx, dy     int // the heading
	origin     int // the place of tile (0, 0)
	perX, perY int
	toNext     int // the change in place for a step along the next heading
}

type lanes [4]lane

func (l *lane) place(t Tile) int { return l.origin + t.X*l.perX + t.Y*l.perY }

// advance returns the tile n steps ahead of t.
func (l *lane) advance(t Tile, n int) Tile { return Tile{t.X + n*l.dx, t.Y + n*l.dy} }

// along returns t's coordinate in the direction of the heading.
func (l *lane) along(t Tile) int { return t.X*l.dx + t.Y*l.dy }

// open returns 1 if the tile at a place can be entered along the heading, and otherwise 0.
func (l *lane) open(place int) uint64 { return l.words[place>>6].open >> (place & 63) & 1 }

// stops returns the stop bits of the 64 tiles after a place.
func (l *lane) stops(place int) uint64 {
	return l.words[place>>6].stop>>1>>(place&63) | l.words[place>>6+1].stop<<(^place&63)
}

// meets reports whether a scan from a place, which stops after n tiles, comes to the goal's.
func (l *lane) meets(goal, place, n int) bool {
	return uint(goal-place) <= uint(n) && (goal == place || l.open(goal) != 0)
}

// entered returns after how many strides from a place it first comes to one that is not open, or most.
func (l *lane) entered(place, stride, most int) int {
	n := 1
	for n < most && l.open(place+n*stride) != 0 {
		n++
	}
	return n
}

// longestScan bounds a straight scan, so that open ground is not searched far beyond the goal.
const longestScan = 256

// farStop returns the distance to the next stop, or longestScan, given that none is within 64 tiles.
func (l *lane) farStop(place int) int {
	for n := 64; n < longestScan; n += 64 {
		if w := l.stops(place + n); w != 0 {
			return n + 1 + bits.TrailingZeros64(w)
		}
	}
	return longestScan
}

// freshLanes returns the layer's lanes, up to date.
func (l *Layer) freshLanes() *lanes {
	if l.lazyLanes.stale(l.grid) {
		l.lazyLanes.build(l, &l.lanes, math.MaxInt)
	}
	return &l.lanes
}

// Lanes are built in stripes as deep as a block: those of rows, and then those of columns.
func (ls *lanes) steps(l *Layer) int { return l.grid.edits.across + len(l.grid.edits.rows) }

// stripe returns the axis along which a step's stripe runs, and its first and last lines.
func (g *Grid) stripe(step int) (axis heading, area Area) {
	length, lines := g.width, g.height
	if down := len(g.edits.rows); step >= down {
		axis, step, length, lines = 1, step-down, g.height, g.width
	}
	return axis, Area{Tile{0, step * blockSide}, Tile{length - 1, min((step+1)*blockSide, lines) - 1}}
}

func (ls *lanes) add(l *Layer, step int) {
	axis, area := l.grid.stripe(step)
	board := &l.open()[axis]
	first, end := int(board.Index(-bitboard.Margin, area.Min.Y)/64), int(board.Index(-bitboard.Margin, area.Max.Y+1)/64)
	if area.Min.Y == 0 {
		ls.allocate(axis, board)
		first = 0
	}
	if area.Max.Y+1 == [2]int{l.grid.height, l.grid.width}[axis] {
		end = len(board.Words)
	}
	for i := first; i < end; i++ { // for the margins
		ls[axis].words[i].stop, ls[axis^2].words[len(board.Words)-1-i].stop = ^uint64(0), ^uint64(0)
	}
	ls.renew(l, axis, area)
}

func (ls *lanes) repair(l *Layer, built int, since uint64) {
	l.eachDamage(since, func(a Area) {
		a = a.widened(1).overlap(l.grid.whole())
		ls.renew(l, 0, a)
		if built > len(l.grid.edits.rows) {
			ls.renew(l, 1, Area{Tile{a.Min.Y, a.Min.X}, Tile{a.Max.Y, a.Max.X}})
		}
	})
}

func (ls *lanes) finish(*Layer) {}

// renew recomputes an area of the board whose rows run along an axis.
func (ls *lanes) renew(l *Layer, axis heading, area Area) {
	if board, fences := &l.open()[axis], l.barriers(); fences != nil {
		fences.repairWords(board, axis, ls, area)
	} else {
		repairWords(board, &ls[axis], &ls[axis^2], area)
	}
}

func (ls *lanes) allocate(axis heading, board *bitboard.Board) {
	l, n, perLine := &ls[axis], len(board.Words), 64*board.Stride
	*l = [2]lane{{dx: 1, perX: 1, perY: perLine, toNext: perLine}, {dy: 1, perY: 1, perX: perLine, toNext: -perLine}}[axis]
	l.words, l.origin = make([]laneWord, n), int(board.Index(0, 0))
	// The opposite heading has the same bits in reverse order.
	ls[axis^2] = lane{
		words: make([]laneWord, n), dx: -l.dx, dy: -l.dy,
		origin: 64*n - 1 - l.origin, perX: -l.perX, perY: -l.perY, toNext: l.toNext,
	}
}

// repairWords recomputes an area of a board, for the two headings that run along its rows.
func repairWords(board *bitboard.Board, forward, backward *lane, area Area) {
	w, stride := board.Words, board.Stride
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for i, last := int(board.Index(area.Min.X, y)/64), int(board.Index(area.Max.X, y)/64); i <= last; i++ {
			a, b := i-stride, i+stride
			ahead := runStarts(w[a], w[a-1]) | runStarts(w[b], w[b-1])
			behind := w[a]&^(w[a]>>1|w[a+1]<<63) | w[b]&^(w[b]>>1|w[b+1]<<63)
			forward.words[i] = laneWord{w[i], ^w[i] | ahead}
			backward.words[len(w)-1-i] = laneWord{bits.Reverse64(w[i]), bits.Reverse64(^w[i] | behind)}
		}
	}
}

// repairWords is the function of that name, for a grid with fences. A jump point is then a tile with a step to one side that
// the diagonal from the tile before cannot replace.
func (b *barriers) repairWords(board *bitboard.Board, axis heading, ls *lanes, area Area) {
	stops := func(h heading, x, y int) uint64 { return b.stops[h][axis].Run(x, y) }
	// word describes the tiles from (x, y) for a heading, which meets the tile that is back along the row before each.
	word := func(h heading, back, x, y int) laneWord {
		edge, here, jumps := x+min(back, 0), board.Run(x, y), uint64(0)
		for side, row := range [2]int{y + 1, y - 1} {
			turn, line := axis^1|heading(2*side), min(y, row)
			round := board.Run(x+back, row) &^ (stops(turn, x+back, line) | stops(h, edge, row))
			jumps |= board.Run(x, row) &^ stops(turn, x, line) &^ round
		}
		open := here &^ stops(h, edge, y)
		return laneWord{open, ^open | jumps}
	}
	for y := area.Min.Y; y <= area.Max.Y; y++ {
		for x := area.Min.X &^ 63; x <= area.Max.X; x += 64 {
			i, behind := int(board.Index(x, y)/64), word(axis^2, 1, x, y)
			ls[axis].words[i] = word(axis, -1, x, y)
			ls[axis^2].words[len(board.Words)-1-i] = laneWord{bits.Reverse64(behind.open), bits.Reverse64(behind.stop)}
		}
	}
}
