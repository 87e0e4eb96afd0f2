package squads

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// berthReach is how many tiles from a berth a vehicle may stand and still unload at its quay.
const berthReach = 1.5

// unseat ends a member's part in a crossing. One who is aboard stays so until the vehicle has put it ashore.
func (sq *System) unseat(s *squad.State, m *squad.Member) {
	if m.Leg == squad.Aboard && sq.Alive(m.Who) {
		vehicle := s.Crossing.Order.Other
		if sq.evacuationOf(vehicle) == nil {
			sq.evacuations = append(sq.evacuations, squad.Evacuation{Vehicle: vehicle, Landings: sq.refuges(s)})
		}
		e := sq.evacuationOf(vehicle)
		e.Passengers = append(e.Passengers, m.Who)
	}
	m.Leg = squad.Waiting
}

func (sq *System) evacuationOf(vehicle table.Entity) *squad.Evacuation {
	for i := range sq.evacuations {
		if sq.evacuations[i].Vehicle == vehicle {
			return &sq.evacuations[i]
		}
	}
	return nil
}

// refuges returns a crossing's landings, the nearer first, and then the nearest shore of any kind.
func (sq *System) refuges(s *squad.State) []march.Landing {
	grid, x, at := sq.Grid, &s.Crossing, sq.where(s.Crossing.Order.Other)
	landings := []march.Landing{x.PickUp, x.DropOff}
	if at.Dist(x.DropOff.Berth) < at.Dist(x.PickUp.Berth) {
		slices.Reverse(landings)
	}
	layer := grid.Layer(s.Layout.Mover)
	if shore, ok := layer.Nearest(at, march.SurveyReach); ok {
		landings = append(landings, march.Landing{Berth: layer.Center(shore), Quay: layer.Center(shore)})
	}
	return landings
}

func (sq *System) evacuate() {
	for i := range sq.evacuations {
		e := &sq.evacuations[i]
		e.Passengers = slices.DeleteFunc(e.Passengers, func(who table.Entity) bool { return !sq.Alive(who) })
		e.Idle += sq.Delta
		if !sq.Alive(e.Vehicle) {
			for _, who := range e.Passengers {
				sq.SetAboard(who.Slot(), false)
			}
			e.Passengers = nil
		} else if quay, moored := sq.moor(e); moored && e.Idle >= unloadSeconds && len(e.Passengers) > 0 {
			sq.putAshore(e.Passengers[0], quay)
			e.Passengers, e.Idle = slices.Delete(e.Passengers, 0, 1), 0
		}
	}
	sq.evacuations = slices.DeleteFunc(sq.evacuations, func(e squad.Evacuation) bool { return len(e.Passengers) == 0 })
}

// moor brings a vehicle to a landing unless it has other work, and returns the quay once it stands at one.
func (sq *System) moor(e *squad.Evacuation) (quay geom.Vec, moored bool) {
	if x := sq.crossingBy(e.Vehicle); x != nil {
		return x.Bound().Quay, x.Phase == squad.Boarding || x.Phase == squad.Unloading
	}
	r, tile, landing := sq.RouteOf(e.Vehicle), sq.Tile, e.Landings[0]
	tried := r == nil || e.Sent && r.Ticket() == e.Ticket
	switch {
	case r != nil && (r.Progress().Active() || sq.Ready(e.Vehicle) == nil):
	case sq.where(e.Vehicle).Dist(landing.Berth) <= berthReach*tile || tried && len(e.Landings) == 1:
		return landing.Quay, true
	case tried:
		e.Landings, e.Sent = slices.Delete(e.Landings, 0, 1), false
	default:
		order := nav.Order{Goal: landing.Berth, Within: tile / 2, Partial: len(e.Landings) == 1}
		e.Ticket, e.Sent = sq.Workers[0].ClaimRoute(e.Vehicle).Start(order), true
	}
	return quay, false
}

// passengers yields everyone who is aboard, with its vehicle.
func (sq *System) passengers(yield func(who, vehicle table.Entity) bool) {
	for _, s := range sq.all {
		for i := 0; s.Stage == squad.Ferrying && i < len(s.Members); i++ {
			if m := &s.Members[i]; m.Leg == squad.Aboard && !yield(m.Who, s.Crossing.Order.Other) {
				return
			}
		}
	}
	for _, e := range sq.evacuations {
		for _, who := range e.Passengers {
			if !yield(who, e.Vehicle) {
				return
			}
		}
	}
}

// Carry keeps passengers on their vehicles, once those have moved.
func (sq *System) Carry() {
	for who, vehicle := range sq.passengers {
		if sq.Alive(who) && sq.Alive(vehicle) {
			sq.Position[who.Slot()] = sq.Position[vehicle.Slot()]
			sq.SetVelocity(who.Slot(), sq.Velocity[vehicle.Slot()])
		}
	}
}

func (sq *System) vehicleOf(e table.Entity) table.Entity {
	if s, m := sq.membership(e); m != nil && m.Leg == squad.Aboard {
		return s.Crossing.Order.Other
	}
	for _, x := range sq.evacuations {
		if slices.Contains(x.Passengers, e) {
			return x.Vehicle
		}
	}
	return 0
}

func (sq *System) putAshore(who table.Entity, quay geom.Vec) {
	sq.SetAboard(who.Slot(), false)
	sq.Warp(who.Slot(), quay)
}

// Carrier returns the vehicle that an agent is aboard, or zero.
func (sq *System) Carrier(e table.Entity) table.Entity {
	if !sq.Alive(e) || sq.Flags[e.Slot()]&table.Aboard == 0 {
		return 0
	}
	return sq.vehicleOf(e)
}
