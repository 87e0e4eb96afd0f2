package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Object defines a type of smart object, and returns its component, for a [Kind]'s Object.
func (d *Definitions) Object(name string, o ObjectType) (components.SmartObject, error) {
	return d.vocabulary.DefineObject(name, o)
}

// FindObject returns the component of a type that has been defined, as for an object named in a map file.
func (d *Definitions) FindObject(name string) (components.SmartObject, error) {
	return d.vocabulary.Object(name)
}

// UseObject claims a place of the smart object in a key, walks there and runs the object's tree, whose result is
// its own. It fails if the claim is refused, or the object goes. However it ends, the place is free again.
// Its "pace" port is a share of top speed.
func UseObject(object blackboard.Key[Entity]) bt.Node {
	return bt.SubTree("UseObject").WithKey("object", object)
}
