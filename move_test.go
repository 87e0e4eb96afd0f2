package noumiso_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/hosttest"
	"github.com/noumiso/noumiso/internal/testkit/savetest"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors/influence"
)

// rocks fills a tile of an endless world, which has a rock in some of its squares of 8×8 tiles.
func rocks(g *nav.Grid, seed uint64) func(nav.Tile) {
	return func(t nav.Tile) {
		at := g.Center(t)
		x, y := int64(math.Floor(at.X)), int64(math.Floor(at.Y))
		rock := rand.NewPCG(seed<<32+uint64(x>>3), uint64(y>>3)).Uint64()
		g.SetWall(t, rock%3 > 0 && min(x&7, y&7) >= 3 && x&7 < 4+int64(rock>>8%4) && y&7 < 4+int64(rock>>16%4))
	}
}

func rockyLand(tb testing.TB, seed uint64, origin noumiso.Vec, side int, open bool) land {
	g := must(nav.NewGrid(side, side, nav.Layout{Origin: origin, OpenOutside: open}))
	for i, fill := 0, rocks(g, seed); i < side*side; i++ {
		fill(nav.Tile{X: i % side, Y: i / side})
	}
	return newLand(tb, noumiso.NewDefinitions(), g)
}

// wander moves the grid to anywhere that still covers the tiles within 40 of the world's origin.
func (l land) wander(tb testing.TB, seed uint64, random *rand.Rand) {
	left, top := 40+random.IntN(40), 40+random.IntN(40)
	err := l.MoveGrid(noumiso.Vec{X: -float64(left), Y: -float64(top)}, left+40+random.IntN(40), top+40+random.IntN(40), rocks(l.Grid(), seed))
	if err != nil {
		tb.Fatal(err)
	}
}

// crossing is a point between the rocks, within 32 tiles of the origin.
func crossing(random *rand.Rand) noumiso.Vec {
	return noumiso.Vec{X: float64(8*random.IntN(8)) - 30.5, Y: float64(8*random.IntN(8)) - 30.5}
}

func TestWalkersCannotTellASlidingWorldFromAFixedOne(t *testing.T) {
	for seed := range effort.Pick[uint64](2, 8) {
		random := rand.New(rand.NewPCG(seed, 1))
		fixed, sliding := rockyLand(t, seed, noumiso.Vec{X: -80, Y: -80}, 160, false), rockyLand(t, seed, noumiso.Vec{X: -40, Y: -40}, 80, seed%2 == 0)
		var walkers []noumiso.Entity
		for i := range 16 {
			from, order := crossing(random), nav.Order{Goal: crossing(random), By: nav.Way(i % 4)}
			for _, l := range [...]land{fixed, sliding} {
				e := l.walker(0.4+0.5*float64(i/12), from, order)
				l.Get(e).Agent.Layers = 1 << i // so that a small difference does not grow by jostling
				walkers = append(walkers[:i], e)
			}
		}
		arrivals, underWay := map[land]map[noumiso.Entity]int{fixed: {}, sliding: {}}, map[noumiso.Entity]bool{}
		for frame := range 1000 {
			if frame%37 == 1 {
				sliding.wander(t, seed, random)
			}
			fixed.Step()
			sliding.Step()
			for _, e := range walkers {
				for l, frames := range arrivals {
					if l.progress(e) != nav.Arrived {
						frames[e] = frame
					}
				}
				if underWay[e] && sliding.progress(e).Active() && sliding.Agents().Velocity(e) == (noumiso.Vec{}) {
					t.Fatalf("seed %d: %v pauses in frame %d", seed, e, frame)
				}
				underWay[e] = sliding.progress(e) == nav.Moving
			}
		}
		for _, e := range walkers {
			got, want := arrivals[sliding][e], arrivals[fixed][e]
			if sliding.progress(e) != nav.Arrived || sliding.Position(e).Dist(fixed.Position(e)) > 0.5 || got > want*105/100+10 {
				t.Errorf("seed %d: %v is %v at %v after %d frames, want at %v after %d", seed, e, sliding.progress(e), sliding.Position(e), got, fixed.Position(e), want)
			}
		}
	}
}

