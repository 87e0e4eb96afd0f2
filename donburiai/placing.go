package donburiai

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
)

// owed is what a seat has stored while the table has a position that the entity's component cannot yet take.
func owed() noumiso.Vec { return noumiso.Vec{X: math.NaN(), Y: math.Inf(-1)} }

func (p *Plugin) readPositions(g *group) {
	if !g.checked && len(g.seats) > 0 {
		p.checkPosition(g)
	}
	switch pos := g.position; {
	case pos == nil:
		for row := range g.seats {
			p.place(&g.seats[row], nowhere(), nowhere())
		}
	case !pos.inherits:
		p.eachIn(g, pos.typ, func(row int, c unsafe.Pointer) { p.readPosition(g, &g.seats[row], c) })
	case g.family:
		p.eachIn(g, transform.Transform, func(row int, c unsafe.Pointer) {
			p.place(&g.seats[row], *local(c), p.inWorld(pos, g.entities[row], *local(c)))
		})
	default:
		p.eachMoved(g, func(s *seat, c unsafe.Pointer) { p.place(s, *local(c), *local(c)) })
	}
}

// readPosition is for a component of the game's own.
func (p *Plugin) readPosition(g *group, s *seat, c unsafe.Pointer) {
	stored, fault := g.position.read(c)
	if same(s.stored, owed()) {
		s.stored, fault = g.position.write(c, s.placed)
	} else if !same(stored, s.stored) {
		p.place(s, stored, stored)
	}
	if fault != nil && !g.unreadable {
		g.unreadable = true
		p.ai.Warn(fmt.Errorf("the position of an entity with %s cannot be reached: fill in its %s before the next frame (%w)",
			g, g.position.typ.Name(), fault))
	}
}

// checkPosition warns if a group's agents need a position and have none, or have two.
func (p *Plugin) checkPosition(g *group) {
	const bodily = components.HasAgent | components.HasIntent | components.HasRoute | components.HasSensors | components.HasSmartObject
	g.checked = true
	var all, held []string
	for _, pos := range p.positions {
		all = append(all, pos.typ.Name())
		if g.has(pos.typ) && !pos.inherits {
			held = append(held, pos.typ.Name())
		}
	}
	switch {
	case g.position == nil && g.parts&bodily != 0:
		p.ai.Warn(fmt.Errorf("an entity with %s has no position, so it cannot move or be seen: give it %s, or pass donburiai.Position for its own component",
			g, strings.Join(all, " or ")))
	case len(held) > 1:
		p.ai.Warn(fmt.Errorf("an entity has a position in both %s, and only %s is read and written", strings.Join(held, " and "), held[0]))
	}
}

func (p *Plugin) place(s *seat, stored, at noumiso.Vec) {
	if s.stored = stored; !same(at, s.placed) {
		s.placed = at
		p.table.Place(s.agent, at)
	}
}

// writePositions leaves alone an entity that the game has moved during the frame. The next sync takes that in.
func (p *Plugin) writePositions(g *group) {
	switch pos := g.position; {
	case pos == nil:
	case !pos.inherits:
		p.eachIn(g, pos.typ, func(row int, c unsafe.Pointer) {
			s := &g.seats[row]
			if at := p.table.Position(s.agent); !same(at, s.placed) {
				s.placed = at
				if stored, _ := pos.read(c); same(stored, s.stored) {
					s.stored, _ = pos.write(c, at)
				}
			}
		})
	default:
		p.spread(g, p.advance)
		for i := range g.findings {
			p.writeTransforms(g, i*batch, &g.findings[i])
		}
	}
}

// advanceRows runs on the workers. It takes the table's positions into the seats, and finds the transforms that are to follow.
// The calling goroutine writes those, since two entities may share one.
func (p *Plugin) advanceRows(_, lo, hi int) {
	g := p.scanned
	var places [batch]noumiso.Vec
	for first := lo; first < hi; first += batch {
		seats := g.seats[first:min(first+batch, hi)]
		for i := range seats {
			places[i] = p.table.Position(seats[i].agent)
		}
		var found findings
		for i := range seats {
			switch s := &seats[i]; {
			case same(places[i], s.placed):
			case same(s.stored, s.placed):
				s.placed = places[i]
				found.moved.add(i)
			default:
				found.offset.add(i)
			}
		}
		g.findings[first/batch] = found
	}
}

// writeTransforms follows advanceRows, for one batch.
func (p *Plugin) writeTransforms(g *group, first int, found *findings) {
	if found.moved == (rows{}) && found.offset == (rows{}) {
		return
	}
	seats := g.seats[first:min(first+batch, len(g.seats))]
	addresses := p.addresses[:len(seats)]
	var held [batch]noumiso.Vec
	p.readTransforms(g, first, addresses, &held)
	for i := range found.moved.all {
		if s := &seats[i]; same(held[i], s.stored) {
			s.stored, *local(addresses[i]) = s.placed, s.placed
		}
	}
	for i := range found.offset.all {
		s := &seats[i]
		at := p.table.Position(s.agent)
		if same(held[i], s.stored) {
			s.stored = s.stored.Add(at.Sub(s.placed))
			*local(addresses[i]) = s.stored
		}
		s.placed = at
	}
}
