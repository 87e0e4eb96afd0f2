package avoid

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func portable(g *nav.Grid) *Stepper {
	c := NewStepper(g, nil)
	c.steering[0].batch.vector = false
	return c
}

func TestVectorAndPortablePathsGiveTheSameBits(t *testing.T) {
	if !hasAVX2() {
		t.Skip("this build or processor has no AVX2")
	}
	compare := func(seed rng.Stream, s *scene, steps int, dt float32) {
		t.Helper()
		fast, plain := NewStepper(s.grid, nil), portable(s.grid)
		for step := range steps {
			if s.goals != nil {
				s.aim()
			}
			twins := slices.Clone(s.agents)
			fast.Step(s.agents, dt)
			plain.Step(twins, dt)
			for i, a := range s.agents {
				if motion(a) != motion(twins[i]) {
					t.Fatalf("seed %d, step %d: AVX2 gives\n%+v, and Go\n%+v", seed, step, a, twins[i])
				}
			}
		}
	}
	for seed := range effort.Pick[rng.Stream](5, 20) {
		r := seed
		compare(seed, &scene{grid: rubble(&r, 40, 100), agents: jumble(&r, 400, r.Between(3, 40), 42)}, 10, float32(r.Between(0, 0.1)))
	}
	for seed := range effort.Pick[rng.Stream](2, 5) {
		r := seed
		g := rubble(&r, 40, 100)
		grids.ScatterFences(g, &r, 150, 8)
		compare(seed, &scene{grid: g, agents: jumble(&r, 400, r.Between(3, 40), 42)}, 10, float32(r.Between(0, 0.1)))
	}
	for seed := range effort.Pick[rng.Stream](250, 1000) {
		r := seed
		compare(seed, &scene{grid: rubble(&r, 6, 5), agents: oddities(&r)}, 3, frame)
	}
	compare(0, trial(crowdtrial.Doorway()), 300, frame)
	compare(0, passage(12, 2, 0.4, 1), 600, frame)
	compare(0, trial(crowdtrial.Circle(40)), 200, frame)
}
