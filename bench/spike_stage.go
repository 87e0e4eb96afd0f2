package main

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
)

// stage is a game on one worker that keeps its longest timed call, and its first error.
type stage struct {
	defs  *noumiso.Definitions
	ai    *noumiso.AI
	world *noumiso.World
	worst time.Duration
	err   error
}

func (s *stage) check(err error) { s.err = cmp.Or(s.err, err) }

func (s *stage) start(g *nav.Grid) {
	s.ai = must(noumiso.New(s.defs, noumiso.Config{Grid: g, Workers: 1}))
	s.world = noumiso.NewWorld(s.ai)
}

func (s *stage) tree(root bt.Node) *bt.Tree { return must(s.defs.Tree("spike", root)) }

func (s *stage) steps(n int) {
	for range n {
		s.time(s.ai.Step)
	}
}

func walker(body noumiso.Agent) noumiso.Kind {
	return noumiso.Kind{Agent: body, With: components.HasRoute | components.HasIntent}
}

func (s *stage) walk(body noumiso.Agent, from noumiso.Vec, o nav.Order) {
	s.world.Get(s.world.Spawn(walker(body), from)).Route.Go(o)
}

// army spawns walkers a tile apart, in rows of 70, but for where there are walls.
func (s *stage) army(n, x, y int) (units []noumiso.Entity) {
	for i := 0; len(units) < n; i++ {
		if t := (nav.Tile{X: x + i%70, Y: y + i/70}); s.ai.Grid().Walkable(t) {
			units = append(units, s.world.Spawn(walker(noumiso.Agent{}), middle(t.X, t.Y)))
		}
	}
	return units
}

func (s *stage) squad(n int, at noumiso.Vec) ([]noumiso.Entity, *components.Squad) {
	members := s.army(n, int(at.X), int(at.Y))
	squad := s.world.Get(s.world.Spawn(components.VirtualLeader(), at)).Squad
	squad.Formation.Shape = group.Line
	s.check(squad.Enlist(members...))
	return members, squad
}

func middle(x, y int) noumiso.Vec { return noumiso.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5} }

func street(i, x, y int) noumiso.Vec { return middle(x+i%100, y+i/100%2+i/200*12) }

func openGround(side int) *nav.Grid { return must(nav.NewGrid(side, side, nav.Layout{})) }

// blocks has a building of 6×6 tiles in most squares of 12×12, whose first two rows and columns are streets.
func blocks(side int) *nav.Grid {
	g, r := openGround(side), rand.New(rand.NewPCG(1, 2))
	for y := 0; y+12 <= side; y += 12 {
		for x := 0; x+12 <= side; x += 12 {
			if dx, dy := 2+r.IntN(3), 2+r.IntN(3); r.IntN(5) > 0 {
				fillWalls(g, x+dx, y+dy, 6)
			}
		}
	}
	return g
}

func fillWalls(g *nav.Grid, x, y, side int) {
	for i := range side * side {
		g.SetWall(nav.Tile{X: x + i%side, Y: y + i/side}, true)
	}
}

// must is for what cannot fail in a fixed scene.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
