package components

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// Squad makes an agent the head of a group, which takes orders as one and otherwise follows the head in formation.
// A head with a body is a real leader, and takes the first place. One without is virtual: see [VirtualLeader].
//
// Members need a Route. One that has an order of its own, or whose tree steers it, is left alone until it is done.
type Squad struct {
	squadPart
	Formation group.Formation
	// Facing is the way that the formation faces once it has stopped. Zero means the way that it came.
	Facing geom.Vec
	// Pace is the share of the formation's top speed to march at, up to 1. Zero means 1.
	Pace float64
	// Apart has each member find its own way to its place at the goal, rather than march behind the leader.
	Apart bool
}

type squadPart = hidden.Part[state.Squad]

// Enlist replaces the members in the next frame, and takes them out of any other squad.
// It refuses more than [group.MaxMembers].
func (s *Squad) Enlist(members ...Entity) error {
	if len(members) > group.MaxMembers {
		return fmt.Errorf("a squad has at most %d members, not %d: split it", group.MaxMembers, len(members))
	}
	hidden.Of(s).Enlisted, hidden.Of(s).Members = true, slices.Clone(members)
	return nil
}

// AppendMembers appends the members, in the order of their places. The head is not one.
func (s *Squad) AppendMembers(dst []Entity) []Entity {
	linked := state.Get(&hidden.Of(s).Link)
	if hidden.Of(s).Enlisted || linked == nil {
		return append(dst, hidden.Of(s).Members...)
	}
	for _, m := range linked.Members {
		if m.Who != linked.Head {
			dst = append(dst, m.Who)
		}
	}
	return dst
}

func (s *Squad) give(o squad.Order) { hidden.Of(s).Ordered, hidden.Of(s).Order = true, o }

// Go sends the squad to a point, where it forms up. Like each order, it replaces the last in the next frame.
func (s *Squad) Go(goal geom.Vec) { s.give(squad.Order{Verb: squad.Go, Goal: goal}) }

// Surround sends the members to places round an agent, at a distance between centres, until it is gone.
// Zero means as near as they can stand.
func (s *Squad) Surround(target Entity, distance float64) {
	s.give(squad.Order{Verb: squad.Surround, Other: target, Distance: distance})
}

// Ride is a journey by vehicle.
type Ride struct {
	// Vehicle is an agent with a Route, usually of another class than its riders.
	Vehicle Entity
	Goal    geom.Vec
	// Capacity is how many it carries at once. Zero means all.
	Capacity int
	// Wary is how far its way and its landings keep from the head's enemies, up to 32 tiles.
	Wary float64
}

// Ferry has a vehicle fetch the squad and land it near a goal, in as many trips as that takes. It then marches there.
func (s *Squad) Ferry(r Ride) {
	s.give(squad.Order{Verb: squad.Ferry, Goal: r.Goal, Other: r.Vehicle, Distance: r.Wary, Capacity: r.Capacity})
}

// Stop drops the order, and the squad forms up where it is.
func (s *Squad) Stop() { s.give(squad.Order{}) }

// Progress returns how the last order is going. A squad has arrived once its members stand in their places.
func (s *Squad) Progress() nav.Progress {
	linked := state.Get(&hidden.Of(s).Link)
	switch {
	case hidden.Of(s).Ordered && hidden.Of(s).Order.Verb != squad.Halt:
		return nav.Planning
	case hidden.Of(s).Ordered || linked == nil:
		return nav.Idle
	}
	return linked.Progress
}
