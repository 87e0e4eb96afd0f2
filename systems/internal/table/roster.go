package table

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/rng"
)

// Roster says who is in which slot.
type Roster struct {
	IDs   []Entity // by slot; zero once the agent has left
	Flags []Flags  // by slot

	Order   []Entity // by serial number, with those who are leaving
	Leaving []Entity // removed, but their tasks have yet to be aborted
	Vacated []int32  // the slots of those who left between the starts of the last frame and this one
	Seed    uint64

	// A slot rests in limbo until a frame begins. So the slots that agents get do not depend on whether
	// a snapshot was taken between two frames.
	limbo, free []int32
	serial      uint64 // the last that was given out
	t           *Table
}

// Join adds an agent with no components and no position.
func (r *Roster) Join() Entity {
	slot := len(r.IDs)
	switch last := len(r.free) - 1; {
	case last >= 0:
		slot, r.free = int(r.free[last]), r.free[:last]
	case slot == entity.Limit:
		panic(fmt.Sprintf("noumiso: a world holds at most %d agents", entity.Limit))
	default:
		r.t.Resize(slot + 1)
	}
	r.serial++
	e := entity.New(r.serial, slot)
	r.Admit(e)
	Fit(&r.Order, len(r.Order)+1)
	r.Order[len(r.Order)-1] = e
	return e
}

// Admit puts an agent with no components in its slot. The caller lists it in Order.
func (r *Roster) Admit(e Entity) {
	slot := e.Slot()
	r.t.Vacate(slot)
	r.IDs[slot], r.t.Rand[slot] = e, rng.New(r.Seed, e.Serial())
	r.t.Keep(e, 0)
}

// Leave removes an agent. It is gone at once, and its running tasks are aborted in the next sync.
func (r *Roster) Leave(e Entity) {
	if r.Alive(e) {
		r.IDs[e.Slot()], r.t.Size[e.Slot()] = 0, spatial.Absent
		r.Leaving = append(r.Leaving, e)
		r.t.Stirred.Store(true)
	}
}

// Unlist takes those who are leaving out of Order, and out of Leaving.
func (r *Roster) Unlist() {
	slices.Sort(r.Leaving)
	kept, rest := r.Order[:0], r.Order
	for _, e := range r.Leaving {
		i, _ := slices.BinarySearch(rest, e)
		kept, rest = append(kept, rest[:i]...), rest[i+1:]
	}
	kept = append(kept, rest...)
	r.Order, r.Leaving = kept, r.Leaving[:0]
}

// PutInLimbo takes a slot that has been vacated.
func (r *Roster) PutInLimbo(slot int) { r.limbo = append(r.limbo, int32(slot)) }

// Recycle frees the slots in limbo. They are given out in rising order, so that a wave of spawns runs through the columns.
func (r *Roster) Recycle() {
	slices.Sort(r.limbo)
	slices.Reverse(r.limbo)
	r.free = append(r.free, r.limbo...)
	r.Vacated, r.limbo = r.free[len(r.free)-len(r.limbo):], r.limbo[:0]
}

// Vacant returns the slots that are free or in limbo.
func (r *Roster) Vacant() []int32 { return slices.Concat(r.free, r.limbo) }

// Alive reports whether an agent exists.
func (r *Roster) Alive(e Entity) bool { return e.Slot() < len(r.IDs) && r.IDs[e.Slot()] == e && e != 0 }

// Settled reports whether an agent exists, and no component of it has moved since the last sync.
func (r *Roster) Settled(e Entity) bool { return r.Alive(e) && r.Flags[e.Slot()]&Rebound == 0 }

// Len returns the number of agents.
func (r *Roster) Len() int { return len(r.Order) - len(r.Leaving) }

// Each runs a loop over the slots on the workers.
func (r *Roster) Each(body func(worker, lo, hi int)) { r.t.Pool.For(len(r.IDs), Grain, body) }

// All yields the agents in the order in which they joined. Agents may leave meanwhile, and frames may run.
// Those who join meanwhile are left out.
func (r *Roster) All(yield func(Entity) bool) {
	for i, last := 0, r.serial; i < len(r.Order) && r.Order[i].Serial() <= last; i++ {
		e := r.Order[i]
		if r.Alive(e) && !yield(e) {
			return
		}
		if i >= len(r.Order) || r.Order[i] != e { // a sync has closed the gaps in the list
			next, _ := slices.BinarySearch(r.Order, e+1)
			i = next - 1
		}
	}
}

// Pick lists the slots, of up to a grain from lo, whose flags under a mask are as wanted.
func (r *Roster) Pick(room *[Grain]int32, lo, hi int, mask, wanted Flags) []int32 {
	n := uint(0)
	for i, f := range r.Flags[lo:min(lo+Grain, hi)] {
		room[n%Grain] = int32(lo + i)
		n += uint((uint64(f&mask^wanted) - 1) >> 63) // without a branch, which could not be predicted
	}
	return room[:n]
}
