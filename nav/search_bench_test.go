package nav_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func benchmarkQueries(b *testing.B, g *nav.Grid, queries []grids.Query, method nav.Method) {
	var s nav.Search
	var path []nav.Tile
	units := 0
	s.Begin(g, nav.Request{From: queries[0].From, To: queries[0].To, Method: method})
	s.Work(math.MaxInt) // sets the layer up
	for b.Loop() {
		for _, q := range queries {
			s.Begin(g, nav.Request{From: q.From, To: q.To, Method: method})
			units += s.Work(math.MaxInt)
			path = s.AppendPath(path[:0])
		}
	}
	ns := float64(b.Elapsed().Nanoseconds())
	b.ReportMetric(ns/1000/float64(b.N*len(queries)), "µs/query")
	b.ReportMetric(ns/float64(units), "ns/unit")
}

func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"den520d", "AR0011SR", "16room_000", "random512-10-0", "Berlin_0_1024"} {
		b.Run(name, func(b *testing.B) {
			g, queries := publishedQueries(b, name, 200)
			benchmarkQueries(b, g, queries, nav.Auto)
		})
		b.Run(name+" by A*", func(b *testing.B) {
			g, queries := publishedQueries(b, name, 20)
			benchmarkQueries(b, g, queries, nav.AStar)
		})
	}
	b.Run("town", func(b *testing.B) {
		g := grids.Town(b, 1024)
		benchmarkQueries(b, g, grids.NearbyQueries(g, 2000, 5, 64), nav.Auto)
	})
	b.Run("fenced town", func(b *testing.B) {
		g := grids.Outlined(b, grids.Town(b, 1024))
		benchmarkQueries(b, g, grids.NearbyQueries(grids.Town(b, 1024), 2000, 5, 64), nav.Auto)
	})
	b.Run("open", func(b *testing.B) {
		g := grids.Blank(b, 4096, 4096)
		benchmarkQueries(b, g, grids.NearbyQueries(g, 2000, 5, 64), nav.Auto)
	})
	b.Run("lone wall", func(b *testing.B) {
		g := grids.Blank(b, 4096, 4096)
		grids.FillWalls(g, nav.Tile{X: 2000, Y: 1995}, 1, 11)
		benchmarkQueries(b, g, []grids.Query{{From: nav.Tile{X: 1990, Y: 2000}, To: nav.Tile{X: 2010, Y: 2000}}}, nav.Auto)
	})
}

// BenchmarkRepair compares the set-up of all that a search needs, on Berlin_0_1024, with its repair after a one-tile edit.
func BenchmarkRepair(b *testing.B) {
	for _, m := range []nav.Mover{{}, {Radius: 1.5}} {
		name := fmt.Sprint("radius ", m.Radius)
		g, _ := publishedQueries(b, "Berlin_0_1024", 1)
		from, _ := g.Layer(m).Nearest(g.Center(nav.Tile{}), 99)
		var s nav.Search
		search := func(g *nav.Grid) {
			s.Begin(g, nav.Request{From: from, To: from, Mover: m})
			s.Work(1)
		}
		b.Run(name+"/build", func(b *testing.B) {
			saved := savedGrid(g)
			for b.Loop() {
				b.StopTimer()
				fresh := grids.Blank(b, 1024, 1024)
				if err := restoreGrid(fresh, saved); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				search(fresh)
			}
		})
		b.Run(name+"/edit", func(b *testing.B) {
			var t nav.Tile
			search(g)
			for i, r := 0, rng.New(1, 0); b.Loop(); i++ {
				if i%2 == 0 { // the next edit undoes this one
					t = grids.AnyTile(g, &r)
				}
				g.SetWall(t, g.Walkable(t))
				search(g)
			}
		})
	}
}
