package saving

import (
	"errors"
	"iter"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/saved"
	v1 "github.com/noumiso/noumiso/internal/engine/saved/v1"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Snapshot is all of an AI's state. The zero value is empty.
//
// Save fills an image, which is quick to write and restores exactly, but only with the same definitions and release.
// The lasting state, which outlives those, is worked out from the image when a file or a load needs it.
type Snapshot struct {
	data []byte // the image: the seed and the roster, and then the state
	// The agents belong at split in the data, if they are in blocks.
	blocks []block
	split  int
	// What heads the data, and where it ends.
	seed       uint64
	roster     []member
	slots, end int

	// These are shared, and never changed.
	listing *listing // nil if it is empty
	level   *level   // or, if that is not known, the whole saved map
	dormant *dormant
	// Save sets the catalogue. A file gives its own bytes, and one of the other two.
	catalogue *catalogue
	file      []byte
	state     *saved.State
	version1  *v1.Snapshot
}

var errEmpty = errors.New("the snapshot is empty: fill it with Save")

type member struct {
	entity table.Entity
	parts  components.Parts
}

// Agents yields the agents in the snapshot, in the order in which they joined.
func (s *Snapshot) Agents() iter.Seq[table.Entity] {
	return func(yield func(table.Entity) bool) {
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

// Save takes in the game's changes, and overwrites s with the present state.
func (sv *System) Save(s *Snapshot) {
	sv.game.Settle()
	count := (len(sv.IDs) + blockSize - 1) / blockSize
	if count < 2 {
		sv.write(s, false)
		return
	}
	s.blocks = s.blocks[:cap(s.blocks)]
	table.Fit(&s.blocks, count)
	sv.blocks.list = s.blocks
	defer func() { sv.blocks.list = nil }()
	sv.write(s, false)
	s.blocks, s.split = sv.blocks.list, sv.blocks.at
}

// capture is Save for a recording, with no side effect. What it makes of a table that is not settled can be hashed, but not restored.
func (sv *System) capture(s *Snapshot) { sv.write(s, true) }

func (sv *System) write(s *Snapshot, singly bool) {
	t := sv.Table
	c := sv.catalogue()
	*s = Snapshot{
		data: s.data, blocks: s.blocks[:0], seed: t.Seed, roster: s.roster[:0], slots: len(t.IDs),
		listing: &c.listing, level: sv.level, dormant: sv.dormant, catalogue: c,
	}
	for _, e := range t.Order {
		s.roster = append(s.roster, member{e, t.PartsOf(e.Slot())})
	}
	sv.coder, sv.coding, sv.cuts = wire.Writer(s.data[:0]), c.coding(sv.kept), sv.cuts[:0]
	sv.coding.singly = singly
	s.codeRoster(&sv.coder)
	sv.code(&sv.coder)
	s.data, sv.coder = sv.coder.Bytes(), wire.Coder{}
}

// Hash returns a digest of all that Save saves.
func (sv *System) Hash() uint64 {
	sv.Save(&sv.scratch)
	var digest xxhash.Digest
	digest.Reset()
	for piece := range sv.scratch.pieces {
		_, _ = digest.Write(piece) // never fails
	}
	return digest.Sum64()
}

// Level returns the level and the seed that the snapshot was saved with.
func (s *Snapshot) Level() (*nav.Grid, uint64, error) {
	if s.listing == nil {
		return nil, 0, errEmpty
	}
	return s.level.grid(), s.seed, nil
}
