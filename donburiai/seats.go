package donburiai

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso"
)

// seat is what each sync reads of an agent. Seats are kept in the order of donburi's own rows, so that a sync
// runs straight through memory however entities have come and gone.
type seat struct {
	agent noumiso.Entity // zero until an entity that gained its components late has joined
	// The position as the game's component held it, and as the table did, when they were last in step.
	// They differ if the component has a parent, or rounds what it is given.
	stored, placed noumiso.Vec
}

// reseat follows donburi's moves of entities between rows and archetypes.
func (p *Plugin) reseat() {
	p.findGroups()
	archetypes := p.world.Archetypes()
	// Every seat that is given up goes to its record first, since another entity may be taking its row.
	for i := range p.groups {
		g := &p.groups[i]
		now := archetypes[g.index].Entities()
		g.taken = appendDifferences(g.taken[:0], g.entities, now)
		for _, row := range g.taken {
			p.standUp(g, int(row))
		}
		for row := len(now); row < len(g.entities); row++ {
			p.standUp(g, row)
		}
	}
	for i := range p.groups {
		g := &p.groups[i]
		p.seatGroup(g, archetypes[g.index].Entities())
	}
}

// appendDifferences appends the rows that both lists have, but with different entities.
func appendDifferences(dst []int32, a, b []donburi.Entity) []int32 {
	type run = [64]donburi.Entity // compared by vector code
	for first, n := 0, min(len(a), len(b)); first < n; first += len(run{}) {
		end := min(first+len(run{}), n)
		if end-first == len(run{}) && *(*run)(a[first:]) == *(*run)(b[first:]) {
			continue
		}
		for row := first; row < end; row++ {
			if a[row] != b[row] {
				dst = append(dst, int32(row))
			}
		}
	}
	return dst
}

func (p *Plugin) seatGroup(g *group, now []donburi.Entity) {
	seated := len(g.entities)
	g.entities, g.seats, g.sums = resized(g.entities, len(now)), resized(g.seats, len(now)), resized(g.sums, len(now))
	for _, row := range g.taken {
		p.sitDown(g, int(row), now[row])
	}
	for row := seated; row < len(now); row++ {
		p.sitDown(g, row, now[row])
	}
}

func (p *Plugin) sitDown(g *group, row int, entity donburi.Entity) {
	g.entities[row], g.seats[row], g.sums[row] = entity, seat{}, 0
	if r := p.record(entity); r != nil {
		g.seats[row], g.sums[row] = r.seat, sumOf(&r.set)
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s, max(0, n-len(s)))[:n] }

// unseat moves every seat to its record, so that records may be rewritten. The next reseat undoes it.
func (p *Plugin) unseat() {
	for i := range p.groups {
		g := &p.groups[i]
		for row := range g.entities {
			p.standUp(g, row)
		}
		g.entities, g.seats, g.sums = g.entities[:0], g.seats[:0], g.sums[:0]
	}
}

func (p *Plugin) standUp(g *group, row int) {
	if r := p.record(g.entities[row]); r != nil && r.agent == g.seats[row].agent {
		r.seat = g.seats[row]
	}
}
