package platforming_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

var (
	runner = noumiso.Kind{With: components.HasRoute}
	puppet = noumiso.Kind{Agent: noumiso.Agent{GameMoves: true}, With: components.HasRoute | components.HasIntent}
)

// cliffs has a pit, a ledge that a ladder leads to, and at the top left one that nothing does.
func cliffs() *nav.Grid {
	return platforms.Draw(
		"........................",
		"###.....................",
		"........................",
		"...................H####",
		"...................H....",
		"...................H....",
		"...................H....",
		"...................H....",
		"########...#############",
	)
}

func (s *stage) send(kind noumiso.Kind, from noumiso.Vec, order nav.Order) noumiso.Entity {
	e := s.spawn(kind, from)
	s.route(e).Go(order)
	return e
}

// expect runs until an agent's order ends, which it must in some way, and in a tile unless its X is negative.
func (s *stage) expect(e noumiso.Entity, want nav.Progress, x, y int) {
	s.t.Helper()
	s.until(60, func() bool { return !s.route(e).Progress().Active() })
	r, at := s.route(e), s.physics.Grid.TileAt(s.world.Position(e))
	if r.Progress() != want || x >= 0 && at != (nav.Tile{X: x, Y: y}) {
		s.t.Fatalf("it is %v at %v (%v), not %v at {%d %d}", r.Progress(), at, r.Failure(), want, x, y)
	}
}

