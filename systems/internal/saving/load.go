package saving

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/internal/engine/saved"
	v1 "github.com/noumiso/noumiso/internal/engine/saved/v1"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errPatched = errors.New("the snapshot was saved with other keys or trees, or before a call to Keep or Employ; Load allows for that")

// Load restores a snapshot, allowing for a patch or not. The host is nil if it cannot change its agents.
// Load only ever restores an image that is known to be sound, so that it cannot fail half way.
func (sv *System) Load(host Restorer, s *Snapshot, patched bool) (Changes, error) {
	if s.listing == nil {
		return Changes{}, errEmpty
	}
	kept, err := sv.keptOf(s.listing.Kept)
	if err != nil {
		return Changes{}, err
	}
	fits := sv.catalogue().extends(s.listing)
	if err := s.level.fits(sv.given); err != nil && (!patched || s.level.moved) {
		return Changes{}, err
	}
	if !patched && (len(kept) < len(sv.kept) || !fits && s.listing.Layout == imageLayout) {
		return Changes{}, errPatched
	}
	sameLevel := s.version1 == nil && (!patched || s.level.moved || hidden.Of(sv.Map).Tenancy().HadLevel(s.level.digest))
	if fits && sameLevel {
		if err := sv.rehearse(s, kept); err == nil {
			return Changes{}, sv.restore(host, s, s.level, kept)
		} else if !patched {
			return Changes{}, err
		}
	}

	state, err := sv.lasting(s, kept)
	if err != nil {
		return Changes{}, err
	}
	ground := terrain{tiles: &state.Map, level: s.level}
	if !sameLevel {
		ground, err = sv.patchMap(state)
		if err != nil {
			return Changes{}, err
		}
		if fits && !ground.patched && sv.rehearse(s, kept) == nil {
			return Changes{}, sv.restore(host, s, ground.level, kept)
		}
	}
	image, changes, err := sv.rebuild(state, ground, kept)
	if err == nil && !patched && changes.Restarted+len(changes.Keys) > 0 {
		err = errPatched
	}
	if err == nil {
		err = sv.restore(host, image, ground.level, kept)
	}
	if err != nil {
		return Changes{}, err
	}
	return changes, nil
}

// lasting returns a snapshot's lasting state, which the caller must not change.
func (sv *System) lasting(s *Snapshot, kept []kept) (*saved.State, error) {
	switch {
	case s.state != nil:
		return s.state, nil
	case s.version1 == nil:
		return s.export()
	}
	game := v1.Game{KeptSize: func(i int, data []byte) (int, error) { return kept[i].measure(data) }}
	for _, t := range sv.Vocabulary.CompiledTrees() {
		game.Trees = append(game.Trees, t.Compiled()...)
	}
	return s.version1.Complete(game)
}

// withDouble runs a trial on an AI like this one but of no consequence, whose kept states are only their bytes.
// It then tries those bytes on the real states.
func (sv *System) withDouble(grid *nav.Grid, kept []kept, trial func(double *System) error) (err error) {
	double := sv.game.Double(grid)
	defer double.Pool.Close()
	for _, k := range kept {
		double.Keep(k.name, new(wire.Raw))
	}
	defer func() {
		if fault := recover(); fault != nil { // an index that the checksum vouched for, but nothing else did
			err = malformed(fmt.Errorf("%v", fault))
		}
	}()
	err = trial(double)
	for i := 0; err == nil && i < len(kept); i++ {
		err = kept[i].try(*double.kept[i].state.(*wire.Raw))
	}
	return err
}

// rehearse returns an error if an image cannot be restored.
func (sv *System) rehearse(s *Snapshot, kept []kept) error {
	if s.catalogue != nil && s.catalogue.source == sv.Vocabulary { // Save has filled it, from these very definitions
		return nil
	}
	return sv.withDouble(s.level.blank(), kept, func(double *System) error {
		return double.overwrite(plainHost{}, s.whole(), sv.catalogue().coding(double.kept))
	})
}

// rebuild makes an image of lasting state, for the present definitions.
func (sv *System) rebuild(state *saved.State, ground terrain, kept []kept) (image *Snapshot, changes Changes, err error) {
	grid, err := savedmap.Import(ground.tiles)
	if err != nil {
		return nil, changes, malformed(err)
	}
	image = new(Snapshot)
	err = sv.withDouble(grid, kept, func(double *System) (err error) {
		for i, k := range state.Kept {
			*double.kept[i].state.(*wire.Raw) = k.Data
		}
		changes, err = double.importState(state, ground)
		if err != nil {
			return err
		}
		double.Save(image)
		return double.overwrite(plainHost{}, image, sv.catalogue().coding(double.kept))
	})
	return image, changes, err
}

func malformed(cause error) error { return fmt.Errorf("the snapshot is malformed: %w", cause) }
