package donburiai

import (
	"unsafe"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
)

// position is where the game keeps its entities' positions.
type position struct {
	typ donburi.IComponentType
	get func(unsafe.Pointer) noumiso.Vec
	set func(unsafe.Pointer, noumiso.Vec)
	// inherits is true for the transform, where a child's is relative to its parent's.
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
		get:      func(c unsafe.Pointer) noumiso.Vec { return *local(c) },
		set:      func(c unsafe.Pointer, at noumiso.Vec) { *local(c) = at },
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
		for row := range g.seats {
			p.place(&g.seats[row], nowhere(), nowhere())
		}
	case !p.position.inherits:
		p.eachIn(g, p.position.typ, func(row int, c unsafe.Pointer) {
			if s, stored := &g.seats[row], p.position.get(c); !same(stored, s.stored) {
				p.place(s, stored, stored)
			}
		})
	case g.family:
		p.eachIn(g, transform.Transform, func(row int, c unsafe.Pointer) {
			offset, _ := p.inherited(g.entities[row])
			p.place(&g.seats[row], *local(c), offset.Add(*local(c)))
		})
	default:
		// The usual case makes no call for an agent, so that its cache misses overlap.
		p.eachBatch(g, transform.Transform, func(first int, addresses []unsafe.Pointer) {
			seats := g.seats[first:][:len(addresses)]
			for i, c := range addresses {
				if s, at := &seats[i], local(c); !same(*at, s.placed) || !same(*at, s.stored) {
					p.place(s, *at, *at)
				}
			}
		})
	}
}

func local(c unsafe.Pointer) *noumiso.Vec {
	return (*noumiso.Vec)(&(*transform.TransformData)(c).LocalPosition)
}

func (p *Plugin) place(s *seat, stored, at noumiso.Vec) {
	if s.stored = stored; !same(at, s.placed) {
		s.placed = at
		p.table.Place(s.agent, at)
	}
}

// writePositions leaves alone an entity that the game has moved during the frame. The next sync takes that in.
func (p *Plugin) writePositions(g *group) {
	switch {
	case !g.has(p.position.typ):
	case !p.position.inherits:
		p.eachIn(g, p.position.typ, func(row int, c unsafe.Pointer) {
			s := &g.seats[row]
			if at := p.table.Position(s.agent); !same(at, s.placed) {
				if s.placed = at; same(p.position.get(c), s.stored) {
					p.position.set(c, at)
					s.stored = p.position.get(c)
				}
			}
		})
	default:
		p.eachBatch(g, transform.Transform, func(first int, addresses []unsafe.Pointer) {
			seats, table := g.seats[first:][:len(addresses)], p.table
			for i, c := range addresses {
				s := &seats[i]
				at := table.Position(s.agent)
				if same(at, s.placed) {
					continue
				}
				if stored := local(c); same(*stored, s.stored) {
					if *stored = at; !same(s.stored, s.placed) { // it has a parent
						*stored = s.stored.Add(at.Sub(s.placed))
					}
					s.stored = *stored
				}
				s.placed = at
			}
		})
	}
}