func TestAbsurdSettingsAreRefusedByName(t *testing.T) {
	for _, c := range []struct {
		view nav.SideView
		want string
	}{
		{nav.SideView{JumpHeight: 48}, "its Gravity is 0"},
		{nav.SideView{JumpHeight: 48, Gravity: -800}, "its Gravity is -800"},
		{nav.SideView{JumpHeight: 48, Gravity: math.NaN()}, "its Gravity is NaN"},
		{nav.SideView{JumpHeight: 48, Gravity: 1e12}, "its Gravity is 1e+12"},
		{nav.SideView{JumpSpeed: 6, Gravity: 0.3}, "its Gravity is 0.3, so with a JumpSpeed of 6 a jump rises for 20 seconds"},
		{nav.SideView{Gravity: 800}, "its JumpHeight is 0"},
		{nav.SideView{Gravity: 800, JumpHeight: -3}, "its JumpHeight is -3"},
		{nav.SideView{Gravity: 800, JumpHeight: 1e9}, "JumpHeight"},
		{nav.SideView{Gravity: 800, JumpHeight: 4000}, "its JumpHeight is 4000, so a jump rises 250 tiles"},
		{nav.SideView{Gravity: 800, JumpSpeed: math.Inf(1)}, "its JumpSpeed is +Inf"},
		{nav.SideView{Gravity: 800, JumpSpeed: 300, JumpHeight: 48}, "since JumpSpeed is given"},
		{nav.SideView{Gravity: 800, JumpSpeed: 300, Speed: 1500}, "its Speed is 1500, so a jump is"},
		{nav.SideView{Gravity: 800, JumpSpeed: 300, Width: 1}, "its Width is 1"},
		{nav.SideView{Gravity: 800, JumpSpeed: 300, JumpCut: 2}, "its JumpCut is 2"},
		{nav.SideView{Gravity: 800, JumpSpeed: 300, Class: 9}, "its Class is 9"},
	} {
		defs := noumiso.NewDefinitions()
		defs.SideView("frog", c.view)
		_, err := noumiso.New(defs, noumiso.Config{Grid: cliffs()})
		if err == nil || !strings.Contains(err.Error(), `side view "frog"`) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAnUnreachableLedgeIsNoPathAtOnce(t *testing.T) {
	grid := platforms.Random(1, 100, 24)
	for i := range 5 * 8 {
		grid.SetWall(nav.Tile{X: 80 + i%5, Y: i / 5}, i/5 != 1 || i%5%4 == 0) // a closed box
	}
	s := newStage(t, grid, hero, noumiso.Config{Budget: 100})
	e := s.send(runner, s.standing(platforms.Places(grid)[100]), nav.Order{Goal: s.at(82, 1)})
	s.frame()
	if r := s.route(e); r.Progress() != nav.NoPath || r.Failure().Cause != nav.OutOfReach {
		t.Errorf("after a frame it is %v: %v", r.Progress(), r.Failure())
	}
}

func TestOrdersKeepTheirMeaning(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	partial := s.send(runner, s.at(22, 7), nav.Order{Goal: s.at(1, 0), Partial: true})
	if s.expect(partial, nav.Arrived, 1, 7); !s.route(partial).FellShort() {
		t.Error("a partial order has not fallen short")
	}
	s.expect(s.send(runner, s.at(22, 7), nav.Order{Goal: s.at(2, 0).Add(noumiso.Vec{X: 14}), Within: 8 * 16}), nav.Arrived, 7, 7)
	s.expect(s.send(runner, s.at(2, 7), nav.Order{Goal: s.at(19, 5)}), nav.Arrived, 19, 5)
	s.expect(s.send(runner, s.at(2, 7), nav.Order{Goal: s.at(9, 7)}), nav.NoPath, 2, 7)

	nearest := s.spawn(runner, s.at(12, 7))
	s.route(nearest).GoNearest([]noumiso.Vec{s.at(1, 0), s.at(22, 2), s.at(5, 7)}, nav.Order{})
	s.expect(nearest, nav.Arrived, 5, 7)
	s.route(nearest).Tour(nav.Tour{Stops: []noumiso.Vec{s.at(22, 2), s.at(0, 7)}}, nav.Order{})
	s.route(nearest).Go(nav.Order{Goal: s.at(14, 7), Queued: true})
	s.expect(nearest, nav.Arrived, 14, 7)

	waiting := s.send(runner, s.at(2, 7), nav.Order{Goal: s.at(1, 0), Wait: true})
	s.run(1)
	for y := 1; y < 8; y++ {
		s.physics.Grid.SetFooting(nav.Tile{X: 3, Y: y}, nav.Ladder)
	}
	s.expect(waiting, nav.Arrived, 1, 0)
}

func TestAJumpStaysUnderALowCeilingIfItCan(t *testing.T) {
	s := newStage(t, platforms.Draw(
		"############",
		"............",
		"............",
		"............",
		"#####..#####",
	), hero, noumiso.Config{})
	e, highest := s.send(puppet, s.at(1, 3), nav.Order{Goal: s.at(10, 3)}), math.Inf(1)
	s.until(3, func() bool {
		highest = min(highest, s.world.Position(e).Y-hero.Height/2)
		return false
	})
	if s.expect(e, nav.Arrived, 10, 3); highest < platforms.Tile+1 {
		t.Errorf("its head rose to %v", highest)
	}
}

func TestItRecoversFromAKnockBack(t *testing.T) {
	for frames := 10; frames < 200; frames += 13 {
		grid := cliffs()
		for x := range 24 {
			grid.SetWall(nav.Tile{X: x, Y: 8}, true)
		}
		grid.SetWall(nav.Tile{X: 9, Y: 7}, true)
		s := newStage(t, grid, hero, noumiso.Config{})
		ours, theirs := s.send(runner, s.at(5, 7), nav.Order{Goal: s.at(22, 2)}), s.send(puppet, s.at(5, 7), nav.Order{Goal: s.at(22, 2)})
		s.run(float64(frames) / 60)
		before, knock := s.world.Position(ours), noumiso.Vec{X: -200, Y: -200}
		s.ai.KnockBack(ours, knock)
		s.boxes[theirs].Velocity, s.boxes[theirs].Climbing = knock, false
		if s.run(0.2); s.world.Position(ours).X > before.X || s.world.Position(ours).Y > before.Y-20 {
			t.Errorf("after %d frames it was thrown only from %v to %v", frames, before, s.world.Position(ours))
		}
		s.expect(ours, nav.Arrived, 22, 2)
		s.expect(theirs, nav.Arrived, 22, 2)
	}
}

func TestAJumpThatIsAlwaysMissedIsGoneRoundOrGivenUp(t *testing.T) {
	for _, ladder := range []bool{true, false} {
		grid := platforms.Draw(
			"..............................",
			"..............................",
			"......########################",
			"......########################",
			"..............................",
			"##############################",
		)
		for y := 2; ladder && y < 5; y++ {
			grid.SetWall(nav.Tile{X: 28, Y: y}, false)
			grid.SetFooting(nav.Tile{X: 28, Y: y}, nav.Ladder)
		}
		s := newStage(t, grid, hero, noumiso.Config{})
		s.physics.View.JumpSpeed = 200 // far less than it has said
		e := s.send(puppet, s.at(1, 4), nav.Order{Goal: s.at(8, 1)})
		if ladder {
			s.expect(e, nav.Arrived, 8, 1)
		} else if s.expect(e, nav.Stuck, -1, 0); s.route(e).Failure().Cause != nav.Hindered {
			t.Error(s.route(e).Failure())
		}
	}
}

func TestABodyThatIsHeldIsStuck(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(puppet, s.at(1, 7), nav.Order{Goal: s.at(22, 2)})
	delete(s.boxes, e)
	s.expect(e, nav.Stuck, 1, 7)
}

func TestAnOrderThatEndsInMidAirStillLands(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(puppet, s.at(1, 7), nav.Order{Goal: s.at(22, 7)})
	s.until(3, func() bool { return s.world.Position(e).X > 8.5*platforms.Tile })
	s.route(e).Stop()
	s.run(2)
	if at, intent := s.physics.Grid.TileAt(s.world.Position(e)), s.world.Get(e).Intent; at.Y != 7 || at.X < 10 || *intent != (noumiso.Intent{}) {
		t.Errorf("it is at %v with %+v", at, *intent)
	}
}

func TestEditsCloseAndOpenWays(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(runner, s.at(0, 7), nav.Order{Goal: s.at(22, 7)})
	s.run(0.3)
	for x := 11; x < 17; x++ {
		s.physics.Grid.SetWall(nav.Tile{X: x, Y: 8}, false)
	}
	s.expect(e, nav.NoPath, 2, 7)
	s.physics.Grid.SetFooting(nav.Tile{X: 12, Y: 7}, nav.Platform)
	s.route(e).Go(nav.Order{Goal: s.at(22, 7)})
	s.expect(e, nav.Arrived, 22, 7)

	s.physics.Grid.SetWall(nav.Tile{X: 22, Y: 7}, true)
	if s.run(0.5); s.physics.InWall(s.world.Position(e)) {
		t.Error("it has been left in a new wall")
	}
}

func TestFencesAreFloorsAndWalls(t *testing.T) {
	grid, thin := must(nav.NewGrid(12, 8, nav.Layout{TileSize: platforms.Tile})), nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses}
	for x := range 12 {
		grid.SetFence(nav.Tile{X: x, Y: 6}, nav.Tile{X: x, Y: 7}, thin)
	}
	grid.SetFence(nav.Tile{X: 5, Y: 6}, nav.Tile{X: 6, Y: 6}, thin)
	s := newStage(t, grid, hero, noumiso.Config{})
	e := s.send(runner, s.at(1, 2), nav.Order{Goal: s.at(10, 6)})
	s.until(5, func() bool { return s.world.Position(e).X > 6*platforms.Tile })
	if y := s.world.Position(e).Y; y > 6*platforms.Tile {
		t.Errorf("it has gone through the fence at a height of %v", y)
	}
	s.expect(e, nav.Arrived, 10, 6)
	for y := range 6 {
		grid.SetFence(nav.Tile{X: 5, Y: y}, nav.Tile{X: 6, Y: y}, thin)
	}
	s.route(e).Go(nav.Order{Goal: s.at(1, 6)})
	s.expect(e, nav.NoPath, 10, 6)
}

func TestAChaseGoesOnWhileItsTargetIsInTheAir(t *testing.T) {
	for delay := range 8 {
		s := newStage(t, cliffs(), hero, noumiso.Config{})
		prey := s.spawn(runner, s.at(6, 7))
		s.route(prey).Tour(nav.Tour{Stops: []noumiso.Vec{s.at(12, 7), s.at(6, 7)}, Repeat: nav.Loop}, nav.Order{})
		s.run(0.15 * float64(delay))
		s.expect(s.send(puppet, s.at(22, 2), nav.Order{Target: prey, Within: 20}), nav.Arrived, -1, 0)
	}
}

func TestAPatrolTurnsAtLedgesAndWalls(t *testing.T) {
	s := newStage(t, platforms.Draw(
		"..............",
		"...........#..",
		"...===######..",
		"..............",
		"##############",
	), hero, noumiso.Config{})
	kind := noumiso.Kind{Tree: must(s.defs.Tree("patrol", noumiso.PatrolLedge(0.2)))}
	e, walker := s.spawn(kind, s.at(6, 0)), s.world.Spawn(kind, s.at(1, 3))
	beat := func() (left, right int) {
		left = 99
		s.until(6, func() bool {
			at := s.physics.Grid.TileAt(s.world.Position(e))
			left, right = min(left, at.X), max(right, at.X)
			return at.Y > 1
		})
		return left, right
	}
	if left, right := beat(); left != 3 || right != 10 {
		t.Errorf("it walks from %d to %d", left, right)
	}
	s.until(5, func() bool { return s.physics.Grid.TileAt(s.world.Position(e)).X == 9 })
	s.physics.Grid.SetWall(nav.Tile{X: 6, Y: 2}, false)
	if left, right := beat(); left != 7 || right != 10 {
		t.Errorf("with a hole it walks from %d to %d", left, right)
	}
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "PatrolLedge") {
		t.Errorf("%v, which walks, has had the warnings %q", walker, s.warnings)
	}
}

