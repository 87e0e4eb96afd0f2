package systems

import (
	"errors"
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
)

// Snapshot is all of an AI's state, in memory: its agents' components and positions, jobs under way, noises in
// flight, the grid's tiles, the clock and the counters. The zero value is empty. Saving reuses its memory.
type Snapshot struct {
	data   []byte
	roster []member
	slots  int
	setup  setup
}

type member struct {
	entity Entity
	parts  components.Parts
}

// setup is what an AI must have in common with a snapshot to take it.
type setup struct {
	vocabulary    uint64
	additions     uint64 // the game's jobs and kept state
	width, height int
	bounds        geom.Rect
}

func (ai *AI) setup() setup {
	width, height := ai.config.Grid.Size()
	additions := uint64(len(ai.jobs.all))
	for _, k := range ai.kept {
		additions = rng.Mix(additions) ^ xxhash.Sum64String(k.name)
	}
	return setup{ai.fingerprint(), additions, width, height, ai.config.Grid.Bounds()}
}

// Save overwrites s with the present state, which includes all that the game has changed since the last frame.
//
// It takes in those changes, and any that nodes have made to components, as the next frame would, abort hooks
// included. So to be sure of the same run with and without it, call it after the game's changes for a frame.
func (ai *AI) Save(s *Snapshot) {
	ai.enter("Save or Hash")
	defer ai.exit()
	ai.settle()
	t := &ai.table
	s.setup, s.slots, s.roster = ai.setup(), len(t.ids), s.roster[:0]
	for _, e := range t.order {
		s.roster = append(s.roster, member{e, t.rows[e.Slot()].parts})
	}
	ai.coder = wire.Writer(s.data[:0])
	ai.code(&ai.coder)
	s.data, ai.coder = ai.coder.Bytes(), wire.Coder{}
}

// Hash returns a digest of all that Save saves. Two runs with the same input have the same hash, whatever the
// host, the number of workers and the platform.
func (ai *AI) Hash() uint64 {
	ai.Save(&ai.scratch)
	return xxhash.Sum64(ai.scratch.data)
}

// Restore goes back to a snapshot, which may come from another AI with the same definitions and Config.
// It calls none of the hooks of the tasks that it replaces. After an error nothing has changed.
func (ai *AI) Restore(s *Snapshot) error {
	ai.enter("Restore")
	defer ai.exit()
	switch now := ai.setup(); {
	case len(s.data) == 0:
		return errors.New("the snapshot is empty: fill it with Save")
	case s.setup.vocabulary != now.vocabulary:
		return errors.New("the snapshot was saved with other keys or trees")
	case s.setup.additions != now.additions:
		return errors.New("the snapshot was saved after other calls to Keep or Employ")
	case s.setup.width != now.width || s.setup.height != now.height:
		return fmt.Errorf("the snapshot's grid is %d×%d tiles, but this one is %d×%d",
			s.setup.width, s.setup.height, now.width, now.height)
	case s.setup != now:
		return fmt.Errorf("the snapshot's grid covers %v, but this one covers %v: use the same tile size and origin",
			s.setup.bounds, now.bounds)
	}
	ai.settle()
	if err := ai.repopulate(s); err != nil {
		return err
	}
	ai.coder = wire.Reader(s.data)
	ai.code(&ai.coder)
	err := ai.coder.Err()
	ai.coder, ai.now, ai.events = wire.Coder{}, clock.Seconds(ai.seconds), ai.events[:0]
	if ai.running = ai.dt > 0 && ai.scale > 0; ai.host != nil {
		ai.host.SyncOut(&ai.table)
	}
	return err
}

// repopulate makes the agents and their parts those of a snapshot.
func (ai *AI) repopulate(s *Snapshot) error {
	t := &ai.table
	intact := func(m member) bool { return t.Alive(m.entity) && t.rows[m.entity.Slot()].parts == m.parts }
	same := len(t.order) == len(s.roster)
	for _, m := range s.roster {
		same = same && intact(m)
	}
	if same {
		t.resize(s.slots)
		return nil
	}
	host, ok := ai.host.(Restorer)
	if !ok {
		return errors.New("agents have joined, left or changed components since the snapshot, and this host cannot undo that")
	}

	// Both lists are in agent order.
	saved := s.roster
	for _, e := range t.order {
		for len(saved) > 0 && saved[0].entity < e {
			saved = saved[1:]
		}
		if len(saved) == 0 || saved[0].entity != e {
			ai.release(e.Slot())
			host.Discard(e)
		} else if !intact(saved[0]) {
			ai.release(e.Slot())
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
	return nil
}
