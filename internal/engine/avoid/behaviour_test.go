package avoid

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
)

func expect(t *testing.T, s *scene, timeRatio float64, about string) quality {
	t.Helper()
	q := s.play()
	if q.Arrived != 1 || q.TimeRatio > timeRatio || q.Deepest > 0.15 || q.Wall > 0 {
		t.Errorf("%s: got %+v, want all to arrive with a time ratio of %v at most", about, q, timeRatio)
	}
	return q
}

// bearings returns 16 directions, of which four lie exactly along the axes.
func bearings() (all []Vec) {
	for i := range 4 {
		d := geom.Direction(float64(i) * math.Pi / 8)
		v := Vec{float32(d.X), float32(d.Y)}
		all = append(all, v, v.perp(), v.scale(-1), v.perp().scale(-1))
	}
	return all
}

func TestWorkloadsMeetTheirTargets(t *testing.T) {
	expect(t, trial(crowdtrial.Circle(250)), 1.63, "circle")
	expect(t, trial(crowdtrial.Doorway()), 5, "doorway")
	if effort.Full() {
		expect(t, trial(crowdtrial.Open(1000)), 1.61, "open")
	}
}

func TestCrowdsFlowAtOtherSteps(t *testing.T) {
	for _, rate := range []float32{5, 25, 144} {
		circle, door, gap := trial(crowdtrial.Circle(100)), trial(crowdtrial.Doorway()), passage(8, 4, 0.4, 1)
		circle.step, door.step, gap.step = 1/rate, 1/rate, 1/rate
		expect(t, circle, 2.3, fmt.Sprint("circle at ", rate))
		expect(t, gap, 3, fmt.Sprint("passage at ", rate))
		if effort.Full() {
			expect(t, door, 5.5, fmt.Sprint("doorway at ", rate))
		}
	}
}

func (s *scene) meanDistance() (mean float64) {
	for i, a := range s.agents {
		mean += distance(a.Position, s.goals[i]) / float64(len(s.agents))
	}
	return mean
}

func TestLoneWalkerGetsWhatItWants(t *testing.T) {
	agents := []Agent{{Position: Vec{5, 5}, Want: Vec{1, -2}, Radius: 0.4, Speed: 4}}
	NewStepper(field(10, 10), nil).Step(agents, 1./32)
	if a := agents[0]; a.Velocity != a.Want || a.Position != (Vec{5.03125, 4.9375}) {
		t.Errorf("got %+v", a)
	}
}

func TestHeadOnPairPasses(t *testing.T) {
	for _, d := range bearings() {
		for _, half := range []float32{0.4, 0.6, 5} { // touching, close and far
			s, middle := &scene{grid: field(20, 20), deadline: 6}, Vec{10, 10}
			s.add(middle.sub(d.scale(half)), middle.add(d.scale(5)), 0.4)
			s.add(middle.add(d.scale(half)), middle.sub(d.scale(5)), 0.4)
			if q := expect(t, s, 1.3, "head on"); q.jitter > 0 {
				t.Errorf("towards %v: %+v", d, q)
			}
		}
	}
}

func TestAgentsOnOnePointPart(t *testing.T) {
	for _, n := range []int{2, 3, 40} {
		agents := slices.Repeat([]Agent{{Position: Vec{15, 15}, Radius: 0.4, Speed: 4}}, n)
		c := NewStepper(field(30, 30), nil)
		for range 300 {
			c.Step(agents, frame)
		}
		for _, a := range agents {
			if deepest(agents) > 0.05 || distance(a.Position, Vec{15, 15}) > 2+math.Sqrt(float64(n)) || a.Velocity.length() > 0.01 {
				t.Fatalf("%d agents: overlap %v, %+v", n, deepest(agents), a)
			}
		}
	}
}

func TestAgentsSettle(t *testing.T) {
	scenes := map[string]*scene{"one by a wall": mob(1, 1), "many by a wall": mob(30, 1)}
	for _, s := range scenes {
		for y := range 100 {
			s.grid.SetWall(nav.Tile{X: 54, Y: y}, true)
		}
		s.goals = slices.Repeat([]Vec{{53.9, 50}}, len(s.goals))
	}
	scenes["two"], scenes["three"], scenes["seven"] = mob(2, 1), mob(3, 1), mob(7, 1)
	scenes["twenty"], scenes["a hundred"] = mob(20, 1), mob(100, 1)
	if effort.Full() {
		scenes["five hundred"] = mob(500, 1)
	}
	for name, s := range scenes {
		s.run(15+float32(len(s.agents)/100), nil)
		var fastest float32
		s.run(1, func() {
			for _, a := range s.agents {
				fastest = max(fastest, a.Velocity.length())
			}
		})
		if room := math.Sqrt(float64(len(s.agents))) / 2; fastest > 0.02 || deepest(s.agents) > 0.15 || s.meanDistance() > room {
			t.Errorf("%s: top speed %v, overlap %v, mean distance %v", name, fastest, deepest(s.agents), s.meanDistance())
		}
	}
}

