package table

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/probe"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// Vocabulary is a game's definitions, as the systems read them. Many tables may share one.
type Vocabulary struct {
	Schema *boards.Schema
	// Nodes has the nodes and the trees. To a built-in node, its agent is a *Worker.
	Nodes   *bt.Library[*Worker]
	Queries *query.Nodes
	Domains *program.Library
	Files   probe.Files // the loader of the trees

	Movements []Movement
	// Offset is the first of theirs that is not zero.
	Offset   geom.Vec
	Senses   []CustomSense
	Bindings []SenseBinding
	Objects  map[blackboard.Name]*ObjectType // read only when an object joins

	Flocks  bool // some tree steers by its neighbours
	Shoots  bool // some tree tests a line of fire
	OnPanic func(*Panic)
	// OnWarning is nil for the standard logger.
	OnWarning func(error)
}

// CompiledTrees returns the trees, oldest first.
func (v *Vocabulary) CompiledTrees() (trees []*interp.Tree) {
	for _, t := range v.Nodes.Trees() {
		trees = append(trees, (*interp.Tree)(t))
	}
	return trees
}

// Owns reports whether a tree was compiled in these definitions.
func (v *Vocabulary) Owns(t *bt.Tree) bool { return (*boards.Schema)(t.Schema()) == v.Schema }

// Declares reports whether a key was declared in them, or is the zero key.
func (v *Vocabulary) Declares(key blackboard.Slot) bool {
	own, _ := v.Schema.Lookup(key.Name())
	return key.IsZero() || own == boards.Slot(key)
}

// CustomSense is a sense of the game's own. Perceive may be nil.
type CustomSense struct {
	Name     string
	Perceive func(*Worker, sensors.Stimulus) float64
}

// SenseKeys are the keys that systems.SenseKeys documents.
type SenseKeys struct {
	Who            blackboard.Key[Entity]
	At             blackboard.Key[geom.Vec]
	Strength       blackboard.Key[float64]
	Event          blackboard.Event
	UntilForgotten bool
}

// SenseBinding has one kind of change, by some senses, write keys.
type SenseBinding struct {
	SenseKeys
	Kind   sensors.ChangeKind
	Senses sensors.Sense
}

// ObjectType is a type of smart object, as systems.ObjectType documents it.
type ObjectType struct {
	Name     string
	Tags     components.Tags
	Places   []geom.Vec
	Within   float64
	Allows   func(user *Worker, object Entity) bool
	Use      *interp.Tree
	Key      blackboard.Key[Entity]
	Cooldown float64
}
