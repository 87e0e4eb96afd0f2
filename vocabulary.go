package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/query"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/sensors"
)

// vocabulary is where package systems keeps a game's definitions.
type vocabulary interface {
	NewAI(Config) (*AI, error)
	Schema() *blackboard.Schema
	Library() *bt.Library[*Actor]
	Loader() *treefile.Loader
	Domains() *htn.Library
	Queries() *query.Nodes
	OnPanic(func(*Panic)) error
	DefineObject(string, ObjectType) (components.SmartObject, error)
	Object(string) (components.SmartObject, error)
	DefineSense(string, func(*Actor, Stimulus) float64) (sensors.Sense, error)
	BindSenses(sensors.ChangeKind, sensors.Sense, SenseKeys) error
}
