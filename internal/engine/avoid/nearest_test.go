package avoid

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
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
		if r.IntN(4) == 0 {
			agents[i].Layers, agents[i].Priority = uint16(r.IntN(4)), int8(r.IntN(3)-1)
			agents[i].Acceleration, agents[i].Class = float32(r.Between(-10, 40)), nav.Class(r.IntN(3))
		}
		if r.IntN(4) == 0 {
			agents[i].Velocity, agents[i].Want = Vec{}, Vec{}
		}
		if r.IntN(30) == 0 {
			agents[i].Radius = []float32{0, 0.75, 1.5, 3, 5, 16}[r.IntN(6)]
		}
	}
	return agents
}

// neighboursOf returns the ids of each agent's neighbours, nearest first.
func neighboursOf(agents []Agent, side int, vector bool) (found [][]uint32, read int) {
	c := NewStepper(field(side, side), nil)
	c.look(c.prepare(agents, frame))
	s, ix := c.steering[0], &c.view
	b := &s.batch
	b.vector, b.timing, b.bodies, b.used = vector, ix.timings[Steers], ix.bodies, lanes
	found = make([][]uint32, len(agents))
	for _, r := range ix.rows {
		for lo := r.Lo; lo < r.Hi; lo += lanes {
			for lane := range b.slot {
				b.slot[lane] = int32(min(lo+uint32(lane), r.Hi-1))
			}
			s.search.find(ix, b, b.begin())
			read += maxCandidates - int(s.search.room)
			for lane, slot := range b.slot[:min(lanes, r.Hi-lo)] {
				for _, p := range b.pairs {
					if id := ix.bodies[slot].id; p.key[lane] != nobody {
						found[id] = append(found[id], ix.bodies[p.slot[lane]].id)
					}
				}
			}
		}
	}
	return found, read
}

func TestNeighboursMatchBruteForce(t *testing.T) {
	const doubt = 3e-3 // rounding
	for seed := range rng.Stream(30) {
		r := seed
		side := []int{40, 200, 8192}[seed%3]
		agents := jumble(&r, 1+r.IntN(900), r.Between(14, 40), float64(side))
		for i := range agents {
			agents[i].Passive, agents[i].Speed = false, 6
		}
		found, _ := neighboursOf(agents, side, hasAVX2() && seed%2 == 0)
		for id, me := range agents {
			view, unsure := me.Position.add(me.Want.scale(lead/me.Speed)), false
			gap := func(o Agent) float64 { return distance(me.Position, o.Position) - float64(o.Radius) }
			var want, got []float64
			for i, o := range agents {
				beyond := distance(view, o.Position) - float64(me.Radius+lookout+o.Radius)
				meets := i != id && min(me.Radius, o.Radius) > 0 && max(me.Layers, 1)&max(o.Layers, 1) != 0
				if unsure = unsure || math.Abs(beyond) < doubt; meets && beyond < 0 {
					want = append(want, gap(o))
				}
			}
			for _, other := range found[id] {
				got = append(got, gap(agents[other]))
			}
			slices.Sort(want)
			same := func(a, b float64) bool { return math.Abs(a-b) < doubt }
			if !unsure && !slices.EqualFunc(got, want[:min(len(want), neighbours)], same) {
				t.Fatalf("seed %d, agent %d: gaps %v, want %v", seed, id, got, want)
			}
		}
	}
}

func TestSearchOfAThrongKeepsToItsBuffer(t *testing.T) {
	r := rng.Stream(1)
	agents := []Agent{{Position: Vec{30, 30}, Radius: 16, Speed: 1000}}
	for i := range 3 * maxCandidates {
		agents = append(agents, Agent{Position: noise(&r, 60).add(Vec{30, 30}), Radius: 0.5 + float32(i%2)/2, Passive: true})
	}
	c := NewStepper(field(61, 61), nil)
	if c.Step(agents, frame); c.steering[0].search.room != 0 || !(distance(agents[0].Position, Vec{30, 30}) <= maxStride) {
		t.Errorf("room for %d more candidates, and the giant is at %v", c.steering[0].search.room, agents[0].Position)
	}
}

func TestSearchOfAHeapIsBounded(t *testing.T) {
	agents := slices.Repeat([]Agent{{Position: Vec{5, 5}, Radius: 0.5}}, 20_000)
	found, read := neighboursOf(agents, 10, hasAVX2())
	if read > 20*len(agents) || len(found[9000]) != neighbours {
		t.Errorf("read %d candidates, and found %v", read, found[9000])
	}
}
