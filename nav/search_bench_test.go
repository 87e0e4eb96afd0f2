package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/nav"
)

func benchmarkQueries(b *testing.B, g *nav.Grid, queries []pathQuery) {
	var s nav.Search
	var path []nav.Tile
	units := 0
	g.Connected(queries[0].from, queries[0].to)
	for b.Loop() {
		for _, q := range queries {
			s.Start(g, q.from, q.to)
			units += s.Run(math.MaxInt)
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
			benchmarkQueries(b, g, queries)
		})
	}
	b.Run("town", func(b *testing.B) {
		g := townGrid(b, 1024)
		benchmarkQueries(b, g, nearbyQueries(g, 2000, 5, 64))
	})
	b.Run("open", func(b *testing.B) {
		g := blankGrid(b, 4096, 4096)
		benchmarkQueries(b, g, nearbyQueries(g, 2000, 5, 64))
	})
	b.Run("lone wall", func(b *testing.B) {
		g := blankGrid(b, 4096, 4096)
		fillWalls(g, nav.Tile{X: 2000, Y: 1995}, 1, 11)
		benchmarkQueries(b, g, []pathQuery{{from: nav.Tile{X: 1990, Y: 2000}, to: nav.Tile{X: 2010, Y: 2000}}})
	})
}
