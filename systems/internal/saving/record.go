package saving

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/systems/internal/patch"
)

// Recording is what systems.Recording documents.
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

// Record overwrites r with the run from now on. A nil r only stops.
func (sv *System) Record(r *Recording) {
	sv.recorder = nil
	if r != nil {
		*r = Recording{}
		sv.Save(&r.start)
		sv.recorder = &recorder{into: r}
		sv.remember()
	}
}

func (sv *System) remember() {
	rec := sv.recorder
	sv.capture(&rec.last)
	rec.lastCuts = append(rec.lastCuts[:0], sv.cuts...)
}

// TakeInput is called once SyncIn has settled the table. The first input goes into the start, which as lasting state
// any later release can read.
func (sv *System) TakeInput(scale float64) {
	rec := sv.recorder
	if rec == nil {
		return
	}
	sv.capture(&rec.next)
	rec.pending = saved.SystemRun{Before: xxhash.Sum64(rec.next.data), Scale: scale, Extra: sv.Extra}
	if len(rec.into.runs) == 0 {
		sv.capture(&rec.into.start)
	} else if moved := rec.last.level.shape != sv.level.shape; moved || !slices.Equal(rec.last.data, rec.next.data) {
		rec.pending.Input = patch.Make(rec.last.data, rec.lastCuts, rec.next.data, sv.cuts)
		if moved {
			rec.pending.MovedTo = sv.level.export()
		}
	}
}

// Ran is called after each system.
func (sv *System) Ran(system string) {
	rec := sv.recorder
	if rec == nil {
		return
	}
	sv.remember()
	rec.pending.System, rec.pending.Frame, rec.pending.Hash = system, sv.Number, xxhash.Sum64(rec.last.data)
	rec.into.runs, rec.pending = append(rec.into.runs, rec.pending), saved.SystemRun{}
}

// Divergence is the run of a system at which two recordings first differ, as systems.Divergence documents it.
type Divergence struct {
	*saved.SystemRun
	InInput, OtherRelease bool
}

// Compare returns nil if one run is the start of the other.
func (r *Recording) Compare(other *Recording) *Divergence {
	for i := range min(len(r.runs), len(other.runs)) {
		a, b := &r.runs[i], &other.runs[i]
		if input := a.Before != b.Before || a.Scale != b.Scale; input || a.Hash != b.Hash || a.System != b.System {
			return &Divergence{SystemRun: a, InInput: input}
		}
	}
	return nil
}

// Runs returns those of the systems, in order.
func (r *Recording) Runs() []saved.SystemRun { return r.runs }

// Exact reports whether this release has the hashes of the one that made the recording, so that a replay can check them.
func (r *Recording) Exact() bool {
	return r.start.listing != nil && r.start.listing.Layout == imageLayout
}

// Replay restores the start of a recording, and has each system run. It stops at the first that diverges.
func (sv *System) Replay(r *Recording, restore func(*Snapshot) error, run func(*saved.SystemRun)) (*Divergence, error) {
	if sv.recorder != nil {
		return nil, errors.New("an AI cannot replay while it records")
	}
	if err := restore(&r.start); err != nil {
		return nil, err
	}
	sv.Replaying = true
	defer func() { sv.Replaying = false }()
	var now, given Snapshot
	sv.capture(&now)
	for i := range r.runs {
		step := &r.runs[i]
		if len(step.Input) > 0 && !r.Exact() {
			return &Divergence{SystemRun: step, InInput: true, OtherRelease: true}, nil
		}
		if len(step.Input) > 0 {
			err := given.patch(&now, step, r.start.catalogue)
			if err == nil {
				err = restore(&given)
			}
			if err != nil {
				return nil, fmt.Errorf("the input to frame %d: %w", step.Frame, err)
			}
		}
		run(step)
		if !r.Exact() {
			continue
		}
		sv.capture(&now)
		if xxhash.Sum64(now.data) != step.Hash {
			return &Divergence{SystemRun: step}, nil
		}
	}
	return nil, nil
}

// patch makes s the image that an input makes of another. origin is nil if the input comes from a file.
func (s *Snapshot) patch(before *Snapshot, step *saved.SystemRun, origin *catalogue) (err error) {
	s.catalogue, s.listing, s.level, s.dormant = origin, before.listing, before.level, before.dormant
	s.data, err = patch.Apply(s.data[:0], before.data, step.Input)
	if err != nil {
		return err
	}
	if step.MovedTo != nil {
		grid, err := savedmap.Import(step.MovedTo)
		if err != nil {
			return err
		}
		s.level = &level{shape: shapeOf(grid), moved: true}
	}
	return s.readRoster()
}
