package platforming_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/testkit/platforms"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/nav/platformer"
)

var levels = flag.Int("levels", 1, "how many random levels each trial plays")

// game is a body, and the physics that moves it.
type game struct {
	name     string
	view     nav.SideView
	quirks   platforms.Quirks
	rate     float64 // frames a second
	supplied bool    // noumiso moves it
}

func games() []game {
	with := func(change func(*nav.SideView)) nav.SideView {
		v := hero
		change(&v)
		return v
	}
	return []game{
		{"supplied", hero, platforms.Quirks{}, 60, true},
		{"supplied at 10 Hz", hero, platforms.Quirks{}, 10, true},
		{"gravity first", hero, platforms.Quirks{}, 60, false},
		{"move first, with lag", hero, platforms.Quirks{MovesFirst: true, Lag: 0.08}, 60, false},
		{"30 Hz", hero, platforms.Quirks{Snaps: true}, 30, false},
		{"144 Hz, with a gap", hero, platforms.Quirks{Substeps: 2, Gap: 0.5}, 144, false},
		{"whole pixels", hero, platforms.Quirks{Rounds: true}, 60, false},
		{"digital", hero, platforms.Quirks{Digital: true, Snaps: true}, 60, false},
		{"slippery", with(func(v *nav.SideView) { v.Acceleration = 400 }), platforms.Quirks{}, 60, false},
		{"fixed jump, heavy fall", with(func(v *nav.SideView) { v.JumpCut, v.FallGravity, v.MaxFallSpeed = 0, 1400, 300 }), platforms.Quirks{}, 60, false},
		{"tall", with(func(v *nav.SideView) { v.Height, v.NoDrop = 28, true }), platforms.Quirks{MovesFirst: true}, 60, false},
		{"wide", with(func(v *nav.SideView) { v.Width, v.Height = 24, 24 }), platforms.Quirks{}, 60, false},
		{"a whole tile", with(func(v *nav.SideView) { v.Width, v.Height = 16, 16 }), platforms.Quirks{}, 60, false},
	}
}

type score struct{ goals, reached, reroutes int }

// play sends agents to random goals that the planner calls reachable, and counts those at which their bodies end.
func (g game) play(t *testing.T, grid *nav.Grid, seed uint64, total *score) {
	s := newStage(t, grid, g.view, noumiso.Config{Step: 1 / g.rate})
	s.physics.Quirks = g.quirks
	planner, places, random := must(platformer.New(grid, g.view)), platforms.Places(grid), rand.New(rand.NewPCG(seed, 1))
	type errand struct {
		who      noumiso.Entity
		from, to noumiso.Vec
	}
	var errands []errand
	for try := 0; try < 400 && len(errands) < min(8**levels, 25); try++ {
		from, to := s.standing(places[random.IntN(len(places))]), s.standing(places[random.IntN(len(places))])
		if _, status := planner.Path(from, to); status == nav.Found && !s.physics.InWall(from) && !s.physics.InWall(to) {
			e := s.spawn(noumiso.Kind{Agent: noumiso.Agent{GameMoves: !g.supplied}, With: components.HasRoute | components.HasIntent}, from)
			s.route(e).Go(nav.Order{Goal: to})
			errands = append(errands, errand{e, from, to})
		}
	}
	s.until(90, func() bool {
		for _, e := range errands {
			if s.route(e.who).Progress().Active() {
				return false
			}
		}
		return true
	})
	s.run(0.5)
	for _, e := range errands {
		total.goals++
		if r := s.route(e.who); r.Progress() == nav.Arrived && s.world.Position(e.who).Dist(e.to) < platforms.Tile/2 {
			total.reached++
		} else if r.Progress() == nav.NoPath && r.Failure().Cause == nav.OutOfReach && s.world.Position(e.who).Dist(e.from) < 1 && g.rate < 60 {
			total.goals-- // the AI's planner allows for its longer steps
		} else {
			t.Logf("level %d: from %v to %v is %v at %v: %v", seed, grid.TileAt(e.from), grid.TileAt(e.to), r.Progress(), grid.ToTiles(s.world.Position(e.who)), r.Failure())
		}
	}
	total.reroutes += s.ai.Counters().Reroutes
}

func (s score) judge(t *testing.T) {
	t.Logf("reached %d of %d goals, with %d new plans on the way", s.reached, s.goals, s.reroutes)
	if s.goals == 0 || float64(s.reached) < 0.99*float64(s.goals) {
		t.Error("that is less than 99%")
	}
}

func TestAnyPhysicsReachesTheGoalsOfRandomLevels(t *testing.T) {
	for i, g := range games() {
		t.Run(g.name, func(t *testing.T) {
			var total score
			for level := range *levels {
				seed := uint64(1000*i + level)
				g.play(t, platforms.Random(seed, 48, 24), seed, &total)
			}
			total.judge(t)
		})
	}
}

func ldtkLevels(t *testing.T) (grids []*nav.Grid) {
	file, err := mapfile.Read(os.DirFS("../../../../shared/data/ldtk"), "Typical_2D_platformer_example.ldtk")
	if err != nil {
		t.Skip("LDtk's samples are not in ../shared/data/ldtk")
	}
	for _, name := range file.Levels() {
		grid := must(file.Map(mapfile.Options{Level: name})).Grid
		width, height := grid.Size()
		moved := must(nav.NewGrid(width, height, nav.Layout{TileSize: platforms.Tile})) // to the origin
		for i := range width * height {
			at := nav.Tile{X: i % width, Y: i / width}
			moved.SetWall(at, !grid.Walkable(at))
			moved.SetFooting(at, grid.Footing(at))
		}
		grids = append(grids, moved)
	}
	return grids
}

func TestAnyPhysicsReachesTheGoalsOfLDtksPlatformer(t *testing.T) {
	grids := ldtkLevels(t)
	for _, g := range games() {
		t.Run(g.name, func(t *testing.T) {
			var total score
			for level := range *levels {
				g.play(t, grids[level%len(grids)], uint64(level), &total)
			}
			total.judge(t)
		})
	}
}

func TestTryingEveryInputFindsFewPlacesThatThePlannerMisses(t *testing.T) {
	compare := func(t *testing.T, level func(i int) *nav.Grid, count int) {
		found, missed, imagined := 0, 0, 0
		for i := range count {
			grid := level(i)
			s, planner, places := newStage(t, grid, hero, noumiso.Config{}), must(platformer.New(grid, hero)), platforms.Places(grid)
			from := s.standing(places[rand.New(rand.NewPCG(uint64(i), 2)).IntN(len(places))])
			reached := s.physics.Explore(from, 1.0/60)
			for _, place := range places {
				_, status := planner.Path(from, s.standing(place))
				switch {
				case reached[place] && status != nav.Found:
					missed++
					fallthrough
				case reached[place]:
					found++
				case status == nav.Found:
					imagined++
				}
			}
		}
		t.Logf("of the %d places found, the planner misses %d, or %.1f%%; it has %d more", found, missed, 100*float64(missed)/float64(found), imagined)
		if float64(missed) > 0.05*float64(found) || float64(imagined) > math.Ceil(0.01*float64(found)) {
			t.Error("they differ too much")
		}
	}
	t.Run("random", func(t *testing.T) {
		compare(t, func(i int) *nav.Grid {
			size := min(*levels, 3) // a quick run has one small level
			return platforms.Random(uint64(i), 16*size, 9+5*size)
		}, *levels)
	})
	t.Run("LDtk", func(t *testing.T) {
		grids := ldtkLevels(t)
		compare(t, func(i int) *nav.Grid { return grids[(i+3)%len(grids)] }, *levels)
	})
}