func TestQueriesFindStandingPlaces(t *testing.T) {
	grid := cliffs()
	s := newStage(t, grid, hero, noumiso.Config{})
	found := noumiso.Points(s.defs, "found")
	for name, c := range map[string]struct {
		steps []bt.Node
		want  int
	}{
		"all":       {[]bt.Node{queries.StandingPlaces(400)}, len(platforms.Places(grid))},
		"reachable": {[]bt.Node{queries.StandingPlaces(400), queries.Reachable()}, len(platforms.Places(grid)) - 3},
	} {
		tree := must(s.defs.Tree(name, queries.All(found, c.steps...)))
		e := s.spawn(noumiso.Kind{Tree: tree}, s.at(12, 7))
		if asked, err := s.ai.Ask(&noumiso.Question{Tree: tree, At: s.at(12, 7), Agent: *s.world.Get(e).Agent}); len(asked) != c.want {
			t.Errorf("%s: a question finds %d places, not %d: %v", name, len(asked), c.want, err)
		}
		s.run(0.1)
		points := found.AppendTo(nil, s.world.Get(e).Blackboard)
		for _, p := range points {
			if !platforms.Standable(grid, grid.TileAt(p)) {
				t.Errorf("%s: nobody can stand at %v", name, grid.TileAt(p))
			}
		}
		if len(points) != c.want {
			t.Errorf("%s: %d places, not %d", name, len(points), c.want)
		}
	}
}

