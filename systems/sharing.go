package systems

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/saved"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// worldStore follows the stores of the teams.
const worldStore = saved.WorldStore

// sharing passes writes to team and world keys on to every board that has them.
type sharing struct {
	stores  [worldStore + 1]*boards.Shared // made when first needed
	writers []Entity
	joining []Entity // whose board or team is new
}

// TeamBoard returns the blackboard of the keys that a team shares, for the game to read and write between systems.
// Writing any other key there panics.
func (ai *AI) TeamBoard(team uint8) *components.Blackboard {
	ai.table.touched()
	return ai.store(int(team)).Board()
}

// WorldBoard is [AI.TeamBoard] for the keys that all agents share.
func (ai *AI) WorldBoard() *components.Blackboard {
	ai.table.touched()
	return ai.store(worldStore).Board()
}

func (ai *AI) store(i int) *boards.Shared {
	if ai.sharing.stores[i] == nil {
		ai.sharing.stores[i] = boards.NewShared((*boards.Schema)(ai.vocabulary.schema), scopeOf(i))
	}
	return ai.sharing.stores[i]
}

func scopeOf(store int) blackboard.Scope {
	if store == worldStore {
		return blackboard.World
	}
	return blackboard.Team
}

// share runs after each system that can write a key. Writes count in agent order.
func (ai *AI) share() {
	if !(*boards.Schema)(ai.vocabulary.schema).Shares() {
		return
	}
	s, t := &ai.sharing, &ai.table
	s.writers = slices.Grow(s.writers[:0], len(t.ids))
	for _, e := range t.leaving { // an agent's last writes count
		if t.wake.Dirty[e.Slot()] {
			s.writers, t.wake.Dirty[e.Slot()] = append(s.writers, e), false
		}
	}
	for slot, dirty := range t.wake.Dirty {
		if dirty {
			s.writers, t.wake.Dirty[slot] = append(s.writers, t.ids[slot]), false
		}
	}
	slices.Sort(s.writers)
	for _, e := range s.writers {
		ai.withStoresOf(e.Slot(), (*boards.Shared).Collect)
	}
	ai.withStores(s.joining, (*boards.Shared).Join)
	s.joining = s.joining[:0]

	if !slices.ContainsFunc(s.stores[:], func(store *boards.Shared) bool { return store != nil && store.Changed() }) {
		return
	}
	ai.withStores(t.order, (*boards.Shared).Publish)
	for _, store := range s.stores {
		if store != nil {
			store.Settle()
		}
	}
}

func (ai *AI) withStores(agents []Entity, do func(*boards.Shared, *components.Blackboard)) {
	for _, e := range agents {
		if ai.table.Alive(e) {
			ai.withStoresOf(e.Slot(), do)
		}
	}
}

func (ai *AI) withStoresOf(slot int, do func(*boards.Shared, *components.Blackboard)) {
	if b := ai.table.rows[slot].Blackboard; b != nil && b.Linked() {
		do(ai.store(int(ai.table.team[slot])), b)
		do(ai.store(worldStore), b)
	}
}

// codeStores leaves out the stores that hold nothing, so that merely looking at one does not change the hash.
func (ai *AI) codeStores(c *wire.Coder) {
	keys := ai.keys()
	for i, store := range ai.sharing.stores {
		used := store != nil && slices.ContainsFunc(keys, func(key blackboard.Slot) bool { return key.IsSet(store.Board()) })
		if c.Bool(&used); used {
			boards.Code(ai.store(i).Board(), c)
		} else if c.Reading() && store != nil {
			for _, key := range keys {
				key.Clear(store.Board())
			}
			store.Settle()
		}
	}
}
