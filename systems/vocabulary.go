package systems

import (
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/internal/private"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
)

// vocabulary is a game's keys, nodes and trees. A game fills it through noumiso.Definitions.
type vocabulary struct {
	schema  *blackboard.Schema
	library *bt.Library[*Actor]
	loader  *treefile.Loader
	queries *query.Nodes
	domains *program.Library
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
	v.domains = execution.DefineNodes(v.library, cast{})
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
func (v *vocabulary) Domains() *htn.Library { return (*htn.Library)(v.domains) }

// Queries returns the query nodes.
func (v *vocabulary) Queries() *query.Nodes { return v.queries }

// keys lists the schema's keys without allocating each time.
func (ai *AI) keys() []blackboard.Slot {
	if schema := ai.vocabulary.schema; schema.Len() != len(ai.keyList) {
		ai.keyList = schema.Slots()
	}
	return ai.keyList
}
