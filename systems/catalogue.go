package systems

import (
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// imageLayout numbers the layout of a snapshot's image. Raise it with any change to what a Code method writes, or to
// what that means. Files with another are loaded from their lasting state.
const imageLayout = 1

// listing says what the numbers in an image stand for. Snapshot files hold it.
type listing struct {
	Layout int
	// Keys and Trees are hashes in the order of definition, and Objects and Domains sorted ones.
	Keys, Trees, Objects, Domains []uint64
	Senses, Kept                  []string
	Jobs                          int
}

// catalogue is an AI's definitions at some time. It never changes, so a snapshot can be made into lasting state later,
// and on any goroutine.
type catalogue struct {
	listing
	digest   uint64
	source   *vocabulary
	frozen   *vocabulary // with its own copy of the keys, the objects and the senses
	versions []interp.Version
	trees    []*interp.Tree
	domains  []*program.Domain
	// The keys and the trees from these indices on have no former names.
	renamedKeys, renamedTrees int
}

// catalogue returns the present one, and allocates only if the definitions have changed.
func (ai *AI) catalogue() *catalogue {
	if digest := ai.definitionsDigest(); ai.listed == nil || ai.listed.digest != digest {
		ai.listed = ai.newCatalogue(digest)
	}
	return ai.listed
}

func (ai *AI) definitionsDigest() uint64 {
	v, hash := ai.vocabulary, uint64(len(ai.jobs.all))
	add := func(n uint64) { hash = rng.Mix(hash+1) ^ n }
	for _, key := range ai.keys() {
		signature, _ := boards.Slot(key).Signature()
		add(signature)
	}
	for _, t := range v.library.Trees() {
		version := (*interp.Tree)(t).Version()
		if add(version.Digest); version.Renamed {
			add(0)
		}
	}
	for _, d := range v.domains.Domains() {
		add(d.Fingerprint())
	}
	for _, count := range [...]int{len(v.objects), len(v.senses.custom), len(ai.kept)} { // these are only ever added to
		add(uint64(count))
	}
	return hash
}

func (ai *AI) newCatalogue(digest uint64) *catalogue {
	v, frozen := ai.vocabulary, *ai.vocabulary
	frozen.schema, frozen.objects = (*blackboard.Schema)((*boards.Schema)(v.schema).Clone()), maps.Clone(v.objects)
	c := &catalogue{
		listing: listing{Layout: imageLayout, Jobs: len(ai.jobs.all)},
		digest:  digest, source: v, frozen: &frozen, trees: compiledTrees(v.library), domains: v.domains.Domains(),
	}
	for i, key := range ai.keys() {
		signature, renamed := boards.Slot(key).Signature()
		if c.Keys = append(c.Keys, signature); renamed {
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
	for name, o := range v.objects {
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
	for _, s := range v.senses.custom {
		c.Senses = append(c.Senses, s.name)
	}
	for _, k := range ai.kept {
		c.Kept = append(c.Kept, k.name)
	}
	return c
}

// extends reports whether an image of some listing means the same now: the definitions have at most been added to.
func (c *catalogue) extends(old *listing) bool {
	return old == &c.listing || old.Layout == c.Layout && old.Jobs == c.Jobs &&
		startsWith(c.Keys, old.Keys) && len(old.Keys) >= c.renamedKeys &&
		startsWith(c.Trees, old.Trees) && len(old.Trees) >= c.renamedTrees &&
		startsWith(c.Senses, old.Senses) && includes(c.Objects, old.Objects) && includes(c.Domains, old.Domains)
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

func compiledTrees(l *bt.Library[*Actor]) (trees []*interp.Tree) {
	for _, t := range l.Trees() {
		trees = append(trees, (*interp.Tree)(t))
	}
	return trees
}
