package platforming_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const tile = platforms.Tile

// flat returns a level of 40 by 12 tiles whose last row is its floor.
func flat() *nav.Grid {
	grid := must(nav.NewGrid(40, 12, nav.Layout{TileSize: tile}))
	for x := range 40 {
		grid.SetWall(nav.Tile{X: x, Y: 11}, true)
	}
	return grid
}

// hill is some rows high, with a flat top from column 18 to 22. Its slopes take some columns for each row.
type hill struct{ rows, run float64 }

func (h hill) surface(x float64) float64 {
	return 11*tile - max(h.rows*tile-max(math.Abs(x-20*tile)-2*tile, 0)/h.run, 0)
}

// grid has walls in the tiles that are wholly under the surface, and a footing in those that it passes through.
func (h hill) grid(footing nav.Footing) *nav.Grid {
	grid := flat()
	for i := range 40 * 11 {
		at := nav.Tile{X: i % 40, Y: i / 40}
		left, right := h.surface(float64(at.X)*tile)/tile, h.surface(float64(at.X+1)*tile)/tile
		if max(left, right) <= float64(at.Y) {
			grid.SetWall(at, true)
		} else if min(left, right) < float64(at.Y+1) {
			grid.SetFooting(at, footing)
		}
	}
	return grid
}

// stage gives the hill to the physics as a surface alone. A box rests on that by its middle, or by its uphill corner.
func (h hill) stage(t *testing.T, grid *nav.Grid, view nav.SideView, corner bool) *stage {
	s := newStage(t, grid, view, noumiso.Config{})
	s.physics.Grid = flat()
	s.physics.Surface = func(x float64, _ bool) float64 {
		if corner {
			x += min(max(20*tile-x, -view.Width/2), view.Width/2)
		}
		return h.surface(x)
	}
	return s
}

func (s *stage) on(x float64) noumiso.Vec {
	return noumiso.Vec{X: x * tile, Y: s.physics.Surface(x*tile, false) - s.physics.View.Height/2}
}

// journey runs an order to its end, which must be at its goal, and reports whether the agent has pressed jump.
func (s *stage) journey(kind noumiso.Kind, from, to noumiso.Vec, seconds float64) (jumped bool) {
	s.t.Helper()
	e := s.send(kind, from, nav.Order{Goal: to})
	s.until(seconds, func() bool {
		jumped = jumped || s.world.Get(e).Intent.Buttons != 0
		return !s.route(e).Progress().Active()
	})
	if r, at := s.route(e), s.world.Position(e); r.Progress() != nav.Arrived || math.Abs(at.X-to.X) > tile/2 || math.Abs(at.Y-to.Y) > tile {
		s.t.Errorf("from %v to %v it is %v at %v: %v", from, to, r.Progress(), at, r.Failure())
	}
	delete(s.boxes, e)
	s.world.Remove(e)
	return jumped
}

func TestARampIsWalked(t *testing.T) {
	for _, g := range games() {
		if g.rate != 60 {
			continue
		}
		for i, h := range []hill{{6, 1}, {4, 2}, {6, 1}, {3, 4}} {
			t.Run(fmt.Sprint(g.name, h, i), func(t *testing.T) {
				s, kind := h.stage(t, h.grid(nav.Ramp), g.view, i < 2), puppet
				s.physics.Quirks, kind.Agent.GameMoves = g.quirks, !g.supplied
				for _, trip := range [][2]float64{{2, 38}, {38, 15.4}, {24.7, 20}, {20, 25.2}, {14.2, 2}} {
					if s.journey(kind, s.on(trip[0]), s.on(trip[1]), 1.5+math.Abs(trip[1]-trip[0])*tile/g.view.Speed) {
						t.Errorf("it has jumped on the way from column %v to %v", trip[0], trip[1])
					}
				}
			})
		}
	}
}

func TestARampThatTheGridLacksIsCrossed(t *testing.T) {
	for i, h := range []hill{{2, 2}, {3, 1}, {2, 2}, {3, 3}} {
		bare := flat()
		for k := range 4 * int(h.rows) {
			bare.SetWall(nav.Tile{X: 18 + k%4, Y: 10 - k/4}, true)
		}
		for _, grid := range []*nav.Grid{bare, h.grid(0)} {
			s := h.stage(t, grid, hero, i < 2)
			s.physics.Digital = i%2 == 0
			for _, trip := range [][2]float64{{2, 38}, {38, 20}, {16.5, 20}, {23.5, 2}} {
				s.journey(puppet, s.on(trip[0]), s.on(trip[1]), 9)
			}
		}
	}
}

