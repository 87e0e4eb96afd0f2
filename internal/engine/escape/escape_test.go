package escape_test

import (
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
	if next, _ := escape.Next(r, nil); next.X < 55 {
		t.Errorf("in the open it runs to %v", next)
	}
	for y := range 100 {
		r.Grid.SetFence(nav.Tile{X: 51, Y: y}, nav.Tile{X: 52, Y: y}, nav.Fence{Forward: nav.AllClasses})
	}
	if next, ok := escape.Next(r, nil); !ok || next.X > 52 || next.Dist(r.From) < 5 {
		t.Errorf("at a fence it runs to %v", next)
	}
}

func BenchmarkNext(b *testing.B) {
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
				escape.Next(c.Request, nil)
			}
		})
	}
}
