package battle

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Traits is a set of things that a unit is good for.
type Traits uint32

// The traits. Cavalry is Melee|Fast.
const (
	Melee Traits = 1 << iota
	Missile
	Siege
	Fast
	// FirstCustomTrait, and each bit above it, is free for a game's own use.
	FirstCustomTrait Traits = 1 << 16
)

// String returns the names of the traits, as in "Melee|Fast". A game's own are in hexadecimal.
func (t Traits) String() string { return bitset.Names(uint64(t), "Melee", "Missile", "Siege", "Fast") }

// Role picks units by their traits.
type Role struct {
	// Any is the traits of which a unit needs one, and None those that rule it out.
	Any, None Traits
}

// fits reports whether a unit with some traits suits the role.
func (r Role) fits(t Traits) bool { return t&r.Any != 0 && t&r.None == 0 }

func (r *Role) code(c *wire.Coder) {
	wire.Int(c, &r.Any)
	wire.Int(c, &r.None)
}

// Piece is a unit of either side.
type Piece struct {
	strategy.Unit
	Traits Traits
	// Strength is its worth in a fight as it now is, on any scale that both sides share.
	Strength float64
	// Range is how far it can strike, between centres, and Speed how far it goes in a second.
	Range, Speed float64
	// Wounded asks for it to be kept out of a fight that others can carry.
	Wounded bool
}

// Place is ground that is worth holding.
type Place struct {
	ID     strategy.ID
	At     geom.Vec
	Radius float64
	// Value ranks it among the places. Zero means 1.
	Value float64
	Ours  bool
}

// Gate is a gate, or a stretch of wall that can be broken.
type Gate struct {
	ID strategy.ID
	// Outside and Inside are open ground at its two faces.
	Outside, Inside geom.Vec
	// Toughness is how hard it still is to break, on the scale of [Piece.Strength].
	Toughness  float64
	Open, Ours bool
}

// Field is a battle as one side knows it. IDs are unique across units, places and gates.
//
// Whatever reads a field first tidies it: it sorts each list by ID, and drops the dead, repeats, and all that has no
// ID or no finite position. Other numbers that are negative or NaN count as 0.
type Field struct {
	// Grid says who can walk where. Nil means open ground without end.
	Grid *nav.Grid
	// Near is the distance within which units join a fight, and the measure of every manoeuvre. Zero means 8 tiles.
	Near float64
	Now  float64

	Friends, Enemies []Piece
	Places           []Place
	Gates            []Gate
}

func (f *Field) tidy() (units int) {
	f.Near = amount(f.Near)
	if f.Near == 0 {
		f.Near = 8
		if f.Grid != nil {
			f.Near *= f.Grid.TileSize()
		}
	}
	piece := func(p *Piece) bool {
		p.Strength, p.Range, p.Speed = amount(p.Strength), amount(p.Range), amount(p.Speed)
		return p.Health > 0 && p.At.IsFinite()
	}
	f.Friends, f.Enemies = tidied(f.Friends, piece), tidied(f.Enemies, piece)
	f.Places = tidied(f.Places, func(p *Place) bool {
		p.Radius, p.Value = amount(p.Radius), cmp.Or(amount(p.Value), 1)
		p.At = f.ground(p.At, p.Radius)
		return p.At.IsFinite()
	})
	f.Gates = tidied(f.Gates, func(g *Gate) bool {
		g.Toughness = amount(g.Toughness)
		return g.Outside.IsFinite() && g.Inside.IsFinite()
	})
	return 1 + 6*(len(f.Friends)+len(f.Enemies)+len(f.Places)+len(f.Gates))
}

// ground returns a point if it can be stood on, or else the nearest within a distance that can.
func (f *Field) ground(at geom.Vec, within float64) geom.Vec {
	if g := f.Grid; g != nil && at.IsFinite() && !g.Walkable(g.TileAt(at)) {
		if t, ok := g.NearestWalkable(at, 1+int(min(within/g.TileSize(), 64))); ok {
			return g.Center(t)
		}
	}
	return at
}

// amount keeps a number where sums of it stay finite.
func amount(v float64) float64 {
	if !(v > 0) {
		return 0
	}
	return min(v, 1e18)
}

type named interface{ id() strategy.ID }