func TestStandingAgentIsPassedOrMakesWay(t *testing.T) {
	for name, c := range map[string]struct {
		side      string
		stander   Agent
		timeRatio float64
	}{
		"wide":            {"..............", Agent{Speed: 4}, 1.2},
		"wide, passive":   {"..............", Agent{Passive: true}, 1.2},
		"wide, too heavy": {"..............", Agent{}, 1.2},
		"narrow":          {"...####.......", Agent{Speed: 4}, 2},
	} {
		s := &scene{grid: picture(c.side, "..............", c.side), deadline: 8}
		s.add(Vec{0.5, 1.5}, Vec{12.5, 1.5}, 0.4)
		c.stander.Position, c.stander.Radius = Vec{5, 1.5}, 0.4
		s.agents, s.goals = append(s.agents, c.stander), append(s.goals, c.stander.Position)
		s.steer = func(i int) Vec { return seek(s.agents[i].Position, s.goals[i]).scale(float32(1 - i)) }
		expect(t, s, c.timeRatio, name)
	}
}

func TestWalkersWhoMeetInAOneTileGapBothGetThrough(t *testing.T) {
	for _, side := range []string{".......#.......", ".....#####....."} {
		for _, pace := range []float32{1, 0.3} {
			s := &scene{grid: picture(side, side, "...............", side, side), deadline: 30}
			s.add(Vec{1.5, 2.5}, Vec{13.5, 2.5}, 0.4)
			s.add(Vec{13.5, 2.5}, Vec{1.5, 2.5}, 0.4)
			s.steer = func(i int) Vec { return seek(s.agents[i].Position, s.goals[i]).scale(pace) }
			expect(t, s, 2.5/float64(pace), side)
		}
	}
}

func TestWalkersFollowRoutesThroughATownSmoothly(t *testing.T) {
	if q := expect(t, errands(300, 1), 1.25, "errands"); q.jitter > 0.2 {
		t.Errorf("got %+v", q)
	}
}

func TestPassiveAgentIsAvoidedAndUnchanged(t *testing.T) {
	cart := Agent{Position: Vec{2, 10}, Velocity: Vec{3, 0}, Want: Vec{0, 9}, Radius: 1, Passive: true}
	agents, c := []Agent{cart, {Position: Vec{10, 10}, Radius: 0.4, Speed: 4}}, NewStepper(field(30, 20), nil)
	for range 300 {
		agents[0] = cart
		if c.Step(agents, frame); agents[0] != cart || deepest(agents) > 0.05 {
			t.Fatalf("got %+v", agents)
		}
		cart.Position = cart.Position.add(cart.Velocity.scale(frame))
	}
	if agents[1].Position.X > cart.Position.X {
		t.Errorf("%+v was pushed along, and did not step aside", agents[1])
	}
}

func TestGiantCrossesAMobWithoutTramplingIt(t *testing.T) {
	s := mob(100, 1)
	for i, a := range s.agents {
		s.goals[i] = a.Position
	}
	s.add(Vec{25, 49}, Vec{70, 49}, 2)
	s.deadline = 60
	expect(t, s, 4, "a giant")
}

func TestLongStepsNeitherScatterNorTunnel(t *testing.T) {
	for _, dt := range []float32{0.1, 0.5, 1000, float32(math.Inf(1))} {
		for _, speed := range []float32{4, 20} {
			s := trial(crowdtrial.Doorway())
			c := NewStepper(s.grid, nil)
			for range 15 {
				s.aim()
				for i := range s.agents {
					s.agents[i].Speed, s.agents[i].Want = speed, s.agents[i].Want.scale(speed/4)
				}
				before := slices.Clone(s.agents)
				c.Step(s.agents, dt)
				for i, a := range s.agents {
					if distance(a.Position, before[i].Position) > float64(speed*min(dt, 0.5))*1.001 {
						t.Fatalf("dt %v: %+v leapt to %v", dt, before[i], a.Position)
					}
				}
				if overlap, wall := deepest(s.agents), deepestInWall(s.grid, s.agents); overlap > 0.15 || wall > 0 {
					t.Fatalf("dt %v, speed %v: overlap %v, in a wall %v", dt, speed, overlap, wall)
				}
			}
		}
	}
}

func TestGroupsWhoMeetInAOneTilePassageGetThrough(t *testing.T) {
	for _, radius := range []float32{0.3, 0.4, 0.48, 0.8} {
		for _, length := range []int{1, 2, 10} {
			expect(t, passage(12, length, radius, rng.Stream(length)), 3.5, fmt.Sprint("radius ", radius, ", length ", length))
		}
	}
	expect(t, passage(30, 4, 0.4, 1), 4.5, "thirty each way")
}
