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
//
// Nobody waits for such a member, unless all are away. A head with a Route may be a member of another squad, and obeys that
// one while its own has no order. A ferry then carries the head alone. The AI's Leader and PlaceInSquad give a member's
// view.
//
// An order may be given in every frame. The same one changes nothing, and a march to a goal that has moved goes on until it
// has a new path. A march ends NoPath if the goal is in a wall or cut off, and Stuck if no member can walk. An order to
// surround ends NoPath once the target is gone.
//
// # Marching
//
// The squad searches once, over zones and within the budget, for the widest path that it can use. If that is over twice the
// straight distance, it searches again for a single member's width. Each width has its own layer, and on a large grid the
// first march of that width waits for it to be built. The path is for the largest member, and for the class of the member
// that was spawned first.
//
// The squad marches at 85% of its slowest member's speed, times Pace, and slows while any member lags. While any of it is in
// a narrow place it slows only if all lag, so that it does not stop on a ramp that others are waiting for. It shifts away
// from a wall, draws together before a narrow place, and opens out after it. A member that loses sight of the path finds its
// own way back, and a new wall across the path causes a new search. Members also go Apart if the path takes a link, or if a
// real leader is held up for 4 seconds.
//
// # Forming up
//
// Places are shared out again when a member dies or the formation changes. When many squads change at once they take turns,
// over 8 frames at most. On arrival, places that are in or behind a wall move to the nearest free floor.
//
// The first squad to come near a goal forms up on it. One that would overlap its places forms up whole in the nearest free
// room on the side that it comes from, and has arrived there. Squads whose members are on other layers do not count, nor
// does the squad that its head belongs to. If very many look for room at once they take turns, for 64 frames at most. A
// member that is pushed off its place goes back once no outsider stands on it.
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
//
// The squad chooses the landing nearest to itself and the one nearest to the goal, each within 256 tiles, that both it and
// the vehicle can reach. Passengers are unloaded one by one, form up round the leader on the far shore, and march on once
// all are across. A passenger has no body and is where its vehicle is, but can still be sensed. Boarding and landing move it
// as a warp does, even with GameMoves.
//
//   - If the path or a landing is blocked, the vehicle takes another. If there is none, it takes its passengers back, and
//     the order ends NoPath.
//   - If an enemy of the head, seen or not, is within Wary of the path or the landing, the vehicle goes round as far as it
//     can, or lands elsewhere. If no landing is safe, it waits.
//   - If a new order comes with passengers aboard, and does more than move the goal, the vehicle first takes them back, or
//     failing that to any shore.
//   - The squad waits while another squad has the vehicle, or that has an order of its own.
//   - A member is left behind if it cannot reach the landing, or has an order of its own when the last load leaves.
//   - If the head is removed or a passenger is dismissed, the vehicle puts them ashore at its squad's next landing, or else
//     at the nearer of the two.
//   - If the vehicle is removed, its passengers are left where it was, for the game to drown or rescue.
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
