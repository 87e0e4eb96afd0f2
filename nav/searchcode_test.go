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

func savedSearch(s *nav.Search, g *nav.Grid) []byte {
	c := wire.Writer(nil)
	s.Code(&c, g)
	return c.Bytes()
}

func restoreSearch(s *nav.Search, g *nav.Grid, saved []byte) error {
	c := wire.Reader(saved)
	s.Code(&c, g)
	return c.Err()
}

func TestSearchSurvivesEditsAndRestoring(t *testing.T) {
	const side = 160
	var s, twin nav.Search
	twinGrid := grids.Blank(t, side, side)
	for seed := range seedCount(40) {
		r := rng.New(seed, 6)
		g := grids.Scattered(t, &r, side, side, 1+r.IntN(10), 0.3)
		restore := func() {
			if err := restoreGrid(twinGrid, savedGrid(g)); err != nil {
				t.Fatal(err)
			}
			if err := restoreSearch(&twin, twinGrid, savedSearch(&s, g)); err != nil {
				t.Fatal(err)
			}
		}
		q := grids.NearbyQueries(g, 1+r.IntN(50), 10, 70)
		from, to := q[len(q)-1].From, q[len(q)-1].To
		s.Begin(g, nav.Request{From: from, To: to})
		restore()
		for edits := 0; s.Status() == nav.Searching; edits++ {
			if edits < 30 {
				corner, long := grids.AnyTile(g, &r), r.IntN(2)
				for _, grid := range []*nav.Grid{g, twinGrid} {
					grids.FillWalls(grid, corner, 1+20*long, 21-20*long)
					grid.SetWall(corner, false)
				}
			}
			if r.IntN(3) == 0 {
				restore()
			}
			budget := 1 + r.IntN(300)
			if s.Work(budget) != twin.Work(budget) || !bytes.Equal(savedSearch(&s, g), savedSearch(&twin, twinGrid)) {
				t.Fatalf("seed %d: the restored search went its own way", seed)
			}
		}
		restore()
		checkAnswer(t, g, &twin, grids.Query{From: from, To: to, Length: dijkstra(g, from)(to)}, 1e-6)
	}
}

func TestSearchRestartsOnlyForEditsInReach(t *testing.T) {
	g := grids.Town(t, 512)
	grids.FillWalls(g, nav.Tile{X: 200}, 1, 512)
	grids.FillWalls(g, nav.Tile{X: 50}, 1, 150)
	from, _ := g.NearestWalkable(g.Center(nav.Tile{X: 20, Y: 20}), 20)
	to, _ := g.NearestWalkable(g.Center(nav.Tile{X: 90, Y: 20}), 20)
	var s nav.Search
	unitsAround := func(edited nav.Tile) int {
		s.Begin(g, nav.Request{From: from, To: to})
		spent := s.Work(500)
		g.SetWall(edited, g.Walkable(edited))
		g.SetWall(edited, g.Walkable(edited))
		return spent + s.Work(math.MaxInt)
	}
	undisturbed := unitsAround(nav.Tile{X: -1})
	if far, near := unitsAround(nav.Tile{X: 400, Y: 20}), unitsAround(from); far != undisturbed || near < undisturbed+500 {
		t.Errorf("%d units undisturbed, %d with a far edit, %d with a near one", undisturbed, far, near)
	}
	s.Begin(g, nav.Request{From: from, To: to})
	s.Work(1)
	grids.FillWalls(g, nav.Tile{X: 50}, 1, 512)
	if s.Work(1); s.Status() != nav.Unreachable {
		t.Errorf("after a wall split the map the search is %v", s.Status())
	}
}

func TestDamagedSearchIsRefusedOrHarmless(t *testing.T) {
	g := grids.Town(t, 100)
	q := grids.NearbyQueries(g, 1, 70, 90)[0]
	var s, restored nav.Search
	if err := restoreSearch(&restored, nil, savedSearch(&s, nil)); err != nil || restored.Work(1) != 0 {
		t.Errorf("the zero search does not restore: %v", err)
	}
	s.Begin(g, nav.Request{From: q.From, To: q.To})
	for _, budget := range []int{100, math.MaxInt} {
		s.Work(budget)
		saved := savedSearch(&s, g)
		for at := range saved {
			if restoreSearch(&restored, g, saved[:at]) == nil {
				t.Errorf("%d of %d bytes were accepted", at, len(saved))
			}
			for b := range 256 {
				damaged := bytes.Clone(saved)
				damaged[at] = byte(b)
				err := restoreSearch(&restored, g, damaged)
				restored.Work(math.MaxInt)
				if status := restored.Status(); status == nav.Searching || status == nav.Found && (err != nil || restored.Length() < 0) {
					t.Fatalf("% x gives %v and %v", damaged, status, err)
				}
			}
		}
	}
}
