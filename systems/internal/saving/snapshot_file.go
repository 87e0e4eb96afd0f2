package saving

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io/fs"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
	v1 "github.com/noumiso/noumiso/internal/engine/saved/v1"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/sealed"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/table"
)

func snapshotFormat() sealed.Format { return sealed.Format{Name: "snapshot", Version: 2, MaxMiB: 2000} }

// snapshotFile is the body of a file of version 2, in encoding/gob.
type snapshotFile struct {
	Lasting *saved.State
	Listing listing
	Image   []byte
}

// MarshalBinary works out the lasting state, and returns both layers as a file's content.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	switch {
	case s.listing == nil:
		return nil, errEmpty
	case s.file != nil:
		return slices.Clone(s.file), nil
	}
	whole := s.whole()
	state, err := whole.export()
	if err != nil {
		return nil, err
	}
	return seal(snapshotFormat(), snapshotFile{state, *s.listing, whole.data})
}

func seal[T snapshotFile | recordingFile](format sealed.Format, content T) ([]byte, error) {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(content); err != nil {
		return nil, err
	}
	return format.Seal(body.Bytes())
}

// UnmarshalBinary reads a file of any version. After an error s is as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	data = slices.Clone(data)
	body, version, err := snapshotFormat().Open(data)
	if err != nil {
		return err
	}
	fresh := Snapshot{file: data}
	if version == 1 {
		var old *v1.Snapshot
		old, err = v1.ReadSnapshot(body)
		if err == nil {
			err = fresh.takeVersion1(old)
		}
	} else {
		err = fresh.decode(body)
	}
	if err != nil {
		return malformed(err)
	}
	*s = fresh
	return nil
}

func (s *Snapshot) decode(body []byte) (err error) {
	var f snapshotFile
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(&f); err != nil {
		return err
	}
	state := f.Lasting
	if state == nil || state.Level == nil {
		return errors.New("it has no lasting state, or no level")
	}
	if err := state.Check(); err != nil {
		return err
	}
	s.level, err = importLevel(state.Level)
	if err != nil {
		return err
	}
	s.level.moved = state.GridMoved
	s.state, s.listing, s.data = state, &f.Listing, f.Image
	s.dormant = dormantOf(state, len(f.Listing.Keys), func(key int) bool { return key >= len(f.Listing.Keys) })
	s.listing.Kept = nil
	for _, k := range state.Kept {
		s.listing.Kept = append(s.listing.Kept, k.Name)
	}
	if s.listing.Layout != imageLayout {
		s.takeRoster(state)
		return nil
	}
	if err := s.readRoster(); err != nil {
		return err
	}
	if !slices.EqualFunc(s.roster, state.Agents, func(m member, a saved.Agent) bool { return m.entity == a.ID }) {
		return errors.New("its two layers list other agents")
	}
	return nil
}

func (s *Snapshot) takeVersion1(old *v1.Snapshot) (err error) {
	s.version1, s.listing = old, &listing{Kept: old.KeptNames()}
	s.takeRoster(&old.State)
	s.level, err = importLevel(&old.State.Map)
	return err
}

func (s *Snapshot) takeRoster(state *saved.State) {
	s.seed = state.Seed
	for i := range state.Agents {
		s.roster = append(s.roster, member{entity: state.Agents[i].ID})
	}
}

// ReadFile is [Snapshot.UnmarshalBinary] on a file.
func (s *Snapshot) ReadFile(fsys fs.FS, name string) error {
	return snapshotFormat().Read(fsys, name, s.UnmarshalBinary)
}

// readRoster takes the roster from the image.
func (s *Snapshot) readRoster() error {
	r := wire.Reader(s.data)
	s.codeRoster(&r)
	if r.Err() != nil {
		return r.Err()
	}
	taken, last := make([]bool, s.slots), table.Entity(0)
	misplaced := func(m member) bool {
		slot := m.entity.Slot()
		if m.entity.Serial() <= last.Serial() || slot >= s.slots || taken[slot] || !table.KnownParts(m.parts) {
			return true
		}
		taken[slot], last = true, m.entity
		return false
	}
	if s.slots > entity.Limit || slices.ContainsFunc(s.roster, misplaced) {
		return errors.New("its list of agents is out of order")
	}
	return nil
}
