package tiles

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Path is the next steps of a way: all of them, unless they are many or go on past a link. The zero value has none.
type Path struct {
	steps     [54]Direction
	next, end uint8
	whole     bool       // they lead all the way
	link      nav.LinkID // of the last step, if that is none of the eight
	exit      [2]int16   // and where that leads
}

// Move is one step, or the crossing of a link.
type Move struct {
	To    nav.Tile
	Link  nav.LinkID
	Price float64 // in action points
}

// Len returns the number of steps that are left.
func (p *Path) Len() int { return int(p.end - p.next) }

// Clear drops the steps.
func (p *Path) Clear() { p.next, p.end, p.whole = 0, 0, false }

// Pop drops the first step, and reports whether it ended at one of the corners.
func (p *Path) Pop() (corner bool) {
	p.next++
	return p.turnsAfter(p.next - 1)
}

func (p *Path) turnsAfter(i uint8) bool { return i+1 == p.end || p.steps[i] != p.steps[i+1] }

// Next returns the first move, for a body on a tile. It is false if there is none, or the grid no longer allows it.
func (p *Path) Next(g *Ground, from nav.Tile) (Move, bool) {
	if p.Len() == 0 {
		return Move{}, false
	}
	return p.move(g, from, p.next)
}

func (p *Path) move(g *Ground, from nav.Tile, i uint8) (Move, bool) {
	if d := p.steps[i]; d < Directions {
		return g.Step(from, d)
	}
	for _, hop := range g.HopsFrom(from) {
		if hop.Link == p.link && hop.To == p.after(from, i) {
			return crossing(hop), true
		}
	}
	return Move{}, false
}

func (p *Path) after(from nav.Tile, i uint8) nav.Tile {
	if d := p.steps[i]; d < Directions {
		return d.From(from)
	}
	return nav.Tile{X: int(p.exit[0]), Y: int(p.exit[1])}
}

// Step returns a move from a tile, and whether the walls allow it.
func (g *Ground) Step(from nav.Tile, d Direction) (Move, bool) {
	return Move{To: d.From(from), Price: g.Price(from, d)}, g.Allows(from, d)
}

func crossing(hop nav.Hop) Move { return Move{hop.To, hop.Link, max(hop.Cost, 1)} }

// Push returns the move for a player who asks to go by so many tiles, or false if there is none. That is a step if the
// walls allow it, or else the link that ends there, or else the shortest that leads straight on the same way.
func (g *Ground) Push(from, by nav.Tile) (best Move, found bool) {
	d, isStep := Between(nav.Tile{}, by)
	if isStep && g.Allows(from, d) {
		return g.Step(from, d)
	}
	for _, hop := range g.HopsFrom(from) {
		times := 1
		if isStep {
			times = Distance(from, hop.To)
		}
		leads := hop.To != from && hop.To == nav.Tile{X: from.X + times*by.X, Y: from.Y + times*by.Y}
		if leads && (!found || Distance(from, hop.To) < Distance(from, best.To)) {
			best, found = crossing(hop), true
		}
	}
	return best, found
}

// Intact reports whether the grid still allows every step.
func (p *Path) Intact(g *Ground, from nav.Tile) bool {
	for i := p.next; i < p.end; i++ {
		move, ok := p.move(g, from, i)
		if !ok {
			return false
		}
		from = move.To
	}
	return true
}

// Bypass changes the first step for one to a free tile, if the way is then no dearer, and reports whether it has.
// arrives is for a path of one step, and says whether another tile is as good an end.
func (p *Path) Bypass(g *Ground, from nav.Tile, free, arrives func(nav.Tile) bool) bool {
	steps := p.steps[p.next:min(p.next+2, p.end)]
	if steps[len(steps)-1] == Directions {
		return false
	}
	to, price := from, 0.0
	for _, d := range steps {
		to, price = d.From(to), price+g.Price(to, d)
	}
	for d := range Directions {
		by := d.From(from)
		if !g.Open(by) || !free(by) || !g.Allows(from, d) {
			continue
		}
		if len(steps) == 1 && arrives(by) {
			steps[0] = d
			return true
		}
		if then, ok := Between(by, to); ok && len(steps) == 2 && g.Allows(by, then) && g.Price(from, d)+g.Price(by, then) <= price {
			steps[0], steps[1] = d, then
			return true
		}
	}
	return false
}

// Rejoin mends the path of a body that has been moved a step off it, by a step back. It reports whether that is allowed.
func (p *Path) Rejoin(g *Ground, at, start nav.Tile) bool {
	back, neighbours := Between(at, start)
	if !neighbours || !g.Allows(at, back) {
		return false
	}
	p.whole = p.whole && p.Len() < len(p.steps)
	p.end = 1 + uint8(copy(p.steps[1:], p.steps[p.next:p.end]))
	p.next, p.steps[0] = 0, back
	return true
}

// AppendCorners appends the places at which the path turns, and its end, in the game's units.
func (p *Path) AppendCorners(dst []geom.Vec, g *Ground, from nav.Tile) []geom.Vec {
	for i := p.next; i < p.end; i++ {
		from = p.after(from, i)
		if p.turnsAfter(i) {
			dst = append(dst, g.Center(from))
		}
	}
	return dst
}

// Whole reports whether the path leads all the way.
func (p *Path) Whole() bool {
	return p.whole
}

// Code saves or restores the path.
func (p *Path) Code(c *wire.Coder) {
	wire.Bytes(c, &p.next, &p.end)
	c.Bool(&p.whole)
	sound := p.next <= p.end && int(p.end) <= len(p.steps)
	for i := p.next; sound && i < p.end; i++ {
		wire.Int(c, &p.steps[i])
		if p.steps[i] >= Directions {
			wire.Int(c, &p.link)
			wire.Int(c, &p.exit[0])
			wire.Int(c, &p.exit[1])
			sound = p.steps[i] == Directions && i+1 == p.end
		}
	}
	if !sound {
		p.Clear()
		c.Fail(errors.New("a saved path of steps is damaged"))
	}
}
