package donburiai

import (
	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/systems"
)

// host is a Plugin as the AI sees it.
type host struct{ *Plugin }

func (h host) SyncIn(*systems.Table) {
	for _, m := range h.mirrors {
		m.mirror.Update(h.ai.Frame())
	}
	h.findGroups()
	agents := 0
	for i := range h.groups {
		agents += h.findChanges(&h.groups[i])
	}
	h.rebind()
	if agents < h.table.Len() {
		h.dropStripped()
	}
	for i := range h.groups {
		g := &h.groups[i]
		h.readPositions(g)
		h.readMotion(g)
		for _, b := range h.bindings {
			b.read(h.Plugin, g)
		}
	}
}

func (h host) SyncOut(*systems.Table) {
	h.findGroups() // a node may have moved an agent to a new archetype
	for i := range h.groups {
		h.writePositions(&h.groups[i])
		for _, b := range h.bindings {
			b.write(h.Plugin, &h.groups[i])
		}
	}
}

func (p *Plugin) rebind() {
	// All let go first, so that two entities can trade components.
	for _, c := range p.changed {
		if r := p.record(c.entity); r != nil {
			p.owners.Swap(r.set, components.Set{})
		}
	}
	for _, c := range p.changed {
		r := p.record(c.entity)
		if r == nil {
			r = p.join(c.entity)
		}
		if r.set = p.owners.Swap(components.Set{}, c.set); r.set != c.set {
			store(p.world.Entry(c.entity), r.set)
		}
		p.table.Bind(r.agent, r.set)
	}
	clear(p.changed)
	p.changed = p.changed[:0]
}

// dropStripped finds the agents whose entities live on with none of our components.
func (p *Plugin) dropStripped() {
	for i := range p.records {
		if e := p.records[i].entity; e != donburi.Null && partsOf(p.world.Entry(e).Archetype().ComponentTypes()) == 0 {
			p.removed(p.world, e)
		}
	}
}
