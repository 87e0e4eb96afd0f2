package noumiso

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/systems"
)

// World is a plain store of agents, for servers, tests and games with no ECS. It holds only noumiso's components.
//
// Use it between frames, or from a node that is not parallel-safe. Its methods treat a removed agent as nobody:
// they do nothing, or return zero.
type World struct{ table *systems.Table }

// NewWorld returns an empty world, and makes it the AI's host. It panics if the AI has one already.
func NewWorld(ai *AI) *World {
	w := &World{ai.Agents()}
	ai.Attach(embedded{w})
	return w
}

// WorldOf returns the embedded world that a node's agent is in, or nil if it has another host.
// Like [Actor.Host], it is not for parallel-safe nodes.
func WorldOf(a *Actor) *World {
	host, _ := a.Host().(embedded)
	return host.world
}

// Spawn adds an agent.
func (w *World) Spawn(kind Kind, at Vec) Entity { return w.table.Spawn(kind, at) }

// Remove removes an agent. Its running tasks are aborted when the next frame begins.
func (w *World) Remove(e Entity) { w.table.Leave(e) }

// Get returns an agent's components. They stay where they are until they are dropped.
// The first call for an agent makes them, which takes about 750 bytes; until then it has only its state.
func (w *World) Get(e Entity) components.Set { return w.table.Components(e) }

// Add gives an agent the components that it lacks of these, as zero values, and returns all that it has.
func (w *World) Add(e Entity, parts components.Parts) components.Set {
	set := w.Get(e)
	w.table.Bind(e, set.Only(set.Parts()|parts))
	return w.Get(e)
}

// Drop takes components from an agent, which aborts its running tasks. One that is left with none is removed.
func (w *World) Drop(e Entity, parts components.Parts) {
	set := w.Get(e)
	if left := set.Parts() &^ parts; left == 0 {
		w.Remove(e)
	} else {
		w.table.Bind(e, set.Only(left))
	}
}

// Position returns where an agent is.
func (w *World) Position(e Entity) Vec { return w.table.Position(e) }

// Place moves an agent. A long jump counts as a teleport, after which it plans its route again.
func (w *World) Place(e Entity, at Vec) { w.table.Place(e, at) }

// embedded is a World as a host. The table is its only storage, so it has nothing to sync.
type embedded struct{ world *World }

func (embedded) SyncIn(*systems.Table)  {}
func (embedded) SyncOut(*systems.Table) {}
func (embedded) Keeps(Entity) bool      { return true }
func (embedded) Discard(Entity)         {}

func (embedded) Revive(Entity, components.Parts) components.Set { return components.Set{} }
