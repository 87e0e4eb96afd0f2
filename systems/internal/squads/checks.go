//go:build noumiso_checks

package squads

import (
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Check tests the system's invariants between systems.
func (sq *System) Check(must func(holds bool, rule string, slot int)) {
	for _, s := range sq.all {
		must(paged.Get(&sq.Squads, s.Head.Slot()) == s, "a listed squad is its head's", s.Head.Slot())
	}
	for slot, f := range sq.Flags {
		must(f&table.Aboard == 0 || sq.IDs[slot] == 0 || sq.vehicleOf(sq.IDs[slot]) != 0, "one who is aboard has a vehicle", slot)
	}
}
