package systems

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/patch"
	"github.com/noumiso/noumiso/internal/saved"
)

// Recording is a run of an AI: where it began, all that the game did to it between frames, and the hash after
// each system. The zero value is empty.
type Recording struct {
	start Snapshot
	runs  []saved.SystemRun
	file  []byte // if it was read from one
}

// recorder finds the game's input as the difference between two images, so it misses no way of giving any.
type recorder struct {
	into       *Recording
	last, next Snapshot
	lastCuts   []patch.Cut
	pending    saved.SystemRun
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

// takeInput is called once SyncIn has settled the table. The first input goes into the start, which as lasting state
// any later release can read.
func (rec *recorder) takeInput(ai *AI, scale float64) {
	ai.capture(&rec.next)
	rec.pending = saved.SystemRun{Before: xxhash.Sum64(rec.next.data), Scale: scale, Extra: ai.extra}
	if len(rec.into.runs) == 0 {
		ai.capture(&rec.into.start)
	} else if !slices.Equal(rec.last.data, rec.next.data) {
		rec.pending.Input = patch.Make(rec.last.data, rec.lastCuts, rec.next.data, ai.cuts)
	}
}

func (rec *recorder) ran(ai *AI, s System) {
	rec.remember(ai)
	rec.pending.System, rec.pending.Frame, rec.pending.Hash = s.String(), ai.frame, xxhash.Sum64(rec.last.data)
	rec.into.runs, rec.pending = append(rec.into.runs, rec.pending), saved.SystemRun{}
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

// Compare returns a [*Divergence] for the first step at which two runs differ, or nil if one is the start of the other.
func (r *Recording) Compare(other *Recording) error {
	for i, a := range r.runs[:min(len(r.runs), len(other.runs))] {
		b := other.runs[i]
		if input := a.Before != b.Before || a.Scale != b.Scale; input || a.Hash != b.Hash || a.System != b.System {
			return &Divergence{Frame: a.Frame, System: systemNamed(a.System), Input: input}
		}
	}
	return nil
}

// Exact reports whether this release has the hashes of the one that made the recording, so that a replay can check them.
func (r *Recording) Exact() bool {
	return r.start.listing != nil && r.start.listing.Layout == imageLayout
}

// Replay goes back to the start of a recording and runs it, without the game. It returns a [*Divergence] and stops
// after the first system that does not give the recorded hash. The AI needs the same definitions and Config, and
// a host that can bring agents back, as the embedded world can. Its time scale is left as it was.
//
// A recording that is not [Recording.Exact] is run unchecked, as far as the game's next input after its first frame.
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
	for _, run := range r.runs {
		system := systemNamed(run.System)
		if system == SyncIn {
			ai.scale, ai.extra = run.Scale, run.Extra
		}
		if len(run.Input) > 0 && !r.Exact() {
			return &Divergence{Frame: run.Frame, Input: true, OtherRelease: true}
		} else if len(run.Input) > 0 {
			if err := ai.give(&given, &state, run.Input, r.start.catalogue); err != nil {
				return fmt.Errorf("the input to frame %d: %w", run.Frame, err)
			}
		}
		if ai.Run(system); !r.Exact() {
			continue
		}
		if ai.capture(&state); xxhash.Sum64(state.data) != run.Hash {
			return &Divergence{Frame: run.Frame, System: system}
		}
	}
	return nil
}

// give restores the image that an input makes of the present one. origin is nil if the input comes from a file.
func (ai *AI) give(given, state *Snapshot, input []byte, origin *catalogue) (err error) {
	given.catalogue, given.listing, given.level, given.dormant = origin, state.listing, state.level, state.dormant
	if given.data, err = patch.Apply(given.data[:0], state.data, input); err != nil {
		return err
	}
	if err := given.readRoster(); err != nil {
		return err
	}
	return ai.Restore(given)
}
