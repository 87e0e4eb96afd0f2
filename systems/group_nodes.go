package systems

import (
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func defineGroupNodes(v *vocabulary) {
	define := func(name string, build func(*bt.Ports) bt.Task[*Actor, uint32], doc string) {
		bt.DefineTask(v.library, name, build, bt.ParallelSafe(), bt.Doc(doc))
	}
	define("Surround", buildSurround,
		"Takes a place in a ring round an agent and keeps it, or queues for one. Runs until the agent is gone or out of reach, and then fails.")
	define("SquadGo", func(p *bt.Ports) bt.Task[*Actor, uint32] {
		return commandSquad(p.Place("goal", bt.Required, "A point, or where an agent is at the start."), func(*Actor) squad.Order {
			return squad.Order{Verb: squad.Go}
		})
	}, "Sends the squad that the agent heads to a place, and succeeds once it has formed up there.")
	define("SquadSurround", func(p *bt.Ports) bt.Task[*Actor, uint32] {
		target, distance := readRing(p)
		return commandSquad(target, func(a *Actor) squad.Order {
			who, _, _ := target.Get(a.Blackboard(), a.entity)
			return squad.Order{Verb: squad.Surround, Other: who, Distance: distance.Get(a.Blackboard())}
		})
	}, "Has each member of the squad that the agent heads do as Surround does. Fails once the target is gone.")
	define("SquadFerry", buildSquadFerry,
		"Has a vehicle carry the squad that the agent heads towards a place, and succeeds once it has formed up there.")
}

func readRing(p *bt.Ports) (target bt.Place, distance bt.Number) {
	return p.Place("target", bt.Required, "The agent to surround."),
		p.AtLeast(0, "distance", "0", "The ring's radius; 0 is as near as the bodies allow.")
}

func buildSurround(p *bt.Ports) bt.Task[*Actor, uint32] {
	target, distance := readRing(p)
	placed := bt.OptionalKey[bool](p, "placed", "Is true while the agent stands in its place.")
	show := func(a *Actor, there bool) {
		if !placed.IsZero() {
			placed.Set(a.Blackboard(), there)
		}
	}
	start := func(a *Actor, ticket *uint32) bt.Status {
		who, _, _ := target.Get(a.Blackboard(), a.entity)
		if show(a, false); a.row().route == nil || !a.ai.table.Alive(who) {
			return bt.Failure
		}
		*ticket = takeRoute(a).Start(siegeOrder(who, distance.Get(a.Blackboard())))
		a.put(a.entity, effect{kind: effectSurround, ticket: *ticket})
		return awaitRoute(a, target.Key())
	}
	tick := func(a *Actor, ticket *uint32) bt.Status {
		route := own(a, *ticket)
		if route == nil {
			show(a, false)
			return bt.Failure
		}
		if who, _, _ := target.Get(a.Blackboard(), a.entity); who != route.Target() {
			route.Stop()
			return start(a, ticket)
		}
		show(a, a.ai.table.flags[a.entity.Slot()]&stationed != 0)
		return awaitRoute(a, target.Key())
	}
	return bt.Task[*Actor, uint32]{Start: start, Tick: tick, Abort: func(a *Actor, ticket *uint32) {
		show(a, false)
		stopRoute(a, ticket)
	}}
}

func buildSquadFerry(p *bt.Ports) bt.Task[*Actor, uint32] {
	goal := p.Place("goal", bt.Required, "A point, or where an agent is at the start.")
	vehicle := bt.Key[blackboard.Entity](p, "vehicle", "The agent that carries them.")
	capacity := p.AtLeast(0, "capacity", "0", "How many it carries at once; 0 is all.")
	wary := p.AtLeast(0, "wary", "0", "How far to keep from enemies, up to 32 tiles.")
	return commandSquad(goal, func(a *Actor) squad.Order {
		b := a.Blackboard()
		o := squad.Order{Verb: squad.Ferry, Other: vehicle.Get(b), Distance: wary.Get(b)}
		if n := capacity.Get(b); n > 0 && n < 1<<16 {
			o.Capacity = max(int(n), 1)
		}
		return o
	})
}

// commandSquad returns a task that gives an order about a place, and again if its key changes. Its memory is the
// order's ticket.
func commandSquad(place bt.Place, order func(*Actor) squad.Order) bt.Task[*Actor, uint32] {
	stop := func(a *Actor, ticket *uint32) {
		if s := a.row().squad; s != nil && s.Ticket == *ticket && s.Progress.Active() {
			s.Give(squad.Order{}, false)
		}
	}
	start := func(a *Actor, ticket *uint32) bt.Status {
		s, o := a.row().squad, order(a)
		at, ok := a.Resolve(place)
		if o.Goal = at; s == nil || !ok {
			stop(a, ticket)
			return bt.Failure
		}
		*ticket = s.Give(o, true)
		return awaitRoute(a, place.Key())
	}
	tick := func(a *Actor, ticket *uint32) bt.Status {
		s := a.row().squad
		if s == nil || s.Ticket != *ticket {
			return bt.Failure
		}
		switch who, at, ok := place.Get(a.Blackboard(), a.entity); {
		case !ok || who == 0 && !same(at, s.Order.Goal) || order(a).Other != s.Order.Other:
			return start(a, ticket)
		case !s.Progress.Active():
			return bt.Succeed(s.Progress == nav.Arrived)
		}
		return awaitRoute(a, place.Key())
	}
	return bt.Task[*Actor, uint32]{Start: start, Tick: tick, Abort: stop}
}
