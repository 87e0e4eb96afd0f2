package systems

import (
	"io/fs"
	"iter"

	"github.com/noumiso/noumiso/internal/atomicfile"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/saving"
)

// Snapshot is all of an AI's state: its agents' components and positions, jobs under way, stimuli in flight, the
// grid, the clock, the counters, and what the game has given to [AI.Keep]. The zero value is empty.
// Saving reuses its memory.
type Snapshot struct {
	state saving.Snapshot
	// The bookmark is of the host of this AI, unless that is nil.
	bookmarked *AI
	bookmark   Restorer
}

// Agents yields the agents in the snapshot, in the order in which they joined.
func (s *Snapshot) Agents() iter.Seq[Entity] { return s.state.Agents() }

// Config returns the seed and the level that the snapshot was saved with, for a game that makes an AI only to load it.
// Such an AI gets the whole saved map.
func (s *Snapshot) Config() (Config, error) {
	grid, seed, err := s.state.Level()
	return Config{Grid: grid, Seed: seed}, err
}

// MarshalBinary returns the snapshot as a file's content, with a version and a checksum. It works out the lasting
// state, which takes much longer than [AI.Save]; but it may run on another goroutine while the game goes on.
func (s *Snapshot) MarshalBinary() ([]byte, error) { return s.state.MarshalBinary() }

// UnmarshalBinary replaces s with what MarshalBinary returned, in this release or an earlier one. It refuses data that
// is damaged, foreign, newer or over 2,000 MiB, and then leaves s as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	return s.replaced(s.state.UnmarshalBinary(data))
}

// WriteFile writes the snapshot in one step, so that a failure or a crash leaves the old file whole.
func (s *Snapshot) WriteFile(path string) error { return writeFile(path, s.MarshalBinary) }

// ReadFile is [Snapshot.UnmarshalBinary] on a file.
func (s *Snapshot) ReadFile(fsys fs.FS, name string) error {
	return s.replaced(s.state.ReadFile(fsys, name))
}

// replaced drops the bookmark unless there is an error.
func (s *Snapshot) replaced(err error) error {
	if err == nil {
		s.bookmarked, s.bookmark = nil, nil
	}
	return err
}

func writeFile(path string, marshal func() ([]byte, error)) error {
	data, err := marshal()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// Save overwrites s with the present state, which includes all that the game has changed since the last frame.
//
// It takes in those changes, and any that nodes have made to components, as the next frame would, abort hooks
// included. So to be sure of the same run with and without it, call it after the game's changes for a frame.
func (ai *AI) Save(s *Snapshot) {
	ai.enter("Save or Hash")
	defer ai.exit()
	ai.saving.Save(&s.state)
	s.bookmarked = nil
	if host, ok := ai.host.(Bookmarker); ok {
		s.bookmarked, s.bookmark = ai, host.Bookmark(s.bookmark)
	}
}

// Hash returns a digest of all that Save saves. Two runs with the same input have the same hash, whatever the
// host, the number of workers and the platform.
func (ai *AI) Hash() uint64 {
	ai.enter("Save or Hash")
	defer ai.exit()
	return ai.saving.Hash()
}

// Restore rolls back to a snapshot, which may come from another AI with the same definitions and Config. It calls no
// hook of any task. After an error nothing has changed.
func (ai *AI) Restore(s *Snapshot) error { return ai.restore(ai.restorer(s), &s.state) }

func (ai *AI) restore(host Restorer, s *saving.Snapshot) error {
	ai.enter("Restore")
	defer ai.exit()
	_, err := ai.saving.Load(host, s, false)
	return err
}

// Load is [AI.Restore] for a saved game, which may have been patched since. If nothing has changed, the game goes on
// exactly as it would have. Otherwise it keeps all that still makes sense, and says what does not.
func (ai *AI) Load(s *Snapshot) (Changes, error) { return ai.LoadInto(ai.restorer(s), s) }

// restorer returns nil if the host cannot change its agents to those of a snapshot.
func (ai *AI) restorer(s *Snapshot) Restorer {
	if s.bookmarked == ai {
		return s.bookmark
	}
	host, _ := ai.host.(Restorer)
	return host
}

// LoadInto is [AI.Load] with a Restorer other than the host itself. It is for hosts.
func (ai *AI) LoadInto(host Restorer, s *Snapshot) (Changes, error) {
	ai.enter("Load")
	defer ai.exit()
	changes, err := ai.saving.Load(host, &s.state, true)
	return Changes(changes), err
}

// Coder saves the values that it is shown, or overwrites them with saved ones. It has the methods Bool, Int, Word,
// Float, Vec and Blob, which each take a pointer, and Len for a list's length. Reading says which way it goes, and
// Fail refuses what was read.
type Coder = wire.Coder

// State is something of the game's that belongs in snapshots.
type State interface {
	// Code shows every field to the coder, in a fixed order. So one method serves saving, restoring and hashing.
	Code(*Coder)
}

// Keep adds some state to every snapshot and to the hash. An AI must keep all that a snapshot has before it loads it.
// It panics if the name is taken.
func (ai *AI) Keep(name string, state State) { ai.saving.Keep(name, state) }
