package systems

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
)

// restore overwrites all state from a sound image, and makes a level the one that edits are measured from.
func (ai *AI) restore(host Restorer, s *Snapshot, l *level, kept []kept) error {
	ai.syncHost()
	if host == nil && !ai.populated(plainHost{}, s) {
		return errors.New("agents have joined, left or changed components since the snapshot, and this host cannot undo that by itself: " +
			"on donburi, use the plugin's Load for a snapshot from a file or another world")
	} else if host == nil {
		host = plainHost{}
	} else if p, ok := host.(Preparer); ok {
		p.Prepare()
	}
	// The tasks of those who have left or changed belong to a future that is being undone, so they get no abort hook.
	ai.undoing = true
	ai.absorb()
	ai.undoing = false

	err := ai.overwrite(host, s, ai.catalogue().coding(kept))
	ai.level, ai.dormant = l, s.dormant
	ai.config.Grid.Tenancy().NoteLevel(l.digest)
	if ai.running = ai.dt > 0 && ai.scale > 0; ai.dormant != nil {
		ai.wakeKeys()
		ai.share()
	}
	if ai.host != nil {
		ai.host.SyncOut(&ai.table)
	}
	return err
}

func (ai *AI) overwrite(host Restorer, s *Snapshot, with coding) error {
	if ai.populated(host, s) {
		ai.table.resize(s.slots)
	} else {
		ai.repopulate(host, s)
	}
	ai.coder, ai.coding, ai.table.seed = wire.Reader(s.data[s.end:]), with, s.seed
	if len(s.blocks) > 0 {
		ai.blocks.list = s.blocks
		defer func() { ai.blocks.list = nil }()
	}
	ai.code(&ai.coder)
	err := ai.coder.Err()
	if err == nil && !with.lastingOnly && ai.coder.Offset() != len(s.data)-s.end {
		err = errors.New("it has bytes left over")
	}
	ai.coder, ai.now, ai.events = wire.Coder{}, clock.Seconds(ai.seconds), ai.events[:0]
	if err != nil {
		return fmt.Errorf("the snapshot cannot be loaded: %w", err)
	}
	return nil
}

func (t *Table) keeps(host Restorer, m member) bool {
	return t.Alive(m.entity) && t.rows[m.entity.Slot()].parts == m.parts && host.Keeps(m.entity)
}

// populated reports whether the agents and their parts are those of a snapshot.
func (ai *AI) populated(host Restorer, s *Snapshot) bool {
	for _, m := range s.roster {
		if !ai.table.keeps(host, m) {
			return false
		}
	}
	return ai.table.Len() == len(s.roster)
}

func (ai *AI) repopulate(host Restorer, s *Snapshot) {
	// Both lists are in agent order.
	t, saved := &ai.table, s.roster
	for _, e := range t.order {
		for len(saved) > 0 && saved[0].entity < e {
			saved = saved[1:]
		}
		if len(saved) == 0 || saved[0].entity != e || !t.keeps(host, saved[0]) {
			ai.release(e.Slot())
			host.Discard(e)
		}
	}
	t.resize(s.slots)
	t.order = t.order[:0]
	for _, m := range s.roster {
		if t.order = append(t.order, m.entity); !t.Alive(m.entity) {
			t.admit(m.entity)
			t.Bind(m.entity, host.Revive(m.entity, m.parts))
			ai.relink(m.entity)
		}
	}
	ai.sharing.joining = ai.sharing.joining[:0] // their boards are about to be overwritten
}

// plainHost keeps components nowhere but in the table.
type plainHost struct{}

func (plainHost) Keeps(Entity) bool { return true }
func (plainHost) Discard(Entity)    {}
func (plainHost) Revive(_ Entity, parts components.Parts) components.Set {
	return components.Set{}.Only(parts)
}
