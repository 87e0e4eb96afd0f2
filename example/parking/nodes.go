package parking

import (
	"math"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

const (
	fearReach  = 5   // the character flees a danger this near
	calmReach  = 6.5 // until it is this far, and wants nothing that lies so near one
	fetchReach = 12
	grudge     = 10 // seconds until it tries again what it failed to reach
)

func (s *Scene) defineNodes() {
	d := s.Definitions
	d.Service("Survey", s.survey)
	d.Scorer("Whim", func(a *noumiso.Actor, _ queries.Item) float64 { return a.Rand().Float64() })
	noumiso.DefineTask(d, "Brake", func(*bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		return bt.Task[*noumiso.Actor, struct{}]{
			Tick: func(a *noumiso.Actor, _ *struct{}) bt.Status {
				a.Agent().Speed = 0
				a.Sleep(math.Inf(1))
				return bt.Running
			},
			Abort: func(a *noumiso.Actor, _ *struct{}) { a.Agent().Speed = carSpeed },
		}
	})
	d.Task("Explode", func(a *noumiso.Actor) bt.Status {
		s.World.Remove(a.Entity())
		s.explode(a.Position(), carBlast, 2, s.hurt)
		s.count(s.cleared)
		return bt.Success
	})
	d.Task("Vanish", func(a *noumiso.Actor) bt.Status {
		s.World.Remove(a.Entity())
		if a.Agent().Team == carTeam {
			s.count(s.escaped)
		}
		return bt.Success
	})
}

// choice is the nearest of some candidates. The one that its key holds already counts as nearer than it is,
// so that two at like distances do not take turns.
type choice struct {
	key    blackboard.Key[noumiso.Entity]
	within float64
	best   noumiso.Entity
}

func (c *choice) offer(b *blackboard.Board, e noumiso.Entity, distance float64) {
	if e == c.key.Get(b) {
		distance -= calmReach - fearReach
	}
	if distance < c.within {
		c.best, c.within = e, distance
	}
}

func (c *choice) write(b *blackboard.Board) {
	if c.best == 0 {
		c.key.Clear(b)
	} else {
		c.key.Set(b, c.best)
	}
}

// survey sorts what the character has lately seen into the keys that its tree observes.
func (s *Scene) survey(a *noumiso.Actor) {
	b, here := a.Blackboard(), a.Position()
	if !s.shunned.IsSet(b) {
		s.forgiven.Set(b, a.Now()+grudge)
	} else if a.Now() > s.forgiven.Get(b) {
		s.shunned.Clear(b)
	}
	danger, item, car := choice{key: s.danger, within: fearReach}, choice{key: s.item, within: fetchReach}, choice{key: s.target, within: math.Inf(1)}
	elbowRoom := math.Inf(1)
	for _, r := range a.Sensors().Records() {
		at, alive := a.Locate(r.Who)
		if !alive {
			continue
		}
		team := s.World.Get(r.Who).Agent.Team
		if team == carTeam {
			elbowRoom = min(elbowRoom, at.Dist(here))
		}
		switch {
		case s.dangerous(r.Who):
			danger.offer(b, r.Who, at.Dist(here))
		case !inLot(at) || r.Who == s.shunned.Get(b) || s.endangered(a, at):
		case team == itemTeam:
			item.offer(b, r.Who, at.Dist(here))
		default:
			car.offer(b, r.Who, at.Dist(here))
		}
	}
	danger.write(b)
	item.write(b)
	car.write(b)
	at, found := a.Locate(car.best)
	s.distance.Set(b, at.Dist(here))
	s.exposed.Set(b, found && a.Grid().Visible(here, at))
	s.elbowRoom.Set(b, elbowRoom)
}

func (s *Scene) dangerous(e noumiso.Entity) bool {
	agent := s.World.Get(e).Agent
	return agent != nil && (agent.Team == tankTeam || agent.Team == carTeam && s.burns(e))
}

// endangered reports whether a place is near a danger that the character knows of.
func (s *Scene) endangered(a *noumiso.Actor, place geom.Vec) bool {
	for _, r := range a.Sensors().Records() {
		if s.dangerous(r.Who) && s.World.Position(r.Who).Dist(place) < calmReach {
			return true
		}
	}
	return false
}
