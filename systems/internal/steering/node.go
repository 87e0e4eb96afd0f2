package steering

import (
	"cmp"
	"fmt"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	mostNeighbours = 8
	usualReach     = 3 // tiles
)

// steer is one use of the Steer node. Its memory is the heading of a wanderer.
type steer struct {
	by               group.Behaviour
	target           bt.Place
	distance, weight bt.Number
	among            sensors.Relation
}

// DefineNodes defines Steer.
func DefineNodes(v *table.Vocabulary) {
	bt.DefineTask(v.Nodes, "Steer", func(p *bt.Ports) bt.Task[*table.Worker, float64] {
		s := readSteer(p)
		v.Flocks = v.Flocks || hidden.Of(p).Fingerprint() != 0 && s.by >= group.Flocking && s.by <= group.Avoiding
		return bt.Task[*table.Worker, float64]{Start: s.start, Tick: s.tick}
	}, bt.ParallelSafe(), bt.Doc(
		"Applies one steering behaviour, without pathfinding. Behaviours that run in the same frame are added together, and to the route's movement."))
}

func readSteer(p *bt.Ports) *steer {
	var behaviours []string
	for b := range group.Standing + 1 {
		behaviours = append(behaviours, b.String())
	}
	s := &steer{
		by:     group.Behaviour(p.Choice("by", behaviours, "The behaviour.")),
		target: p.Place("target", "self", "A point or an agent, to seek, flee, pursue, arrive at or follow. The node fails if it is unset or gone."),
		distance: p.AtLeast(0, "distance", "0",
			"For seek, pursue, arrive and flee, the distance at which the node succeeds, where 0 means never. "+
				"For follow it is the gap to keep, and for the others the radius of the neighbourhood, where 0 means 3 tiles."),
		weight: p.AtLeast(0, "weight", "1", "Scales the move."),
	}
	relations := [...]sensors.Relation{0, sensors.Friendly, sensors.Hostile, sensors.Anyone}
	s.among = relations[p.Choice("among", []string{"auto", "friends", "enemies", "anyone"},
		"Who counts as a neighbour. Auto means friends for flock and gather, and anyone for the other behaviours.")]
	switch {
	case s.among != 0:
	case s.by == group.Flocking || s.by == group.Gathering:
		s.among = sensors.Friendly
	default:
		s.among = sensors.Anyone
	}
	if s.by <= group.Following && s.by != group.Wandering && !p.Given("target") && hidden.Of(p).Fingerprint() != 0 {
		p.Refuse(fmt.Sprintf("to %v, it needs the port \"target\"", s.by))
	}
	return s
}

func (s *steer) start(w *table.Worker, heading *float64) bt.Status {
	*heading = w.Facing[w.Slot].Angle()
	return s.tick(w, heading)
}

func (s *steer) tick(w *table.Worker, heading *float64) bt.Status {
	who, at, ok := s.target.Get(w.Blackboard(), w.Self)
	if !ok || who != 0 && !w.Alive(who) || !w.Alive(w.Self) {
		return bt.Failure
	}
	b, other, distance := w.Body(w.Self), group.Body{Position: at}, s.distance.Get(w.Blackboard())
	if who != 0 { // whose size may be changing on another worker
		other = group.Body{Position: w.Position[who.Slot()], Velocity: w.Velocity[who.Slot()], Radius: b.Radius}
	}
	gap, closes := b.Position.Dist(other.Position), s.by == group.Seeking || s.by == group.Pursuing || s.by == group.Arriving
	if distance > 0 && (closes && gap <= distance || s.by == group.Fleeing && gap >= distance) {
		return bt.Success
	}
	if !(distance > 0) {
		distance = float64(usualReach * w.Tile)
	}
	w.Blend(s.move(w, b, other, distance, heading).Scale(s.weight.Get(w.Blackboard())))
	return bt.Running
}

func (s *steer) move(w *table.Worker, b, other group.Body, distance float64, heading *float64) (move geom.Vec) {
	switch s.by {
	case group.Seeking:
		move = group.Seek(b, other.Position)
	case group.Fleeing:
		move = group.Flee(b, other.Position)
	case group.Pursuing:
		move = group.Pursue(b, other)
	case group.Wandering:
		if b.Velocity.Len() > b.Speed/20 { // so that it takes up what other behaviours and walls have made of its way
			*heading = b.Velocity.Unit().Scale(cmp.Or(w.Elapsed, w.Delta)).Add(geom.Direction(*heading).Scale(0.25)).Angle()
		}
		move, *heading = group.Wander(*heading, float64(2*w.Random.Float64())-1, cmp.Or(w.Elapsed, w.Delta))
	case group.Arriving:
		move = group.Arrive(b, other.Position)
	case group.Following:
		move = group.Follow(b, other, distance)
	case group.Flocking:
		move = group.Flock(b, s.neighbours(w, b, distance), distance)
	case group.Gathering:
		move = group.Gather(b, s.neighbours(w, b, distance), distance)
	case group.Separating:
		move = group.Separate(b, s.neighbours(w, b, distance), distance)
	case group.Avoiding:
		move = group.Avoid(b, s.neighbours(w, b, distance), w.Map, w.Agent(w.Slot).Class)
	}
	return move
}

// neighbours takes each to be of the agent's own size.
func (s *steer) neighbours(w *table.Worker, b group.Body, reach float64) []group.Body {
	found := w.Neighbours[:0]
	if w.Motion[w.Slot].Scattering() { // they would be dear to find, and could not change its way
		return found
	}
	for _, e := range hidden.Of(w.Scanner).AppendNearest(w.Near[:0], mostNeighbours+1, b.Position, reach, w.Team[w.Slot], s.among) {
		if e != w.Self && w.Alive(e) && w.ProfileOf(e.Slot()).Stealth < 1 && len(found) < mostNeighbours {
			found = append(found, group.Body{Position: w.Position[e.Slot()], Velocity: w.Velocity[e.Slot()], Radius: b.Radius})
		}
	}
	return found
}
