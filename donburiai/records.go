package donburiai

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// record is what the plugin last knew of an entity that is an agent.
type record struct {
	// The whole value, since both an id and an *Entry come to stand for a later entity.
	entity donburi.Entity
	set    components.Set
	// But for its agent, this is current only while the entity is between rows.
	seat
}

func nowhere() noumiso.Vec { return noumiso.Vec{X: math.NaN(), Y: math.NaN()} }

// same is == on the bits, so that a NaN equals itself.
func same(a, b noumiso.Vec) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}

// record returns nil if the entity is no agent.
func (p *Plugin) record(entity donburi.Entity) *record {
	if id := int(entity.Id()); id < len(p.records) && p.records[id].entity == entity && entity != donburi.Null {
		return &p.records[id]
	}
	return nil
}

func (p *Plugin) join(entity donburi.Entity) *record {
	agent := p.table.Join()
	*element(&p.entities, agent.Slot()) = entity
	r := element(&p.records, int(entity.Id()))
	*r = record{entity: entity, seat: seat{agent, nowhere(), nowhere()}}
	return r
}

// element returns &(*s)[i], first lengthening the slice if need be.
func element[T any](s *[]T, i int) *T {
	if i >= len(*s) {
		*s = resized(*s, i+1)
	}
	return &(*s)[i]
}

// life is what the plugin knows of an entity while it has no record, or apart from that.
type life struct {
	entity donburi.Entity
	// handle is for the game's OnCreate and OnRemove, which may run before its record is made or after it is gone.
	handle noumiso.Entity
	// birth counts the entities that had been created since the plugin was, this one included.
	birth int
}

func (p *Plugin) life(entity donburi.Entity) *life {
	l := element(&p.lives, int(entity.Id()))
	if l.entity != entity {
		*l = life{entity: entity}
	}
	return l
}

// created numbers agents in the order of their creation, which the order of donburi's storage would lose.
// Their components still hold default values here, so those are read at the next sync.
func (p *Plugin) created(world donburi.World, entity donburi.Entity) {
	if !world.Valid(entity) {
		return
	}
	p.births++
	*element(&p.lives, int(entity.Id())) = life{entity: entity, birth: p.births}
	switch {
	case p.record(entity) != nil || !slices.ContainsFunc(world.Entry(entity).Archetype().ComponentTypes(), isOurs):
	case p.reviving != 0:
		p.life(entity).handle, p.reviving = p.reviving, 0
	default:
		p.join(entity)
	}
}

// removed runs no hook of the game's, since it may be called inside Each, and removing in here would recurse.
func (p *Plugin) removed(_ donburi.World, entity donburi.Entity) {
	if r := p.record(entity); r != nil {
		agent := r.agent
		p.leave(entity)
		p.life(entity).handle = agent
	}
}

// leave is for an entity that is an agent.
func (p *Plugin) leave(entity donburi.Entity) {
	r := p.record(entity)
	p.table.Leave(r.agent)
	p.owners.Swap(r.set, components.Set{})
	*r = record{}
}
