package table

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// WorldStore is the number of the store that follows those of the teams.
const WorldStore = saved.WorldStore

// Stores holds the keys that teams and the world share, and passes writes to them on to every board.
type Stores struct {
	// Touched is called before the game is given a board.
	Touched func()

	stores  [WorldStore + 1]*boards.Shared // made when first needed
	joined  paged.Column[int16]            // one more than the team whose keys its board has, or 0
	joining []Entity                       // whose board or team is new
	writers []Entity
	t       *Table
}

// Store returns that of a team, or of the world.
func (s *Stores) Store(i int) *boards.Shared {
	if s.stores[i] == nil {
		s.stores[i] = boards.NewShared(s.t.Vocabulary.Schema, ScopeOf(i))
	}
	return s.stores[i]
}

// ScopeOf returns the scope of the keys in a store.
func ScopeOf(store int) blackboard.Scope {
	if store == WorldStore {
		return blackboard.World
	}
	return blackboard.Team
}

func (s *Stores) changesTeam(slot int) bool {
	return s.t.Board[slot] != nil && paged.Get(&s.joined, slot) != int16(s.t.Agent(slot).Team)+1
}

// Share runs after each system that can write a key. Writes count in agent order.
func (s *Stores) Share() {
	t := s.t
	if !t.Vocabulary.Schema.Shares() {
		return
	}
	s.writers = slices.Grow(s.writers[:0], len(t.IDs))
	for _, e := range t.Leaving { // an agent's last writes count
		if t.Wake.Dirty[e.Slot()] {
			s.writers, t.Wake.Dirty[e.Slot()] = append(s.writers, e), false
		}
	}
	for slot, dirty := range t.Wake.Dirty {
		if dirty {
			s.writers, t.Wake.Dirty[slot] = append(s.writers, t.IDs[slot]), false
		}
	}
	slices.Sort(s.writers)
	for _, e := range s.writers {
		s.Collect(e.Slot())
	}
	s.forAll(s.joining, (*boards.Shared).Join)
	s.joining = s.joining[:0]
	if !slices.ContainsFunc(s.stores[:], func(store *boards.Shared) bool { return store != nil && store.Changed() }) {
		return
	}
	s.forAll(t.Order, (*boards.Shared).Publish)
	for _, store := range s.stores {
		if store != nil {
			store.Settle()
		}
	}
}

// Collect takes over what an agent has written to shared keys.
func (s *Stores) Collect(slot int) { s.forOne(slot, (*boards.Shared).Collect) }

func (s *Stores) forAll(agents []Entity, do func(*boards.Shared, *components.Blackboard)) {
	for _, e := range agents {
		if s.t.Alive(e) {
			s.forOne(e.Slot(), do)
		}
	}
}

func (s *Stores) forOne(slot int, do func(*boards.Shared, *components.Blackboard)) {
	if b := s.t.Board[slot]; b != nil && b.Linked() {
		do(s.Store(int(s.t.Team[slot])), b)
		do(s.Store(WorldStore), b)
	}
}

// CodeStores leaves out those that hold nothing, so that merely looking at one does not change the hash.
func (s *Stores) CodeStores(c *wire.Coder) {
	schema := s.t.Vocabulary.Schema
	if c.Reading() {
		s.joining = s.joining[:0] // their boards have been overwritten
	}
	for i, store := range s.stores {
		used := false
		for key := 0; store != nil && !used && key < schema.Len(); key++ {
			used = schema.Slot(key).IsSet(store.Board())
		}
		c.Bool(&used)
		if used {
			boards.Code(s.Store(i).Board(), c)
		} else if c.Reading() && store != nil {
			for key := range schema.Len() {
				schema.Slot(key).Clear(store.Board())
			}
			store.Settle()
		}
	}
}
