package systems

import (
	"errors"
	"iter"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/saved"
	v1 "github.com/noumiso/noumiso/internal/saved/v1"
	"github.com/noumiso/noumiso/internal/wire"
)

// Snapshot is all of an AI's state: its agents' components and positions, jobs under way, stimuli in flight, the
// grid, the clock, the counters, and what the game has given to [AI.Keep]. The zero value is empty.
// Saving reuses its memory.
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

	// The bookmark is of the host of this AI, unless that is nil.
	bookmarked *AI
	bookmark   Restorer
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

// Config returns the seed and the level that the snapshot was saved with, for a game that makes an AI only to load it.
// Such an AI gets the whole saved map.
func (s *Snapshot) Config() (Config, error) {
	if s.listing == nil {
		return Config{}, errEmpty
	}
	return Config{Grid: s.level.grid(), Seed: s.seed}, nil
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
	ai.save(s)
	if host, ok := ai.host.(Bookmarker); ok {
		s.bookmarked, s.bookmark = ai, host.Bookmark(s.bookmark)
	}
}

func (ai *AI) save(s *Snapshot) {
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
	c := ai.catalogue()
	*s = Snapshot{
		data: s.data, blocks: s.blocks[:0], seed: t.seed, roster: s.roster[:0], slots: len(t.ids),
		listing: &c.listing, level: ai.level, dormant: ai.dormant, catalogue: c, bookmark: s.bookmark,
	}
	for _, e := range t.order {
		s.roster = append(s.roster, member{e, t.rows[e.Slot()].parts})
	}
	ai.coder, ai.coding, ai.cuts = wire.Writer(s.data[:0]), c.coding(ai.kept), ai.cuts[:0]
	s.codeRoster(&ai.coder)
	ai.code(&ai.coder)
	s.data, ai.coder = ai.coder.Bytes(), wire.Coder{}
}

// Hash returns a digest of all that Save saves. Two runs with the same input have the same hash, whatever the
// host, the number of workers and the platform.
func (ai *AI) Hash() uint64 {
	ai.save(&ai.scratch)
	var digest xxhash.Digest
	digest.Reset()
	for piece := range ai.scratch.pieces {
		_, _ = digest.Write(piece) // never fails
	}
	return digest.Sum64()
}
