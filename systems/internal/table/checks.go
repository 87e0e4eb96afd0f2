//go:build noumiso_checks

package table

import (
	"slices"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/paged"
)

// Check tests the table's invariants between systems.
func (t *Table) Check(must func(holds bool, rule string, slot int)) {
	uses := make([]int, len(t.IDs))
	for i, e := range t.Order {
		uses[e.Slot()]++
		must(i == 0 || t.Order[i-1] < e, "agents are in the order of joining", e.Slot())
		must(t.Alive(e) != slices.Contains(t.Leaving, e), "a listed agent is alive or leaving", e.Slot())
	}
	for _, vacant := range t.Vacant() {
		slot := int(vacant)
		uses[slot]++
		must(t.IDs[slot] == 0 && t.Flags[slot]&^Resting == 0 && t.PartsOf(slot)|t.Bound(slot).Parts() == 0 && t.Board[slot] == nil &&
			paged.Get(&t.Executions, slot) == nil && paged.Get(&t.Squads, slot) == nil && paged.Get(&t.Claims, slot) == Claim{} && paged.Get(&t.Offers, slot) == nil,
			"a free slot holds nothing", slot)
	}
	for slot, n := range uses {
		must(n == 1, "a slot is an agent's or free, and only once", slot)
		must(t.IDs[slot] == 0 || t.reach[slot] != ofNobody || t.Intact(slot), "components that nobody could reach are intact", slot)
		must(t.Flags[slot]&OwnsIntent != 0 == (t.Bound(slot).Intent != nil), "an Intent that has been made is the one in use", slot)
		must(t.IDs[slot] == 0 == (t.Size[slot] == spatial.Absent), "just the living can be in the index", slot)
		t.checkClaims(must, slot)
	}
	for _, w := range t.Workers {
		must(!w.Acting, "a system leaves no worker acting", -1)
	}
	must(!t.Apply(), "a system leaves no work in the queues", -1)
}

func (t *Table) checkClaims(must func(holds bool, rule string, slot int), slot int) {
	if c := paged.Get(&t.Claims, slot); c.Held != 0 {
		o := paged.Get(&t.Offers, c.Held.Slot())
		must(o != nil && o.Users[c.Place] != 0 && o.Users[c.Place].Slot() == slot, "an object knows who holds its place", slot)
	}
	if o := paged.Get(&t.Offers, slot); o != nil {
		for place, user := range o.Users {
			c := paged.Get(&t.Claims, user.Slot())
			must(user == 0 || c.Held != 0 && c.Held.Slot() == slot && int(c.Place) == place, "a place is taken only by one who holds it", slot)
		}
	}
}
