//go:build noumiso_checks

package systems

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/budget"
)

// check panics if the table has lost track of anything. It runs after every system, and visits every agent.
func (ai *AI) check(after System) {
	t := &ai.table
	must := func(holds bool, rule string, slot int) {
		if !holds {
			panic(fmt.Sprintf("noumiso: after %v in frame %d, slot %d breaks the rule that %s", after, ai.frame, slot, rule))
		}
	}
	uses := make([]int, len(t.ids))
	for i, e := range t.order {
		uses[e.Slot()]++
		must(i == 0 || t.order[i-1] < e, "agents are in the order of joining", e.Slot())
		must(t.Alive(e) != slices.Contains(t.leaving, e), "a listed agent is alive or leaving", e.Slot())
	}
	for _, slot := range slices.Concat(t.free, t.limbo) {
		uses[slot]++
		r := &t.rows[slot]
		must(t.ids[slot] == 0 && r.Parts() == 0 && r.cursor == nil && r.route == nil && r.memory == nil && r.buffer == nil && r.execution == nil && r.squad == nil &&
			t.claims[slot] == claim{} && t.offers[slot] == nil, "a free slot holds nothing", int(slot))
	}
	for slot, n := range uses {
		must(t.ids[slot] == 0 || t.reach[slot] != ofNobody || t.rows[slot].intact(), "components that nobody could reach are intact", slot)
		must(n == 1, "a slot is an agent's or free, and only once", slot)
		if c := t.claims[slot]; c.held != 0 {
			o := t.offers[c.held.Slot()]
			must(o != nil && o.Users[c.place] != 0 && o.Users[c.place].Slot() == slot, "an object knows who holds its place", slot)
		}
		if o := t.offers[slot]; o != nil {
			for place, user := range o.Users {
				c := t.claims[user.Slot()]
				must(user == 0 || c.held != 0 && c.held.Slot() == slot && int(c.place) == place, "a place is taken only by one who holds it", slot)
			}
		}
	}
	for _, s := range ai.squads.all {
		must(t.rows[s.Head.Slot()].squad == s, "a listed squad is its head's", s.Head.Slot())
	}
	for slot, f := range t.flags {
		must(f&aboard == 0 || t.ids[slot] == 0 || ai.squads.vehicleOf(t.ids[slot]) != 0, "one who is aboard has a vehicle", slot)
	}
	for _, lane := range [...]*budget.Lane{ai.queries.lane, ai.routes.lane, ai.plans.lane, ai.squads.jobs.lane} {
		must(lane.Backlog() <= 2*len(t.ids)+2*budget.Seats, "queues are bounded by the agents", -1)
	}
	for _, a := range ai.actors {
		must(len(a.effects) == 0 && !a.acting, "a system leaves no work with the workers", -1)
	}
}
