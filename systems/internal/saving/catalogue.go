package saving

import (
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// imageLayout numbers the layout of a snapshot's image. Raise it with any change to what a Code method writes, or to
// what that means. Files with another are loaded from their lasting state.
const imageLayout = 5

// listing says what the numbers in an image stand for. Snapshot files hold it.
type listing struct {
	Layout int
	// Keys and Trees are hashes in the order of definition, and Objects and Domains sorted ones.
	Keys, Trees, Objects, Domains []uint64
	Movements                     []uint64
	Senses, Kept                  []string
	Jobs                          int
}

// catalogue is an AI's definitions at some time. It never changes, so a snapshot can be made into lasting state later,
// and on any goroutine.
type catalogue struct {
	listing
	digest   uint64
	bare     Bare
	source   *table.Vocabulary
	frozen   *table.Vocabulary // with its own copy of the keys, the objects and the senses
	versions []interp.Version
	trees    []*interp.Tree
	domains  []*program.Domain
	// The keys and the trees from these indices on have no former names.
	renamedKeys, renamedTrees int
}

// catalogue returns the present one, and allocates only if the definitions have changed.
func (sv *System) catalogue() *catalogue {
	if digest := sv.definitionsDigest(); sv.listed == nil || sv.listed.digest != digest {
		sv.listed = sv.newCatalogue(digest)
	}
	return sv.listed
}

func (sv *System) definitionsDigest() uint64 {
	v, hash := sv.Vocabulary, uint64(sv.game.Jobs())
	add := func(n uint64) { hash = rng.Mix(hash+1) ^ n }
	for i := range v.Schema.Len() {
		signature, _ := v.Schema.Slot(i).Signature()
		add(signature)
	}
	for _, t := range v.Nodes.Trees() {
		version := (*interp.Tree)(t).Version()
		add(version.Digest)
		if version.Renamed {
			add(0)
		}
	}
	for _, d := range v.Domains.Domains() {
		add(d.Fingerprint())
	}
	for _, count := range [...]int{len(v.Objects), len(v.Senses), len(v.Movements), len(sv.kept)} { // these are only ever added to
		add(uint64(count))
	}
	return hash
}

func (sv *System) newCatalogue(digest uint64) *catalogue {
	v, frozen := sv.Vocabulary, *sv.Vocabulary
	frozen.Schema, frozen.Objects = v.Schema.Clone(), maps.Clone(v.Objects)
	c := &catalogue{
		listing: listing{Layout: imageLayout, Jobs: sv.game.Jobs()},
		digest:  digest, bare: sv.bare, source: v, frozen: &frozen, trees: v.CompiledTrees(), domains: v.Domains.Domains(),
	}
	for i := range v.Schema.Len() {
		signature, renamed := v.Schema.Slot(i).Signature()
		c.Keys = append(c.Keys, signature)
		if renamed {
			c.renamedKeys = i + 1
		}
	}
	for i, t := range c.trees {
		version := t.Version()
		c.versions, c.Trees = append(c.versions, version), append(c.Trees, rng.Mix(version.Digest+xxhash.Sum64String(t.Name()))^t.Fingerprint())
		if version.Renamed {
			c.renamedTrees = i + 1
		}
	}
	for name, o := range v.Objects {
		signature := rng.Mix(uint64(name)) + uint64(len(o.Places))
		if o.Use != nil {
			signature = rng.Mix(signature) ^ xxhash.Sum64String(o.Use.Name())
		}
		c.Objects = append(c.Objects, signature)
	}
	for _, d := range c.domains {
		c.Domains = append(c.Domains, d.Fingerprint())
	}
	slices.Sort(c.Objects)
	slices.Sort(c.Domains)
	for _, s := range v.Senses {
		c.Senses = append(c.Senses, s.Name)
	}
	for _, m := range v.Movements {
		c.Movements = append(c.Movements, rng.Mix(xxhash.Sum64String(m.Name))^m.Settings.Digest())
	}
	for _, k := range sv.kept {
		c.Kept = append(c.Kept, k.name)
	}
	return c
}

// extends reports whether an image of some listing means the same now: the definitions have at most been added to.
func (c *catalogue) extends(old *listing) bool {
	return old == &c.listing || old.Layout == c.Layout && old.Jobs == c.Jobs &&
		startsWith(c.Keys, old.Keys) && len(old.Keys) >= c.renamedKeys &&
		startsWith(c.Trees, old.Trees) && len(old.Trees) >= c.renamedTrees &&
		startsWith(c.Movements, old.Movements) && startsWith(c.Senses, old.Senses) && includes(c.Objects, old.Objects) && includes(c.Domains, old.Domains)
}

func startsWith[T comparable](all, first []T) bool {
	return len(first) <= len(all) && slices.Equal(all[:len(first)], first)
}

func includes(sorted, some []uint64) bool {
	return !slices.ContainsFunc(some, func(n uint64) bool {
		_, found := slices.BinarySearch(sorted, n)
		return !found
	})
}
