package draw

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

// Congestion shades each tile by what the bodies that stand or are held up near it add to its cost, when a crowd is led
// round its queues. The full colour is a tile four times as dear or more, and one small body alone is too faint to draw.
func Congestion(c Canvas, ai *systems.AI, color color.NRGBA) {
	const (
		full   = 3 // the added cost that has the full colour
		shades = 4 // few colours suit a GIF, and a browser
	)
	g := ai.Grid()
	width, _ := g.Size()
	for i, cost := range congestion(ai) {
		t, shade := nav.Tile{X: i % width, Y: i / width}, int(cost*shades/full)
		if shade > 0 && g.Passable(t) != 0 {
			corner := geom.Vec{X: float64(t.X), Y: float64(t.Y)}
			c.Rect(geom.Rect{Min: g.FromTiles(corner), Max: g.FromTiles(corner.Add(geom.Vec{X: 1, Y: 1}))}, faded(color, float64(shade)/shades))
		}
	}
}

// congestion returns what all bodies add to the cost of each tile, row by row.
func congestion(ai *systems.AI) []float32 {
	g := ai.Grid()
	width, height := g.Size()
	costs := make([]float32, width*height)
	for e := range ai.Agents().All() {
		body := stream.Body{At: g.ToTiles(ai.Agents().Position(e)), Radius: ai.Radius(e) / g.TileSize(), Lag: ai.Lag(e)}
		if !(body.Radius > 0 && body.Lag > 0) {
			continue
		}
		span := func(middle float64, tiles int) (first, end int) {
			return max(int(middle-body.Spread()), 0), min(int(middle+body.Spread())+1, tiles)
		}
		left, right := span(body.At.X, width)
		top, bottom := span(body.At.Y, height)
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				costs[y*width+x] += float32(body.Congestion(geom.Vec{X: float64(x) + 0.5, Y: float64(y) + 0.5}))
			}
		}
	}
	return costs
}
