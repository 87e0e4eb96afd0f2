package systems

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/atomicfile"
	"github.com/noumiso/noumiso/internal/patch"
	"github.com/noumiso/noumiso/internal/sealed"
	"github.com/noumiso/noumiso/internal/wire"
)

// Recording is a run of an AI: where it began, all that the game did to it between frames, and the hash after
// each system. The zero value is empty.
type Recording struct {
	start Snapshot
	steps []step
}

// step is one call of a system.
type step struct {
	system System
	frame  int
	hash   uint64
	// Only SyncIn has these.
	input  []byte // a patch from the state after the step before; nil if the game changed nothing
	before uint64 // the hash with the input
	scale  float64
	extra  bool
}

// recorder finds the game's input as the difference between two states, so it misses no way of giving any.
type recorder struct {
	into       *Recording
	last, next Snapshot
	lastCuts   []patch.Cut
	pending    step
}

// Record overwrites r with the run from now on, until Record is called again. A nil r only stops.
// Recording changes no result, but costs a [AI.Save] for every system. Call it between frames.
func (ai *AI) Record(r *Recording) {
	if ai.recorder = nil; r != nil {
		*r = Recording{}
		ai.Save(&r.start)
		ai.recorder = &recorder{into: r}
		ai.recorder.remember(ai)
	}
}

func (rec *recorder) remember(ai *AI) {
	ai.capture(&rec.last)
	rec.lastCuts = append(rec.lastCuts[:0], ai.cuts...)
}

// takeInput is called once SyncIn has settled the table.
func (rec *recorder) takeInput(ai *AI, scale float64) {
	ai.capture(&rec.next)
	rec.pending = step{before: xxhash.Sum64(rec.next.data), scale: scale, extra: ai.extra}
	if !slices.Equal(rec.last.data, rec.next.data) {
		rec.pending.input = patch.Make(rec.last.data, rec.lastCuts, rec.next.data, ai.cuts)
	}
}

func (rec *recorder) ran(ai *AI, s System) {
	rec.remember(ai)
	rec.pending.system, rec.pending.frame, rec.pending.hash = s, ai.frame, xxhash.Sum64(rec.last.data)
	rec.into.steps, rec.pending = append(rec.into.steps, rec.pending), step{}
}

// Divergence is where two runs first differ. It is an error.
type Divergence struct {
	// Frame counts as [AI.Frame] does.
	Frame  int
	System System
	// Input is true if they differed as that frame began, so that the cause lies in the game.
	Input bool
}

func (d *Divergence) Error() string {
	if d.Input {
		return fmt.Sprintf("the runs differ in the game's input to frame %d", d.Frame)
	}
	return fmt.Sprintf("the runs differ after the system %v in frame %d", d.System, d.Frame)
}

// Compare returns a [*Divergence] for the first step at which two runs differ, or nil if one is the start of the other.
func (r *Recording) Compare(other *Recording) error {
	for i, a := range r.steps[:min(len(r.steps), len(other.steps))] {
		b := other.steps[i]
		if input := a.before != b.before || a.scale != b.scale; input || a.hash != b.hash || a.system != b.system {
			return &Divergence{a.frame, a.system, input}
		}
	}
	return nil
}

// Replay goes back to the start of a recording and runs it, without the game. It returns a [*Divergence] and stops
// after the first system that does not give the recorded hash. The AI needs the same definitions and Config, and
// a host that can bring agents back, as the embedded world can. Its time scale is left as it was.
func (ai *AI) Replay(r *Recording) error {
	if ai.recorder != nil {
		return errors.New("an AI cannot replay while it records")
	}
	if err := ai.Restore(&r.start); err != nil {
		return err
	}
	ai.replaying = true
	defer func(scale float64) { ai.scale, ai.extra, ai.replaying = scale, false, false }(ai.scale)
	var state, given Snapshot
	ai.capture(&state)
	for _, s := range r.steps {
		if s.system == SyncIn {
			ai.scale, ai.extra = s.scale, s.extra
		}
		if len(s.input) > 0 {
			if err := ai.give(&given, &state, s, r.start.trusted); err != nil {
				return fmt.Errorf("the input to frame %d: %w", s.frame, err)
			}
		}
		ai.Run(s.system)
		if ai.capture(&state); xxhash.Sum64(state.data) != s.hash {
			return &Divergence{Frame: s.frame, System: s.system}
		}
	}
	return nil
}

func (ai *AI) give(given, state *Snapshot, s step, trusted bool) (err error) {
	given.catalogue, given.trusted = state.catalogue, trusted
	if given.data, err = patch.Apply(given.data[:0], state.data, s.input); err != nil {
		return err
	}
	if err := given.readRoster(); err != nil {
		return err
	}
	return ai.Restore(given)
}

func recordingFormat() sealed.Format {
	return sealed.Format{Name: "recording", Version: 1, MaxMiB: 2000}
}

// MarshalBinary returns the recording as a file's content, with a version and a checksum.
func (r *Recording) MarshalBinary() ([]byte, error) {
	if len(r.start.data) == 0 {
		return nil, errors.New("the recording is empty: fill it with Record")
	}
	w := wire.Writer(nil)
	r.code(&w)
	return recordingFormat().Seal(w.Bytes())
}

// UnmarshalBinary is as [Snapshot.UnmarshalBinary].
func (r *Recording) UnmarshalBinary(data []byte) error {
	body, _, err := recordingFormat().Open(data)
	if err != nil {
		return err
	}
	var fresh Recording
	c := wire.Reader(body)
	if fresh.code(&c); c.Err() != nil {
		return fmt.Errorf("the recording is malformed: %w", c.Err())
	}
	*r = fresh
	return nil
}

// WriteFile is as [Snapshot.WriteFile].
func (r *Recording) WriteFile(path string) error {
	data, err := r.MarshalBinary()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// ReadFile is as [Snapshot.ReadFile].
func (r *Recording) ReadFile(fsys fs.FS, name string) error {
	return recordingFormat().Read(fsys, name, r.UnmarshalBinary)
}

func (r *Recording) code(c *wire.Coder) {
	r.start.code(c)
	// Systems go by name, since their numbers change as more are added.
	var names []byte
	for i := range c.Len(len(r.steps)) {
		if c.Err() != nil {
			return
		} else if c.Reading() {
			r.steps = append(r.steps, step{})
		}
		s := &r.steps[i]
		names = append(names[:0], s.system.String()...)
		c.Blob(&names)
		s.system = System(slices.Index(systemNames[:], string(names)))
		c.Int(&s.frame)
		if c.Word(&s.hash); s.system == SyncIn {
			c.Blob(&s.input)
			c.Word(&s.before)
			c.Float(&s.scale)
			c.Bool(&s.extra)
		}
		if s.system > SyncOut || !(s.scale >= 0 && s.scale <= maxScale) {
			c.Fail(fmt.Errorf("step %d has the system %q and a time scale of %v", i, names, s.scale))
		}
	}
}
