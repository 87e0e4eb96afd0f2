package systems

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso/internal/saved"
	v1 "github.com/noumiso/noumiso/internal/saved/v1"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Restore rolls back to a snapshot, which may come from another AI with the same definitions and Config. It calls no
// hook of any task. After an error nothing has changed.
func (ai *AI) Restore(s *Snapshot) error {
	ai.enter("Restore")
	defer ai.exit()
	_, err := ai.load(ai.restorer(s), s, false)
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
	return ai.load(host, s, true)
}

var errPatched = errors.New("the snapshot was saved with other keys or trees, or before a call to Keep or Employ; Load allows for that")

// load only ever restores an image that is known to be sound, so that it cannot fail half way.
func (ai *AI) load(host Restorer, s *Snapshot, patched bool) (Changes, error) {
	if s.listing == nil {
		return Changes{}, errEmpty
	}
	kept, err := ai.keptOf(s.listing.Kept)
	if err != nil {
		return Changes{}, err
	}
	fits := ai.catalogue().extends(s.listing)
	if !patched {
		if err := s.level.fits(ai.given); err != nil {
			return Changes{}, err
		} else if len(kept) < len(ai.kept) || !fits && s.listing.Layout == imageLayout {
			return Changes{}, errPatched
		}
	}
	sameLevel := s.version1 == nil && (!patched || ai.config.Grid.Tenancy().HadLevel(s.level.digest))
	if fits && sameLevel {
		if err := ai.rehearse(s, kept); err == nil {
			return Changes{}, ai.restore(host, s, s.level, kept)
		} else if !patched {
			return Changes{}, err
		}
	}

	state, err := ai.lasting(s, kept)
	if err != nil {
		return Changes{}, err
	}
	ground := terrain{tiles: &state.Map, level: s.level}
	if !sameLevel {
		if ground, err = ai.patchMap(state); err != nil {
			return Changes{}, err
		}
		if fits && !ground.patched && ai.rehearse(s, kept) == nil {
			return Changes{}, ai.restore(host, s, ground.level, kept)
		}
	}
	image, changes, err := ai.rebuild(state, ground, kept)
	if err == nil && !patched && changes.Restarted+len(changes.Keys) > 0 {
		err = errPatched
	}
	if err == nil {
		err = ai.restore(host, image, ground.level, kept)
	}
	if err != nil {
		return Changes{}, err
	}
	return changes, nil
}

// lasting returns a snapshot's lasting state, which the caller must not change.
func (ai *AI) lasting(s *Snapshot, kept []kept) (*saved.State, error) {
	switch {
	case s.state != nil:
		return s.state, nil
	case s.version1 == nil:
		return s.export()
	}
	game := v1.Game{KeptSize: func(i int, data []byte) (int, error) { return kept[i].measure(data) }}
	for _, t := range compiledTrees(ai.vocabulary.library) {
		game.Trees = append(game.Trees, t.Compiled()...)
	}
	return s.version1.Complete(game)
}

// withDouble runs a trial on an AI like this one but of no consequence, whose kept states are only their bytes.
// It then tries those bytes on the real states.
func (ai *AI) withDouble(grid *nav.Grid, kept []kept, trial func(double *AI) error) (err error) {
	config := ai.config
	config.Grid, config.Workers = grid, 1
	double, err := ai.vocabulary.NewAI(config)
	if err != nil {
		return err
	}
	defer double.Close()
	for _, job := range ai.jobs.all {
		double.Employ(job)
	}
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
func (ai *AI) rehearse(s *Snapshot, kept []kept) error {
	if s.catalogue != nil && s.catalogue.source == ai.vocabulary { // Save has filled it, from these very definitions
		return nil
	}
	return ai.withDouble(ai.given.blank(), kept, func(double *AI) error {
		return double.overwrite(plainHost{}, s.whole(), ai.catalogue().coding(double.kept))
	})
}

// rebuild makes an image of lasting state, for the present definitions.
func (ai *AI) rebuild(state *saved.State, ground terrain, kept []kept) (image *Snapshot, changes Changes, err error) {
	grid, err := nav.ImportGrid(ground.tiles)
	if err != nil {
		return nil, changes, malformed(err)
	}
	image = new(Snapshot)
	err = ai.withDouble(grid, kept, func(double *AI) (err error) {
		for i, k := range state.Kept {
			*double.kept[i].state.(*wire.Raw) = k.Data
		}
		if changes, err = double.importState(state, ground); err != nil {
			return err
		}
		double.Save(image)
		return double.overwrite(plainHost{}, image, ai.catalogue().coding(double.kept))
	})
	return image, changes, err
}

func malformed(cause error) error { return fmt.Errorf("the snapshot is malformed: %w", cause) }
