package saving

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// dormant is the loaded values of keys that have not been declared, as by a level that this run has yet to load. They
// are saved again, and written once their keys are declared. It never changes, so snapshots share it.
type dormant struct {
	// Only its Keys, its Stores, and its agents' IDs and Boards are filled.
	saved.State
	// declared is how many keys there were when it was made.
	declared int
}

// dormantOf returns the values of some of a state's keys, or nil if they have none.
func dormantOf(s *saved.State, declared int, unknown func(key int) bool) *dormant {
	d, indices := &dormant{declared: declared}, map[int]int{}
	pick := func(values []saved.Value, shared bool) (picked []saved.Value) {
		for _, v := range values {
			if uint(v.Key) >= uint(len(s.Keys)) || !unknown(v.Key) || shared == (s.Keys[v.Key].Scope == blackboard.Own.String()) {
				continue
			}
			if _, listed := indices[v.Key]; !listed {
				indices[v.Key], d.Keys = len(d.Keys), append(d.Keys, s.Keys[v.Key])
			}
			v.Key = indices[v.Key]
			picked = append(picked, v)
		}
		return picked
	}
	for i := range s.Agents {
		if a := &s.Agents[i]; a.Board != nil {
			if values := pick(a.Board.Values, false); values != nil {
				d.Agents = append(d.Agents, saved.Agent{ID: a.ID, Board: &saved.Board{Values: values}})
			}
		}
	}
	for _, store := range s.Stores {
		if values := pick(store.Values, true); values != nil && uint(store.Team) <= table.WorldStore {
			d.Stores = append(d.Stores, saved.Store{Team: store.Team, Values: values})
		}
	}
	if d.Keys == nil {
		return nil
	}
	return d
}

// addTo puts the values back among those of a state, with their keys after the others.
func (d *dormant) addTo(s *saved.State) {
	first := len(s.Keys)
	s.Keys = append(s.Keys, d.Keys...)
	shifted := func(values []saved.Value) []saved.Value {
		values = slices.Clone(values)
		for i := range values {
			values[i].Key += first
		}
		return values
	}
	for i := range d.Agents {
		k, found := slices.BinarySearchFunc(s.Agents, d.Agents[i].ID, func(a saved.Agent, e table.Entity) int { return cmp.Compare(a.ID, e) })
		if found && s.Agents[k].Board != nil {
			s.Agents[k].Board.Values = append(s.Agents[k].Board.Values, shifted(d.Agents[i].Board.Values)...)
		}
	}
	for _, store := range d.Stores {
		s.Stores = append(s.Stores, saved.Store{Team: store.Team, Values: shifted(store.Values)})
	}
}

// WakeKeys writes the dormant values whose keys have been declared, unless the game has written those first.
func (sv *System) WakeKeys() {
	d, schema := sv.dormant, sv.Vocabulary.Schema
	if d == nil || d.declared == schema.Len() {
		return
	}
	keys := schema.NewImporter(d.Keys)
	unknown := func(key int) bool {
		return keys.Slots[key].IsZero() || keys.Slots[key].Index() < d.declared
	}
	write := func(b *components.Blackboard, values []saved.Value, scope blackboard.Scope) {
		for _, v := range values {
			if key := keys.Slots[v.Key]; !unknown(v.Key) && !key.IsSet(b) && (scope == blackboard.Own || scope == key.Scope()) {
				keys.Write(b, v)
			}
		}
	}
	for i := range d.Agents {
		if a := &d.Agents[i]; sv.Alive(a.ID) && sv.Board[a.ID.Slot()] != nil {
			write(sv.Board[a.ID.Slot()], a.Board.Values, blackboard.Own)
		}
	}
	for _, store := range d.Stores {
		write(sv.Store(store.Team).Board(), store.Values, table.ScopeOf(store.Team))
	}
	sv.dormant = dormantOf(&d.State, schema.Len(), unknown)
}
