package donburiai

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// Attach makes an agent of an entity that the game has created, where it stands, and returns its handle.
//
// The entity gains those of the kind's components that it lacks, and they can be used at once. The kind's Agent, Sensors,
// Tree and Object replace the entity's own, unless they are zero. One that is an agent already keeps its handle and its keys.
//
// It may be called inside Each, OnCreate or a node that takes an entry. It panics if the entity has been removed.
func (p *Plugin) Attach(entry *donburi.Entry, kind noumiso.Kind) noumiso.Entity {
	if !donburi.Valid(entry) {
		panic("donburiai: Attach needs an entry that is not nil, and has not been removed")
	}
	p.expect(entry.World)
	p.addParts(entry, kind.Parts())
	if r := p.record(entry.Entity()); r != nil {
		overlay(entry, kind)
		return r.agent // it may be in the middle of its tick, so the next sync binds it
	}
	r := p.join(entry.Entity())
	r.set = p.owners.Swap(r.set, setOf(entry))
	store(entry, r.set)
	r.set = overlay(entry, kind)
	p.table.Bind(r.agent, r.set)
	if pos := p.positionOf(entry); pos != nil {
		r.stored, _ = pos.read(entry.Component(pos.typ))
		p.place(&r.seat, r.stored, p.inWorld(pos, entry.Entity(), r.stored))
	}
	return r.agent
}

// addParts leaves no archetype behind in which the game's Create would panic.
func (p *Plugin) addParts(entry *donburi.Entry, parts components.Parts) {
	for _, pt := range partTypes() {
		if parts&pt.part != 0 {
			entry.AddComponent(pt.typ)
		}
	}
	p.spawner.mend(p.world)
}

// overlay writes those of a kind's settings that are not zero, and returns the entry's components.
func overlay(entry *donburi.Entry, kind noumiso.Kind) components.Set {
	if kind.Agent == (components.Agent{}) {
		kind.Agent = *Agent.Get(entry)
	} else {
		Agent.Set(entry, new(components.Agent)) // the old one may be shared
	}
	set := setOf(entry)
	kind.With = 0
	kind.Fill(set.Only(kind.Parts()))
	return set
}
