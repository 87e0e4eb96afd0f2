package avoid

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

func tileOf(p Vec) nav.Tile { return nav.Tile{X: int(p.X), Y: int(p.Y)} }

func rubble(r *rng.Stream, side, walls int) *nav.Grid {
	g := field(side, side)
	for range walls {
		g.SetWall(nav.Tile{X: r.IntN(side), Y: r.IntN(side)}, true)
	}
	return g
}

// Each contact is a real wall's nearest point, and each wall within reach lies behind some contact's tangent.
func TestFindWallsMatchesBruteForce(t *testing.T) {
	const side, doubt = 70, 1e-3
	for seed := range rng.Stream(40) {
		r := seed
		g := rubble(&r, side, 1+r.IntN(1200))
		for i := range 200 {
			at, radius, stride := noise(&r, side-0.01).add(Vec{side / 2, side / 2}), float32(r.Between(0.02, 0.5)), float32(0.07)
			if i%8 == 0 {
				radius, stride = float32(r.Between(0.5, maxRadius)), float32(r.Between(0, maxStride))
			}
			walls, onFloor := findWalls(&ground{layer: g.Layer(nav.Mover{})}, at, radius, stride, solids, nil)
			if onFloor != g.Walkable(tileOf(at)) || len(walls) > maxWalls {
				t.Fatalf("seed %d, at %v: on floor %v, %d walls", seed, at, onFloor, len(walls))
			}
			if !onFloor {
				continue
			}
			for _, w := range walls {
				if p := at.sub(w.away.scale(w.gap + radius)); deepestInWall(g, []Agent{{Position: p, Radius: doubt}}) == 0 {
					t.Fatalf("seed %d, at %v: no wall at %v", seed, at, p)
				}
			}
			reach := radius + stride
			for y := float32(math.Floor(float64(at.Y - reach))); y <= at.Y+reach; y++ {
				for x := float32(math.Floor(float64(at.X - reach))); x <= at.X+reach; x++ {
					nearest := Vec{min(max(at.X, x), x+1), min(max(at.Y, y), y+1)}
					hidden := g.Walkable(tileOf(Vec{x, y})) || nearest.sub(at).length() > reach
					for _, w := range walls {
						corner := Vec{x + float32(count(w.away.X > 0)), y + float32(count(w.away.Y > 0))}
						hidden = hidden || at.sub(corner).dot(w.away) >= w.gap+radius-doubt
					}
					if !hidden {
						t.Fatalf("seed %d, at %v, reach %v: missed tile (%v, %v)", seed, at, reach, x, y)
					}
				}
			}
		}
	}
}

func TestOpenGroundMatchesBruteForce(t *testing.T) {
	r := rng.Stream(1)
	g := rubble(&r, 150, 2000)
	var quick ground
	quick.use(g.Layer(nav.Mover{}), &spatial.Index{})
	slow := ground{layer: quick.layer}
	at := Vec{75, 75}
	for range 50_000 {
		at = at.add(noise(&r, 9))
		at = Vec{min(max(at.X, 0), 149.99), min(max(at.Y, 0), 149.99)}
		reach, want := float32(r.Between(0.01, 1.6)), true
		for y := math.Floor(float64(at.Y - reach)); y <= float64(at.Y+reach); y++ {
			for x := math.Floor(float64(at.X - reach)); x <= float64(at.X+reach); x++ {
				want = want && g.Walkable(nav.Tile{X: int(x), Y: int(y)})
			}
		}
		roomy := true
		for i := range 25 {
			roomy = roomy && g.Walkable(nav.Tile{X: int(at.X) + i%5 - 2, Y: int(at.Y) + i/5 - 2})
		}
		for _, floor := range []*ground{&quick, &slow} {
			if floor.isRoomy(at) != roomy {
				t.Fatalf("at %v: roomy is not %v", at, roomy)
			}
			if got := floor.isOpen(at, reach); got != want && (got || reach < 1) {
				t.Fatalf("at %v, reach %v: open is %v", at, reach, got)
			}
		}
	}
}

