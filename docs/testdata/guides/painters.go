package main

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// painters are called after each step. Each waits for its moment, and draws once.
var painters = map[string]func(*sheet){
	"action": action, "horde": horde, "rts": rts, "colony": colony, "platformer": platformer, "roguelike": roguelike,
}

const whole = math.MaxInt

func action(s *sheet) {
	s.track(6)
	if s.Picture != nil || s.ai.Counters().Sightings == 0 {
		return
	}
	guard := slices.Collect(s.ai.Agents().Team(0))[0]
	s.begin()
	s.trail(guard, whole, blue)
	s.ink("guard", blue)
	draw.Sight(s, s.ai, guard, s.ink("its sight", faint(blue, 0x38)))
	draw.Walls(s, s.ai.Grid(), stone)
	s.markers("p", 0.5, s.ink("patrol", green))
	for ring := range 3 {
		s.Ring(s.level.Positions("t")[0], float64(14+10*ring), faint(yellow, uint8(0xff-0x50*ring)))
	}
	s.ink("noise", yellow)
	s.team(0, blue)
	s.team(1, s.ink("thief", red))
	s.finish("The guard has left its patrol for a noise, and now sees the thief.")
}

func horde(s *sheet) {
	if s.ai.Frame() != (50+12)*60 {
		return
	}
	s.begin()
	creeps := slices.Collect(s.ai.Agents().Team(1))
	follower := slices.IndexFunc(creeps, func(e noumiso.Entity) bool { return s.ai.Field(e) != nil })
	draw.Field(s, s.ai.Field(creeps[follower]), faint(green, 0x70))
	for tower := range s.ai.Agents().Team(0) {
		draw.Sight(s, s.ai, tower, faint(blue, 0x18))
	}
	for _, e := range creeps {
		s.Disc(s.ai.Agents().Position(e), s.ai.Radius(e), red)
	}
	s.ink("creeps", red)
	s.shots(0, yellow)
	s.team(0, s.ink("towers", blue))
	s.markers("b", 1, s.ink("barricade", brown))
	s.markers("k", 1, s.ink("keep", violet))
	s.ink("flow field", faint(green, 0x70))
	s.finish("In the second wave, the barricade turns the creeps towards the towers.")
}

func rts(s *sheet) {
	s.track(6)
	shooting := 0
	for e := range s.ai.Agents().Team(0) {
		if _, inReach := s.ai.Foe(e); inReach {
			shooting++
		}
	}
	if s.Picture != nil || shooting < 6 {
		return
	}
	s.begin()
	for e := range s.ai.Agents().Team(0) {
		s.trail(e, whole, faint(blue, 0x50))
	}
	s.ink("archers", blue)
	s.ink("defenders", red)
	s.shots(0, s.ink("shots", yellow))
	s.markers("1", 0.7, s.ink("goals", green))
	s.markers("2", 0.7, green)
	s.team(0, blue)
	s.team(1, red)
	s.finish("On an attack-move to the fort, the archers stop for those in their way.")
}

func colony(s *sheet) {
	s.track(5)
	if s.ai.Frame() != 12*60 {
		return
	}
	s.begin()
	s.ink("colonists", blue)
	s.ink("trees", green)
	for _, at := range s.level.Positions("T") {
		s.Disc(at, 0.2, brown)
	}
	s.ink("stumps", brown)
	s.markers("S", 1, s.ink("store", yellow))
	s.markers("B", 0.9, s.ink("beds", violet))
	for e := range s.ai.Agents().All() {
		switch object := s.ai.Agents().Components(e).SmartObject; {
		case object == nil:
			draw.Route(s, s.ai, e, blue)
			defer draw.Agent(s, s.ai, e, blue)
		case object.Type == blackboard.NameOf("Tree"):
			s.Disc(s.ai.Agents().Position(e), 0.5, green)
		}
	}
	s.finish("Each colonist has claimed a job of its own. Nobody tries for the island.")
}

func platformer(s *sheet) {
	s.track(2)
	agents := slices.Collect(s.ai.Agents().All())
	if s.Picture != nil {
		return
	}
	hero, goblin := agents[0], agents[1]
	if s.ai.Agents().Position(goblin).Dist(s.ai.Agents().Position(hero)) > 68 {
		return
	}
	s.begin()
	draw.Footings(s, s.ai.Grid(), brown)
	s.trail(goblin, whole, green)
	draw.Route(s, s.ai, goblin, green)
	draw.Agent(s, s.ai, goblin, s.ink("goblin", green))
	draw.Agent(s, s.ai, hero, s.ink("hero", blue))
	s.ink("ladder and one-way platform", brown)
	s.finish("The dots are where the goblin has been, in every second frame.")
}

func roguelike(s *sheet) {
	if s.ai.Frame() != 24 {
		return
	}
	s.begin()
	grid, agents := s.ai.Grid(), s.ai.Agents()
	player := slices.Collect(agents.Team(0))[0]
	var view nav.FieldOfView
	view.Look(grid, grid.TileAt(agents.Position(player)), 10)
	s.ink("player", blue)
	lit := s.ink("field of view", faint(yellow, 0x30))
	for _, t := range view.AppendTiles(nil) {
		s.square(grid.Center(t), 0.94, lit)
	}
	s.ink("orcs", red)
	s.ink("zombie", green)
	for e := range agents.Team(1) {
		ink := red
		if agents.Components(e).Agent.Speed < 1 {
			ink = green
		}
		s.Disc(agents.Position(e), 0.4, ink)
	}
	s.Disc(agents.Position(player), 0.4, blue)
	s.finish("Turn 24: the orcs come out of the corridor and flank. The zombie lags behind.")
}
