package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/noumiso/noumiso/geom"
)

func TestTrigonometryAgreesWithMath(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 20000 {
		a := (r.Float64() - 0.5) * math.Pow(10, float64(r.IntN(7)))
		sin, cos := math.Sincos(a)
		if got := geom.Direction(a); got.Dist(geom.Vec{X: cos, Y: sin}) > 1e-15 {
			t.Fatalf("Direction(%v) = %v, want %v, %v", a, got, cos, sin)
		}
		v := geom.Vec{X: r.NormFloat64(), Y: r.NormFloat64()}
		if got, want := v.Angle(), math.Atan2(v.Y, v.X); math.Abs(got-want) > 1e-15 {
			t.Fatalf("%v.Angle() = %v, want %v", v, got, want)
		}
	}
}

func TestNoDirectionGivesZero(t *testing.T) {
	for _, x := range []float64{0, math.NaN(), math.Inf(1)} {
		if v := (geom.Vec{X: x}); v.Unit() != (geom.Vec{}) || v.Angle() != 0 {
			t.Errorf("%v has unit %v and angle %v", v, v.Unit(), v.Angle())
		}
	}
	if got := geom.Direction(math.Inf(-1)); got != (geom.Vec{}) {
		t.Errorf("Direction(-Inf) = %v", got)
	}
}

func TestRectExcludesMaxAndNaN(t *testing.T) {
	r := geom.Rect{Max: geom.Vec{X: 2, Y: 2}}
	if !r.Contains(r.Min) || r.Contains(geom.Vec{X: 2}) || r.Contains(geom.Vec{Y: math.NaN()}) {
		t.Error("a Rect must contain Min, and neither Max nor NaN")
	}
}