func TestNobodyEntersOrCrossesAWall(t *testing.T) {
	for seed := range rng.Stream(30) {
		r := seed
		g := rubble(&r, 24, 200)
		var agents []Agent
		for len(agents) < 60 {
			if p := (Vec{float32(r.IntN(24)) + 0.5, float32(r.IntN(24)) + 0.5}); g.Walkable(tileOf(p)) {
				agents = append(agents, Agent{Position: p, Radius: float32(r.Between(0.05, 0.48)), Speed: []float32{4, 30, 1000}[r.IntN(3)]})
			}
		}
		c, before := NewStepper(g, nil), make([]Agent, len(agents))
		for step := range 60 {
			for i := 0; step%10 == 0 && i < len(agents); i++ {
				agents[i].Want = noise(&r, 2*agents[i].Speed)
			}
			copy(before, agents)
			c.Step(agents, []float32{frame, maxSlice}[seed%2])
			for i, a := range agents {
				for k := float32(1); k <= 16; k++ {
					a.Position = before[i].Position.add(agents[i].Position.sub(before[i].Position).scale(k / 16))
					if depth := deepestInWall(g, []Agent{a}); depth > 0 {
						t.Fatalf("seed %d, step %d: %+v went %v radii into a wall", seed, step, before[i], depth)
					}
				}
			}
		}
	}
}

func TestCrowdPressingOnWallsStaysOut(t *testing.T) {
	for name, wall := range map[string]func(y int) int{
		"straight":            func(int) int { return 14 },
		"touching at corners": func(y int) int { return 26 - y },
	} {
		for _, radius := range []float32{0, 0.05, 0.4} {
			s := &scene{grid: field(30, 27)}
			for y := range 27 {
				s.grid.SetWall(nav.Tile{X: wall(y), Y: y}, true)
			}
			for i := range 100 {
				s.add(Vec{float32(3 + i%10), float32(3 + i/10)}, Vec{20, 20}, radius)
			}
			s.run(6, func() {
				for _, a := range s.agents {
					if at := tileOf(a.Position); at.X >= wall(at.Y) || deepestInWall(s.grid, []Agent{a}) > 0 {
						t.Fatalf("%s: %+v is in or beyond the wall", name, a)
					}
				}
			})
		}
	}
}

func TestWalkerSlidesRoundCornersAndThroughGaps(t *testing.T) {
	for _, radius := range []float32{0.4, 0.5} {
		for y := float32(1.15); y < 1.9; y += 0.05 {
			s := &scene{deadline: 3, grid: picture(
				"...###...",
				".........",
				"...###...",
			)}
			s.add(Vec{0.5, y}, Vec{8.5, y}, radius)
			if q := s.play(); q.Arrived != 1 || q.TimeRatio > 1.35 || q.jitter > 0.6 || q.Wall*float64(radius) > float64(count(radius == 0.5))*squeeze {
				t.Errorf("radius %v, from y = %v: %+v", radius, y, q)
			}
		}
	}
}

func TestWalkerSlidesAlongAWallAtFullPace(t *testing.T) {
	agents, c := []Agent{{Position: Vec{1, 0.5}, Want: Vec{3, -2}, Radius: 0.4, Speed: 4}}, NewStepper(field(20, 3), nil)
	for step := range 300 {
		if c.Step(agents, frame); step > 5 && distance(agents[0].Velocity, Vec{3, 0}) > 1e-3 {
			t.Fatalf("step %d: %+v", step, agents[0])
		}
	}
}

func TestWalkerStandsAtAWallInItsWay(t *testing.T) {
	s := &scene{grid: picture("...#...")}
	s.add(Vec{0.5, 0.5}, Vec{6.5, 0.5}, 0.4)
	if s.run(2, nil); distance(s.agents[0].Position, Vec{2.6, 0.5}) > 2*skin || s.agents[0].Velocity.length() > 1e-3 {
		t.Errorf("got %+v", s.agents[0])
	}
}

func TestEachClassIsStoppedByItsOwnWalls(t *testing.T) {
	s := &scene{grid: field(12, 6)}
	for y := range 6 {
		s.grid.SetPassable(nav.Tile{X: 4, Y: y}, nav.Only(nav.Swimming, nav.Flying))
		s.grid.SetPassable(nav.Tile{X: 8, Y: y}, nav.Only(nav.Flying))
	}
	for class := range nav.FirstCustomClass {
		y := 1 + 2*float32(class)
		s.add(Vec{1, y}, Vec{11, y}, 0.4)
		s.agents[class].Class = class
	}
	s.run(5, nil)
	for class, want := range []float32{3.6, 7.6, 11} {
		if got := s.agents[class].Position; distance(got, Vec{want, got.Y}) > 0.01 {
			t.Errorf("class %d ends at %v, want x = %v", class, got, want)
		}
	}
}