func TestAPlayerWorksTheSuppliedBody(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.spawn(noumiso.Kind{With: components.HasIntent}, s.at(3, 7))
	s.frame()
	s.world.Get(e).Intent.Buttons = hero.JumpButton
	highest := math.Inf(1)
	s.until(2, func() bool {
		highest = min(highest, s.world.Position(e).Y)
		return false
	})
	want := hero.JumpSpeed * hero.JumpSpeed / (2 * hero.Gravity)
	if rise := s.at(3, 7).Y - highest; math.Abs(rise-want) > 0.1 || s.world.Position(e).Dist(s.at(3, 7)) > 1e-6 {
		t.Errorf("it rose %v, not %v, and is at %v", rise, want, s.world.Position(e))
	}
}

func TestWhatMeansNothingInSideViewIsReportedOnce(t *testing.T) {
	grid := cliffs()
	must(grid.AddLink(nav.Link{From: nav.Tile{X: 1, Y: 7}, To: nav.Tile{X: 1, Y: 0}, Cost: 8}))
	s := newStage(t, grid, hero, noumiso.Config{})
	head := s.world.Spawn(components.VirtualLeader(), s.at(12, 7))
	s.spawn(noumiso.Kind{Agent: noumiso.Agent{Acceleration: 50}}, s.at(3, 7))
	if err := s.world.Get(head).Squad.Enlist(s.spawn(runner, s.at(14, 7)), s.spawn(runner, s.at(15, 7))); err != nil {
		t.Fatal(err)
	}
	s.world.Get(head).Squad.Go(s.at(22, 7))
	s.run(0.5)
	all := strings.Join(s.warnings, "\n")
	for _, word := range []string{"links", "Acceleration", "squads"} {
		if strings.Count(all, word) != 1 {
			t.Errorf("%q is not once in %q", word, all)
		}
	}
}

