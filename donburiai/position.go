package donburiai

import (
	"unsafe"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
)

// position is where the game keeps its entities' positions.
type position struct {
	typ donburi.IComponentType
	get func(unsafe.Pointer) noumiso.Vec
	set func(unsafe.Pointer, noumiso.Vec)
	// inherits is true if a child's is relative to its parent's.
	inherits bool
}

// Position takes positions from one of the game's components rather than from the transform.
//
// set is called when an agent has moved, and by Spawn on the component's default value. It may round, to whole
// pixels say: the agent keeps the fraction. Neither function may create or remove entities or components.
// An agent without the component has no body, but can still think.
func Position[C any](typ *donburi.ComponentType[C], get func(*C) gmath.Vec, set func(*C, gmath.Vec)) Option {
	if typ == nil || get == nil || set == nil {
		panic("donburiai: Position needs a component type and both functions")
	}
	return func(p *Plugin) {
		p.position = position{
			typ: typ,
			get: func(c unsafe.Pointer) noumiso.Vec { return noumiso.Vec(get((*C)(c))) },
			set: func(c unsafe.Pointer, at noumiso.Vec) { set((*C)(c), gmath.Vec(at)) },
		}
	}
}

func transformPosition() position {
	return position{
		typ:      transform.Transform,
		get:      func(c unsafe.Pointer) noumiso.Vec { return noumiso.Vec((*transform.TransformData)(c).LocalPosition) },
		set:      func(c unsafe.Pointer, at noumiso.Vec) { (*transform.TransformData)(c).LocalPosition = dmath.Vec2(at) },
		inherits: true,
	}
}

// Position returns where an entity is now, agent or not, with its parents' positions added.
// It is zero if the entity has been removed or has no position.
func (p *Plugin) Position(entry *donburi.Entry) gmath.Vec {
	if !donburi.Valid(entry) || !entry.HasComponent(p.position.typ) {
		return gmath.Vec{}
	}
	p.expect(entry.World)
	at := p.position.get(entry.Component(p.position.typ))
	if p.position.inherits {
		offset, _ := p.inherited(entry.Entity())
		at = offset.Add(at)
	}
	return gmath.Vec(at)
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

func (p *Plugin) readPositions(g *group) {
	switch {
	case !g.has(p.position.typ):
		for _, entity := range p.world.Archetypes()[g.index].Entities() {
			p.place(p.record(entity), nowhere(), nowhere())
		}
	case g.family && p.position.inherits:
		p.eachIn(g, p.position.typ, func(r *record, c unsafe.Pointer) {
			offset, _ := p.inherited(r.entity)
			stored := p.position.get(c)
			p.place(r, stored, offset.Add(stored))
		})
	default:
		p.eachIn(g, p.position.typ, func(r *record, c unsafe.Pointer) {
			if stored := p.position.get(c); !same(stored, r.stored) || r.parented {
				p.place(r, stored, stored)
			}
		})
	}
}

func (p *Plugin) place(r *record, stored, at noumiso.Vec) {
	r.parented = !same(stored, at)
	if r.stored = stored; !same(at, r.placed) {
		r.placed = at
		p.table.Place(r.agent, at)
	}
}

func (p *Plugin) writePositions(g *group) {
	if !g.has(p.position.typ) {
		return
	}
	p.eachIn(g, p.position.typ, func(r *record, c unsafe.Pointer) {
		at := p.table.Position(r.agent)
		if same(at, r.placed) {
			return
		}
		stored := at
		if r.parented {
			stored = r.stored.Add(at.Sub(r.placed))
		}
		r.placed = at
		// If the game has moved the entity during the frame, that wins, and the next sync takes it in.
		if same(p.position.get(c), r.stored) {
			p.position.set(c, stored)
			r.stored = p.position.get(c)
		}
	})
}
