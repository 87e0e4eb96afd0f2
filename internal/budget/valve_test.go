package budget_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/budget"
)

func TestAValveSettlesAtWhatFitsAndOpensAgain(t *testing.T) {
	const full = 64_000
	var v budget.Valve
	for _, c := range []struct{ fixed, demand, want float64 }{{0.5, 1e9, 20_000}, {0.9, 30_000, 4000}, {2, 1e9, full / 32}, {0.1, 500, full}} {
		for range 200 {
			spent := min(float64(v.Allow(full)), c.demand)
			v.Adjust(c.fixed+spent/40_000, int(spent))
		}
		if got := float64(v.Allow(full)); math.Abs(got/c.want-1) > 0.1 {
			t.Errorf("%+v: it allows %v", c, got)
		}
	}
}
