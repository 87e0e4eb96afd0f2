package nav_test

import (
	"container/heap"
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

var (
	queriesPerMap = flag.Int("queries", 25, "how many published queries to check on each Moving AI map")
	stepwiseEvery = flag.Int("astar", 8, "check one in so many of those queries with A* too")
)

func mayStep(g *nav.Grid, t nav.Tile, dx, dy int) bool {
	return g.Walkable(nav.Tile{X: t.X + dx, Y: t.Y}) && g.Walkable(nav.Tile{X: t.X, Y: t.Y + dy}) &&
		g.Walkable(nav.Tile{X: t.X + dx, Y: t.Y + dy})
}

type visit struct {
	tile nav.Tile
	dist float64
}

type visits []visit

func (v *visits) Len() int           { return len(*v) }
func (v *visits) Less(i, j int) bool { return (*v)[i].dist < (*v)[j].dist }
func (v *visits) Swap(i, j int)      { (*v)[i], (*v)[j] = (*v)[j], (*v)[i] }
func (v *visits) Push(x any)         { *v = append(*v, x.(visit)) }
func (v *visits) Pop() any {
	last := (*v)[len(*v)-1]
	*v = (*v)[:len(*v)-1]
	return last
}

// dijkstra returns the distance to each tile, which is infinite if there is no way.
func dijkstra(g *nav.Grid, from nav.Tile) func(nav.Tile) float64 {
	width, height := g.Size()
	dist := slices.Repeat([]float64{math.Inf(1)}, width*height)
	var open visits
	if g.Walkable(from) {
		open, dist[from.Y*width+from.X] = visits{{from, 0}}, 0
	}
	for len(open) > 0 {
		v := heap.Pop(&open).(visit)
		for i := range 9 {
			dx, dy := i%3-1, i/3-1
			t, d := nav.Tile{X: v.tile.X + dx, Y: v.tile.Y + dy}, v.dist+math.Sqrt(float64(dx*dx+dy*dy))
			if mayStep(g, v.tile, dx, dy) && d < dist[t.Y*width+t.X]-1e-9 {
				dist[t.Y*width+t.X] = d
				heap.Push(&open, visit{t, d})
			}
		}
	}
	return func(t nav.Tile) float64 { return dist[t.Y*width+t.X] }
}

// checkAnswer walks a finished search's path tile by tile.
func checkAnswer(t *testing.T, g *nav.Grid, s *nav.Search, q grids.Query, tolerance float64) {
	t.Helper()
	path := s.AppendPath(nil)
	if math.IsInf(q.Length, 1) {
		if s.Status() == nav.Found || s.Status() == nav.Searching || len(path) > 0 {
			t.Fatalf("%v: %v with path %v, want no way", q, s.Status(), path)
		}
		return
	}
	if s.Status() != nav.Found || path[0] != q.From || path[len(path)-1] != q.To {
		t.Fatalf("%v: %v with path %v", q, s.Status(), path)
	}
	walked, last := 0.0, nav.Tile{}
	for i, to := range path[1:] {
		at := path[i]
		step := nav.Tile{X: min(max(to.X-at.X, -1), 1), Y: min(max(to.Y-at.Y, -1), 1)}
		if step == last || step == (nav.Tile{}) {
			t.Fatalf("%v: path %v does not turn at %v", q, path, at)
		}
		for last = step; at != to; at = (nav.Tile{X: at.X + step.X, Y: at.Y + step.Y}) {
			if !mayStep(g, at, step.X, step.Y) {
				t.Fatalf("%v: path %v is blocked after %v", q, path, at)
			}
			walked += math.Sqrt(float64(step.X*step.X + step.Y*step.Y))
		}
	}
	if math.Abs(walked-q.Length) > tolerance || math.Abs(walked-s.Length()) > 1e-6 {
		t.Fatalf("%v: walked %v, and Length is %v", q, walked, s.Length())
	}
}

func TestSearchHasPublishedLengths(t *testing.T) {
	for _, name := range []string{
		"16room_000", "AR0011SR", "Berlin_0_1024", "Berlin_0_256", "arena", "den520d", "ht_chantry", "maze512-4-0",
		"random512-10-0", "warehouse-10-20-10-2-1", "warehouse-20-40-10-2-2",
	} {
		t.Run(name, func(t *testing.T) {
			g, queries := publishedQueries(t, name, *queriesPerMap)
			var s nav.Search
			prepared, _ := withSubgoals(g, nav.Mover{})
			for i, q := range queries {
				s.Begin(g, nav.Request{From: q.From, To: q.To})
				s.Work(math.MaxInt)
				checkAnswer(t, g, &s, q, 0.011)
				prepared.Begin(g, nav.Request{From: q.From, To: q.To})
				prepared.Work(math.MaxInt)
				checkAnswer(t, g, prepared, q, 0.011)
				if i%*stepwiseEvery == 0 {
					s.Begin(g, nav.Request{From: q.From, To: q.To, Method: nav.AStar})
					s.Work(math.MaxInt)
					checkAnswer(t, g, &s, q, 0.011)
				}
			}
			t.Logf("%d queries", len(queries))
		})
	}
}

func TestSearchMatchesDijkstra(t *testing.T) {
	var s nav.Search // reused often enough for its generation to wrap
	for seed := range seedCount(120) {
		r := rng.New(seed, 0)
		width, height, share := 1+r.IntN(70), 1+r.IntN(70), r.Between(0, 0.45)
		switch seed % 12 { // long enough for scans to be cut short
		case 0:
			width, share = 700, share/50
		case 1:
			height, share = 700, share/50
		}
		g := grids.Scattered(t, &r, width, height, 1+r.IntN(6), share)
		for range 2 {
			from := grids.AnyTile(g, &r)
			dist := dijkstra(g, from)
			for range 60 {
				to := grids.AnyTile(g, &r)
				s.Begin(g, nav.Request{From: from, To: to})
				s.Work(math.MaxInt)
				checkAnswer(t, g, &s, grids.Query{From: from, To: to, Length: dist(to)}, 1e-6)
			}
			for range 6 { // at the seams of blocks, where repair is hardest
				tile := grids.AnyTile(g, &r)
				tile.X, tile.Y = tile.X&^63+63+r.IntN(2), tile.Y&^63+63+r.IntN(2)
				g.SetWall(tile, g.Walkable(tile))
			}
		}
	}
}

func TestSearchCrossesTheLargestGrid(t *testing.T) {
	const last = nav.MaxSide - 1
	g := grids.Blank(t, nav.MaxSide, nav.MaxSide)
	grids.FillWalls(g, nav.Tile{X: last - 1, Y: 1}, 1, last)
	q := grids.Query{From: nav.Tile{Y: last}, To: nav.Tile{X: last, Y: last}, Length: (last-2)*math.Sqrt2 + 4 + last}
	var s nav.Search
	for s.Begin(g, nav.Request{From: q.From, To: q.To}); s.Status() == nav.Searching; {
		if spent := s.Work(1); spent < 1 || spent > 1000 {
			t.Fatalf("a step cost %d units", spent)
		}
	}
	checkAnswer(t, g, &s, q, 1e-6)
}

func TestSearchRefusesAtOnce(t *testing.T) {
	g := grids.Drawn(t, `
		..#.
		.#..
		#...`)
	for _, c := range []struct {
		from, to nav.Tile
		want     string
	}{
		{nav.Tile{}, nav.Tile{X: 3}, "unreachable"},
		{nav.Tile{X: 2}, nav.Tile{X: 3}, "bad start"},
		{nav.Tile{X: math.MinInt}, nav.Tile{X: 2}, "bad start"},
		{nav.Tile{}, nav.Tile{X: 2}, "bad goal"},
		{nav.Tile{}, nav.Tile{Y: math.MaxInt}, "bad goal"},
	} {
		var s nav.Search
		s.Begin(g, nav.Request{From: c.from, To: c.to})
		if got := s.Status().String(); got != c.want || s.Work(9) != 0 || s.Length() != 0 || s.AppendPath(nil) != nil {
			t.Errorf("%v to %v is %q, want %q with no work and no path", c.from, c.to, got, c.want)
		}
	}
}

func TestSearchIsTheSameHoweverSliced(t *testing.T) {
	g, r := grids.Town(t, 300), rng.New(3, 0)
	var whole nav.Search
	for _, q := range grids.NearbyQueries(g, 200, 0, 200) {
		whole.Begin(g, nav.Request{From: q.From, To: q.To})
		want, got := whole.Work(math.MaxInt), 0
		var sliced nav.Search
		for sliced.Begin(g, nav.Request{From: q.From, To: q.To}); sliced.Status() == nav.Searching; {
			got += sliced.Work(r.IntN(60))
		}
		if got != want || !slices.Equal(sliced.AppendPath(nil), whole.AppendPath(nil)) {
			t.Fatalf("%v: %d units for %v, want %d for %v", q, got, sliced.AppendPath(nil), want, whole.AppendPath(nil))
		}
	}
}

func TestReservedSearchDoesNotAllocate(t *testing.T) {
	g := grids.Town(t, 512)
	queries, path := grids.NearbyQueries(g, 100, 5, 300), make([]nav.Tile, 0, 256)
	var searches [2]nav.Search // AllocsPerRun warms the first
	searches[0].Reserve()
	searches[1].Reserve()
	run := 0
	if n := allocs.Count(func() {
		s := &searches[run]
		run++
		for _, q := range queries {
			s.Begin(g, nav.Request{From: q.From, To: q.To})
			s.Work(math.MaxInt)
			path = g.Smooth(s.AppendPath(path[:0]), 0.4)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
