package avoid

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/nav"
)

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

// motion hashes the bits of all that Step writes.
func motion(agents ...Agent) uint64 {
	h := fnv.New64a()
	for _, a := range agents {
		for _, x := range []float32{a.Position.X, a.Position.Y, a.Velocity.X, a.Velocity.Y, float32(a.Memory.nap()), a.Memory.owed, float32(count(a.Queueing))} {
			h.Write(binary.LittleEndian.AppendUint32(nil, math.Float32bits(x)))
		}
	}
	return h.Sum64()
}

// after returns a copy of agents, moved on by a step for each dt.
func after(g *nav.Grid, agents []Agent, dts ...float32) []Agent {
	agents, c := slices.Clone(agents), NewStepper(g, nil)
	for _, dt := range dts {
		c.Step(agents, dt)
	}
	return agents
}

func TestSameBitsForAnyWorkersAndPlatform(t *testing.T) {
	const want = 0x51d05ab21848cded
	for _, workers := range []int{1, 2, 5} {
		p, r := pool.New(workers), rng.Stream(1)
		c, agents := NewStepper(rubble(&r, 120, 1000), p), jumble(&r, 3000, 110, 120)
		for range 20 {
			c.Step(agents, frame)
		}
		p.Close()
		if got := motion(agents...); got != want {
			t.Errorf("%d workers: hash %#x, want %#x", workers, got, uint64(want))
		}
	}
}

