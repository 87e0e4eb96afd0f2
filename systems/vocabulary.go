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
	bt.DefineTask(library, "Aim", buildAim, bt.ParallelSafe(),
		bt.Doc("Holds the Intent's aim on a place for a time. Fails if the place is unset or gone."))
	bt.DefineTask(library, "Press", buildPress, bt.ParallelSafe(),
		bt.Doc("Holds one of the Intent's buttons for a time, aiming at a place if it is given one."))
	return &Vocabulary{schema, library, queries.Define(library, askers{})}
}

// Schema returns the keys.
func (v *Vocabulary) Schema() *blackboard.Schema { return v.schema }

// Library returns the nodes and the trees.
func (v *Vocabulary) Library() *bt.Library[*Actor] { return v.library }

// Queries returns the query nodes.
func (v *Vocabulary) Queries() *queries.Nodes[*Actor] { return v.queries }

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
	return hash
}
