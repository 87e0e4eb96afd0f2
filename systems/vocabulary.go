package systems

import (
	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// Vocabulary is a game's keys, nodes and trees. A game fills it through noumiso.Definitions.
type Vocabulary struct {
	schema  *blackboard.Schema
	library *bt.Library[*Actor]
	queries *queries.Nodes[*Actor]
}

// NewVocabulary returns a vocabulary of the built-in nodes.
func NewVocabulary() *Vocabulary {
	schema := new(blackboard.Schema)
	library := bt.NewLibrary[*Actor](schema)
	bt.DefineTask(library, "MoveTo", buildMoveTo, bt.ParallelSafe(),
		bt.Doc("Walks to a place, following it if it moves. Fails if there is no way, or the place is unset or gone."))
	return &Vocabulary{schema, library, queries.Define(library, askers{})}
}

// Schema returns the keys.
func (v *Vocabulary) Schema() *blackboard.Schema { return v.schema }

// Library returns the nodes and the trees.
func (v *Vocabulary) Library() *bt.Library[*Actor] { return v.library }

// Queries returns the query nodes.
func (v *Vocabulary) Queries() *queries.Nodes[*Actor] { return v.queries }

// fingerprint changes whenever the layout of an agent's saved state may have.
func (v *Vocabulary) fingerprint() (hash uint64) {
	for _, t := range v.library.Trees() {
		hash = rng.Mix(hash+1) ^ t.Fingerprint()
	}
	for _, key := range v.schema.Slots() {
		hash = rng.Mix(hash+uint64(key.Type())) ^ xxhash.Sum64String(key.Name())
	}
	return hash
}
