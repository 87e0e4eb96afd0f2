package donburiai

import (
	"errors"
	"fmt"
	"slices"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// Spawn creates an agent with the components of its kind, a position and any of the game's own.
// The position goes in the component of the first [Position] option, unless another's is among the game's own.
// It may be called from a node that takes an entry.
func (p *Plugin) Spawn(kind noumiso.Kind, at gmath.Vec, others ...donburi.IComponentType) *donburi.Entry {
	return p.spawn(&kind, at, others)
}

// SpawnIn is [Plugin.Spawn] into a layer of an ECS.
func (p *Plugin) SpawnIn(e *ecs.ECS, layer ecs.LayerID, kind noumiso.Kind, at gmath.Vec, others ...donburi.IComponentType) *donburi.Entry {
	p.expect(e.World)
	return p.spawn(&kind, at, others, p.spawner.layerTag(e, layer))
}

func (p *Plugin) spawn(kind *noumiso.Kind, at gmath.Vec, others []donburi.IComponentType, ours ...donburi.IComponentType) *donburi.Entry {
	types := appendTypes(p.spawner.types[:0], kind.Parts())
	pos := p.positionIn(others)
	if pos == nil || pos.inherits {
		pos = p.positions[0]
	}
	types = append(types, pos.typ)
	for _, list := range [...][]donburi.IComponentType{ours, others} {
		for _, typ := range list {
			if !slices.Contains(types, typ) {
				types = append(types, typ)
			}
		}
	}
	p.spawner.types = types
	entry := p.spawner.create(p.world, types)
	r := p.record(entry.Entity())
	r.set = p.owners.Swap(r.set, setOf(entry))
	kind.Fill(r.set)
	p.table.Bind(r.agent, r.set)
	if stored, fault := pos.write(entry.Component(pos.typ), noumiso.Vec(at)); fault == nil {
		p.place(&r.seat, stored, stored)
	} else {
		p.place(&r.seat, owed(), noumiso.Vec(at))
	}
	return entry
}

// scaffold is only ever on an entity that is removed at once.
var scaffold = donburi.NewTag("donburiai.scaffold")

// spawner creates entities round a fault in donburi: Create panics for an archetype that was first reached by
// AddComponent or RemoveComponent, as ecs.Create does.
type spawner struct {
	mended int                      // how many of the world's archetypes
	types  []donburi.IComponentType // scratch, which donburi does not keep
	layers map[ecs.LayerID]donburi.IComponentType
}

func (s *spawner) create(world donburi.World, types []donburi.IComponentType) *donburi.Entry {
	s.mend(world)
	return world.Entry(world.Create(types...))
}

func (s *spawner) mend(world donburi.World) {
	for ; s.mended < len(world.Archetypes()); s.mended++ {
		recount(world, s.mended)
	}
}

// layerTag finds the component that marks a layer, which package ecs does not export.
func (s *spawner) layerTag(e *ecs.ECS, layer ecs.LayerID) donburi.IComponentType {
	if s.layers[layer] == nil {
		if s.layers == nil {
			s.layers = map[ecs.LayerID]donburi.IComponentType{}
		}
		probe := e.World.Entry(e.CreateMany(layer, 1, scaffold)[0])
		s.layers[layer] = probe.Archetype().ComponentTypes()[1]
		probe.Remove()
	}
	return s.layers[layer]
}

// Enlist makes some agents the members of the squad that another heads, in place of any others.
func (p *Plugin) Enlist(head *donburi.Entry, members ...*donburi.Entry) error {
	if p.Entity(head) == 0 || !head.HasComponent(Squad) {
		return errors.New("the head is no agent with a Squad: spawn it with components.HasSquad, or as components.VirtualLeader")
	}
	agents := make([]noumiso.Entity, len(members))
	for i, m := range members {
		if agents[i] = p.Entity(m); agents[i] == 0 {
			return fmt.Errorf("member %d is no agent: one that AddComponent has made becomes one in the next frame", i)
		}
	}
	return Squad.Get(head).Enlist(agents...)
}

// Send is [systems.AI.Send] for entries. It passes over those that are no agents.
func (p *Plugin) Send(units []*donburi.Entry, order nav.Order) (sent int) {
	p.selection = p.selection[:0]
	for _, entry := range units {
		p.selection = append(p.selection, p.Entity(entry))
	}
	return p.ai.Send(p.selection, order)
}

// Arm is [noumiso.AI.Arm] for an entry.
func (p *Plugin) Arm(entry *donburi.Entry, w noumiso.Weapon) { p.ai.Arm(p.Entity(entry), w) }

// OnStrike is [noumiso.AI.OnStrike] with entries.
func (p *Plugin) OnStrike(strike func(who, foe *donburi.Entry)) {
	p.ai.OnStrike(func(who, foe noumiso.Entity) {
		striker, _ := p.Entry(who)
		struck, _ := p.Entry(foe)
		strike(striker, struck)
	})
}
