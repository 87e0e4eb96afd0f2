package flow

import (
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Code saves the cache, or restores it after its grid.
//
// A field's costs follow from the grid, its goals and how far it has grown, so they are saved only in the midst of
// a repair. Restoring works them out again, by growing or shrinking the field that the cache holds now if it can.
func (c *Cache) Code(w *wire.Coder) {
	wire.Int(w, &c.serial)
	wire.Int(w, &c.clock)
	wire.Int(w, &c.turn)
	slots := w.Len(len(c.fields))
	if slots > maxFields || c.turn < 0 || c.turn >= maxFields {
		w.Fail(errDamaged)
		slots, c.turn = 0, 0
	}
	for _, f := range c.fields[min(slots, len(c.fields)):] {
		f.evict()
		c.blanks = append(c.blanks, f)
	}
	for len(c.fields) < slots {
		c.addSlot()
	}
	c.fields = c.fields[:slots]
	for _, f := range c.fields {
		id := f.id
		wire.Int(w, &id)
		if id != 0 {
			f.code(w, id)
		}
		if id == 0 || w.Err() != nil {
			f.evict()
		}
	}
}

func (f *Field) code(w *wire.Coder, id ID) {
	c := f.cache
	var mover nav.Mover
	goals := &c.goals
	if !w.Reading() {
		f.follow()
		mover, goals = f.layer.Mover(), &f.goals
	}
	mover.Code(w)
	goals.Code(w, c.grid)
	used, wanted, horizon, mending := f.used.Load(), f.wanted.Load(), f.horizon, f.mending
	wire.Int(w, &used)
	wire.Int(w, &wanted)
	wire.Int(w, &horizon)
	onCorners := c.grid.Layer(mover).Offset() > 0
	wasOnCorners := onCorners
	wire.Flags(w, &mending, &wasOnCorners)
	if w.Reading() {
		if !c.grid.Contains(place(wanted).tile()) {
			w.Fail(errDamaged)
		}
		if f.id == 0 || f.layer != c.grid.Layer(mover) || !f.goals.Equal(goals) || horizon == 0 || mending {
			f.assign(mover, goals)
		}
		f.follow()
		if !mending {
			f.mendAtOnce()
		}
		for !mending && f.sure < horizon {
			f.advance()
		}
		if f.horizon > horizon {
			f.retreat(horizon)
		}
		f.id, f.horizon = id, horizon
		f.used.Store(used)
		f.wanted.Store(wanted)
	}
	f.codeSectors(w, mending)
	wire.Int(w, &f.seeded)
	if f.seeded < 0 {
		w.Fail(errDamaged)
	}
	if wasOnCorners != onCorners { // version 1 had every mover on centres
		f.reset()
	}
	f.review()
}

func (f *Field) codeSectors(w *wire.Coder, withCosts bool) {
	for first := 0; first < len(f.sectors); first += 64 {
		run := f.sectors[first:min(first+64, len(f.sectors))]
		var held uint64
		for i, s := range run {
			if s != nil {
				held |= 1 << i
			}
		}
		w.Word(&held)
		for i := range run {
			if held>>i&1 == 0 {
				f.drop(first + i)
				continue
			}
			f.hold(first + i)
			if withCosts {
				f.codeCosts(w, first+i)
			}
		}
	}
}

func (f *Field) codeCosts(w *wire.Coder, index int) {
	s, corner := f.sectors[index], placeOf(f.cache.corner(index))
	if w.Reading() {
		f.spreadAt[index] = f.horizon
	}
	for i := range s {
		c := &s[i]
		word := uint64(c.dist+1)<<2 | uint64(c.flags&(fresh|doubted)) // endless takes one byte
		wire.Int(w, &word)
		if !w.Reading() || word>>2 == 0 {
			continue
		}
		c.dist = uint32(word>>2) - 1
		p := corner + offset(i%sectorSide, i/sectorSide)
		if flags(word)&fresh != 0 {
			f.front.enter(p, c)
		}
		if flags(word)&doubted != 0 {
			f.doubts.enter(p, c)
		}
	}
}
