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
	c.followMove()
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
	goals.code(w, c.grid)
	used, wanted, horizon, mending := f.used.Load(), f.wanted.Load(), f.horizon, f.mending
	wire.Int(w, &used)
	wire.Int(w, &wanted)
	wire.Int(w, &horizon)
	onCorners := c.grid.Layer(mover).Offset() > 0
	wasOnCorners, packed := onCorners, mending
	wire.Flags(w, &mending, &wasOnCorners, &packed)
	if w.Reading() {
		if !c.grid.Contains(place(wanted).tile()) {
			w.Fail(errDamaged)
		}
		if f.id == 0 || f.layer != c.grid.Layer(mover) || !f.goals.equal(goals) || horizon == 0 || mending && !packed {
			f.assign(mover, goals)
		}
		f.follow()
		if mending { // its sectors keep only their terrain
			f.doubts.reset(doubted)
			f.front.reset(fresh)
			f.horizon = horizon
		} else {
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
	f.codeSectors(w, mending, packed)
	wire.Int(w, &f.seeded)
	if f.seeded < 0 {
		w.Fail(errDamaged)
	}
	if wasOnCorners != onCorners { // version 1 had every mover on centres
		f.reset()
	}
	f.review()
}

func (f *Field) codeSectors(w *wire.Coder, withCosts, packed bool) {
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
			if withCosts && packed {
				f.codeCosts(w, first+i)
			} else if withCosts {
				f.readFirstCosts(w, first+i)
			}
		}
	}
}

// codeCosts codes a sector's costs as they lie in memory, and then the few cells that are queued.
func (f *Field) codeCosts(w *wire.Coder, index int) {
	const queued = fresh | doubted
	s, costs, marks := f.sectors[index], &f.cache.costs, f.cache.marks[:0]
	for i := 0; i < len(s) && !w.Reading(); i++ {
		costs[i] = s[i].dist
		if s[i].flags&queued != 0 {
			marks = append(marks, uint16(i)<<2|uint16(s[i].flags&queued))
		}
	}
	wire.Plains(w, costs[:])
	wire.Ints(w, &marks)
	f.cache.marks = marks
	if !w.Reading() {
		return
	}
	f.spreadAt[index] = f.horizon
	for i := range s {
		s[i].dist, s[i].flags = costs[i], s[i].flags&^queued
	}
	for _, mark := range marks {
		f.requeue(index, int(mark>>2)%len(s), flags(mark))
	}
}

// readFirstCosts is codeCosts for a save of version 1.
func (f *Field) readFirstCosts(w *wire.Coder, index int) {
	f.spreadAt[index] = f.horizon
	for i := range f.sectors[index] {
		var word uint64
		wire.Int(w, &word)
		f.sectors[index][i].dist = uint32(word>>2) - 1
		f.requeue(index, i, flags(word))
	}
}

// requeue enters a sector's cell in the queues that some flags name.
func (f *Field) requeue(index, i int, queues flags) {
	c, p := &f.sectors[index][i], placeOf(f.cache.corner(index))+offset(i%sectorSide, i/sectorSide)
	if queues&fresh != 0 && c.dist != endless {
		f.front.enter(p, c)
	}
	if queues&doubted != 0 && c.dist != endless {
		f.doubts.enter(p, c)
	}
}