func TestAPatrolWalksOverRamps(t *testing.T) {
	h := hill{4, 1}
	s := h.stage(t, h.grid(nav.Ramp), hero, true)
	e := s.spawn(noumiso.Kind{Agent: puppet.Agent, With: puppet.With, Tree: must(s.defs.Tree("patrol", noumiso.PatrolLedge(0)))}, s.on(15.5))
	left, right := math.Inf(1), 0.0
	s.until(10, func() bool {
		left, right = min(left, s.world.Position(e).X/tile), max(right, s.world.Position(e).X/tile)
		return false
	})
	if left > 1 || right < 39 {
		t.Errorf("it walks from %v to %v", left, right)
	}
}

func TestEditsMakeAndBreakARamp(t *testing.T) {
	h, weak := hill{1, 2}, hero
	weak.JumpSpeed = 100
	grid := h.grid(0)
	s := h.stage(t, grid, weak, true)
	s.expect(s.send(puppet, s.on(2), nav.Order{Goal: s.on(20)}), nav.NoPath, -1, 0)
	grid.SetFooting(nav.Tile{X: 17, Y: 10}, nav.Ramp)
	s.journey(puppet, s.on(2), s.on(20), 4)
	e := s.send(puppet, s.on(2), nav.Order{Goal: s.on(20)})
	s.run(0.5)
	grid.SetFooting(nav.Tile{X: 17, Y: 10}, 0)
	s.expect(e, nav.NoPath, -1, 0)
}

// liftStage has a lift over columns 8 to 16 that rises from the floor at 3 tiles a second, past a block in columns 12 to 20.
func liftStage(t *testing.T, oneWay bool) *stage {
	grid := flat()
	for x := 12; x < 20; x++ {
		grid.SetWall(nav.Tile{X: x, Y: 10}, true)
	}
	s := newStage(t, grid, hero, noumiso.Config{})
	s.physics.Surface = func(x float64, dropping bool) float64 {
		if x < 8*tile || x > 16*tile || oneWay && dropping {
			return math.Inf(1)
		}
		return (10 - min(3*s.ai.Now(), 8)) * tile
	}
	return s
}

func TestABodyOnALiftMakesForItsGoal(t *testing.T) {
	for _, goal := range []nav.Tile{{X: 2, Y: 10}, {X: 25, Y: 10}, {X: 18, Y: 9}, {X: 13, Y: 9}, {X: 10, Y: 10}} {
		for _, x := range []float64{9, 15} {
			s := liftStage(t, true)
			e := s.spawn(puppet, s.on(x))
			s.run(1)
			if pose, _ := s.ai.Pose(e); pose.Gait != nav.Standing {
				t.Errorf("on a lift it is %v", pose.Gait)
			}
			s.route(e).Go(nav.Order{Goal: s.standing(goal)})
			s.until(4, func() bool { return !s.route(e).Progress().Active() })
			if r, at := s.route(e), s.world.Position(e); r.Progress() != nav.Arrived || at.Dist(s.standing(goal)) > tile/2 {
				t.Errorf("from column %v to %v it is %v at %v: %v", x, goal, r.Progress(), at.Scale(1.0/tile), r.Failure())
			}
		}
	}
}

func TestABodyThatCannotDropToItsGoalIsStuck(t *testing.T) {
	s := liftStage(t, false)
	e := s.spawn(puppet, s.on(9))
	s.run(1)
	s.route(e).Go(nav.Order{Goal: s.at(10, 10)})
	s.expect(e, nav.Stuck, 10, 1)
}

func TestASnapshotOnALiftCarriesOnExactly(t *testing.T) {
	s := liftStage(t, true)
	s.physics.Digital = true
	e := s.spawn(puppet, s.on(15))
	s.run(0.5)
	s.route(e).Go(nav.Order{Goal: s.at(2, 10), Pace: 0.4})
	s.run(0.3)
	var snapshot noumiso.Snapshot
	s.ai.Save(&snapshot)
	box := *s.boxes[e]
	s.run(0.5)
	want := s.ai.Hash()
	s.run(6)
	if err := s.ai.Restore(&snapshot); err != nil {
		t.Fatal(err)
	}
	*s.boxes[e] = box
	if s.run(0.5); s.ai.Hash() != want {
		t.Error("it has gone another way")
	}
}

