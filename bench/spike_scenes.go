package main

import (
	"math/rand/v2"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/queries"
)

// spikeScenes are the moments at which a game asks for the most at once.
var spikeScenes = []struct {
	name string
	play func(*stage)
}{
	{"new_size", func(s *stage) { s.firstWalk(noumiso.Agent{Radius: 1.4}, nav.ByAuto) }},
	{"new_class", func(s *stage) { s.firstWalk(noumiso.Agent{Class: nav.Swimming}, nav.ByAuto) }},
	{"first_search", func(s *stage) { s.firstWalk(noumiso.Agent{}, nav.ByAuto) }},
	{"first_zones", func(s *stage) { s.firstWalk(noumiso.Agent{}, nav.ByZones) }},
	{"first_march", func(s *stage) {
		s.start(blocks(4096))
		_, squad := s.squad(24, middle(12, 12))
		s.ai.Steps(5)
		squad.Go(middle(72, 48))
		s.steps(200)
	}},
	{"squad_death", func(s *stage) {
		members, _ := s.march()
		for _, e := range members[:6] {
			s.world.Remove(e)
			s.steps(10)
		}
	}},
	{"formation", func(s *stage) {
		_, squad := s.march()
		for _, shape := range []group.Shape{group.Box, group.Circle, group.Column, group.Wedge, group.Line} {
			squad.Formation.Shape = shape
			s.steps(30)
		}
	}},
	{"squad_halt", func(s *stage) {
		s.start(blocks(512))
		_, squad := s.squad(group.MaxMembers, middle(240, 240))
		s.steps(60)
		squad.Go(middle(264, 264))
		s.steps(120)
		squad.Stop()
		s.steps(30)
	}},
	{"flock_pile", func(s *stage) {
		s.start(openGround(256))
		kind := noumiso.Kind{Tree: s.tree(noumiso.Steer(group.Flocking, 1))}
		for range 5000 {
			s.world.Spawn(kind, middle(128, 128))
		}
		s.ai.Step()
		s.steps(20)
	}},
	{"spawn", func(s *stage) {
		s.start(blocks(512))
		s.ai.Step()
		s.time(func() {
			s.army(5000, 12, 12)
			s.ai.Step()
		})
		s.steps(5)
	}},
	{"send", func(s *stage) { s.send(middle(400, 400), false) }},
	{"send_gather", func(s *stage) { s.send(middle(48, 48), false) }},
	{"send_cut_off", func(s *stage) { s.send(middle(1000, 1000), true) }},
	{"many_sends", func(s *stage) {
		s.start(openGround(512))
		units := s.army(5000, 12, 12)
		s.ai.Steps(2)
		s.time(func() {
			for some := range slices.Chunk(units, 10) {
				s.ai.Send(some, nav.Order{Goal: middle(200, 200)})
			}
			s.ai.Step()
		})
		s.steps(30)
	}},
	{"many_squads", func(s *stage) {
		s.start(openGround(512))
		for i := range 1000 {
			_, squad := s.squad(5, middle(12+i%20*7, 12+i/20*3))
			squad.Go(middle(80, 80))
		}
		s.ai.Step()
		s.steps(40)
	}},
	{"building", func(s *stage) {
		s.start(openGround(512))
		s.army(5000, 200, 200)
		s.ai.Steps(2)
		fillWalls(s.ai.Grid(), 150, 150, 200)
		s.steps(60)
	}},
	{"edits", func(s *stage) {
		s.start(blocks(4096))
		for i, radius := range []float64{0.4, 0.9, 1.4} {
			s.walk(noumiso.Agent{Radius: radius}, middle(12, 12+12*i), nav.Order{Goal: middle(600, 600)})
		}
		s.ai.Steps(200)
		r := rand.New(rand.NewPCG(1, 1))
		for range 20 {
			for range 20 {
				fillWalls(s.ai.Grid(), r.IntN(4000), r.IntN(4000), 4)
			}
			s.steps(1)
		}
	}},
	{"link_queue", func(s *stage) {
		g := openGround(256)
		for y := range 256 {
			g.SetWall(nav.Tile{X: 128, Y: y}, true)
		}
		_, s.err = g.AddLink(nav.Link{From: nav.Tile{X: 127, Y: 85}, To: nav.Tile{X: 129, Y: 85}, Cost: 2, Duration: 1, Capacity: 1})
		s.start(g)
		for _, e := range s.army(5000, 54, 50) {
			s.world.Get(e).Route.Go(nav.Order{Goal: middle(200, 85)})
		}
		s.ai.Step()
		s.steps(200)
	}},
	{"within", func(s *stage) {
		s.start(openGround(512))
		fillWalls(s.ai.Grid(), 300, 300, 100)
		units := s.army(1000, 12, 12)
		s.ai.Step()
		for _, e := range units {
			s.world.Get(e).Route.Go(nav.Order{Goal: middle(350, 350), Within: 40})
		}
		s.steps(30)
	}},
	{"flee", func(s *stage) {
		s.start(blocks(256))
		threat := noumiso.Key[noumiso.Entity](s.defs, "threat")
		kind, wolf := noumiso.Kind{Tree: s.tree(noumiso.Flee(threat, 60))}, s.world.Spawn(noumiso.Kind{}, middle(48, 48))
		for i := range 5000 {
			threat.Set(s.world.Get(s.world.Spawn(kind, street(i, 12, 12))).Blackboard, wolf)
		}
		s.ai.Step()
		s.steps(60)
	}},
	{"new_flier", func(s *stage) {
		flight := s.defs.Flying("bat", noumiso.Flight{})
		s.start(blocks(2048))
		for _, radius := range []float64{0.4, 0.9} {
			s.walk(noumiso.Agent{Movement: flight, Radius: radius}, middle(12, 12), nav.Order{Goal: middle(240, 240)})
			s.steps(30)
		}
		fillWalls(s.ai.Grid(), 100, 100, 64)
		s.steps(900)
	}},
	{"rollback", func(s *stage) {
		s.start(blocks(1024))
		for i := range 1000 {
			s.walk(noumiso.Agent{}, middle(24+i%40*24, 24+i/40*36), nav.Order{Goal: middle(12, 12)})
		}
		var saved noumiso.Snapshot
		for i := range 30 {
			s.ai.Steps(10)
			s.ai.Save(&saved)
			s.ai.Steps(1 + i%8)
			s.time(func() { s.check(s.ai.Restore(&saved)) })
		}
	}},
	{"rollback_edit", func(s *stage) { s.shutDoor(0) }},
	{"rollback_repair", func(s *stage) { s.shutDoor(3) }},
	{"wall_cuts_off", func(s *stage) { s.cutOff(blocks(1024), 5000, nav.Order{Goal: middle(240, 240), Partial: true}) }},
	{"wall_cuts_many", func(s *stage) { s.cutOff(openGround(512), 50, nav.Order{Goal: middle(200, 200), Partial: true}) }},
	{"wall_cuts_spots", func(s *stage) { s.cutOff(openGround(512), 5000, nav.Order{Goal: middle(140, 100), Partial: true}) }},
	{"surround", (*stage).surround},
	{"move_grid", (*stage).moveGrid},
	{"fenced_size", (*stage).fencedSize},
	{"query_size", func(s *stage) {
		s.firstThought(queries.Best(noumiso.Key[noumiso.Vec](s.defs, "found"), queries.Grid(8, 1), queries.Reachable()))
	}},
	{"search_size", func(s *stage) { s.firstThought(noumiso.Search(10)) }},
	{"flee_few", (*stage).fleeAmongFences},
	{"clear_shot", (*stage).volley},
	{"flier_edits", (*stage).flierEdits},
}

