package escape_test

import (
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/escape"
	"github.com/noumiso/noumiso/nav"
)

func request(size int, from, threat geom.Vec) escape.Request {
	g, _ := nav.NewGrid(size, size, nav.Layout{TileSize: 1})
	return escape.Request{Grid: g, Mover: nav.Mover{Radius: 0.4}, From: from, Threat: threat, Distance: 15}
}

func TestAFenceIsNoWayOut(t *testing.T) {
	r := request(100, geom.Vec{X: 50.5, Y: 50.5}, geom.Vec{X: 45.5, Y: 50.5})
	if next := escape.Find(r, nil).Next; next.X < 55 {
		t.Errorf("in the open it runs to %v", next)
	}
	for y := range 100 {
		r.Grid.SetFence(nav.Tile{X: 51, Y: y}, nav.Tile{X: 52, Y: y}, nav.Fence{Forward: nav.AllClasses})
	}
	if next := escape.Find(r, nil).Next; next.X > 52 || next.Dist(r.From) < 5 {
		t.Errorf("at a fence it runs to %v", next)
	}
}

// On every map where a plain flood finds a safe place well clear of a threat that stands, following the answers gets there.
func TestARunnerDoesNotDither(t *testing.T) {
	tried := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		from := geom.Vec{X: float64(random.IntN(50)) + 0.5, Y: float64(random.IntN(50)) + 0.5}
		r := request(50, from, from.Add(geom.Vec{X: 3, Y: -2}))
		r.Distance = 18
		for range 30 {
			x, y, across := random.IntN(50), random.IntN(50), random.IntN(2)
			for i := range 3 + random.IntN(12) {
				r.Grid.SetWall(nav.Tile{X: x + i*across, Y: y + i*(1-across)}, true)
			}
		}
		if !r.Grid.ClearFor(r.Mover, r.From, r.Threat) || !hasWayOut(r) {
			continue
		}
		tried++
		for choices := 0; r.From.Dist(r.Threat) < r.Distance; choices++ {
			if r.Last = escape.Find(r, nil); !r.Last.Found || choices == 30 {
				t.Fatalf("seed %d: after %d choices it is at %v", seed, choices, r.From)
			}
			if to := r.From.Add(r.Last.Next.Sub(r.From).Unit().Scale(1.6)); r.Grid.ClearFor(r.Mover, r.From, r.Last.Next) && r.From.Dist(r.Last.Next) > 2 {
				r.From = to
			} else {
				r.From = r.Last.Next
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d maps were tried", tried)
	}
}

func hasWayOut(r escape.Request) bool {
	start := r.Grid.TileAt(r.From)
	steps := map[nav.Tile]int{start: 0}
	for queue := []nav.Tile{start}; len(queue) > 0 && steps[queue[0]] < 30; queue = queue[1:] {
		at := queue[0]
		if r.Grid.Center(at).Dist(r.Threat) >= r.Distance {
			return true
		}
		for _, next := range []nav.Tile{{X: at.X + 1, Y: at.Y}, {X: at.X - 1, Y: at.Y}, {X: at.X, Y: at.Y + 1}, {X: at.X, Y: at.Y - 1}} {
			if _, seen := steps[next]; !seen && r.Grid.Walkable(next) && r.Grid.Center(next).Dist(r.Threat) > 3 {
				steps[next], queue = steps[at]+1, append(queue, next)
			}
		}
	}
	return false
}

func BenchmarkFind(b *testing.B) {
	for _, c := range []struct {
		name string
		escape.Request
	}{
		{"open", request(100, geom.Vec{X: 50.5, Y: 50.5}, geom.Vec{X: 45.5, Y: 50.5})},
		{"wall", request(100, geom.Vec{X: 90.5, Y: 50.5}, geom.Vec{X: 85.5, Y: 50.5})},
		{"corner", request(100, geom.Vec{X: 2.5, Y: 2.5}, geom.Vec{X: 6.5, Y: 6.5})},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				escape.Find(c.Request, nil)
			}
		})
	}
}
