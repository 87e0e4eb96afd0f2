package systems

import (
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/objects"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// ObjectType describes a type of smart object: what it advertises, and how it is used.
type ObjectType struct {
	// Tags are what queries find it by, besides the type's name and its Agent's tags.
	Tags []string
	// Places are where its users stand, one each, from its position and turned with its facing.
	// With none it takes one user, who walks up to it. There may be at most 1,024.
	Places []geom.Vec
	// Within is how near its place a user must come. It is at least a quarter of a tile.
	Within float64
	// Allows, if set, says whether an agent may claim an object. Queries call it on the workers, so it must change
	// nothing, and cannot use the host.
	Allows func(user *Actor, object Entity) bool
	// Use is the tree that a user runs at its place, on its own blackboard. [Actor.Claimed] tells a task the object.
	// Without a tree, arriving counts as a use.
	Use *bt.Tree
	// Key, if set, is written with the object on the blackboard of whoever claims it.
	Key blackboard.Key[Entity]
	// Cooldown is the seconds for which it refuses claims after a use has succeeded. Infinity means for good.
	Cooldown float64
}

// Object defines a type of smart object, and returns its component, for a [components.Kind]'s Object.
func (d *Definitions) Object(name string, o ObjectType) (components.SmartObject, error) {
	kind := table.ObjectType{
		Name: name, Tags: components.TagsOf(append(slices.Clone(o.Tags), name)...),
		Places: o.Places, Within: o.Within, Use: (*interp.Tree)(o.Use), Key: o.Key, Cooldown: o.Cooldown,
	}
	if o.Allows != nil {
		kind.Allows = func(w *table.Worker, object Entity) bool { return o.Allows(actorOf(w), object) }
	}
	if err := objects.Define(d.v, kind); err != nil {
		return components.SmartObject{}, err
	}
	return d.FindObject(name)
}

// FindObject returns the component of a type that has been defined, as for an object named in a map file.
func (d *Definitions) FindObject(name string) (components.SmartObject, error) {
	return objects.Find(d.v, name)
}
