package steering

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// handlingOf tells avoidance how an agent with inertia turns, and what its route has in store.
func (s *System) handlingOf(slot int) avoid.Handling {
	turning := s.Agent(slot).Turning
	h := avoid.Handling{
		Helm: s.helm(slot, turning), Placed: s.Flags[slot]&(table.Driven|table.Walking) == table.Driven,
		Radius: float32(min(turning.Radius()*s.PerUnit, nav.MaxSide)), Least: float32(turning.LeastSpeed() * s.PerUnit),
	}
	if s.aimOf(slot) == (geom.Vec{}) {
		h.Rate = float32(turning.Rate())
	}
	s.walkers.Foresee(slot, &h)
	return h
}

// aimOf returns the unit vector of an agent's Aim, or zero.
func (s *System) aimOf(slot int) geom.Vec {
	if s.Flags[slot]&table.OwnsIntent == 0 {
		return geom.Vec{}
	}
	return s.Intent(slot).Aim.Unit()
}

// helm returns an agent's, after taking in any Facing that the host or a squad has set since its last turn.
func (s *System) helm(slot int, turning components.Turning) *avoid.Helm {
	h, facing := paged.Open(&s.Helms, slot), s.Facing[slot]
	switch {
	case turning == components.Turning{}:

	case h.Heading == avoid.Vec{}:
		h.Heading = avoid.Narrow(facing)
	case s.Motion[slot].Move != avoid.Vec{} || s.Velocity[slot] != geom.Vec{}:
		h.Look = avoid.Vec{}
	case facing == avoid.Widen(h.Heading).Unit():
	case s.Flags[slot]&(table.HostFaces|table.Aiming) == table.HostFaces:
		h.Heading = avoid.Narrow(facing)
	default:
		h.Look = avoid.Narrow(facing)
	}
	return h
}

// followThrough faces an agent with inertia after a stride has been chosen, and has its route allow for it.
func (s *System) followThrough(slot int, stride float32) {
	const creeping = 0.05 // of its top speed: any slower is jostling, which is not worth facing
	m, turning := &s.Motion[slot], s.Agent(slot).Turning
	h, velocity := s.helm(slot, turning), avoid.Widen(m.Velocity)
	s.walkers.AllowFor(slot, h.Busy, float64(stride))
	h.Busy = false
	if turning == (components.Turning{}) {
		if velocity.Len() < creeping*float64(m.Speed) {
			velocity = avoid.Widen(m.Move)
		}
		s.Face(slot, velocity)
		return
	}
	look, aim := h.Look, s.aimOf(slot)
	if aim != (geom.Vec{}) {
		look = avoid.Narrow(aim)
	}
	if rate := turning.Rate(); rate > 0 {
		h.Heading = avoid.Turned(h.Heading, look, float32(rate)*stride)
	}
	s.Flags[slot].Set(table.Aiming, aim != geom.Vec{})
	s.Turn(slot, avoid.Widen(h.Heading))
}
