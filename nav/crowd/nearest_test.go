package crowd

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
)

func distance(a, b Vec) float64 {
	return math.Hypot(float64(a.X)-float64(b.X), float64(a.Y)-float64(b.Y))
}

// jumble is agents of every class of radius, in a square in the corner of a grid and, a few, all over it.
func jumble(r *rng.Stream, n int, square, side float64) []Agent {
	agents := make([]Agent, n)
	for i := range agents {
		within := square
		if i%50 == 0 {
			within = side
		}
		agents[i] = Agent{
			Position: Vec{float32(r.Between(0, within)), float32(r.Between(0, within))},
			Velocity: noise(r, 8), Want: noise(r, 8),
			Radius: float32(r.Between(0.1, 0.75)), Speed: float32(r.Between(0, 6)), Passive: r.IntN(20) == 0,
		}
		if r.IntN(30) == 0 {
			agents[i].Radius = []float32{0, 0.75, 1.5, 3, 5, 16}[r.IntN(6)]
		}
	}
	return agents
}

func TestNearestMatchesBruteForce(t *testing.T) {
	const doubt = 2e-3 // rounding
	var ix index
	var out candidates
	ix.init()
	for seed := range rng.Stream(60) {
		r := seed
		side := []int{40, 200, 8192}[seed%3]
		agents := jumble(&r, 1+r.IntN(400), r.Between(12, 40), float64(side))
		ix.build(agents, side, side, maxSpeed, alone{})
		for slot, b := range ix.bodies {
			id := b.id
			me := agents[id]
			view := disc{me.Position.add(noise(&r, lead)), me.Radius + float32(r.Between(lookout, 3)), uint32(slot)}
			gap := func(o Agent) float64 { return distance(me.Position, o.Position) - float64(o.Radius) }
			unsure := false
			var want, got []float64
			for i, o := range agents {
				beyond := distance(view.at, o.Position) - float64(view.radius+o.Radius)
				if unsure = unsure || math.Abs(beyond) < doubt; i != int(id) && o.Radius > 0 && beyond < 0 {
					want = append(want, gap(o))
				}
			}
			if unsure {
				continue
			}
			first := r.IntN(maxPairs)
			end, more := ix.nearest(&out, first, view)
			for _, other := range out[first:end] {
				got = append(got, gap(agents[ix.bodies[other].id]))
			}
			slices.Sort(want)
			slices.Sort(got)
			same := func(a, b float64) bool { return math.Abs(a-b) < doubt }
			if more != (len(want) > neighbours) || !slices.EqualFunc(got, want[:min(len(want), neighbours)], same) {
				t.Fatalf("seed %d, agent %d: gaps %v, want %v", seed, id, got, want)
			}
		}
	}
}

func TestSlotsAreInOrder(t *testing.T) {
	r := rng.Stream(1)
	agents := jumble(&r, 2000, 20, 100)
	for i := range 200 {
		agents[i].Position = Vec{7, float32(i % 10)}
	}
	var ix index
	ix.init()
	ix.build(agents, 100, 100, maxSpeed, alone{})
	var ids []uint32
	for _, b := range ix.bodies {
		ids = append(ids, b.id)
	}
	if got := len(slices.Compact(slices.Sorted(slices.Values(ids)))); got != len(agents) {
		t.Errorf("%d agents have slots, want %d", got, len(agents))
	}
	for i, row := range ix.rows {
		if !slices.IsSortedFunc(ids[row.lo:row.hi], func(a, b uint32) int {
			return cmp.Or(cmp.Compare(agents[a].Position.X, agents[b].Position.X), cmp.Compare(a, b))
		}) {
			t.Errorf("row %d is out of order", i)
		}
	}
}

func TestSearchOfAThrongKeepsToItsBuffer(t *testing.T) {
	r := rng.Stream(1)
	agents := make([]Agent, 60_000)
	for i := range agents {
		agents[i] = Agent{Position: noise(&r, 60).add(Vec{30, 30}), Radius: float32(0.5 + 0.5*float32(i%2))}
	}
	var ix index
	var out candidates
	ix.init()
	ix.build(agents, 61, 61, maxSpeed, alone{})
	end, more := ix.nearest(&out, maxPairs, disc{ix.discs[15_000].at, 100, 15_000})
	if end != maxPairs+neighbours || !more || slices.Max(out[:maxPairs]) != 0 {
		t.Errorf("the neighbours end at %d, and the slots before them are %v", end, out[:maxPairs])
	}
}

func TestSearchOfAHeapIsBounded(t *testing.T) {
	agents := slices.Repeat([]Agent{{Position: Vec{5, 5}, Radius: 0.5}}, 20_000)
	var ix index
	ix.init()
	ix.build(agents, 10, 10, maxSpeed, alone{})
	if lo, hi := ix.narrow(0, len(agents), ix.discs[9000], 2); lo != 9000-2*densest || hi != 9000+2*densest {
		t.Errorf("read slots %d to %d", lo, hi)
	}
}
