package avoid

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
)

func worstExcess(planes []plane, v Vec) (worst float32) {
	for _, p := range planes {
		worst = max(worst, p.excess(v))
	}
	return worst
}

// No velocity on a fine lattice may beat the solver's.
func TestSolveMatchesBruteForce(t *testing.T) {
	const speed, steps, doubt = 4, 40, 1e-3
	var feasible, infeasible int
	for seed := range rng.Stream(1500) {
		r := seed
		direction := func() Vec {
			if r.IntN(3) == 0 { // parallel and equal planes, as walls give
				return []Vec{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}[r.IntN(4)]
			}
			d := noise(&r, 1)
			return d.scale(1 / d.length())
		}
		var hard, soft []plane
		for range r.IntN(5) {
			hard = append(hard, plane{direction(), -float32(r.IntN(4))})
		}
		for range r.IntN(neighbours + 1) {
			soft = append(soft, plane{direction(), float32(r.Between(-4, 2.5)) * float32(1+r.IntN(5)/4)})
		}
		want := noise(&r, 12)
		leastExcess, leastDistance := float32(math.MaxFloat32), math.Inf(1)
		for y := -steps; y <= steps; y++ {
			for x := -steps; x <= steps; x++ {
				if v := (Vec{float32(x), float32(y)}).scale(1. * speed / steps); v.length() <= speed && worstExcess(hard, v) == 0 {
					excess := worstExcess(soft, v)
					if leastExcess = min(leastExcess, excess); excess == 0 {
						leastDistance = min(leastDistance, float64(v.sub(want).length()))
					}
				}
			}
		}
		feasible, infeasible = feasible+count(leastExcess == 0), infeasible+count(leastExcess > 0.2)
		switch got := solve(slices.Concat(hard, soft), len(hard), want, speed); {
		case !(got.length() <= speed+doubt && worstExcess(hard, got) <= doubt):
			t.Fatalf("seed %d: %v is too fast or breaks one of %v", seed, got, hard)
		case worstExcess(soft, got) > leastExcess+doubt:
			t.Fatalf("seed %d: %v breaks a soft plane by %v, but %v is possible", seed, got, worstExcess(soft, got), leastExcess)
		case distance(got, want) > leastDistance+doubt:
			t.Fatalf("seed %d: %v is %v from what is wanted, but %v is possible", seed, got, distance(got, want), leastDistance)
		}
	}
	if feasible < 200 || infeasible < 200 {
		t.Errorf("only %d feasible and %d infeasible programs", feasible, infeasible)
	}
}
