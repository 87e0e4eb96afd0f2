package systems

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/atomicfile"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/sealed"
	"github.com/noumiso/noumiso/internal/wire"
)

func snapshotFormat() sealed.Format { return sealed.Format{Name: "snapshot", Version: 1, MaxMiB: 2000} }

// MarshalBinary returns the snapshot as a file's content, with a version and a checksum.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if len(s.data) == 0 {
		return nil, errEmpty
	}
	w := wire.Writer(make([]byte, 0, len(s.catalogue)+len(s.data)+20))
	s.code(&w)
	return snapshotFormat().Seal(w.Bytes())
}

// UnmarshalBinary replaces s with what MarshalBinary returned. It refuses data that is damaged, foreign, newer or
// over 2,000 MiB, and then leaves s as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	body, _, err := snapshotFormat().Open(data)
	if err != nil {
		return err
	}
	var fresh Snapshot
	r := wire.Reader(body)
	if fresh.code(&r); r.Err() != nil {
		return malformed(r.Err())
	}
	*s = fresh
	return nil
}

// WriteFile writes the snapshot in one step, so that a failure or a crash leaves the old file whole.
func (s *Snapshot) WriteFile(path string) error {
	data, err := s.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// ReadFile is [Snapshot.UnmarshalBinary] on a file.
func (s *Snapshot) ReadFile(fsys fs.FS, name string) error {
	return snapshotFormat().Read(fsys, name, s.UnmarshalBinary)
}

// code is for a writer, or for reading into an empty snapshot.
func (s *Snapshot) code(c *wire.Coder) {
	s = s.whole()
	c.Blob(&s.catalogue)
	if c.Blob(&s.data); c.Reading() && c.Err() == nil {
		if err := s.readRoster(); err != nil {
			c.Fail(err)
		}
	}
}

// readRoster takes the roster from the data.
func (s *Snapshot) readRoster() error {
	r := wire.Reader(s.data)
	if s.codeRoster(&r); r.Err() != nil {
		return r.Err()
	}
	taken, last := make([]bool, s.slots), Entity(0)
	misplaced := func(m member) bool {
		slot := m.entity.Slot()
		if m.entity.Serial() <= last.Serial() || slot >= s.slots || taken[slot] || m.parts != (components.Set{}).Only(m.parts).Parts() {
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
