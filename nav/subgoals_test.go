package nav_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func withSubgoals(g *nav.Grid, m nav.Mover) (*nav.Search, *nav.Subgoals) {
	s, subgoals := new(nav.Search), nav.NewSubgoals(g.Layer(m))
	subgoals.Work(math.MaxInt)
	s.Use(subgoals)
	return s, subgoals
}

func finish(s *nav.Search, g *nav.Grid, r nav.Request) (spent int) {
	s.Begin(g, r)
	return s.Work(math.MaxInt)
}

func TestSubgoalsKeepSearchesExactUnderEdits(t *testing.T) {
	helped := 0
	for seed := range seedCount(24) {
		r := rng.New(seed, 3)
		width, height := 40+r.IntN(100), 40+r.IntN(40)
		if seed%4 == 0 { // past the longest scan
			width, height = 600, 20
		}
		g := grids.Scattered(t, &r, width, height, 1+r.IntN(9), r.Between(0.01, 0.35))
		s, subgoals := withSubgoals(g, nav.Mover{})
		for round := range 4 {
			from := grids.AnyTile(g, &r)
			length := dijkstra(g, from)
			for range 25 {
				q := grids.Query{From: from, To: grids.AnyTile(g, &r)}
				q.Length = length(q.To)
				spent := finish(s, g, nav.Request{From: from, To: q.To})
				checkAnswer(t, g, s, q, 1e-6)
				if spent < finish(new(nav.Search), g, s.Request())/2 {
					helped++
				}
			}
			for range 20 {
				g.SetWall(grids.AnyTile(g, &r), r.IntN(3) == 0)
			}
			subgoals.Work([]int{0, 300, math.MaxInt, 0}[round])
		}
	}
	if helped < 50 {
		t.Errorf("subgoals have halved the work of only %d searches", helped)
	}
}

// The plain search, which other tests check against Dijkstra's algorithm, is the answer here.
func TestSubgoalsChangeNoAnswerAmongCostsLinksSizesAndFences(t *testing.T) {
	var plain nav.Search
	used := 0
	for seed := range seedCount(48) {
		w := newTerrain(t, seed, 90, 250)
		mover := w.anyMover()
		s, subgoals := withSubgoals(w.Grid, mover)
		for i := range 16 {
			w.edit()
			if i == 12 {
				grids.ScatterFences(w.Grid, &w.r, 10, 20)
			}
			subgoals.Work(w.r.IntN(4) << 20)
			r := w.anyRequest()
			r.Mover, r.MaxCost = mover, 2*r.MaxCost
			if finish(s, w.Grid, r) != finish(&plain, w.Grid, r) {
				used++
			}
			if s.Status() != plain.Status() || math.Abs(s.Cost()-plain.Cost()) > 1e-5 {
				t.Fatalf("seed %d, %+v: %v for %v, not %v for %v", seed, r, s.Status(), s.Cost(), plain.Status(), plain.Cost())
			}
		}
	}
	if used < int(seedCount(48))*5/12 {
		t.Errorf("only %d searches have used subgoals", used)
	}
}

// Buildings come and go in every frame, among those that were there from the start, and with a budget that may fall behind.
func TestSubgoalsAreRepairedAndStillPayUnderAnEditInEveryFrame(t *testing.T) {
	for seed := range seedCount(4) {
		r := rng.New(seed, 5)
		g := grids.Scattered(t, &r, 200, 150, 3+r.IntN(12), 0.3)
		for x := 40; x < 200; x += 40 {
			grids.FillWalls(g, nav.Tile{X: x, Y: x / 40 % 2 * 40}, 4, 110)
		}
		s, subgoals := withSubgoals(g, nav.Mover{})
		var plain nav.Search
		var with, without int
		for frame := range 120 {
			at, wall := grids.AnyTile(g, &r), r.IntN(2) == 0
			for i := range 1 + r.IntN(9) {
				g.SetWall(nav.Tile{X: at.X + i%3, Y: at.Y + i/3}, wall)
			}
			if subgoals.Update() {
				t.Fatalf("seed %d: frame %d has undone them", seed, frame)
			}
			if spent := subgoals.Work(8000); spent > 9000 {
				t.Fatalf("seed %d: frame %d spends %d units", seed, frame, spent)
			}
			for range 8 {
				q := nav.Request{From: grids.AnyTile(g, &r), To: grids.AnyTile(g, &r)}
				with, without = with+finish(s, g, q), without+finish(&plain, g, q)
				if s.Status() != plain.Status() || math.Abs(s.Cost()-plain.Cost()) > 1e-6 {
					t.Fatalf("seed %d, frame %d: %+v costs %v, not %v", seed, frame, q, s.Cost(), plain.Cost())
				}
			}
		}
		if with > without*3/4 {
			t.Errorf("seed %d: searches take %d units with subgoals, and %d without", seed, with, without)
		}
	}
}

