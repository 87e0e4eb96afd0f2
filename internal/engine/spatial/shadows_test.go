package spatial

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

func TestShadowsHideMostOfWhatRaysDoAndNothingElse(t *testing.T) {
	const side = 70
	random := rand.New(rand.NewPCG(1, 2))
	var sh Shadows
	hidden, dark := 0, 0
	for round := range 300 {
		g, err := nav.NewGrid(side, side, nav.Layout{})
		if err != nil {
			t.Fatal(err)
		}
		for range round % 12 * 4 { // level, upright and slanting walls
			x, y, dx, dy := random.IntN(side), random.IntN(side), random.IntN(3)-1, random.IntN(2)
			for i := range random.IntN(12) {
				g.SetWall(nav.Tile{X: x + i*dx, Y: y + i*dy}, true)
			}
		}
		point := func() geom.Vec { // often on an edge, a corner or a centre
			p := geom.Vec{X: side * random.Float64(), Y: side * random.Float64()}
			if per := float64(random.IntN(3)); per > 0 {
				p = geom.Vec{X: math.Floor(p.X*per) / per, Y: math.Floor(p.Y*per) / per}
			}
			return p
		}
		eye, radius := point(), 5+80*random.Float64()
		sh.Cast(g, eye, radius, 0)
		for range 3000 {
			p := point()
			switch lit := sh.lit(&Entry{X: float32(p.X), Y: float32(p.Y)}); {
			case p.Dist(eye) > radius:
			case !g.Visible(eye, p):
				hidden, dark = hidden+1, dark+count(!lit)
			case !lit:
				t.Fatalf("round %d: %v is in view from %v, but in shadow", round, p, eye)
			}
		}
	}
	if dark < hidden*8/10 {
		t.Errorf("only %d of the %d hidden points are in shadow", dark, hidden)
	}
}
