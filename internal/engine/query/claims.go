package query

import (
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/sensors"
)

// Claim is an answer that an agent has reserved from its friends. One on an agent moves with that.
type Claim struct {
	Owner Entity
	Item
	Radius float64
	// Attended says that the owner has been there or bound there, and Away for how many seconds it has been neither.
	Attended bool
	Away     float64
}

// Claims has at most one for each agent. The zero value has none.
type Claims struct {
	list  []Claim
	place paged.Column[int32] // by slot: one more than the index of its claim
	slots int

	// These chain the claims by square, in a hash table whose links are one more than an index. They follow from the list.
	heads, next []int32
	side        float64 // of a square, which is the greatest radius
}

// Len returns the number of claims.
func (c *Claims) Len() int { return len(c.list) }

// Of returns the claim of the agent in a slot, or nil.
func (c *Claims) Of(slot int) *Claim {
	if slot >= c.slots || paged.Get(&c.place, slot) == 0 {
		return nil
	}
	return &c.list[paged.Get(&c.place, slot)-1]
}

// Put replaces an agent's claim. It follows Review in a frame.
func (c *Claims) Put(claim Claim) {
	if old := c.Of(claim.Owner.Slot()); old != nil {
		old.Owner = 0 // it stays in its chain until the next review
	}
	c.add(claim)
	if claim.Radius > c.side || len(c.list) > len(c.heads) {
		c.index()
	} else {
		c.chain(len(c.list) - 1)
	}
}

func (c *Claims) add(claim Claim) {
	c.list, c.slots = append(c.list, claim), max(c.slots, claim.Owner.Slot()+1)
	paged.Fit(&c.place, c.slots)
	paged.Put(&c.place, claim.Owner.Slot(), int32(len(c.list)))
}

// Drop ends the claim of the agent in a slot.
func (c *Claims) Drop(slot int) {
	if claim := c.Of(slot); claim != nil {
		claim.Owner = 0
		paged.Clear(&c.place, slot)
	}
}

// Review keeps the claims for which a function, which may move them, returns true.
func (c *Claims) Review(keep func(*Claim) bool) {
	all := c.list
	c.list = c.list[:0]
	for i := range all {
		switch claim := &all[i]; {
		case claim.Owner == 0:
		case keep(claim):
			c.add(*claim)
		default:
			paged.Clear(&c.place, claim.Owner.Slot())
		}
	}
	c.index()
}

func (c *Claims) index() {
	c.side, c.next = 0, c.next[:0]
	for i := range c.list {
		c.side = max(c.side, c.list[i].Radius)
	}
	c.heads = zeroed(c.heads[:0], 2<<bits.Len(uint(len(c.list))))
	for i := range c.list {
		c.chain(i)
	}
}

func (c *Claims) chain(i int) {
	head := c.head(c.square(c.list[i].At))
	c.next = append(c.next, *head)
	*head = int32(i + 1)
}

func (c *Claims) square(p geom.Vec) geom.Vec {
	return geom.Vec{X: math.Floor(p.X / c.side), Y: math.Floor(p.Y / c.side)}
}

func (c *Claims) head(square geom.Vec) *int32 {
	return &c.heads[rng.Mix(squareHash(square))&uint64(len(c.heads)-1)]
}

// Bars reports whether an item is within the claim of one of an asker's friends, or that claim within a radius of the item.
// It also returns how many claims it has tried.
func (c *Claims) Bars(view View, self Entity, it Item, radius float64) (barred bool, tried int) {
	bars := func(claim Claim) bool {
		tried++
		apart := geom.Vec{X: claim.At.Dist(it.At), Y: claim.Height - it.Height}
		if view.Ways(0) == nil { // those who walk would stand on the same ground
			apart.Y = 0
		}
		near := it.Who != 0 && it.Who == claim.Who || apart.Len() <= max(claim.Radius, radius)*(1+1e-9)
		return near && claim.Owner != self && view.Relation(claim.Owner) == sensors.Friendly
	}
	span := math.Ceil(max(radius/c.side, 1) * (1 + 1e-9))
	if !(4*span*span < float64(len(c.list))) {
		return slices.ContainsFunc(c.list, bars), tried
	}
	reach := geom.Vec{X: 1, Y: 1}.Scale(max(radius, c.side) * (1 + 1e-9))
	first, squares := c.square(it.At.Sub(reach)), c.square(it.At.Add(reach)).Sub(c.square(it.At.Sub(reach)))
	for y := 0.0; y <= squares.Y; y++ {
		for x := 0.0; x <= squares.X; x++ {
			for link := *c.head(first.Add(geom.Vec{X: x, Y: y})); link != 0; link = c.next[link-1] {
				if bars(c.list[link-1]) {
					return true, tried
				}
			}
		}
	}
	return false, tried
}

// Code saves or restores the claims. alive says who may own one.
func (c *Claims) Code(w *wire.Coder, alive func(Entity) bool) {
	if w.Reading() {
		c.Review(func(*Claim) bool { return false })
	}
	owned := 0
	for i := range c.list {
		owned += int(truth(c.list[i].Owner != 0))
	}
	owned = w.Len(owned)
	for i := 0; owned > 0; i++ {
		var claim Claim
		if !w.Reading() {
			claim = c.list[i]
			if claim.Owner == 0 {
				continue
			}
		}
		owned--
		wire.Int(w, &claim.Owner)
		codeItem(w, &claim.Item)
		wire.Floats(w, &claim.Radius, &claim.Away)
		w.Bool(&claim.Attended)
		if w.Reading() && alive(claim.Owner) {
			c.restore(claim)
		}
	}
}

func (c *Claims) restore(claim Claim) {
	if claim.Radius > 0 && claim.At.IsFinite() && c.Of(claim.Owner.Slot()) == nil {
		c.Put(claim)
	}
}

// Export returns the claim of the agent in a slot as lasting state, or nil.
func (c *Claims) Export(slot int) *saved.ClaimedAnswer {
	claim := c.Of(slot)
	if claim == nil {
		return nil
	}
	return &saved.ClaimedAnswer{Item: saved.Item(claim.Item), Radius: claim.Radius, Attended: claim.Attended, Away: claim.Away}
}

// Import is the inverse of [Claims.Export].
func (c *Claims) Import(owner Entity, s *saved.ClaimedAnswer) {
	if s != nil {
		c.restore(Claim{owner, Item(s.Item), s.Radius, s.Attended, s.Away})
	}
}
