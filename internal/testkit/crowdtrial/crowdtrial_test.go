package crowdtrial

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
)

func TestOpenIsTheReferenceWorkload(t *testing.T) {
	w, mean := Open(1000), 0.0
	for i, start := range w.Starts {
		mean += start.Dist(w.Goals[i]) / 1000
	}
	if math.Abs(mean-16.2646) > 1e-4 {
		t.Errorf("the mean distance is %v", mean)
	}
}

func TestGhostsAreOnTimeButGoThroughEverything(t *testing.T) {
	const dt = 1. / 60
	w := Doorway()
	var discs []Disc
	for _, at := range w.Starts {
		discs = append(discs, Disc{at, Radius})
	}
	s := w.Play(dt, func() []Disc { return discs }, func() {
		for i := range discs {
			discs[i].At = discs[i].At.Add(geom.Vec{X: math.Copysign(Speed*dt, w.Goals[i].X-30)})
		}
	})
	if s.Arrived != 1 || math.Abs(s.TimeRatio-1) > 0.005 || s.Deepest < 1.8 || s.Wall != 1 {
		t.Errorf("got %+v", s)
	}
}
