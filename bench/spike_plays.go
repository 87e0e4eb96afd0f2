package main

import (
	"math/rand/v2"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// cutOff builds a wall between 5,000 who have been sent in selections of some size, and their goal.
func (s *stage) cutOff(g *nav.Grid, selection int, o nav.Order) {
	s.start(g)
	units := s.army(5000, 12, 12)
	s.ai.Steps(2)
	for some := range slices.Chunk(units, selection) {
		s.ai.Send(some, o)
	}
	s.ai.Steps(100)
	_, height := g.Size()
	for y := range height {
		g.SetWall(nav.Tile{X: 150, Y: y}, true)
	}
	s.steps(30)
}

// hunters spawns agents on open ground, in rows of 70, whose tree is about one who stands at a place.
func (s *stage) hunters(n int, at noumiso.Vec, node func(target bt.Named) bt.Node) {
	target := noumiso.Key[noumiso.Entity](s.defs, "target")
	kind := noumiso.Kind{Tree: s.tree(node(target))}
	quarry := s.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, at)
	for i := range n {
		target.Set(s.world.Get(s.world.Spawn(kind, middle(93+i%70, 93+i/70))).Blackboard, quarry)
	}
	s.ai.Step()
}

func (s *stage) surround() {
	s.start(openGround(256))
	s.hunters(5000, noumiso.Vec{X: 128, Y: 128}, func(target bt.Named) bt.Node { return noumiso.Surround(target, 2) })
	s.steps(160)
}

// volley has 5,000 in close ranks watch for a clear shot at one who is far off.
func (s *stage) volley() {
	s.start(openGround(256))
	s.hunters(5000, middle(240, 128), func(target bt.Named) bt.Node {
		return bt.Sequence(bt.Wait(0.1), bt.Selector(noumiso.ClearShot(target), bt.Wait(0.1)))
	})
	s.steps(60)
}

// fleeAmongFences has 1,000 flee at once where every flood must mind fences.
func (s *stage) fleeAmongFences() {
	s.start(pens(256, 12))
	s.hunters(1000, middle(128, 100), func(target bt.Named) bt.Node { return noumiso.Flee(target, 60) })
	s.steps(60)
}

// moveGrid slides a grid of 256×256 tiles by 16, under 5,000 who follow 64 flow fields.
func (s *stage) moveGrid() {
	s.start(openGround(256))
	for i := range 5000 {
		s.walk(noumiso.Agent{}, middle(40+i%70*3, 20+i/70*3), nav.Order{Goal: middle(64+i%8*20, 48+i/8%8*20), By: nav.ByField})
	}
	s.ai.Steps(200)
	s.time(func() { s.check(s.ai.MoveGrid(noumiso.Vec{X: 16}, 256, 256, nil)) })
	s.steps(30)
}

// fencedSize gives the first orders for a size and a class among 120,000 fences, of which some are one-way.
func (s *stage) fencedSize() {
	s.start(pens(1024, 12))
	for _, body := range []noumiso.Agent{{Radius: 0.9}, {Radius: 1.4}, {Radius: 2.9}, {Class: nav.Swimming}} {
		s.walk(body, middle(6, 6), nav.Order{Goal: middle(246, 186)})
		s.steps(30)
	}
}

// firstThought has the first body of its size on a very large map run a node, just after it has lost sight of a foe.
func (s *stage) firstThought(node bt.Node) {
	seen := noumiso.Key[noumiso.Entity](s.defs, "seen")
	kind := noumiso.Kind{
		Agent: noumiso.Agent{Radius: 1.4}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 16}, Seen: seen},
		Tree: s.tree(bt.Sequence(bt.Wait(0.5), node)),
	}
	s.start(blocks(4096))
	s.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1}}, middle(20, 12))
	e := s.world.Spawn(kind, middle(12, 12))
	s.ai.Steps(15)
	s.world.Place(e, middle(600, 600))
	s.steps(200)
}

// flierEdits puts up a whole district at once, under fliers of two widths.
func (s *stage) flierEdits() {
	flight := s.defs.Flying("bat", noumiso.Flight{})
	s.start(blocks(1024))
	for _, radius := range []float64{0.4, 0.9} {
		s.walk(noumiso.Agent{Movement: flight, Radius: radius}, middle(12, 12), nav.Order{Goal: middle(960, 960)})
	}
	s.ai.Steps(300)
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		fillWalls(s.ai.Grid(), 200+r.IntN(600), 200+r.IntN(600), 8)
	}
	s.steps(120)
}

// pens has fences round squares of some tiles, with a gate of four in each side. One side in 16 is a ledge.
func pens(side, pen int) *nav.Grid {
	g, r := openGround(side), rand.New(rand.NewPCG(1, 3))
	for line := pen; line < side; line += pen {
		for from := 0; from < side; from += pen {
			fence := nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses}
			if r.IntN(16) == 0 {
				fence.Back = 0
			}
			for i := from; i < min(from+pen, side); i++ {
				if gate := i - from - pen/2; gate < -2 || gate >= 2 {
					g.SetFence(nav.Tile{X: line - 1, Y: i}, nav.Tile{X: line, Y: i}, fence)
					g.SetFence(nav.Tile{X: i, Y: line - 1}, nav.Tile{X: i, Y: line}, fence)
				}
			}
		}
	}
	return g
}
