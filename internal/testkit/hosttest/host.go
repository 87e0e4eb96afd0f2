// Package hosttest is the conformance suite that every host must pass.
package hosttest

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// Host is a game's view of a world: what it can do to entities between frames.
type Host interface {
	Spawn(noumiso.Kind, noumiso.Vec) noumiso.Entity
	Remove(noumiso.Entity)
	Get(noumiso.Entity) components.Set
	Add(noumiso.Entity, components.Parts) components.Set
	Drop(noumiso.Entity, components.Parts)
	Position(noumiso.Entity) noumiso.Vec
	Place(noumiso.Entity, noumiso.Vec)
	// Replace gives an entity the components that are not nil in the set: by address, if the host can.
	// They may be another entity's.
	Replace(noumiso.Entity, components.Set)
}

// Embedded is the embedded world as a Host.
func Embedded(ai *noumiso.AI) Host { return embedded{noumiso.NewWorld(ai)} }

type embedded struct{ *noumiso.World }

func (w embedded) Replace(e noumiso.Entity, from components.Set) { Overwrite(w.Get(e), from) }

// Overwrite copies the components that are not nil in from.
func Overwrite(to, from components.Set) {
	overwrite(to.Agent, from.Agent)
	overwrite(to.Intent, from.Intent)
	overwrite(to.Blackboard, from.Blackboard)
	overwrite(to.Sensors, from.Sensors)
	overwrite(to.TreeCursor, from.TreeCursor)
	overwrite(to.Route, from.Route)
	overwrite(to.QueryBuffer, from.QueryBuffer)
	overwrite(to.SmartObject, from.SmartObject)
	overwrite(to.Plan, from.Plan)
	overwrite(to.Squad, from.Squad)
}

func overwrite[C any](to, from *C) {
	if from != nil {
		*to = *from
	}
}
