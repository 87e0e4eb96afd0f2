package geom_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
)

func TestExpAndLogAgreeWithPackageMath(t *testing.T) {
	agree := func(name string, x, got, want float64) {
		if got != want && !(math.IsNaN(got) && math.IsNaN(want)) && !(math.Abs(got/want-1) < 1e-15) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	xs := []float64{0, 1, -1, 800, -800, 1 + 1e-12, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	random := rng.New(1, 0)
	for range 10_000 {
		xs = append(xs, random.Between(-700, 700), random.Between(0, 2), math.Exp(random.Between(-700, 700)))
	}
	for _, x := range xs {
		if !(x > 709 && x < 710) { // package math overflows early on some targets
			agree("Exp", x, geom.Exp(x), math.Exp(x))
		}
		agree("Log", x, geom.Log(x), math.Log(x))
	}
}
