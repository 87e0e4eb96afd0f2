package saving

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
	v1 "github.com/noumiso/noumiso/internal/engine/saved/v1"
	"github.com/noumiso/noumiso/internal/sealed"
)

func recordingFormat() sealed.Format {
	return sealed.Format{Name: "recording", Version: 2, MaxMiB: 2000}
}

// recordingFile is the body of a file of version 2, in encoding/gob.
type recordingFile struct {
	// Start is a snapshot file.
	Start []byte
	Runs  []saved.SystemRun
}

// MarshalBinary returns the recording as a file's content, with a version and a checksum.
func (r *Recording) MarshalBinary() ([]byte, error) {
	switch {
	case r.start.listing == nil:
		return nil, errors.New("the recording is empty: fill it with Record")
	case r.file != nil:
		return slices.Clone(r.file), nil
	}
	start, err := r.start.MarshalBinary()
	if err != nil {
		return nil, err
	}
	return seal(recordingFormat(), recordingFile{start, r.runs})
}

// UnmarshalBinary is as [Snapshot.UnmarshalBinary].
func (r *Recording) UnmarshalBinary(data []byte) error {
	data = slices.Clone(data)
	body, version, err := recordingFormat().Open(data)
	if err != nil {
		return err
	}
	fresh := Recording{file: data}
	if err := fresh.decode(body, version); err != nil {
		return fmt.Errorf("the recording is malformed: %w", err)
	}
	*r = fresh
	return nil
}

func (r *Recording) decode(body []byte, version int) error {
	if version == 1 {
		start, runs, err := v1.ReadRecording(body)
		r.runs = runs
		if err != nil {
			return err
		}
		return r.start.takeVersion1(start)
	}
	var f recordingFile
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(&f); err != nil {
		return err
	}
	r.runs = f.Runs
	return r.start.UnmarshalBinary(f.Start)
}

// ReadRecording reads a file, and passes its content on.
func ReadRecording(fsys fs.FS, name string, decode func([]byte) error) error {
	return recordingFormat().Read(fsys, name, decode)
}
