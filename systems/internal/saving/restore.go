package saving

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Restorer is what systems.Restorer documents.
type Restorer interface {
	Keeps(table.Entity) bool
	Discard(table.Entity)
	Revive(table.Entity, components.Parts) components.Set
}

// restore overwrites all state from a sound image, and makes a level the one that edits are measured from.
func (sv *System) restore(host Restorer, s *Snapshot, l *level, kept []kept) error {
	sv.game.SyncHost()
	if host == nil && !sv.populated(plainHost{}, s) {
		return errors.New("agents have joined, left or changed components since the snapshot, and this host cannot undo that by itself: " +
			"on donburi, use the plugin's Load for a snapshot from a file or another world")
	}
	if host == nil {
		host = plainHost{}
	}
	if _, err := hidden.Of(sv.Map).ShiftTo(l.layout.Origin, l.width, l.height); err != nil || l.kind() != sv.given.kind() {
		return cmp.Or(err, l.fits(sv.given))
	}
	if p, ok := host.(interface{ Prepare() }); ok {
		p.Prepare()
	}
	sv.game.Undo()
	if l.shape != sv.level.shape {
		_ = sv.MoveGrid(l.layout.Origin, l.width, l.height, nil) // ShiftTo has allowed it
	}
	err := sv.overwrite(host, s, sv.catalogue().coding(kept))
	sv.level, sv.dormant = l, s.dormant
	hidden.Of(sv.Map).Tenancy().NoteLevel(l.digest)
	if sv.dormant != nil {
		sv.WakeKeys()
		sv.Share()
	}
	sv.game.Restored()
	return err
}

func (sv *System) overwrite(host Restorer, s *Snapshot, with coding) error {
	if sv.populated(host, s) {
		sv.Resize(s.slots)
	} else {
		sv.repopulate(host, s)
	}
	sv.coder, sv.coding, sv.Seed = wire.Reader(s.data[s.end:]), with, s.seed
	if len(s.blocks) > 0 {
		sv.blocks.list = s.blocks
		defer func() { sv.blocks.list = nil }()
	}
	sv.code(&sv.coder)
	err := sv.coder.Err()
	if err == nil && !with.lastingOnly && sv.coder.Offset() != len(s.data)-s.end {
		err = errors.New("it has bytes left over")
	}
	sv.coder = wire.Coder{}
	if err != nil {
		return fmt.Errorf("the snapshot cannot be loaded: %w", err)
	}
	return nil
}

func (sv *System) keeps(host Restorer, m member) bool {
	return sv.Alive(m.entity) && sv.PartsOf(m.entity.Slot()) == m.parts && host.Keeps(m.entity)
}

// populated reports whether the agents and their parts are those of a snapshot.
func (sv *System) populated(host Restorer, s *Snapshot) bool {
	for _, m := range s.roster {
		if !sv.keeps(host, m) {
			return false
		}
	}
	return sv.Len() == len(s.roster)
}

func (sv *System) repopulate(host Restorer, s *Snapshot) {
	// Both lists are in agent order.
	listed := s.roster
	for _, e := range sv.Order {
		for len(listed) > 0 && listed[0].entity < e {
			listed = listed[1:]
		}
		if len(listed) == 0 || listed[0].entity != e || !sv.keeps(host, listed[0]) {
			sv.game.Release(e.Slot())
			host.Discard(e)
		}
	}
	sv.Resize(s.slots)
	sv.Order = sv.Order[:0]
	for _, m := range s.roster {
		sv.Order = append(sv.Order, m.entity)
		if !sv.Alive(m.entity) {
			sv.Admit(m.entity)
			if set := host.Revive(m.entity, m.parts); set == (components.Set{}) {
				sv.Parts.Keep(m.entity, m.parts)
			} else {
				sv.Bind(m.entity, set)
			}
			sv.game.Relink(m.entity)
		}
	}
}

// plainHost leaves the components to the table.
type plainHost struct{}

func (plainHost) Keeps(table.Entity) bool                              { return true }
func (plainHost) Discard(table.Entity)                                 {}
func (plainHost) Revive(table.Entity, components.Parts) components.Set { return components.Set{} }
