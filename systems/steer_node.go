package systems

import (
	"fmt"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

const (
	mostNeighbours = 8
	usualReach     = 3 // tiles
)

// steerScratch is one worker's memory for the Steer node.
type steerScratch struct {
	nearest    [mostNeighbours + 1]Entity // with the agent itself
	neighbours [mostNeighbours]group.Body
}

// steer is one use of the Steer node. Its memory is the heading of a wanderer.
type steer struct {
	by               group.Behaviour
	target           bt.Place
	distance, weight bt.Number
	among            sensors.Relation
}

func defineSteer(v *vocabulary) {
	bt.DefineTask(v.library, "Steer", func(p *bt.Ports) bt.Task[*Actor, float64] {
		s := readSteer(p)
		v.flocks = v.flocks || p.Fingerprint() != 0 && s.by >= group.Flocking && s.by <= group.Avoiding
		return bt.Task[*Actor, float64]{Start: s.start, Tick: s.tick}
	}, bt.ParallelSafe(), bt.Doc(
		"Steers by one behaviour, with no path. Those that run in one frame are added together, and to a route's move."))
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
			"For seek, pursue and arrive, how near is success, and for flee how far; 0 is never. For follow, the gap, and for the rest how far neighbours may be; 0 is 3 tiles."),
		weight: p.AtLeast(0, "weight", "1", "Scales the move."),
	}
	relations := [...]sensors.Relation{0, sensors.Friendly, sensors.Hostile, sensors.Anyone}
	s.among = relations[p.Choice("among", []string{"auto", "friends", "enemies", "anyone"}, "Who counts as a neighbour. Auto is friends to flock and gather, and otherwise anyone.")]
	switch {
	case s.among != 0:
	case s.by == group.Flocking || s.by == group.Gathering:
		s.among = sensors.Friendly
	default:
		s.among = sensors.Anyone
	}
	if s.by <= group.Following && s.by != group.Wandering && !p.Given("target") && p.Fingerprint() != 0 {
		p.Refuse(fmt.Sprintf("to %v, it needs the port \"target\"", s.by))
	}
	return s
}

func (s *steer) start(a *Actor, heading *float64) bt.Status {
	*heading = a.Facing().Angle()
	return s.tick(a, heading)
}

func (s *steer) tick(a *Actor, heading *float64) bt.Status {
	who, at, ok := s.target.Get(a.Blackboard(), a.entity)
	if !ok || who != 0 && !a.ai.table.Alive(who) || !a.ai.table.Alive(a.entity) {
		return bt.Failure
	}
	b, other, distance := a.ai.body(a.entity), group.Body{Position: at}, s.distance.Get(a.Blackboard())
	if who != 0 { // whose size may be changing on another worker
		other = group.Body{Position: a.ai.table.position[who.Slot()], Velocity: a.ai.table.velocity[who.Slot()], Radius: b.Radius}
	}
	gap, closes := b.Position.Dist(other.Position), s.by == group.Seeking || s.by == group.Pursuing || s.by == group.Arriving
	if distance > 0 && (closes && gap <= distance || s.by == group.Fleeing && gap >= distance) {
		return bt.Success
	}
	if !(distance > 0) {
		distance = float64(usualReach * a.Grid().TileSize())
	}
	a.blend(s.move(a, b, other, distance, heading).Scale(s.weight.Get(a.Blackboard())))
	return bt.Running
}

func (s *steer) move(a *Actor, b, other group.Body, distance float64, heading *float64) (move geom.Vec) {
	switch s.by {
	case group.Seeking:
		move = group.Seek(b, other.Position)
	case group.Fleeing:
		move = group.Flee(b, other.Position)
	case group.Pursuing:
		move = group.Pursue(b, other)
	case group.Wandering:
		if b.Velocity.Len() > b.Speed/20 { // so that it takes up what other behaviours and walls have made of its way
			*heading = b.Velocity.Unit().Scale(a.Delta()).Add(geom.Direction(*heading).Scale(0.25)).Angle()
		}
		move, *heading = group.Wander(*heading, float64(2*a.Rand().Float64())-1, a.Delta())
	case group.Arriving:
		move = group.Arrive(b, other.Position)
	case group.Following:
		move = group.Follow(b, other, distance)
	case group.Flocking:
		move = group.Flock(b, s.neighbours(a, b, distance), distance)
	case group.Gathering:
		move = group.Gather(b, s.neighbours(a, b, distance), distance)
	case group.Separating:
		move = group.Separate(b, s.neighbours(a, b, distance), distance)
	case group.Avoiding:
		move = group.Avoid(b, s.neighbours(a, b, distance), a.Grid(), a.row().Agent.Class)
	}
	return move
}

// neighbours takes each to be of the agent's own size.
func (s *steer) neighbours(a *Actor, b group.Body, reach float64) []group.Body {
	t, found := &a.ai.table, a.neighbours[:0]
	for _, e := range a.scanner.AppendNearest(a.nearest[:0], len(a.nearest), b.Position, reach, t.team[a.entity.Slot()], s.among) {
		if e != a.entity && t.Alive(e) && t.profile[e.Slot()].Stealth < 1 && len(found) < mostNeighbours {
			found = append(found, group.Body{Position: t.position[e.Slot()], Velocity: t.velocity[e.Slot()], Radius: b.Radius})
		}
	}
	return found
}

// blend adds to the Move that the tree holds in this frame. Even a move of nothing keeps a squad's hands off it.
func (a *Actor) blend(move geom.Vec) {
	f, in := &a.ai.table.flags[a.entity.Slot()], a.Intent()
	if !move.IsFinite() {
		move = geom.Vec{}
	}
	if *f&holdsMove != 0 {
		move = move.Add(in.Move)
	}
	a.Hold(components.Intent{})
	*f, in.Move = *f|holdsMove|blends, move
}
