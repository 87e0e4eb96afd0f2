package squad

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/march"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
)

// The names that lasting state has for the constants.
var (
	verbs  = []string{"halt", "go", "surround", "ferry"}
	stages = []string{"resting", "forming", "trailing", "seeking", "marching", "surrounding", "ferrying"}
	legs   = []string{"waiting", "called", "aboard", "landed", "stranded"}
	phases = []string{"hailing", "finding drop-off", "finding pick-up", "plotting", "sailing", "boarding", "unloading", "pausing"}
)

// named returns the constant of a name, or the first.
func named[T ~uint8](names []string, name string) T { return T(max(slices.Index(names, name), 0)) }

func (o Order) export() saved.SquadOrder {
	return saved.SquadOrder{Verb: verbs[o.Verb], Goal: o.Goal, Other: o.Other, Distance: o.Distance, Capacity: o.Capacity}
}

func importOrder(o saved.SquadOrder) Order {
	return Order{named[Verb](verbs, o.Verb), o.Goal, o.Other, o.Distance, o.Capacity}
}

// Export returns the squad's progress as lasting state, without the settings of its component.
func (s *State) Export() *saved.Squad {
	out := &saved.Squad{
		Led: s.Layout.Led, Shuffled: s.Shuffled, Order: s.Order.export(), Ticket: s.Ticket, Progress: uint8(s.Progress),
		Fresh: s.Fresh, ByTree: s.ByTree, Stage: stages[s.Stage], Anchor: s.Anchor, Heading: s.Heading, Idle: s.Idle,
	}
	for _, m := range s.Members {
		out.Members = append(out.Members, saved.Member{
			Who: m.Who, Place: m.Place, Ticket: m.Ticket, Sent: m.Sent, Failed: m.Failed, Tries: m.Tries, Leg: legs[m.Leg],
		})
	}
	if x := &s.Crossing; s.Stage == Ferrying {
		out.Crossing = saved.Crossing{
			Order: x.Order.export(), Phase: phases[x.Phase], PickUp: saved.Landing(x.PickUp), DropOff: saved.Landing(x.DropOff),
			Outward: x.Outward, Abandoned: x.Abandoned, Ticket: x.Ticket, Failures: x.Failures, Refuges: x.Refuges,
			Dangers: slices.Clone(x.Dangers),
		}
	}
	return out
}

// Import is the inverse of [State.Export], for a new squad. A march is sought again, and a trail taken up again once
// the leader strays.
func (s *State) Import(in *saved.Squad) error {
	if len(in.Members) > group.MaxMembers+1 || in.Led && (len(in.Members) == 0 || in.Members[0].Who != s.Head) {
		return errors.New("its squad is damaged")
	}
	s.Layout.Led, s.Shuffled, s.Order, s.Ticket, s.Progress = in.Led, in.Shuffled, importOrder(in.Order), in.Ticket, nav.Progress(in.Progress)
	s.Fresh, s.ByTree, s.Stage, s.Anchor, s.Heading, s.Idle = in.Fresh, in.ByTree, named[Stage](stages, in.Stage), in.Anchor, in.Heading, in.Idle
	for _, m := range in.Members {
		s.Members = append(s.Members, Member{m.Who, m.Place, m.Ticket, m.Sent, m.Failed, m.Tries, named[Leg](legs, m.Leg)})
	}
	switch x := &in.Crossing; s.Stage {
	case Marching:
		s.Stage = Seeking
	case Trailing:
		s.Stage = Forming
	case Ferrying:
		s.Crossing = Crossing{
			importOrder(x.Order), named[Phase](phases, x.Phase), march.Landing(x.PickUp), march.Landing(x.DropOff),
			x.Outward, x.Abandoned, x.Ticket, x.Failures, x.Refuges, slices.Clone(x.Dangers),
		}
	}
	return nil
}

// Export returns the evacuation as lasting state.
func (e *Evacuation) Export() saved.Evacuation {
	out := saved.Evacuation{Vehicle: e.Vehicle, Passengers: slices.Clone(e.Passengers), Ticket: e.Ticket, Sent: e.Sent}
	for _, l := range e.Landings {
		out.Landings = append(out.Landings, saved.Landing(l))
	}
	return out
}

// ImportEvacuation is the inverse of [Evacuation.Export].
func ImportEvacuation(in saved.Evacuation) Evacuation {
	e := Evacuation{Vehicle: in.Vehicle, Passengers: slices.Clone(in.Passengers), Ticket: in.Ticket, Sent: in.Sent}
	for _, l := range in.Landings {
		e.Landings = append(e.Landings, march.Landing(l))
	}
	return e
}
