package corridor_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// exactKind is the yardstick.
var exactKind = kind{"exact", func(g *nav.Grid) finder {
	s := new(nav.Search)
	return finder{search: s, grid: g, begin: func(r nav.Request) { s.Begin(g, r) }}
}}

func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"Berlin_0_1024", "den520d", "AR0011SR", "16room_000", "random512-10-0"} {
		for _, k := range append([]kind{exactKind}, kinds...) {
			b.Run(name+"/"+k.name, func(b *testing.B) {
				g, queries := published(b, name, 400)
				f, units, ratio := k.on(g), 0, 0.0
				var path []nav.Tile
				for _, q := range queries {
					units += f.find(q.Request)
					ratio += (f.Length() + 1e-9) / (q.optimal + 1e-9)
				}
				// The quickest of each query's runs, since a busy machine only ever adds time.
				least := make([]float64, len(queries))
				for i := range least {
					least[i] = math.Inf(1)
				}
				for b.Loop() {
					for i, q := range queries {
						before := b.Elapsed()
						f.find(q.Request)
						path = f.AppendPath(path[:0])
						least[i] = min(least[i], float64(b.Elapsed()-before))
					}
				}
				n, ns := float64(len(queries)), 0.0
				for _, t := range least {
					ns += t
				}
				b.ReportMetric(ns/1000/n, "µs/query")
				b.ReportMetric(ns/float64(units), "ns/unit")
				b.ReportMetric(ratio/n, "length/optimal")
			})
		}
	}
}

// BenchmarkRepair compares building a map with repairing it after a one-tile edit.
func BenchmarkRepair(b *testing.B) {
	for _, k := range kinds {
		g, _ := published(b, "Berlin_0_1024", 1)
		b.Run(k.name+"/build", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				k.on(g).prepare(nav.Mover{})
			}
		})
		b.Run(k.name+"/edit", func(b *testing.B) {
			var t nav.Tile
			f := k.on(g)
			f.prepare(nav.Mover{})
			for i, r := 0, rng.New(1, 0); b.Loop(); i++ {
				if i%2 == 0 { // the next edit undoes this one
					t = anyTile(g, &r)
				}
				g.SetWall(t, g.Walkable(t))
				f.prepare(nav.Mover{})
			}
		})
	}
}
