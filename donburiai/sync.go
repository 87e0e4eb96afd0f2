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
	h.reseat()
	agents := 0
	for i := range h.groups {
		h.findChanges(&h.groups[i])
		agents += len(h.groups[i].seats)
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
	h.reseat() // a node may have created, removed or changed entities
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
		if r := p.record(c.group.entities[c.row]); r != nil {
			p.owners.Swap(r.set, components.Set{})
		}
	}
	for _, c := range p.changed {
		entity := c.group.entities[c.row]
		r := p.record(entity)
		if r == nil {
			r = p.join(entity)
		}
		if s := &c.group.seats[c.row]; s.agent == 0 {
			*s = r.seat
		}
		if r.set = p.owners.Swap(components.Set{}, c.set); r.set != c.set {
			store(p.world.Entry(entity), r.set)
			c.group.sums[c.row] = 0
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
			p.leave(e)
		}
	}
}
