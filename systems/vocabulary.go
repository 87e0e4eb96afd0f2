package systems

import (
	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/private"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/queries"
)

// vocabulary is a game's keys, nodes and trees. A game fills it through noumiso.Definitions.
type vocabulary struct {
	schema  *blackboard.Schema
	library *bt.Library[*Actor]
	loader  *treefile.Loader
	queries *queries.Nodes[*Actor]
	domains *htn.Library
	senses  senseWords
	flocks  bool // some tree steers by its neighbours
	onPanic func(*Panic)
	objects map[blackboard.Name]*objectType // read only when an object joins
}

// Wiring is how package noumiso makes its Definitions. No other module can call it.
func Wiring(private.Key) *vocabulary { //nolint:revive // the type's methods are no part of the API
	schema := new(blackboard.Schema)
	v := &vocabulary{schema: schema, library: bt.NewLibrary[*Actor](schema)}
	defineMovement(v)
	defineGamepad(v)
	defineSteer(v)
	defineGroupNodes(v)
	defineQueries(v)
	defineInfluence(v)
	defineObjectNodes(v)
	defineSenseNodes(v)
	v.domains = htn.DefineNodes(v.library, cast{})
	v.library.MarkBuiltin()
	v.loader = treefile.NewLoader(v.library)
	return v
}

// Schema returns the keys.
func (v *vocabulary) Schema() *blackboard.Schema { return v.schema }

// Library returns the nodes and the trees.
func (v *vocabulary) Library() *bt.Library[*Actor] { return v.library }

// Loader returns the loader of tree files.
func (v *vocabulary) Loader() *treefile.Loader { return v.loader }

// Domains returns the planning domains.
func (v *vocabulary) Domains() *htn.Library { return v.domains }

// Queries returns the query nodes.
func (v *vocabulary) Queries() *queries.Nodes[*Actor] { return v.queries }

// keys lists the schema's keys without allocating each time.
func (ai *AI) keys() []blackboard.Slot {
	if schema := ai.vocabulary.schema; schema.Len() != len(ai.keyList) {
		ai.keyList = schema.Slots()
	}
	return ai.keyList
}

// fingerprint changes whenever the layout of an agent's saved state may have.
func (ai *AI) fingerprint() (hash uint64) {
	for _, t := range ai.vocabulary.library.Trees() {
		hash = rng.Mix(hash+1) ^ t.Fingerprint()
	}
	for _, key := range ai.keys() {
		hash = rng.Mix(hash+uint64(key.Type())+uint64(key.Scope())<<8) ^ xxhash.Sum64String(key.Name())
	}
	for name, o := range ai.vocabulary.objects {
		hash += rng.Mix(uint64(name) + uint64(len(o.Places))) // a sum, so the map's order does not matter
	}
	return hash ^ ai.vocabulary.senses.hash
}
