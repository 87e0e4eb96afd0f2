package avoid

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/nav"
)

// headOnPair returns how far each of two agents strays from the line on which they meet.
func headOnPair(t *testing.T, set func(a, b *Agent)) (strayed [2]float32) {
	t.Helper()
	s := &scene{grid: field(20, 20)}
	s.add(Vec{5, 10}, Vec{15, 10}, 0.4)
	s.add(Vec{15, 10}, Vec{5, 10}, 0.4)
	set(&s.agents[0], &s.agents[1])
	s.run(5, func() {
		for i, a := range s.agents {
			strayed[i] = max(strayed[i], abs(a.Position.Y-10))
		}
	})
	if s.meanDistance() > 0.1 {
		t.Errorf("they did not arrive: %+v", s.agents)
	}
	return strayed
}

func TestOnlyAgentsThatShareALayerAvoidEachOther(t *testing.T) {
	for layers, avoid := range map[[2]uint16]bool{{0, 0}: true, {0, 1}: true, {6, 12}: true, {0, 2}: false, {5, 1 << 15}: false} {
		strayed := headOnPair(t, func(a, b *Agent) { a.Layers, b.Layers = layers[0], layers[1] })
		if avoid && min(strayed[0], strayed[1]) < 0.2 || !avoid && strayed != [2]float32{} {
			t.Errorf("layers %v: they strayed by %v", layers, strayed)
		}
	}
}

func TestTheLowerPriorityGivesWay(t *testing.T) {
	for _, priorities := range [][2]int8{{1, 0}, {0, 1}, {-128, 127}, {0, -1}} {
		strayed := headOnPair(t, func(a, b *Agent) { a.Priority, b.Priority = priorities[0], priorities[1] })
		if higher := count(priorities[1] > priorities[0]); strayed[higher] > strayed[1-higher]/3 {
			t.Errorf("priorities %v: they strayed by %v", priorities, strayed)
		}
	}
	for higher := range 2 {
		s := passage(1, 10, 0.4, 1)
		s.agents[higher].Priority = 1
		var back [2]bool
		s.run(20, func() {
			for i, a := range s.agents {
				back[i] = back[i] || a.Memory.owed > 0
			}
		})
		if back[higher] || !back[1-higher] || s.meanDistance() > 0.1 {
			t.Errorf("in a passage, with %d the higher, those that went back are %v", higher, back)
		}
	}
}

func TestAccelerationIsLimitedExceptByWalls(t *testing.T) {
	agents, c := []Agent{{Position: Vec{1, 5}, Want: Vec{4, 0}, Radius: 0.4, Speed: 4, Acceleration: 2}}, NewStepper(field(12, 10), nil)
	for step := 1; step <= 300; step++ {
		c.Step(agents, frame)
		if want := min(2*float32(step)*frame, 4); step < 200 && distance(agents[0].Velocity, Vec{want, 0}) > 1e-3 {
			t.Fatalf("step %d: %+v", step, agents[0])
		}
	}
	if distance(agents[0].Position, Vec{11.6, 5}) > 2*skin {
		t.Errorf("at the wall: %+v", agents[0])
	}

	s := passage(8, 2, 0.4, 1)
	for i := range s.agents {
		s.agents[i].Acceleration = 16
	}
	expect(t, s, 3.5, "a passage")
}

func TestFastAgentsOvertakeSlowOnes(t *testing.T) {
	s := &scene{grid: field(40, 6)}
	s.add(Vec{2, 3}, Vec{38, 3}, 0.4)
	s.add(Vec{5, 3}, Vec{38, 3}, 0.7)
	s.agents[1].Speed = 1
	s.run(8, nil)
	if fast, slow := s.agents[0].Position.X, s.agents[1].Position.X; fast < 30 || slow > 13.01 || slow < 12 {
		t.Errorf("the fast one is at %v and the slow one at %v", fast, slow)
	}
}