func TestAPlayerWhoNeverStopsHoppingIsCaught(t *testing.T) {
	for _, x := range []int{1, 7, 22} {
		s := newStage(t, cliffs(), hero, noumiso.Config{})
		home := s.at(x, 7)
		if x == 22 {
			home = s.at(x, 2)
		}
		player := s.world.Spawn(noumiso.Kind{}, home) // noumiso knows nothing of how it moves
		e := s.send(runner, s.at(14, 7), nav.Order{Target: player, Within: 14})
		s.until(20, func() bool {
			phase := math.Mod(s.ai.Now(), 0.71) / 0.71
			s.world.Place(player, home.Sub(noumiso.Vec{Y: 4 * 40 * phase * (1 - phase)}))
			return !s.route(e).Progress().Active()
		})
		if r := s.route(e); r.Progress() != nav.Arrived || r.FellShort() || s.world.Position(e).Dist(s.world.Position(player)) > 24 {
			t.Errorf("after a player in column %d it is %v at %v: %v", x, r.Progress(), s.world.Position(e), r.Failure())
		}
	}
}

func TestATargetThatHoversIsOutOfReach(t *testing.T) {
	for _, x := range []int{9, 14} { // over the pit, and over the floor
		s := newStage(t, cliffs(), hero, noumiso.Config{})
		bat := s.world.Spawn(noumiso.Kind{}, s.at(x, 1))
		s.expect(s.send(runner, s.at(17, 7), nav.Order{Target: bat, Within: 14}), nav.NoPath, -1, 0)
	}
}

func TestAPositionMayBeAtTheCornerOrTheFeet(t *testing.T) {
	for _, offset := range []noumiso.Vec{{X: 6, Y: 7}, {Y: -7}} {
		view := hero
		view.Offset = offset
		s := newStage(t, cliffs(), view, noumiso.Config{})
		goal := s.at(22, 2).Sub(offset)
		e := s.send(runner, s.at(1, 7).Sub(offset), nav.Order{Goal: goal})
		if s.expect(e, nav.Arrived, -1, 0); s.world.Position(e).Dist(goal) > 2 {
			t.Errorf("with the offset %v it is at %v, not %v", offset, s.world.Position(e), goal)
		}
	}
}

func TestDroppingPressesTheGamesButtonsOrIsLeftOut(t *testing.T) {
	grid := platforms.Draw(
		"......",
		"======",
		"......",
		"######",
	)
	view := hero
	view.DropButtons = hero.JumpButton
	s := newStage(t, grid, view, noumiso.Config{})
	e, pressed := s.send(noumiso.Kind{With: components.HasRoute | components.HasIntent}, s.at(1, 0), nav.Order{Goal: s.at(4, 2)}), false
	s.until(1, func() bool {
		intent := s.world.Get(e).Intent
		pressed = pressed || intent.Move.Y == 1 && intent.Buttons == hero.JumpButton
		return false
	})
	if s.expect(e, nav.Arrived, 4, 2); !pressed {
		t.Error("it has not pressed down and jump")
	}
	view.NoDrop = true
	s = newStage(t, grid, view, noumiso.Config{})
	s.expect(s.send(runner, s.at(1, 0), nav.Order{Goal: s.at(4, 2)}), nav.NoPath, 1, 0)
}

func TestAnEditInEveryFrameStarvesNobody(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{Budget: 2000})
	near, far := s.send(runner, s.at(1, 7), nav.Order{Goal: s.at(22, 2)}), s.send(runner, s.at(1, 7), nav.Order{Goal: s.at(1, 0)})
	s.until(30, func() bool {
		s.physics.Grid.SetWall(nav.Tile{X: 12}, s.ai.Frame()%2 == 0)
		return !s.route(near).Progress().Active() && !s.route(far).Progress().Active()
	})
	if got := [...]nav.Progress{s.route(near).Progress(), s.route(far).Progress()}; got != [...]nav.Progress{nav.Arrived, nav.NoPath} {
		t.Error(got)
	}
}

