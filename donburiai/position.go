package donburiai

import (
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
)

// position is one of the places where the game keeps its entities' positions.
type position struct {
	typ donburi.IComponentType
	get func(unsafe.Pointer) noumiso.Vec
	set func(unsafe.Pointer, noumiso.Vec)
	// inherits is true for the transform, where a child's is relative to its parent's.
	inherits bool
}

// Position takes positions from one of the game's components. Pass one for each component that holds a position.
// An entity uses the first that it has, and the transform if it has none of them.
//
// set is called when an agent has moved, and by Spawn on the component's default value. It may round, to whole
// pixels say: the agent keeps the fraction. Neither function may create or remove entities or components.
// They need not check for a nil pointer: a position from Spawn or a snapshot is written once the game has filled that in.
func Position[C any](typ *donburi.ComponentType[C], get func(*C) gmath.Vec, set func(*C, gmath.Vec)) Option {
	if typ == nil || get == nil || set == nil {
		panic("donburiai: Position needs a component type and both functions")
	}
	return func(p *Plugin) {
		if slices.ContainsFunc(p.positions, func(pos *position) bool { return pos.typ == typ }) {
			p.ai.Warn(fmt.Errorf("two Position options are for the component %s, and only the first is used", typ.Name()))
			return
		}
		p.positions = append(p.positions, &position{
			typ: typ,
			get: func(c unsafe.Pointer) noumiso.Vec { return noumiso.Vec(get((*C)(c))) },
			set: func(c unsafe.Pointer, at noumiso.Vec) { set((*C)(c), gmath.Vec(at)) },
		})
	}
}

func transformPosition() *position {
	return &position{
		typ:      transform.Transform,
		get:      func(c unsafe.Pointer) noumiso.Vec { return *local(c) },
		set:      func(c unsafe.Pointer, at noumiso.Vec) { *local(c) = at },
		inherits: true,
	}
}

func local(c unsafe.Pointer) *noumiso.Vec {
	return (*noumiso.Vec)(&(*transform.TransformData)(c).LocalPosition)
}

// read is get for a component that the game may not have filled in. With a fault, the position is nowhere.
func (pos *position) read(c unsafe.Pointer) (at noumiso.Vec, fault error) {
	defer catch(&fault)
	at = nowhere() //nolint:wastedassign // the result after a panic
	return pos.get(c), nil
}

// write is the same for set. It returns what the component then holds, or with a fault, that the position is owed.
func (pos *position) write(c unsafe.Pointer, at noumiso.Vec) (stored noumiso.Vec, fault error) {
	defer catch(&fault)
	stored = owed() //nolint:wastedassign // the result after a panic
	pos.set(c, at)
	return pos.get(c), nil
}

// catch recovers from the use of a nil pointer or an empty slice, but not from a panic that the game has raised itself.
func catch(fault *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*fault = cause
	default:
		panic(cause)
	}
}

// positionIn returns where an entity with some components keeps its position, or nil.
func (p *Plugin) positionIn(types []donburi.IComponentType) *position {
	for _, pos := range p.positions {
		if slices.Contains(types, pos.typ) {
			return pos
		}
	}
	return nil
}

func (p *Plugin) positionOf(entry *donburi.Entry) *position {
	return p.positionIn(entry.Archetype().ComponentTypes())
}

// Position returns where an entity is now, agent or not, with its parents' positions added.
// It is zero if the entity has been removed or has no position.
func (p *Plugin) Position(entry *donburi.Entry) gmath.Vec {
	if !donburi.Valid(entry) {
		return gmath.Vec{}
	}
	p.expect(entry.World)
	if pos := p.positionOf(entry); pos != nil {
		if stored, fault := pos.read(entry.Component(pos.typ)); fault == nil {
			return gmath.Vec(p.inWorld(pos, entry.Entity(), stored))
		}
	}
	return gmath.Vec{}
}

// inWorld adds the positions of an entity's parents to the one that it stores.
func (p *Plugin) inWorld(pos *position, entity donburi.Entity, stored noumiso.Vec) noumiso.Vec {
	if !pos.inherits {
		return stored
	}
	offset, _ := p.inherited(entity)
	return offset.Add(stored)
}

// inherited sums the positions and the rotations of an entity's ancestors. Unlike transform.WorldPosition,
// it copes with a parent that has been removed.
func (p *Plugin) inherited(entity donburi.Entity) (offset noumiso.Vec, degrees float64) {
	const deepest = 64 // a parent whose id has been reused can close a loop
	entry := p.world.Entry(entity)
	for range deepest {
		parent, ok := transform.GetParent(entry)
		if !ok || !parent.HasComponent(transform.Transform) {
			break
		}
		t := transform.Transform.Get(parent)
		entry, offset, degrees = parent, offset.Add(noumiso.Vec(t.LocalPosition)), degrees+t.LocalRotation
	}
	return offset, degrees
}
