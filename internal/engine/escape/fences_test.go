package escape

import (
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestARowOfStepsAgreesWithTheLayer(t *testing.T) {
	for seed := range uint64(6) {
		r := rng.New(seed, 0)
		g := grids.Scattered(t, &r, 70, 50, 2, 0.05)
		grids.ScatterFences(g, &r, 60, 6)
		f := finder{layer: g.Layer(nav.Mover{Radius: float64(seed%3) / 2}), corner: nav.Tile{X: r.IntN(40) - 20, Y: r.IntN(40) - 20}}
		var wave tiles
		for y := range wave {
			f.open[y] = f.layer.Run(f.tile(cell{0, y}))
			wave[y] = f.open[y] & r.Uint64() & r.Uint64()
		}
		f.steps.read(f.layer, f.corner, &f.open)
		for i := side; i < side*(side-1); i++ {
			c, want := cell{i % side, i / side}, false
			for d := range 9 {
				from := cell{c.x + d%3 - 1, c.y + d/3 - 1}
				want = want || wave.has(from) && f.layer.CanStep(f.tile(from), f.tile(c))
			}
			if got := f.steps.into(c.y, &wave, false)>>c.x&1 != 0; got != want {
				t.Fatalf("seed %d: %v is a step away: %v, not %v", seed, c, got, want)
			}
		}
	}
}
