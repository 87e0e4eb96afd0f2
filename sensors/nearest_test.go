package sensors_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

func TestTheNearestInACrowdEqualBruteForce(t *testing.T) {
	r := rng.New(6, 0)
	for round := range 24 {
		s, side := newStage(t, nav.Layout{}), []float64{3, 8, 25}[round%3]
		for i := range 900 {
			at := geom.Vec{X: r.Between(0, side), Y: r.Between(0, side)}
			if round%4 == 0 { // a lattice is full of ties
				at = geom.Vec{X: float64(i % 30), Y: float64(i / 30)}.Scale(0.25)
			}
			s.add(1+at.X, 1+at.Y, uint8(min(r.IntN(8), 1)))
		}
		s.add(39, 2, 0) // it widens a row's buckets
		s.advance(1)
		for range 20 {
			at, n, radius := s.Position[r.IntN(900)].Add(geom.Vec{X: pick(&r, 0., 0, -4)}), 2+r.IntN(12), r.Between(2, 40)
			filter := pick(&r, sensors.Anyone, sensors.Hostile, sensors.Friendly)
			want := s.everyone(func(i int) bool { return s.regards(0, i, filter) && s.Position[i].Sub(at).LenSq() <= radius*radius })
			slices.SortStableFunc(want, func(a, b sensors.Entity) int {
				return cmp.Compare(s.Position[a.Slot()].Sub(at).LenSq(), s.Position[b.Slot()].Sub(at).LenSq())
			})
			want = want[:min(n, len(want))]
			if got := hidden.Of(s.Scanner).AppendNearest(nil, n, at, radius, s.Team[0], filter); !slices.Equal(got, want) {
				t.Fatalf("round %d: the nearest to %v are %v, want %v", round, at, got, want)
			}
		}
	}
}
