package systems

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/march"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/nav"
)

// berthReach is how many tiles from a berth a vehicle may stand and still unload at its quay.
const berthReach = 1.5

// unseat ends a member's part in a crossing. One who is aboard stays so until the vehicle has put it ashore.
func (sq *squads) unseat(s *squad.State, m *squad.Member) {
	if m.Leg == squad.Aboard && sq.ai.table.Alive(m.Who) {
		vehicle := s.Crossing.Order.Other
		if sq.evacuationOf(vehicle) == nil {
			sq.evacuations = append(sq.evacuations, squad.Evacuation{Vehicle: vehicle, Landings: sq.refuges(s)})
		}
		e := sq.evacuationOf(vehicle)
		e.Passengers = append(e.Passengers, m.Who)
	}
	m.Leg = squad.Waiting
}

func (sq *squads) evacuationOf(vehicle Entity) *squad.Evacuation {
	for i := range sq.evacuations {
		if sq.evacuations[i].Vehicle == vehicle {
			return &sq.evacuations[i]
		}
	}
	return nil
}

// refuges returns a crossing's landings, the nearer first, and then the nearest shore of any kind.
func (sq *squads) refuges(s *squad.State) []march.Landing {
	grid, x, at := sq.ai.config.Grid, &s.Crossing, sq.ai.table.Position(s.Crossing.Order.Other)
	landings := []march.Landing{x.PickUp, x.DropOff}
	if at.Dist(x.DropOff.Berth) < at.Dist(x.PickUp.Berth) {
		slices.Reverse(landings)
	}
	if shore, ok := grid.Layer(s.Layout.Mover).Nearest(at, march.SurveyReach); ok {
		landings = append(landings, march.Landing{Berth: grid.Center(shore), Quay: grid.Center(shore)})
	}
	return landings
}

func (sq *squads) evacuate() {
	t := &sq.ai.table
	for i := range sq.evacuations {
		e := &sq.evacuations[i]
		e.Passengers = slices.DeleteFunc(e.Passengers, func(who Entity) bool { return !t.Alive(who) })
		e.Idle += sq.ai.dt
		if !t.Alive(e.Vehicle) {
			for _, who := range e.Passengers {
				t.flags[who.Slot()] &^= aboard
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
func (sq *squads) moor(e *squad.Evacuation) (quay geom.Vec, moored bool) {
	if x := sq.crossingBy(e.Vehicle); x != nil {
		return x.Bound().Quay, x.Phase == squad.Boarding || x.Phase == squad.Unloading
	}
	route, tile, landing := sq.ai.routes.route(e.Vehicle), sq.ai.config.Grid.TileSize(), e.Landings[0]
	tried := route == nil || e.Sent && route.Ticket() == e.Ticket
	switch {
	case route != nil && (route.Progress().Active() || sq.ai.table.walker(e.Vehicle) == nil):
	case sq.ai.table.Position(e.Vehicle).Dist(landing.Berth) <= berthReach*tile || tried && len(e.Landings) == 1:
		return landing.Quay, true
	case tried:
		e.Landings, e.Sent = slices.Delete(e.Landings, 0, 1), false
	default:
		order := nav.Order{Goal: landing.Berth, Within: tile / 2, Partial: len(e.Landings) == 1}
		e.Ticket, e.Sent = sq.ai.actors[0].claimRoute(e.Vehicle).Start(order), true
	}
	return quay, false
}

func (sq *squads) putAshore(who Entity, quay geom.Vec) {
	t, slot := &sq.ai.table, who.Slot()
	t.flags[slot] &^= aboard
	t.position[slot], t.velocity[slot], sq.ai.warped = quay, geom.Vec{}, true
}

// passengers yields everyone who is aboard, with its vehicle.
func (sq *squads) passengers(yield func(who, vehicle Entity) bool) {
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

// carry keeps passengers on their vehicles, once those have moved.
func (sq *squads) carry() {
	t := &sq.ai.table
	for who, vehicle := range sq.passengers {
		if t.Alive(who) && t.Alive(vehicle) {
			t.position[who.Slot()], t.velocity[who.Slot()] = t.position[vehicle.Slot()], t.velocity[vehicle.Slot()]
		}
	}
}

// Carrier returns the vehicle that an agent is aboard, or zero. A passenger is where its vehicle is, and has no body.
func (ai *AI) Carrier(e Entity) Entity {
	if t := &ai.table; t.Alive(e) && t.flags[e.Slot()]&aboard != 0 {
		return ai.squads.vehicleOf(e)
	}
	return 0
}

func (sq *squads) vehicleOf(e Entity) Entity {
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
