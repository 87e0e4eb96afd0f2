package nav

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/internal/bitboard"
	"github.com/noumiso/noumiso/internal/wire"
)

var errDamagedGrid = errors.New("the saved grid is damaged")

// Code saves or restores every tile, fence, link and hold. Restoring is an edit only where they differ.
// A saved grid of another size, or one cut short, fails the coder and leaves g as it was.
func (g *Grid) Code(c *wire.Coder) {
	if !c.Reading() {
		g.writeBoards(c, g.codeHead(c, false))
		return
	}
	trial := *c
	g.codeHead(&trial, false)
	if trial.Err() != nil {
		c.Fail(trial.Err())
		return
	}
	g.readBoards(c, g.codeHead(c, true))
	g.copyHolds()
}

// The boards are numbered by class, and then comes that of sight.
const sightBoard = MaxClasses

func (g *Grid) board(number int) *bitboard.Pair {
	if number == sightBoard {
		return &g.transparent
	}
	return g.passable[number]
}

// codeHead codes all but the boards. A reader changes g only if apply is set. It returns a bit for each board that
// follows: that of Walking, and those that differ from it.
func (g *Grid) codeHead(c *wire.Coder, apply bool) (boards uint16) {
	width, height, fourWay := g.width, g.height, g.layout.FourWay
	wire.Int(c, &width)
	wire.Int(c, &height)
	if width != g.width || height != g.height {
		c.Fail(fmt.Errorf("the saved grid is %d×%d tiles, but this one is %d×%d", width, height, g.width, g.height))
		return 0
	}
	c.Bool(&fourWay)
	if fourWay != g.layout.FourWay {
		c.Fail(fmt.Errorf("the saved grid's FourWay is %v, but this one's is %v", fourWay, !fourWay))
	}
	for class := range g.costs {
		codePlane(&g.costs[class], c, g, mostExtra, apply, g.edits.note)
	}
	codePlane(&g.floors, c, g, math.MaxUint32, apply, g.edits.note)
	codePlane(&g.obstacles, c, g, math.MaxUint32, apply, g.edits.note)
	codePlane(&g.held, c, g, math.MaxUint16, apply, nil)
	codePlane(&g.footings, c, g, uint16(allFootings), apply, g.edits.note)
	g.codeLinks(c, apply)

	walkable := &g.walkable[bitboard.Rows]
	boards = 1
	for n := 1; n <= sightBoard && !c.Reading(); n++ {
		if b := &g.board(n)[bitboard.Rows]; b != walkable && !slices.Equal(b.Words, walkable.Words) {
			boards |= 1 << n
		}
	}
	const withFences = 2 << sightBoard // among the boards, so that a grid with none has no byte for them
	if g.fenced && !c.Reading() {
		boards |= withFences
	}
	wire.Int(c, &boards)
	if boards&withFences != 0 {
		boards &^= withFences
		g.codeFences(c, apply)
	} else if apply {
		for ends := range g.Fences() {
			g.SetFence(ends[0], ends[1], Fence{})
		}
	}
	size := 8 * len(walkable.Row(0)) * height * bits.OnesCount16(boards)
	if c.Len(size) != size || boards&1 == 0 || boards>>sightBoard > 1 {
		c.Fail(errDamagedGrid)
	}
	return boards
}

func (g *Grid) writeBoards(c *wire.Coder, boards uint16) {
	for y := range g.height {
		for rest := boards; rest != 0; rest &= rest - 1 {
			c.Words(g.board(bits.TrailingZeros16(rest))[bitboard.Rows].Row(y))
		}
	}
}

func (g *Grid) readBoards(c *wire.Coder, boards uint16) {
	for class := Walking + 1; class < MaxClasses; class++ {
		if Classes(boards).Has(class) {
			g.setApart(class)
		}
	}
	var buffers [2][MaxSide / 64]uint64
	last := (g.width - 1) / 64
	for y := range g.height {
		for own := 1 | uint16(g.apart) | 1<<sightBoard; own != 0; own &= own - 1 {
			n, saved := bits.TrailingZeros16(own), buffers[0][:last+1]
			if boards>>n&1 != 0 {
				saved = buffers[min(n, 1)][:last+1]
				c.Words(saved)
				saved[last] &= bitboard.Low(g.width - 64*last) // damaged bytes must not open the margin
			}
			g.takeRow(n, y, saved)
		}
	}
}

func (g *Grid) takeRow(board, y int, saved []uint64) {
	pair := g.board(board)
	for i, word := range pair[bitboard.Rows].Row(y) {
		changed := word ^ saved[i]
		if changed == 0 {
			continue
		}
		pair.Flip(i, y, changed)
		for x := 0; x < 64 && board != sightBoard; x += cellSide {
			if uint8(changed>>x) != 0 {
				g.edits.note(Tile{64*i + x, y})
			}
		}
	}
}
