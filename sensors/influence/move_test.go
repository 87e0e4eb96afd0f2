package influence_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors/influence"
)

func TestAMapOnAMovingGridIsAsOneOnAFixedGrid(t *testing.T) {
	var (
		grids [2]*nav.Grid
		maps  [2]*influence.Map
	)
	for i := range grids {
		grids[i], _ = nav.NewGrid(60, 60, nav.Layout{})
		maps[i], _ = influence.New(grids[i], influence.Options{Cell: 3})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		origin := geom.Vec{X: float64(random.IntN(20) - 10), Y: float64(random.IntN(20) - 10)}
		if err := grids[1].Move(origin, 60+random.IntN(20), 60+random.IntN(20), nil); err != nil {
			t.Fatal(err)
		}
		maps[1].FollowGrid()
		at := geom.Vec{X: 25 + 10*random.Float64(), Y: 25 + 10*random.Float64()}
		for _, m := range maps {
			m.Stamp(at, 7, 1)
			m.Spread(at, 7, 1)
		}
		for i := range 30 * 30 {
			if p := (geom.Vec{X: float64(15 + i%30), Y: float64(15 + i/30)}); math.Abs(maps[1].At(p)-maps[0].At(p)) > 1e-4 {
				t.Fatalf("at %v it is %v, want %v", p, maps[1].At(p), maps[0].At(p))
			}
		}
	}
}