// In a lane, the nearest agent ahead is going the same way. By chance, it would be so for half of them.
func TestOpposingStreamsFormLanes(t *testing.T) {
	s := streams(200, 1)
	s.run(6, nil)
	var same, all int
	for i, me := range s.agents {
		ahead, least := -1, float32(3)
		for j, o := range s.agents {
			if d := o.Position.sub(me.Position); abs(d.Y) < 0.4 && d.X*me.Want.X > 0 && abs(d.X) < least {
				ahead, least = j, abs(d.X)
			}
		}
		if ahead >= 0 && abs(me.Position.X-80) < 6 { // where the streams are mixed
			same, all = same+count(ahead%2 == i%2), all+1
		}
	}
	if all < 30 || same*10 < all*8 {
		t.Errorf("%d of %d follow one of their own stream", same, all)
	}
	expect(t, streams(200, 1), 1.4, "streams")
}

func sleepers(agents []Agent) (n int) {
	for _, a := range agents {
		n += count(a.Memory.nap() > 0)
	}
	return n
}

func TestSleepersMakeWayAndGoBackToSleep(t *testing.T) {
	for _, passive := range []bool{false, true} {
		agents, c := []Agent{{Position: Vec{2, 10}, Radius: 0.8, Speed: 4, Passive: passive}}, NewStepper(field(40, 20), nil)
		for i := range 100 {
			agents = append(agents, Agent{Position: Vec{10 + 1.1*float32(i%10), 5 + 1.1*float32(i/10)}, Radius: 0.4, Speed: 4})
		}
		run := func(steps int, pace Vec) (most int) {
			for range steps {
				if agents[0].Want = pace; passive {
					agents[0].Velocity, agents[0].Position = pace, agents[0].Position.add(pace.scale(frame))
				}
				if c.Step(agents, frame); deepest(agents) > 0.15 {
					t.Fatalf("passive %v: an overlap of %v", passive, deepest(agents))
				}
				most = max(most, sleepers(agents[1:]))
			}
			return most
		}
		if got := run(1, Vec{}); got != 100 {
			t.Errorf("at first %d sleep", got)
		}
		if run(800, Vec{2, 0}); agents[0].Position.X < 22 {
			t.Errorf("passive %v: it got only to %v", passive, agents[0].Position)
		}
		if got := run(300, Vec{}); got < 95 {
			t.Errorf("passive %v: in the end %d sleep", passive, got)
		}
	}
}

func TestSleepersLookAroundRarelyButNoticeAWall(t *testing.T) {
	agents, g := []Agent{{Position: Vec{5.5, 5.5}, Radius: 0.4, Speed: 4}}, field(10, 10)
	c, steered := NewStepper(g, nil), 0
	for range 600 {
		c.Step(agents, frame)
		for _, b := range c.view.bodies {
			steered += count(b.traits&skipped == 0)
		}
	}
	g.SetWall(nav.Tile{X: 5, Y: 5}, true)
	for range 40 {
		c.Step(agents, frame)
	}
	if steered > 50 || deepestInWall(g, agents) > 0.01 {
		t.Errorf("steered %d times in 600, and ended at %v", steered, agents[0].Position)
	}
}

func TestAHeapOrASpawnInAWallDisturbsNobodyElse(t *testing.T) {
	g, agents := huddle()
	g.SetWall(nav.Tile{X: 30, Y: 50}, true)
	dts := slices.Repeat([]float32{frame}, 30)
	want := motion(after(g, agents, dts...)...)
	for name, at := range map[string]Vec{"a heap": {60, 50}, "in a wall": {30.5, 50.5}} {
		heap := slices.Repeat([]Agent{{Position: at, Radius: 0.4, Speed: 4}}, 1000)
		if got := after(g, slices.Concat(agents, heap), dts...); motion(got[:len(agents)]...) != want {
			t.Errorf("%s changed the others", name)
		}
	}
}

func TestAThousandOnOnePointSpreadOut(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	agents := slices.Repeat([]Agent{{Position: Vec{50, 50}, Radius: 0.4, Speed: 4}}, 1000)
	if got := deepest(after(field(100, 100), agents, slices.Repeat([]float32{frame}, 1200)...)); got > 0.15 {
		t.Errorf("after 20 s the deepest overlap is %v", got)
	}
}
