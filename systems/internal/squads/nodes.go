package squads

import (
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// DefineNodes defines those of squads and rings.
func DefineNodes(v *table.Vocabulary) {
	define := func(name string, build func(*bt.Ports) bt.Task[*table.Worker, uint32], doc string) {
		bt.DefineTask(v.Nodes, name, build, bt.ParallelSafe(), bt.Doc(doc))
	}
	define("Surround", buildSurround,
		"Takes a place in a ring round an agent and keeps it, or queues for one. Runs until the agent is gone or out of reach, and then fails.")
	define("SquadGo", func(p *bt.Ports) bt.Task[*table.Worker, uint32] {
		return commandSquad(p.Place("goal", bt.Required, "A point, or where an agent is at the start."), func(*table.Worker) squad.Order {
			return squad.Order{Verb: squad.Go}
		})
	}, "Sends the squad that the agent leads to a place, and succeeds once it has formed up there.")
	define("SquadSurround", func(p *bt.Ports) bt.Task[*table.Worker, uint32] {
		target, distance := readRing(p)
		return commandSquad(target, func(w *table.Worker) squad.Order {
			who, _, _ := target.Get(w.Blackboard(), w.Self)
			return squad.Order{Verb: squad.Surround, Other: who, Distance: distance.Get(w.Blackboard())}
		})
	}, "Has each member of the squad that the agent leads surround a target, as Surround does. Fails once the target is gone.")
	define("SquadFerry", buildSquadFerry,
		"Has a vehicle carry the squad that the agent leads towards a place, and succeeds once it has formed up there.")
}

func readRing(p *bt.Ports) (target bt.Place, distance bt.Number) {
	return p.Place("target", bt.Required, "The agent to surround."),
		p.AtLeast(0, "distance", "0", "The ring's radius; 0 is as near as the bodies allow.")
}

func buildSurround(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	target, distance := readRing(p)
	placed := bt.OptionalKey[bool](p, "placed", "A key that is true while the agent stands in its place.")
	show := func(w *table.Worker, there bool) {
		if !placed.IsZero() {
			placed.Set(w.Blackboard(), there)
		}
	}
	start := func(w *table.Worker, ticket *uint32) bt.Status {
		who, _, _ := target.Get(w.Blackboard(), w.Self)
		show(w, false)
		if w.Route(w.Slot) == nil || !w.Alive(who) {
			return bt.Failure
		}
		*ticket = w.TakeRoute().Start(ringOrder(who, distance.Get(w.Blackboard())))
		table.Put(&w.Attacks, w, w.Self, *ticket)
		return w.Await(target.Key())
	}
	tick := func(w *table.Worker, ticket *uint32) bt.Status {
		r := w.OwnRoute(*ticket)
		if r == nil {
			show(w, false)
			return bt.Failure
		}
		if who, _, _ := target.Get(w.Blackboard(), w.Self); who != r.Target() {
			r.Stop()
			return start(w, ticket)
		}
		show(w, w.Flags[w.Slot]&table.Stationed != 0)
		return w.Await(target.Key())
	}
	return bt.Task[*table.Worker, uint32]{Start: start, Tick: tick, Abort: func(w *table.Worker, ticket *uint32) {
		show(w, false)
		table.StopRoute(w, ticket)
	}}
}

func buildSquadFerry(p *bt.Ports) bt.Task[*table.Worker, uint32] {
	goal := p.Place("goal", bt.Required, "A point, or where an agent is at the start.")
	vehicle := bt.Key[blackboard.Entity](p, "vehicle", "The agent that carries them.")
	capacity := p.AtLeast(0, "capacity", "0", "How many it carries at once; 0 is all.")
	wary := p.AtLeast(0, "wary", "0", "How far to keep from enemies, up to 32 tiles.")
	return commandSquad(goal, func(w *table.Worker) squad.Order {
		b := w.Blackboard()
		o := squad.Order{Verb: squad.Ferry, Other: vehicle.Get(b), Distance: wary.Get(b)}
		if n := capacity.Get(b); n > 0 && n < 1<<16 {
			o.Capacity = max(int(n), 1)
		}
		return o
	})
}

// commandSquad returns a task that gives an order about a place, and again if its key changes. Its memory is the
// order's ticket.
func commandSquad(place bt.Place, order func(*table.Worker) squad.Order) bt.Task[*table.Worker, uint32] {
	stop := func(w *table.Worker, ticket *uint32) {
		if s := paged.Get(&w.Squads, w.Slot); s != nil && s.Ticket == *ticket && s.Progress.Active() {
			s.Give(squad.Order{}, false)
		}
	}
	start := func(w *table.Worker, ticket *uint32) bt.Status {
		s, o := paged.Get(&w.Squads, w.Slot), order(w)
		at, ok := w.Resolve(place)
		o.Goal = at
		if s == nil || !ok {
			stop(w, ticket)
			return bt.Failure
		}
		*ticket = s.Give(o, true)
		return w.Await(place.Key())
	}
	tick := func(w *table.Worker, ticket *uint32) bt.Status {
		s := paged.Get(&w.Squads, w.Slot)
		if s == nil || s.Ticket != *ticket {
			return bt.Failure
		}
		switch who, at, ok := place.Get(w.Blackboard(), w.Self); {
		case !ok || who == 0 && !table.SamePoint(at, s.Order.Goal) || order(w).Other != s.Order.Other:
			return start(w, ticket)
		case !s.Progress.Active():
			return bt.Succeed(s.Progress == nav.Arrived)
		}
		return w.Await(place.Key())
	}
	return bt.Task[*table.Worker, uint32]{Start: start, Tick: tick, Abort: stop}
}
