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
		p.readMoved(g)
	}
}

// readMoved is for a plain group that has just been scanned.
func (p *Plugin) readMoved(g *group) {
	for i := range g.findings {
		moved := &g.findings[i].moved
		if *moved == (rows{}) {
			continue
		}
		seats := g.seats[i*batch : min((i+1)*batch, len(g.seats))]
		p.readColumn(g, transform.Transform, i*batch, p.addresses[:len(seats)])
		for row := range moved.all {
			at := *local(p.addresses[row])
			p.place(&seats[row], at, at)
		}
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
		p.eachBatch(g, transform.Transform, func(first int, addresses []unsafe.Pointer) {
			seats, table := g.seats[first:][:len(addresses)], p.table
			// A loop that only gathers has many cache misses under way at once.
			var places, held [batch]noumiso.Vec
			for i, c := range addresses {
				places[i], held[i] = table.Position(seats[i].agent), *local(c)
			}
			for i, c := range addresses {
				s, at := &seats[i], places[i]
				if same(at, s.placed) {
					continue
				}
				if stored := local(c); same(held[i], s.stored) {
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