// firstWalk gives the first order for a body on a very large map.
func (s *stage) firstWalk(body noumiso.Agent, by nav.Way) {
	s.start(blocks(4096))
	s.walk(body, middle(12, 12), nav.Order{Goal: middle(240, 180), By: by})
	s.steps(200)
}

// march has the largest squad under way, in line abreast.
func (s *stage) march() ([]noumiso.Entity, *components.Squad) {
	s.start(openGround(600))
	members, squad := s.squad(group.MaxMembers, middle(200, 300))
	squad.Go(middle(400, 320))
	s.ai.Steps(600)
	return members, squad
}

// send orders 5,000 to a goal, which may be on an island.
func (s *stage) send(goal noumiso.Vec, island bool) {
	g := blocks(1024)
	for i := 0; island && i < 1024; i++ {
		g.SetWall(nav.Tile{X: 500, Y: i}, true)
	}
	s.start(g)
	units := s.army(5000, 12, 12)
	s.ai.Steps(2)
	s.time(func() {
		s.ai.Send(units, nav.Order{Goal: goal, Partial: true})
		s.ai.Step()
	})
	s.steps(30)
}

// shutDoor shuts the door that most of a flow field leads through, saves after some frames, and rolls back.
func (s *stage) shutDoor(savedAfter int) {
	g, door := openGround(1024), nav.Tile{X: 40, Y: 20}
	for y := range 400 {
		g.SetWall(nav.Tile{X: door.X, Y: y}, y != door.Y)
	}
	s.start(g)
	for i := range 400 {
		s.walk(noumiso.Agent{}, middle(100+i%20*45, 24+i/20*45), nav.Order{Goal: middle(12, 12), By: nav.ByField})
	}
	s.ai.Steps(150)
	var saved noumiso.Snapshot
	for frame := range savedAfter + 4 {
		if frame == savedAfter {
			s.time(func() { s.ai.Save(&saved) })
		}
		g.SetWall(door, true)
		s.steps(1)
	}
	s.time(func() { s.check(s.ai.Restore(&saved)) })
}