func TestOnlyWallsNeedRepairAndOnlyManyUndoSubgoals(t *testing.T) {
	g := grids.Town(t, 160)
	_, subgoals := withSubgoals(g, nav.Mover{})
	at, _ := g.Layer(nav.Mover{}).Nearest(g.Bounds().Min, 20)
	g.SetCost(at, nav.Walking, 3)
	g.SetPassable(at, nav.Only(nav.Walking))
	if subgoals.Update() || subgoals.Busy() {
		t.Error("a cost or another class's wall has left them work to do")
	}
	g.SetWall(at, true)
	if subgoals.Update() || subgoals.Work(math.MaxInt) == 0 {
		t.Error("a wall has undone them, or needed no repair")
	}
	g.SetWall(at, false)
	if spent := subgoals.Mend(math.MaxInt); spent > 0 {
		t.Errorf("searches wait %d units for a door that has been open before", spent)
	}
	grids.FillWalls(g, at, 40, 40)
	if !subgoals.Update() {
		t.Error("a vast building has not undone them")
	}
	for slices := 0; subgoals.Busy(); slices++ {
		if spent := subgoals.Work(100); spent > 300 || slices > 1e4 {
			t.Fatalf("slice %d spends %d units", slices, spent)
		}
	}
}

func TestDamagedSubgoalsAreRefusedOrHarmless(t *testing.T) {
	r := rng.New(2, 6)
	g := grids.Scattered(t, &r, 70, 70, 6, 0.25)
	s, subgoals := withSubgoals(g, nav.Mover{})
	for range 6 {
		at := grids.AnyTile(g, &r)
		g.SetWall(at, g.Walkable(at))
		subgoals.Work(100)
	}
	saved, refused := wire.Writer(nil), 0
	subgoals.Code(&saved)
	for range 200 {
		damaged := bytes.Clone(saved.Bytes())
		damaged[r.IntN(min(len(damaged), 300))] ^= 1 << r.IntN(8)
		reader := wire.Reader(damaged)
		if subgoals.Code(&reader); reader.Err() != nil {
			refused++
		}
		subgoals.Work(r.IntN(2) << 20)
		finish(s, g, nav.Request{From: grids.AnyTile(g, &r), To: grids.AnyTile(g, &r)})
	}
	if refused == 0 {
		t.Error("no damage was refused")
	}
}

// One twin is restored into a new grid, and the other rolled back from further on, before each slice of work.
func TestRestoredSubgoalsAndSearchesKeepInStep(t *testing.T) {
	type game struct {
		grid     *nav.Grid
		subgoals *nav.Subgoals
		search   *nav.Search
	}
	code := func(g game, c wire.Coder) []byte {
		g.grid.Code(&c)
		g.subgoals.Code(&c)
		if g.search.Code(&c, g.grid); c.Err() != nil {
			t.Fatal(c.Err())
		}
		return c.Bytes()
	}
	start := func(g *nav.Grid) game {
		s, subgoals := withSubgoals(g, nav.Mover{})
		return game{g, subgoals, s}
	}
	r := rng.New(1, 4)
	first, rolled := start(grids.Scattered(t, &r, 70, 70, 6, 0.25)), start(grids.Blank(t, 70, 70))
	for frame := range 150 {
		saved, fresh := code(first, wire.Writer(nil)), start(grids.Blank(t, 70, 70))
		for range frame % 3 {
			at := grids.AnyTile(rolled.grid, &r)
			rolled.grid.SetWall(at, rolled.grid.Walkable(at))
		}
		rolled.subgoals.Work(frame % 2 << 20)
		code(fresh, wire.Reader(saved))
		code(rolled, wire.Reader(saved))
		edit, request := grids.AnyTile(first.grid, &r), nav.Request{From: grids.AnyTile(first.grid, &r), To: grids.AnyTile(first.grid, &r)}
		var spent [3]int
		for i, g := range []game{first, fresh, rolled} {
			if frame%5 < 2 {
				g.grid.SetWall(edit, g.grid.Walkable(edit))
			} else if frame == 72 {
				grids.FillWalls(g.grid, nav.Tile{X: 20, Y: 20}, 20, 20)
			}
			if g.search.Status() != nav.Searching {
				g.search.Begin(g.grid, request)
			}
			spent[i] = g.subgoals.Work([]int{8000, 300, 0}[frame%3]) + g.search.Work(100)
			if spent[i] != spent[0] || !bytes.Equal(code(g, wire.Writer(nil)), code(first, wire.Writer(nil))) {
				t.Fatalf("frame %d: twin %d has gone its own way", frame, i)
			}
		}
	}
}
