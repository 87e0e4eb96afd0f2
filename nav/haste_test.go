package nav_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestAHastyPathIsWalkableAndCostsAtMostItsHasteMore(t *testing.T) {
	var s nav.Search
	dearer := 0
	for seed := range uint64(60) {
		w := newTerrain(t, seed, 36, 90)
		for range 8 {
			r := w.anyRequest()
			r.MaxCost, r.Detour, r.Haste = 0, 0, []float64{0.1, 0.5, 3, math.Inf(1)}[w.r.IntN(4)]
			u := w.rulesFor(r)
			s.Begin(w.Grid, r)
			s.Work(math.MaxInt)
			status, end, least := u.answer()
			path := s.AppendLegs(nil)
			if s.Status() != status || path != nil && (path[len(path)-1].To != end || u.price(path) > least*(1+min(r.Haste, 7))+1e-5) {
				t.Fatalf("seed %d, %+v: %v by %v; want %v at %v for %v", seed, r, s.Status(), path, status, end, least)
			}
			if s.Cost() > least+1e-5 {
				dearer++
			}
		}
	}
	if dearer == 0 {
		t.Error("haste has changed no path")
	}
}

func TestALargeSearchGrowsAPageAtATime(t *testing.T) {
	g := grids.Blank(t, 400, 400)
	grids.FillWalls(g, nav.Tile{X: 398}, 1, 399)
	var s nav.Search
	var before, after runtime.MemStats
	for s.Begin(g, nav.Request{To: nav.Tile{X: 399}, Method: nav.AStar}); s.Status() == nav.Searching; before = after {
		s.Work(25_000)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; before.TotalAlloc > 0 && taken > 512<<10 {
			t.Fatalf("one slice of the search takes %d bytes", taken)
		}
	}
	if want := 397*math.Sqrt2 + 2 + 2 + 399; math.Abs(s.Cost()-want) > 1e-5 {
		t.Errorf("the path costs %v, not %v", s.Cost(), want)
	}
}
