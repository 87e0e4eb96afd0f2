package v1

import "github.com/noumiso/noumiso/internal/engine/saved"

// ReadRecording reads the body of a recording file. The start has the game's first input in it.
//
// An input was the difference between the bytes of two states. Only the first engine could make the earlier one again,
// so any later input says no more than that the game did something.
func ReadRecording(body []byte) (start *Snapshot, steps []saved.SystemRun, err error) {
	r := &reader{rest: body}
	catalogue, data := r.blob(), r.blob()
	steps = list(r, func() saved.SystemRun {
		s := saved.SystemRun{System: string(r.blob()), Frame: r.int(), Hash: r.word()}
		if s.System == "sync_in" {
			s.Input, s.Before, s.Scale, s.Extra = r.blob(), r.word(), r.float(), r.bool()
		}
		return s
	})
	if len(steps) > 0 && len(steps[0].Input) > 0 {
		data, steps[0].Input = r.patch(data, steps[0].Input), nil
	}
	if r.err != nil {
		return nil, nil, r.err
	}
	start, err = decode(catalogue, data)
	return start, steps, err
}

// patch applies a list of bytes to skip, bytes to keep and bytes to insert.
func (r *reader) patch(old, edits []byte) (patched []byte) {
	from, p := &reader{rest: old}, &reader{rest: edits}
	for len(p.rest) > 0 {
		if skip, keep := p.int(), p.int(); p.need(skip >= 0 && keep >= 0) {
			from.take(skip)
			patched = append(append(patched, from.take(keep)...), p.blob()...)
		}
	}
	r.need(p.err == nil && from.err == nil)
	return patched
}
