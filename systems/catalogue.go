package systems

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
)

// catalogue heads a snapshot. It says what the saved state's numbers stand for, so that it can be loaded after the
// game's definitions have changed.
type catalogue struct {
	keys    []listing // with their types and scopes
	trees   []listing // with their fingerprints
	objects []listing // with their numbers of places
	senses  []listing
	kept    []listing
	jobs    int

	width, height int
	bounds        geom.Rect
}

type listing struct {
	name  string
	shape uint64
}

func (ai *AI) catalogue() *catalogue {
	v, grid := ai.vocabulary, ai.config.Grid
	c := &catalogue{jobs: len(ai.jobs.all), bounds: grid.Bounds()}
	c.width, c.height = grid.Size()
	for _, key := range ai.keys() {
		c.keys = append(c.keys, listing{key.Name(), uint64(key.Type()) | uint64(key.Scope())<<8})
	}
	for _, t := range v.library.Trees() {
		c.trees = append(c.trees, listing{t.Name(), t.Fingerprint()})
	}
	for o := range maps.Values(v.objects) {
		c.objects = append(c.objects, listing{o.name, uint64(len(o.Places))})
	}
	slices.SortFunc(c.objects, func(a, b listing) int { return cmp.Compare(a.name, b.name) })
	for _, s := range v.senses.custom {
		c.senses = append(c.senses, listing{name: s.name})
	}
	for _, k := range ai.kept {
		c.kept = append(c.kept, listing{name: k.name})
	}
	return c
}

func (c *catalogue) code(w *wire.Coder) {
	for _, list := range [...]*[]listing{&c.keys, &c.trees, &c.objects, &c.senses, &c.kept} {
		wire.Resize(w, list)
		for i := range *list {
			name := []byte((*list)[i].name)
			w.Blob(&name)
			(*list)[i].name = string(name)
			wire.Int(w, &(*list)[i].shape)
		}
	}
	w.Int(&c.jobs)
	w.Int(&c.width)
	w.Int(&c.height)
	w.Vec(&c.bounds.Min)
	w.Vec(&c.bounds.Max)
}

// listed is the coded catalogue, which is kept so that saving allocates nothing.
type listed struct {
	digest uint64
	bytes  []byte
}

func (ai *AI) catalogueBytes() []byte {
	digest := rng.Mix(ai.fingerprint() + uint64(len(ai.jobs.all)))
	for _, k := range ai.kept {
		digest = rng.Mix(digest) ^ xxhash.Sum64String(k.name)
	}
	if ai.listed.bytes == nil || ai.listed.digest != digest {
		w := wire.Writer(nil)
		ai.catalogue().code(&w)
		ai.listed = listed{digest, w.Bytes()}
	}
	return ai.listed.bytes
}

// admits says why state that was saved with another catalogue cannot be translated to this one.
func (c *catalogue) admits(saved *catalogue) error {
	switch {
	case saved.width != c.width || saved.height != c.height:
		return fmt.Errorf("the snapshot's grid is %d×%d tiles, but this one is %d×%d", saved.width, saved.height, c.width, c.height)
	case saved.bounds != c.bounds:
		return fmt.Errorf("the snapshot's grid covers %v, but this one covers %v: use the same tile size and origin", saved.bounds, c.bounds)
	case saved.jobs != c.jobs:
		return fmt.Errorf("the snapshot was saved with %d jobs given to Employ, but this AI has %d", saved.jobs, c.jobs)
	case len(saved.senses) > len(c.senses) || !slices.Equal(saved.senses, c.senses[:len(saved.senses)]):
		return fmt.Errorf("the snapshot has the senses %q: define those first, in that order", namesOf(saved.senses))
	}
	var faults []error
	for _, k := range without(saved.kept, c.kept) {
		faults = append(faults, fmt.Errorf("the snapshot has the state %q: Keep it before loading", k.name))
	}
	for _, o := range without(saved.objects, c.objects) {
		faults = append(faults, fmt.Errorf("the snapshot has the smart object %q with %d Places, but the definitions do not", o.name, o.shape))
	}
	return errors.Join(faults...)
}

func without(all, those []listing) []listing {
	gone := make(map[listing]bool, len(those))
	for _, l := range those {
		gone[l] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(l listing) bool { return gone[l] })
}

func namesOf(list []listing) (names []string) {
	for _, l := range list {
		names = append(names, l.name)
	}
	return names
}
