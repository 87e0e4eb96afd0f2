package systems

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/wire"
)

// Snapshot is all of an AI's state: its agents' components and positions, jobs under way, stimuli in flight, the
// grid, the clock, the counters, and what the game has given to [AI.Keep]. The zero value is empty.
// Saving reuses its memory.
type Snapshot struct {
	catalogue []byte // shared, and never changed
	data      []byte // the seed and the roster, and then the state
	// The agents belong at split in the data, if they are in blocks.
	blocks []block
	split  int
	// What heads the data, and where it ends.
	seed       uint64
	roster     []member
	slots, end int
	// trusted is true if Save has filled it, so that it cannot fail to load.
	trusted bool
}

var errEmpty = errors.New("the snapshot is empty: fill it with Save")

type member struct {
	entity Entity
	parts  components.Parts
}

// Agents yields the agents in the snapshot, in the order in which they joined.
func (s *Snapshot) Agents() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for _, m := range s.roster {
			if !yield(m.entity) {
				return
			}
		}
	}
}

func (s *Snapshot) codeRoster(c *wire.Coder) {
	wire.Int(c, &s.seed)
	s.slots = c.Len(s.slots) // each is an agent's or is listed as free, so takes a byte or more
	wire.Resize(c, &s.roster)
	for i := range s.roster {
		wire.Int(c, &s.roster[i].entity)
		wire.Int(c, &s.roster[i].parts)
	}
	s.end = c.Offset()
}

// Save overwrites s with the present state, which includes all that the game has changed since the last frame.
//
// It takes in those changes, and any that nodes have made to components, as the next frame would, abort hooks
// included. So to be sure of the same run with and without it, call it after the game's changes for a frame.
func (ai *AI) Save(s *Snapshot) {
	ai.enter("Save or Hash")
	defer ai.exit()
	ai.settle()
	count := (len(ai.table.order) + blockSize - 1) / blockSize
	if count < 2 || ai.recorder != nil {
		ai.capture(s)
		return
	}
	s.blocks = s.blocks[:cap(s.blocks)]
	fit(&s.blocks, count)
	ai.blocks.list = s.blocks
	defer func() { ai.blocks.list = nil }()
	ai.capture(s)
	s.blocks, s.split = ai.blocks.list, ai.blocks.at
}

// capture is Save with no side effect. What it makes of a table that is not settled can be hashed, but not restored.
func (ai *AI) capture(s *Snapshot) {
	t := &ai.table
	s.catalogue, s.seed, s.slots, s.roster, s.trusted = ai.catalogueBytes(), t.seed, len(t.ids), s.roster[:0], true
	for _, e := range t.order {
		s.roster = append(s.roster, member{e, t.rows[e.Slot()].parts})
	}
	ai.coder, ai.cuts, s.blocks, s.split = wire.Writer(s.data[:0]), ai.cuts[:0], s.blocks[:0], 0
	s.codeRoster(&ai.coder)
	ai.code(&ai.coder)
	s.data, ai.coder = ai.coder.Bytes(), wire.Coder{}
}

// Hash returns a digest of all that Save saves. Two runs with the same input have the same hash, whatever the
// host, the number of workers and the platform.
func (ai *AI) Hash() uint64 {
	ai.Save(&ai.scratch)
	var digest xxhash.Digest
	digest.Reset()
	for piece := range ai.scratch.pieces {
		_, _ = digest.Write(piece) // never fails
	}
	return digest.Sum64()
}

// Restore rolls back to a snapshot, which may come from another AI with the same definitions and Config.
// It calls none of the hooks of the tasks that it replaces. After an error nothing has changed.
func (ai *AI) Restore(s *Snapshot) error {
	ai.enter("Restore")
	defer ai.exit()
	if tr, err := ai.translate(s); err != nil {
		return err
	} else if tr != nil {
		return errors.New("the snapshot was saved with other keys or trees, or before a call to Keep; Load allows for that")
	}
	host, _ := ai.host.(Restorer)
	return ai.restore(host, s, nil)
}

func (ai *AI) restore(host Restorer, s *Snapshot, tr *translation) error {
	if !s.trusted || tr != nil {
		s = s.whole()
		if err := ai.rehearse(s, tr); err != nil {
			return err
		}
	}
	ai.settle()
	if host == nil && !ai.populated(plainHost{}, s) {
		return errors.New("agents have joined, left or changed components since the snapshot, and this host cannot undo that")
	} else if host == nil {
		host = plainHost{}
	}
	err := ai.overwrite(host, s, tr)
	if ai.running = ai.dt > 0 && ai.scale > 0; ai.host != nil {
		ai.host.SyncOut(&ai.table)
	}
	return err
}

func (ai *AI) overwrite(host Restorer, s *Snapshot, tr *translation) error {
	if ai.populated(host, s) {
		ai.table.resize(s.slots)
	} else {
		ai.repopulate(host, s)
	}
	ai.coder, ai.translation, ai.restarts = wire.Reader(s.data[s.end:]), tr, ai.restarts[:0]
	if ai.table.seed = s.seed; tr != nil {
		wire.Renumber(&ai.coder, tr.keys)
	}
	if len(s.blocks) > 0 {
		ai.blocks.list = s.blocks
		defer func() { ai.blocks.list = nil }()
	}
	ai.code(&ai.coder)
	slices.Sort(ai.restarts)
	err := ai.coder.Err()
	if err == nil && ai.coder.Offset() != len(s.data)-s.end {
		err = errors.New("it has bytes left over")
	}
	ai.coder, ai.translation, ai.now, ai.events = wire.Coder{}, nil, clock.Seconds(ai.seconds), ai.events[:0]
	if err != nil {
		return fmt.Errorf("the snapshot cannot be loaded: %w", err)
	}
	for _, slot := range ai.restarts {
		ai.restartTree(slot)
	}
	if tr != nil {
		tr.Restarted = len(ai.restarts)
		for slot := range ai.table.rows {
			ai.table.classify(slot) // a node may have gained or lost the mark of parallel safety
		}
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
	return len(ai.table.order) == len(s.roster)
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