// Now and then a frame of each scenario runs on a grid that has grown by a band of wall, and is rolled back once.
func TestMovesOfTheGridChangeNoGamesOutcome(t *testing.T) {
	for _, scenario := range savetest.Scenarios() {
		t.Run(scenario.Name, func(t *testing.T) {
			still, moved := scenario.New(nil), scenario.New(nil)
			defer still.AI.Close()
			defer moved.AI.Close()
			still.Populate()
			still.RunTo(scenario.Final)
			moved.Populate()
			ai, grid := moved.AI, moved.AI.Grid()
			width, height := grid.Size()
			origin, band := grid.Bounds().Min, noumiso.Vec{X: 37, Y: 5}.Scale(grid.TileSize())
			var saved noumiso.Snapshot
			for frame := 3; frame < scenario.Final; frame += effort.Pick(97, 23) {
				moved.RunTo(frame)
				err := ai.MoveGrid(origin.Sub(band), width+40, height+9, func(t nav.Tile) { grid.SetWall(t, true) })
				ai.Save(&saved)
				var hashes [2]uint64
				for i := range hashes {
					if i > 0 {
						err = errors.Join(err, ai.Restore(&saved))
					}
					ai.Step()
					err, hashes[i] = errors.Join(err, ai.MoveGrid(origin, width, height, nil)), ai.Hash()
				}
				if err != nil || hashes[0] != hashes[1] {
					t.Fatalf("frame %d differs after a rollback: %v", frame, err)
				}
				moved.Play(ai.Frame())
			}
			moved.RunTo(scenario.Final)
			if diff := cmp.Diff(still.Outcome(), moved.Outcome()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAPackChasesThroughAnEndlessWorld(t *testing.T) { hosttest.Chase(t, hosttest.Embedded) }

// busyLand has a crowd on a field, searches that take many frames, idlers who hold tiles, and an influence map.
func busyLand(t *testing.T, open bool) (land, *influence.Map) {
	l, random := rockyLand(t, 1, noumiso.Vec{X: -40, Y: -40}, 80, open), rand.New(rand.NewPCG(1, 2))
	heat := must(influence.New(l.Grid(), influence.Options{}))
	l.KeepInfluence("heat", heat)
	heat.Stamp(noumiso.Vec{X: 1.5, Y: 1.5}, 3, 1)
	for i := range 150 {
		order := nav.Order{Goal: noumiso.Vec{X: 25.5, Y: 25.5}}
		if i%3 == 0 {
			order = nav.Order{Goal: crossing(random), Detour: 2}
		}
		l.walker(0.4, crossing(random).Add(noumiso.Vec{X: random.Float64(), Y: random.Float64()}), order)
	}
	return l, heat
}

func TestSnapshotsAndRecordingsSpanMovesOfTheGrid(t *testing.T) {
	for _, open := range []bool{false, true} {
		l, heat := busyLand(t, open)
		warm := heat.At(noumiso.Vec{X: 1.5, Y: 1.5})
		stage := func(l land, i int) uint64 {
			l.Steps(1 + 12*i)
			l.wander(t, 1, rand.New(rand.NewPCG(uint64(i), 3)))
			return l.Hash()
		}
		var (
			recording noumiso.Recording
			snapshots [5]noumiso.Snapshot
			hashes    [5]uint64
		)
		l.Record(&recording)
		for i := range snapshots {
			l.Save(&snapshots[i])
			hashes[i] = stage(l, i)
		}
		l.Step()
		l.Record(nil)
		end, bounds := l.Hash(), l.Grid().Bounds()
		if got := heat.At(noumiso.Vec{X: 1.5, Y: 1.5}); got != warm || warm == 0 {
			t.Errorf("the influence is %v, and was %v", got, warm)
		}
		for _, i := range effort.Pick([]int{3, 0}, []int{3, 0, 4, 1}) {
			if err := l.Restore(&snapshots[i]); err != nil || stage(l, i) != hashes[i] {
				t.Errorf("open %v: the run from snapshot %d differs: %v", open, i, err)
			}
			var file noumiso.Snapshot
			if err := file.UnmarshalBinary(must(snapshots[i].MarshalBinary())); err != nil {
				t.Fatal(err)
			}
			other, _ := busyLand(t, open)
			if i == 0 {
				stage(other, 2)
			}
			if changes, err := other.Load(&file); err != nil || changes.String() != "" || stage(other, i) != hashes[i] {
				t.Errorf("open %v: the run from file %d differs: %v %v", open, i, changes, err)
			}
		}
		if err := recording.UnmarshalBinary(must(recording.MarshalBinary())); err != nil {
			t.Fatal(err)
		}
		other, _ := busyLand(t, open)
		if err := other.Replay(&recording); err != nil || other.Hash() != end || other.Grid().Bounds() != bounds {
			t.Errorf("open %v: the replay differs: %v", open, err)
		}
	}
}

func TestAPatchedGameLoadsASaveFromFarAway(t *testing.T) {
	l, far := rockyLand(t, 1, noumiso.Vec{}, 64, true), noumiso.Vec{X: 80000, Y: -80000}
	if err := l.MoveGrid(far, 96, 48, rocks(l.Grid(), 1)); err != nil {
		t.Fatal(err)
	}
	e := l.walker(0.4, far.Add(noumiso.Vec{X: -20, Y: 1}), nav.Order{Goal: far.Add(noumiso.Vec{X: 81, Y: 41})})
	l.Steps(60)
	var saved noumiso.Snapshot
	l.Save(&saved)
	patched := rockyLand(t, 2, noumiso.Vec{}, 32, true)
	patched.Keep("heat", must(influence.New(l.Grid(), influence.Options{})))
	patched.Employ(idleJob{})
	if _, err := patched.Load(&saved); err != nil || !savedmap.Export(patched.Grid()).Equal(savedmap.Export(l.Grid())) {
		t.Fatalf("the map differs: %v", err)
	}
	if patched.Steps(1200); patched.progress(e) != nav.Arrived {
		t.Errorf("the walker is %v", patched.progress(e))
	}
	if _, err := rockyLand(t, 1, noumiso.Vec{}, 64, false).Load(&saved); err == nil {
		t.Error("it loads on a grid whose outside is closed")
	}
}

type idleJob struct{}

func (idleJob) Work(int) int { return 0 }

func TestOrdersEndCleanlyWhenAClosedGridLeavesThem(t *testing.T) {
	l := rockyLand(t, 1, noumiso.Vec{}, 64, false)
	west, east := noumiso.Vec{X: 1, Y: 1}, noumiso.Vec{X: 57, Y: 57}
	behind, bereft := l.walker(0.4, west, nav.Order{Goal: east}), l.walker(0.4, east, nav.Order{Goal: west, By: nav.ByField})
	l.Steps(20)
	if err := l.MoveGrid(noumiso.Vec{X: 32}, 64, 64, nil); err != nil {
		t.Fatal(err)
	}
	l.Steps(30)
	for e, want := range map[noumiso.Entity]nav.Cause{behind: nav.Stranded, bereft: nav.GoalShut} {
		if got := l.Get(e).Route.Failure().Cause; got != want {
			t.Errorf("the cause is %v, want %v", got, want)
		}
	}
}

func TestCrossingsGoOnOrEndCleanlyWhenTheGridMoves(t *testing.T) {
	for left, want := range map[float64]nav.Progress{-7: nav.Arrived, 5: nav.Stuck} {
		l := openFort(t)
		door := must(l.Grid().AddLink(nav.Link{From: nav.Tile{X: 5, Y: 1}, To: nav.Tile{X: 2, Y: 1}, Duration: 2, Shut: true, Openers: nav.AllClasses}))
		e := l.walker(0.4, noumiso.Vec{X: 8, Y: 2}, nav.Order{Goal: noumiso.Vec{X: 1.5, Y: 2.5}})
		l.Steps(90)
		if link, _ := l.Grid().Link(door); link.Shut {
			t.Error("the door is shut on the game's grid")
		}
		if crossing, _ := l.Crossing(e); crossing.Stage != nav.Passing {
			t.Fatalf("the crossing is %+v", crossing)
		}
		if err := l.MoveGrid(noumiso.Vec{X: left}, 40, 30, nil); err != nil {
			t.Fatal(err)
		}
		l.Steps(200)
		if _, crossing := l.Crossing(e); crossing || l.progress(e) != want {
			t.Errorf("moved by %v, it is %v with %v; want %v", left, l.progress(e), l.Get(e).Route.Failure(), want)
		}
	}
}

func TestMovingTheGridBehindItsAIPanics(t *testing.T) {
	l := rockyLand(t, 1, noumiso.Vec{}, 8, false)
	_ = l.Grid().Move(noumiso.Vec{X: 1}, 8, 8, nil)
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, "call AI.MoveGrid") {
			t.Errorf("the panic is %q", text)
		}
	}()
	l.Step()
}

// BenchmarkMoveGrid slides an open grid of 256×256 tiles by 16, under 5,000 agents who follow some flow fields.
func BenchmarkMoveGrid(b *testing.B) {
	for _, fields := range []int{1, 8, 64} {
		b.Run(fmt.Sprint("fields=", fields), func(b *testing.B) {
			l, random := rockyLand(b, 1, noumiso.Vec{X: -128, Y: -128}, 256, true), rand.New(rand.NewPCG(1, 1))
			for i := range 5000 {
				at := noumiso.Vec{X: 200*random.Float64() - 100, Y: float64(8*random.IntN(24)) - 94.5}
				goal := noumiso.Vec{X: float64(i%fields%8*8) - 30.5, Y: float64(i%fields/8*8) - 30.5}
				l.Get(l.Spawn(noumiso.Kind{With: components.HasRoute}, at)).Route.Go(nav.Order{Goal: goal, By: nav.ByField})
			}
			l.Steps(300)
			var start noumiso.Snapshot
			l.Save(&start)
			for b.Loop() {
				err := l.MoveGrid(noumiso.Vec{X: -112, Y: -128}, 256, 256, rocks(l.Grid(), 1))
				b.StopTimer()
				if err := errors.Join(err, l.Restore(&start)); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
			}
		})
	}
}

func TestAnOrderWaitsForTheGridToReachItsGoal(t *testing.T) {
	l, goal := rockyLand(t, 1, noumiso.Vec{}, 32, false), noumiso.Vec{X: 49, Y: 1}
	e := l.walker(0.4, noumiso.Vec{X: 25, Y: 1}, nav.Order{Goal: goal, Wait: true})
	if l.Steps(60); l.progress(e) != nav.Waiting {
		t.Fatalf("it is %v", l.progress(e))
	}
	if err := l.MoveGrid(noumiso.Vec{X: 20}, 32, 32, nil); err != nil {
		t.Fatal(err)
	}
	if l.Steps(300); l.progress(e) != nav.Arrived {
		t.Errorf("it is %v at %v", l.progress(e), l.Position(e))
	}
}