func (p Piece) id() strategy.ID { return p.ID }
func (p Place) id() strategy.ID { return p.ID }
func (g Gate) id() strategy.ID  { return g.ID }

func tidied[T named](list []T, mend func(*T) (sound bool)) []T {
	kept := list[:0]
	for i := range list {
		if mend(&list[i]) && list[i].id() != 0 {
			kept = append(kept, list[i])
		}
	}
	slices.SortStableFunc(kept, func(a, b T) int { return cmp.Compare(a.id(), b.id()) })
	return slices.CompactFunc(kept, func(a, b T) bool { return a.id() == b.id() })
}

func find[T named](sorted []T, id strategy.ID) (int, bool) {
	return slices.BinarySearchFunc(sorted, id, func(e T, id strategy.ID) int { return cmp.Compare(e.id(), id) })
}

// findPiece is find without a copy of each piece that it tries, which would be most of a large battle's cost.
func findPiece(sorted []Piece, id strategy.ID) (i int, found bool) {
	for end := len(sorted); i < end; {
		if middle := (i + end) / 2; sorted[middle].ID < id {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return i, i < len(sorted) && sorted[i].ID == id
}

// Shut reports whether there is such a gate, and it still stands.
func (f *Field) Shut(gate strategy.ID) bool {
	i, ok := find(f.Gates, gate)
	return ok && !f.Gates[i].Open
}

// linkCost is the work units of a call of [Field.Connected].
const linkCost = 4

// Connected reports whether a unit can walk from one point to another.
func (f *Field) Connected(from, to geom.Vec) bool {
	return f.Grid == nil || f.Grid.Connected(f.Grid.TileAt(from), f.Grid.TileAt(to))
}

// Toward returns the point nearest to a wish, on the line back to an anchor, that can be walked to from the anchor.
func (f *Field) Toward(anchor, wish geom.Vec) geom.Vec {
	const steps = 8
	for i := steps; i > 0; i-- {
		if p := anchor.Add(wish.Sub(anchor).Scale(float64(i) / steps)); f.Connected(anchor, p) {
			return p
		}
	}
	return anchor
}

// force is some units taken together.
type force struct {
	strength float64
	count    int
	sum      geom.Vec
}

func (g *force) add(p *Piece) {
	g.strength, g.count, g.sum = g.strength+p.Strength, g.count+1, g.sum.Add(p.At)
}

func (g force) centreOr(none geom.Vec) geom.Vec {
	if g.count == 0 {
		return none
	}
	return g.sum.Scale(1 / float64(g.count))
}

func within(a, b geom.Vec, radius float64) bool { return a.Sub(b).LenSq() <= radius*radius }

func forceNear(side []Piece, at geom.Vec, radius float64) (near force) {
	for i := range side {
		if within(side[i].At, at, radius) {
			near.add(&side[i])
		}
	}
	return near
}

func forceOf(side []Piece) force { return forceNear(side, geom.Vec{}, math.Inf(1)) }

// codeList codes a list whose elements each have a method for it.
func codeList[T any](c *wire.Coder, list *[]T, code func(*T, *wire.Coder)) {
	wire.Resize(c, list)
	for i := range *list {
		code(&(*list)[i], c)
	}
}

// Code saves or restores all but the grid.
func (f *Field) Code(c *wire.Coder) {
	c.Float(&f.Near)
	c.Float(&f.Now)
	codeList(c, &f.Friends, (*Piece).code)
	codeList(c, &f.Enemies, (*Piece).code)
	codeList(c, &f.Places, (*Place).code)
	codeList(c, &f.Gates, (*Gate).code)
}

func (p *Piece) code(c *wire.Coder) {
	p.Code(c)
	wire.Int(c, &p.Traits)
	c.Float(&p.Strength)
	c.Float(&p.Range)
	c.Float(&p.Speed)
	c.Bool(&p.Wounded)
}

func (p *Place) code(c *wire.Coder) {
	wire.Int(c, &p.ID)
	c.Vec(&p.At)
	c.Float(&p.Radius)
	c.Float(&p.Value)
	c.Bool(&p.Ours)
}

func (g *Gate) code(c *wire.Coder) {
	wire.Int(c, &g.ID)
	c.Vec(&g.Outside)
	c.Vec(&g.Inside)
	c.Float(&g.Toughness)
	c.Bool(&g.Open)
	c.Bool(&g.Ours)
}