func TestCrowdRemembersNothing(t *testing.T) {
	r := rng.Stream(1)
	g := rubble(&r, 300, 5000)
	c := NewStepper(g, nil)
	for step := range 100 {
		g.SetWall(nav.Tile{X: r.IntN(20), Y: r.IntN(20)}, step%2 == 0)
		agents, dt := jumble(&r, r.IntN(1<<r.IntN(10)), r.Between(5, 60), 310), float32(r.Between(0, 0.2))
		want := after(g, agents, dt)
		if c.Step(agents, dt); motion(agents...) != motion(want...) {
			t.Fatalf("step %d: a used crowd and a new one disagree", step)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	for workers := 1; workers <= 2; workers++ {
		p, r := pool.New(workers), rng.Stream(1)
		c, agents := NewStepper(rubble(&r, 1000, 50_000), p), jumble(&r, 1000, 60, 1000)
		run := 0
		// The first run warms up on agents that all stand on one point. The second, which counts, has other numbers.
		heap := slices.Repeat([]Agent{{}}, len(agents))
		allocations := allocs.Count(func() {
			if run++; run == 1 {
				c.Step(heap, frame)
				return
			}
			for n := len(agents); n > 0; n /= 2 {
				c.Step(agents[:n], 0.2)
			}
		})
		p.Close()
		if allocations > 0 {
			t.Errorf("%d workers: %v allocations", workers, allocations)
		}
	}
}

func TestTimeStep(t *testing.T) {
	r := rng.Stream(1)
	g, agents := rubble(&r, 20, 30), jumble(&r, 100, 20, 20)
	for _, c := range []struct {
		dt   float32
		like []float32
	}{
		{0, nil}, {-1, nil}, {nan, nil}, {-inf, nil},
		{0.08, []float32{0.04, 0.04}},
		{0.5, slices.Repeat([]float32{0.5 / 12}, 12)},
		{60, []float32{0.5}}, {inf, []float32{0.5}},
	} {
		if motion(after(g, agents, c.dt)...) != motion(after(g, agents, c.like...)...) {
			t.Errorf("a step of %v is not like steps of %v", c.dt, c.like)
		}
	}
	for i, a := range after(g, agents, math.SmallestNonzeroFloat32, 1e-20) {
		if !(distance(a.Position, agents[i].Position) < 1e-6 && a.Velocity.length() < 10) {
			t.Errorf("after a tiny step: %+v", a)
		}
	}
}

// huddle is agents that all have neighbours.
func huddle() (*nav.Grid, []Agent) {
	s := mob(25, 2)
	s.run(1, nil)
	return s.grid, s.agents
}

func TestBadValuesCountAsDocumented(t *testing.T) {
	g, agents := huddle()
	for name, c := range map[string]struct {
		set  func(a *Agent, x float32)
		bad  []float32
		like float32
	}{
		"velocity":    {func(a *Agent, x float32) { a.Velocity = Vec{x, 0} }, []float32{nan, inf, -inf}, 0},
		"want":        {func(a *Agent, x float32) { a.Want = Vec{0, x} }, []float32{nan, inf, -inf}, 0},
		"cart":        {func(a *Agent, x float32) { a.Passive, a.Velocity = true, Vec{x, 0} }, []float32{nan, inf}, 0},
		"no radius":   {func(a *Agent, x float32) { a.Radius = x }, []float32{nan, inf, -inf, -1}, 0},
		"huge radius": {func(a *Agent, x float32) { a.Radius = x }, []float32{17, math.MaxFloat32}, 16},
		"no speed":    {func(a *Agent, x float32) { a.Speed = x }, []float32{nan, -inf, -1}, 0},
		"huge speed":  {func(a *Agent, x float32) { a.Speed = x }, []float32{1025, inf}, 1024},
	} {
		with := func(x float32) uint64 {
			changed := slices.Clone(agents)
			c.set(&changed[12], x)
			if changed = after(g, changed, frame, frame); changed[12].Passive {
				changed[12].Velocity = Vec{}
			}
			return motion(changed...)
		}
		for _, x := range c.bad {
			if with(x) != with(c.like) {
				t.Errorf("%s: %v does not count as %v", name, x, c.like)
			}
		}
	}
}

func TestAgentsThatOthersIgnore(t *testing.T) {
	g, agents := huddle()
	want, middle := after(g, agents, frame, frame), agents[12].Position
	strangers := []Agent{{}, {Position: middle}, {Position: middle, Want: Vec{1, 0}, Speed: 4}}
	for _, p := range []Vec{{nan, 50}, {50, nan}, {inf, 50}, {50, -inf}, {-0.1, 50}, {100, 50}, {50, 1e30}} {
		strangers = append(strangers, Agent{Position: p, Velocity: Vec{1, 1}, Want: Vec{1, 0}, Radius: 16, Speed: 4})
	}
	for _, s := range strangers {
		got := after(g, append([]Agent{s}, agents...), frame, frame)
		if motion(got[1:]...) != motion(want...) {
			t.Errorf("%+v disturbed the others", s)
		}
		if s.Velocity = (Vec{}); s.Radius == 0 && s.Speed > 0 { // it walks straight through them
			s.Position, s.Velocity = s.Position.add(Vec{frame, 0}).add(Vec{frame, 0}), s.Want
		}
		if s.Memory = got[0].Memory; motion(got[0]) != motion(s) {
			t.Errorf("got %+v, want %+v", got[0], s)
		}
	}
}

var odd = []float32{0, float32(math.Copysign(0, -1)), 1e-45, 1e-30, 1e-12, 1e-4, 1, 2, -1, 1e10, -3e38, 3e38, inf, -inf, nan}

// oddities is agents on 6×6 tiles, with a third of their numbers extreme.
func oddities(r *rng.Stream) []Agent {
	agents := jumble(r, 12, 6, 6)
	for i := range agents {
		a := &agents[i]
		for _, x := range []*float32{&a.Position.X, &a.Position.Y, &a.Velocity.X, &a.Velocity.Y, &a.Want.X, &a.Want.Y, &a.Radius, &a.Speed, &a.Acceleration} {
			if r.IntN(3) == 0 {
				*x = odd[r.IntN(len(odd))]
			}
		}
	}
	return agents
}

func TestAnyValuesLeaveAgentsFiniteAndOnTheGrid(t *testing.T) {
	for seed := range rng.Stream(1500) {
		r := seed
		g, agents := rubble(&r, 6, 5), oddities(&r)
		inside := func(p Vec) bool { return p.X >= 0 && p.Y >= 0 && p.X < 6 && p.Y < 6 }
		for i, a := range after(g, agents, odd[r.IntN(len(odd))], frame, frame) {
			if !a.Passive && inside(agents[i].Position) && !(inside(a.Position) && a.Velocity.length() <= maxSpeed*1.01) {
				t.Fatalf("seed %d: %+v became %+v", seed, agents[i], a)
			}
		}
	}
}

func TestLimitsOfSpeed(t *testing.T) {
	for _, c := range []struct{ speed, dt, want float32 }{{3, frame, 3}, {inf, 0.001, 1024}, {1000, 0.03125, 256}} {
		a := after(field(40, 40), []Agent{{Position: Vec{15, 20}, Want: Vec{3e38, 0}, Radius: 0.4, Speed: c.speed}}, c.dt)[0]
		if distance(a.Velocity, Vec{c.want, 0}) > 1e-3 || distance(a.Position, Vec{15 + c.want*c.dt, 20}) > 1e-3 {
			t.Errorf("%+v: got %+v", c, a)
		}
	}
}

func TestNewPanicsWithoutAGrid(t *testing.T) {
	defer func() {
		if got := recover(); got != "crowd.New: the grid is nil" {
			t.Errorf("got %v", got)
		}
	}()
	NewStepper(nil, nil)
}