func TestKeysKeepAnyPace(t *testing.T) {
	for _, lag := range []float64{0, 0.1} {
		for _, pace := range []float64{0.1, 0.25, 0.4, 0.8} {
			s := newStage(t, flat(), hero, noumiso.Config{})
			s.physics.Digital, s.physics.Lag = true, lag
			e := s.send(puppet, s.at(1, 10), nav.Order{Goal: s.at(38, 10), Pace: pace})
			s.run(4)
			if share := (s.world.Position(e).X - s.at(1, 10).X) / 4 / hero.Speed; math.Abs(share-pace) > 0.04 {
				t.Errorf("with a lag of %v and a pace of %v it runs at %.2f of its speed", lag, pace, share)
			}
		}
	}
}

func TestAStickIsHeldSteady(t *testing.T) {
	for _, quirks := range []platforms.Quirks{{}, {Lag: 0.1}, {Rounds: true}} {
		s := newStage(t, flat(), hero, noumiso.Config{})
		s.physics.Quirks = quirks
		e := s.send(puppet, s.at(1, 10), nav.Order{Goal: s.at(38, 10), Pace: 0.2})
		s.run(0.2)
		s.until(3, func() bool { return math.Abs(s.world.Get(e).Intent.Move.X-0.2) > 1e-6 })
		if s.ai.Now() < 3 {
			t.Errorf("with %+v the stick is at %v after %v seconds", quirks, s.world.Get(e).Intent.Move.X, s.ai.Now())
		}
	}
}

func TestAFallDoesNotSteerBackIntoItsWall(t *testing.T) {
	grid, view := flat(), hero
	view.Width, view.Speed, view.Acceleration = tile, 200, 1200
	for y := 2; y < 11; y++ {
		grid.SetWall(nav.Tile{X: 20, Y: y}, true)
	}
	for _, way := range []int{-1, 1} {
		s := newStage(t, grid, view, noumiso.Config{})
		s.physics.Digital, s.physics.View.Acceleration = true, 900
		e, touches := s.send(puppet, s.at(20, 1), nav.Order{Goal: s.at(20+5*way, 10)}), 0
		s.until(3, func() bool {
			box := s.boxes[e]
			if push := s.world.Get(e).Intent.Move.X; !box.Grounded && s.physics.InWall(box.At.Add(noumiso.Vec{X: 4 * push})) {
				touches++
			}
			return false
		})
		if s.expect(e, nav.Arrived, 20+5*way, 10); touches > 0 {
			t.Errorf("it has pushed at the wall in %d frames", touches)
		}
	}
}

func TestAGoalThatIsTooHighBlamesTheJump(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(runner, s.at(1, 7), nav.Order{Goal: s.at(1, 0)})
	if s.expect(e, nav.NoPath, 1, 7); s.route(e).Failure().String() != "no walk, jump or climb reaches tile (1, 0)" {
		t.Error(s.route(e).Failure())
	}
}

func TestEyesFollowWhoeverJumpsOverhead(t *testing.T) {
	grid := flat()
	grid.SetWall(nav.Tile{X: 17, Y: 5}, true)
	s := newStage(t, grid, hero, noumiso.Config{})
	prey := noumiso.Key[noumiso.Entity](s.defs, "prey")
	e := s.spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 200, Cone: geom.Degrees(60)}, Seen: prey}}, s.at(20, 10))
	player := s.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1, GameMoves: true}}, s.at(0, 0))
	for i, step := range []struct {
		x, y    int
		seconds float64
		seen    bool
	}{
		{15, 10, 1, false}, {25, 10, 0.3, true}, {20, 5, 0.3, true}, {15, 10, 3, true}, // from behind, and then over its head
		{16, 3, 1, false}, {15, 10, 0.3, true}, {16, 3, 3, false}, {15, 10, 1, false}, // behind the block, briefly and for long
	} {
		s.world.Place(player, s.at(step.x, step.y))
		if s.run(step.seconds); prey.IsSet(s.world.Get(e).Blackboard) != step.seen {
			t.Errorf("in step %d, seen is %v", i, !step.seen)
		}
	}
}

func TestTheWarningForSearchNamesACure(t *testing.T) {
	s := newStage(t, flat(), hero, noumiso.Config{})
	s.spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 200}}, Tree: must(s.defs.Tree("t", bt.Use("Search")))}, s.at(1, 10))
	if s.frame(); len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "PatrolLedge") {
		t.Errorf("the warnings are %q", s.warnings)
	}
}
