package systems

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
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
	layout        nav.Layout
}

type listing struct {
	name  string
	shape uint64
}

func (ai *AI) catalogue() *catalogue {
	v, grid := ai.vocabulary, ai.config.Grid
	c := &catalogue{jobs: len(ai.jobs.all), layout: nav.Layout{TileSize: grid.TileSize(), Origin: grid.Bounds().Min, FourWay: grid.FourWay()}}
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
	w.Float(&c.layout.TileSize)
	w.Vec(&c.layout.Origin)
	w.Bool(&c.layout.FourWay)
}

func (s *Snapshot) readCatalogue() (*catalogue, error) {
	if len(s.data) == 0 {
		return nil, errEmpty
	}
	c, r := new(catalogue), wire.Reader(s.catalogue)
	if c.code(&r); r.Err() != nil {
		return nil, malformed(r.Err())
	}
	return c, nil
}

// Config returns the seed that the snapshot was saved with, and an empty grid of its size and layout, for a game
// that makes an AI only to load it.
func (s *Snapshot) Config() (Config, error) {
	c, err := s.readCatalogue()
	if err != nil {
		return Config{}, err
	}
	if c.width < 1 || c.height < 1 || c.width/8 > len(s.data)/c.height { // a tile takes a bit
		return Config{}, malformed(fmt.Errorf("it is too short for %d×%d tiles", c.width, c.height))
	}
	grid, err := nav.NewGrid(c.width, c.height, c.layout)
	return Config{Grid: grid, Seed: s.seed}, err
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
	case saved.layout != c.layout:
		return fmt.Errorf("the snapshot's grid has the layout %+v, but this one has %+v: use the same tile size, origin and directions", saved.layout, c.layout)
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