func TestSlowedAndFastForwardedAgentsArrive(t *testing.T) {
	s := newStage(t, cliffs(), hero, noumiso.Config{})
	e := s.send(runner, s.at(1, 7), nav.Order{Goal: s.at(22, 2), Pace: 0.3})
	s.frame()
	agent := s.world.Get(e).Agent
	if agent.Speed != hero.Speed || agent.Radius != hero.Width/2 {
		t.Errorf("its defaults are %+v", agent)
	}
	agent.Speed = 0
	if s.run(8); s.route(e).Progress() != nav.Moving || s.world.Position(e).Dist(s.at(1, 7)) > 1 {
		t.Errorf("without speed it is %v at %v", s.route(e).Progress(), s.world.Position(e))
	}
	agent.Speed = hero.Speed
	s.ai.SetTimeScale(40)
	s.expect(e, nav.Arrived, 22, 2)
}

func TestSensesAndRaysGoByTheBody(t *testing.T) {
	for _, offset := range []noumiso.Vec{{Y: -7}, {X: 6, Y: -7}, {X: -6, Y: -7}, {X: 6, Y: 7}} {
		for _, sameMovement := range []bool{true, false} {
			view := hero
			view.Offset = offset
			s := newStage(t, platforms.Draw("............", "........#...", "........#...", "############"), view, noumiso.Config{})
			prey, heard := noumiso.Key[noumiso.Entity](s.defs, "prey"), noumiso.Key[noumiso.Vec](s.defs, "heard")
			seenAt, spot := noumiso.Key[noumiso.Vec](s.defs, "seenAt"), noumiso.Key[noumiso.Vec](s.defs, "spot")
			tree := must(s.defs.LoadTree(fstest.MapFS{"t.yaml": {Data: []byte(`
version: 1
trees:
  T:
    Sequence:
      - If: prey
      - ClearShot: prey
      - {Query: spot, do: [{StandingPlaces: 400}, {Visible: prey}, {Visible: seenAt}, {Distance: {from: prey, prefer: High}}]}
      - MoveTo: spot
      - Wait: 100
`)}}, "t.yaml"))
			senses := noumiso.Sensors{
				Sight: noumiso.Sight{Range: 400}, Seen: prey, SeenAt: seenAt, Hearing: noumiso.Hearing{Range: 400, Muffling: 1}, HeardAt: heard,
			}
			near := s.spawn(noumiso.Kind{Sensors: senses, Tree: tree}, s.at(3, 2).Sub(offset))
			behind := s.spawn(noumiso.Kind{Sensors: senses, Tree: tree}, s.at(10, 2).Sub(offset))
			player, at := noumiso.Agent{Team: 1, GameMoves: true}, s.at(6, 2).Sub(offset)
			if sameMovement {
				player.Movement = s.movement
			}
			e := s.world.Spawn(noumiso.Kind{Agent: player}, at)
			s.ai.MakeNoise(sensors.Noise{Position: at, Radius: 400, Source: e})
			s.run(2)
			b := s.world.Get(near).Blackboard
			got := []any{prey.Get(b), seenAt.Get(b), heard.Get(b), spot.Get(b), s.route(near).Progress(), prey.IsSet(s.world.Get(behind).Blackboard)}
			if want := []any{e, at, at, s.physics.Grid.Center(nav.Tile{Y: 2}), nav.Arrived, false}; !slices.Equal(got, want) {
				t.Errorf("with the offset %v and a player's movement %v: %v; want %v", offset, player.Movement, got, want)
			}
		}
	}
}

func TestBodiesWithDifferentOffsetsMeet(t *testing.T) {
	view := hero
	view.Offset = noumiso.Vec{X: 6, Y: 7}
	s := newStage(t, cliffs(), view, noumiso.Config{})
	view.Offset = noumiso.Vec{Y: -7}
	player := s.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Movement: s.defs.SideView("player", view)}}, s.at(15, 7).Sub(view.Offset))
	s.expect(s.send(runner, s.at(1, 6), nav.Order{Target: player, Within: 8}), nav.Arrived, -1, 0)
}
