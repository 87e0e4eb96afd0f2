package systems

import (
	"cmp"
	"fmt"
	"io/fs"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/systems/internal/saving"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Recording is a run of an AI: where it began, all that the game did to it between frames, and the hash after
// each system. The zero value is empty.
type Recording struct{ state saving.Recording }

// Record overwrites r with the run from now on, until Record is called again. A nil r only stops.
// Recording changes no result, but costs a [AI.Save] for every system. Call it between frames.
func (ai *AI) Record(r *Recording) {
	if r == nil {
		ai.saving.Record(nil)
		return
	}
	ai.enter("Record")
	defer ai.exit()
	ai.saving.Record(&r.state)
}

// Divergence is where two runs first differ. It is an error.
type Divergence struct {
	// Frame counts as [AI.Frame] does.
	Frame  int
	System System
	// Input is true if they differed as that frame began, so that the cause lies in the game.
	Input bool
	// OtherRelease is true if a replay has stopped because another release of noumiso recorded that input.
	OtherRelease bool
}

func (d *Divergence) Error() string {
	switch {
	case d.OtherRelease:
		return fmt.Sprintf("the game's input to frame %d can be replayed only by the release of noumiso that recorded it", d.Frame)
	case d.Input:
		return fmt.Sprintf("the runs differ in the game's input to frame %d", d.Frame)
	}
	return fmt.Sprintf("the runs differ after the system %v in frame %d", d.System, d.Frame)
}

// divergence returns nil for nil.
func divergence(d *saving.Divergence) error {
	switch {
	case d == nil:
		return nil
	case d.OtherRelease:
		return &Divergence{Frame: d.Frame, Input: true, OtherRelease: true}
	}
	return &Divergence{Frame: d.Frame, System: systemNamed(d.System), Input: d.InInput}
}

// Compare returns a [*Divergence] for the first step at which two runs differ, or nil if one is the start of the other.
func (r *Recording) Compare(other *Recording) error { return divergence(r.state.Compare(&other.state)) }

// Exact reports whether this release has the hashes of the one that made the recording, so that a replay can check them.
func (r *Recording) Exact() bool { return r.state.Exact() }

// Replay goes back to the start of a recording and runs it, without the game. It returns a [*Divergence] and stops
// after the first system that does not give the recorded hash. The AI needs the same definitions and Config, and
// a host that can bring agents back, as the embedded world can. Its time scale is left as it was.
//
// A recording that is not [Recording.Exact] is run unchecked, as far as the game's next input after its first frame.
func (ai *AI) Replay(r *Recording) error {
	host, _ := ai.host.(Restorer)
	defer func(scale float64) { ai.scale, ai.t.Extra = scale, false }(ai.scale)
	d, err := ai.saving.Replay(&r.state, func(s *saving.Snapshot) error { return ai.restore(host, s) }, func(run *saved.SystemRun) {
		system := systemNamed(run.System)
		if system == SyncIn {
			ai.scale, ai.t.Extra = run.Scale, run.Extra
		}
		ai.Run(system)
	})
	return cmp.Or(err, divergence(d))
}

// MarshalBinary returns the recording as a file's content, with a version and a checksum.
func (r *Recording) MarshalBinary() ([]byte, error) { return r.state.MarshalBinary() }

// UnmarshalBinary is as [Snapshot.UnmarshalBinary].
func (r *Recording) UnmarshalBinary(data []byte) error {
	var fresh saving.Recording
	if err := fresh.UnmarshalBinary(data); err != nil {
		return err
	}
	for i, run := range fresh.Runs() {
		if systemNamed(run.System) > SyncOut || !(run.Scale >= 0 && run.Scale <= table.MaxScale) {
			return fmt.Errorf("the recording is malformed: step %d has the system %q and a time scale of %v", i, run.System, run.Scale)
		}
	}
	r.state = fresh
	return nil
}

// WriteFile is as [Snapshot.WriteFile].
func (r *Recording) WriteFile(path string) error { return writeFile(path, r.MarshalBinary) }

// ReadFile is as [Snapshot.ReadFile].
func (r *Recording) ReadFile(fsys fs.FS, name string) error {
	return saving.ReadRecording(fsys, name, r.UnmarshalBinary)
}
