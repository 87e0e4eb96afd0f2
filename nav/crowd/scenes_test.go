package crowd

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

const frame = float32(1.0 / 60)

// scene is agents that each seek a goal.
type scene struct {
	grid     *nav.Grid
	agents   []Agent
	goals    []Vec
	slowdown int                    // play takes steps this many frames longer than one
	deadline float64                // seconds
	via      func(at, goal Vec) Vec // stands in for a path; nil heads straight for the goal
	steer    func(agent int) Vec    // if not nil, it decides what each agent wants
}

func field(width, height int) *nav.Grid {
	g, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		panic(err)
	}
	return g
}

// picture returns a grid with a wall for each '#'.
func picture(rows ...string) *nav.Grid {
	g := field(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, c := range row {
			g.SetWall(nav.Tile{X: x, Y: y}, c == '#')
		}
	}
	return g
}

func (s *scene) dt() float32 { return frame * float32(1+s.slowdown) }

func (s *scene) add(at, goal Vec, radius float32) {
	s.agents = append(s.agents, Agent{Position: at, Radius: radius, Speed: 4})
	s.goals = append(s.goals, goal)
}

func (s *scene) aim() {
	for i := range s.agents {
		a, goal := &s.agents[i], s.goals[i]
		if s.steer != nil {
			a.Want = s.steer(i)
			continue
		}
		if s.via != nil {
			goal = s.via(a.Position, goal)
		}
		a.Want = seek(a.Position, goal)
	}
}

// seek heads for a goal at 4 tiles a second, and slows down over the last tile.
func seek(at, goal Vec) Vec {
	d := goal.sub(at)
	return d.scale(4 / max(d.length(), 1))
}

// run plays the scene for some seconds, and calls watch, if there is one, after each step.
func (s *scene) run(seconds float32, watch func()) {
	c := New(s.grid, nil)
	for range int(seconds * 60) {
		s.aim()
		c.Step(s.agents, frame)
		if watch != nil {
			watch()
		}
	}
}

// noise is even over a square of the given side about zero.
func noise(r *rng.Stream, side float32) Vec {
	u := func() float32 { return float32(float32(r.Uint64()>>40)/(1<<24)) - 0.5 }
	return Vec{u(), u()}.scale(side)
}

// open is a lattice whose agents swap places within blocks of 16×16.
func open(n int, r rng.Stream) *scene {
	const margin = 16
	side := int(math.Ceil(math.Sqrt(float64(n))))
	s := &scene{grid: field(2*side+2*margin, 2*side+2*margin), deadline: 30}
	for i := range n {
		s.add(Vec{float32(2*(i%side) + 1 + margin), float32(2*(i/side) + 1 + margin)}.add(noise(&r, 0.8)), Vec{}, 0.5)
	}
	for top := 0; top < side; top += 16 {
		for left := 0; left < side; left += 16 {
			var ids []int
			for y := top; y < min(top+16, side); y++ {
				for x := left; x < min(left+16, side) && y*side+x < n; x++ {
					ids = append(ids, y*side+x)
				}
			}
			partners := slices.Clone(ids)
			for i := len(ids) - 1; i > 0; i-- {
				j := r.Uint64() % uint64(i+1)
				partners[i], partners[j] = partners[j], partners[i]
			}
			for i, id := range ids {
				s.goals[id] = s.agents[partners[i]].Position
			}
		}
	}
	return s
}

// circle is a ring whose agents all cross the middle.
func circle(n int, r rng.Stream) *scene {
	radius := 1.25 * float64(n) / (2 * math.Pi)
	half := int(radius) + 16
	s := &scene{grid: field(2*half, 2*half), deadline: 3 * 2 * radius / 4}
	middle := Vec{float32(half), float32(half)}
	for i := range n {
		d := geom.Direction(2 * math.Pi * float64(i) / float64(n)).Scale(radius)
		spoke := Vec{float32(d.X), float32(d.Y)}
		s.add(middle.add(spoke).add(noise(&r, 0.1)), middle.sub(spoke), 0.5)
	}
	return s
}

// doorway is two blocks of agents that swap rooms through a door four tiles wide.
func doorway(n int, r rng.Stream) *scene {
	s := &scene{grid: field(60, 30), deadline: 120}
	for y := range 30 {
		for x := 29; x <= 30 && (y < 13 || y > 16); x++ {
			s.grid.SetWall(nav.Tile{X: x, Y: y}, true)
		}
	}
	for i := range n {
		k, side := i%(n/2), float32(2*(i/(n/2))-1)
		p := Vec{side * (8 + 1.5*float32(k/10)), 1.5 * (float32(k%10) - 4.5)}.add(noise(&r, 0.1))
		s.add(Vec{30 + p.X, 15 + p.Y}, Vec{30 - p.X, 15 + p.Y}, 0.5)
	}
	s.via = func(at, goal Vec) Vec {
		side := float32(math.Copysign(1, float64(goal.X-30)))
		switch past := (at.X - 30) * side; {
		case past > 1:
			return goal
		case past < -1 && (at.Y < 13.5 || at.Y > 16.5):
			return Vec{30 - side, min(max(at.Y, 14), 16)}
		}
		return Vec{30 + 3*side, min(max(at.Y, 13.5), 16.5)}
	}
	return s
}

// town is 30% buildings, with 0.1 agents for each tile of floor. Their goals are anywhere on it.
func town(n int, r rng.Stream) *scene {
	side := int(math.Sqrt(float64(n) * 10 / 0.7))
	s := &scene{grid: field(side, side)}
	for floor := side * side; floor > 10*n; {
		left, top, w, h := r.IntN(side), r.IntN(side), 4+r.IntN(13), 4+r.IntN(13)
		for i := range w * h {
			if t := (nav.Tile{X: left + i%w, Y: top + i/w}); s.grid.Walkable(t) {
				s.grid.SetWall(t, true)
				floor--
			}
		}
	}
	taken := map[nav.Tile]bool{}
	spot := func() Vec {
		for {
			if t := (nav.Tile{X: r.IntN(side), Y: r.IntN(side)}); s.grid.Walkable(t) && !taken[t] {
				taken[t] = true
				return Vec{float32(t.X) + 0.5, float32(t.Y) + 0.5}
			}
		}
	}
	for range n {
		s.add(spot(), spot(), 0.4)
	}
	return s
}

// errands is a town whose agents follow routes to tiles up to 32 away on each axis.
func errands(n int, r rng.Stream) *scene {
	s := town(n, r)
	s.deadline = 40
	var search nav.Search
	var store nav.RouteStore
	routes := make([]nav.Route, n)
	wide := func(v Vec) geom.Vec { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }
	for i, a := range s.agents {
		from, to := s.grid.TileAt(wide(a.Position)), nav.Tile{X: -1}
		for !s.grid.Connected(from, to) {
			to = nav.Tile{X: from.X + r.IntN(65) - 32, Y: from.Y + r.IntN(65) - 32}
		}
		s.goals[i] = Vec{float32(to.X) + 0.5, float32(to.Y) + 0.5}
		routes[i].Start(nav.Order{Goal: s.grid.Center(to)})
	}
	s.steer = func(i int) Vec {
		route, at := &routes[i], wide(s.agents[i].Position)
		if !route.Progress().Active() {
			return Vec{}
		}
		move, ask := route.Steer(s.grid, nav.Walker{Position: at, Radius: 0.4, Speed: 4}, float64(s.dt()))
		if ask {
			if from, to, ok := route.BeginSearch(s.grid, at); ok {
				search.Start(s.grid, from, to)
				search.Run(math.MaxInt32)
				route.Follow(search.AppendPath(nil), &store)
			}
		}
		return Vec{float32(move.X), float32(move.Y)}.scale(4)
	}
	return s
}

// mob is agents on a loose lattice that share one goal.
func mob(n int, r rng.Stream) *scene {
	s := &scene{grid: field(100, 100)}
	side := int(math.Ceil(math.Sqrt(float64(n))))
	for i := range n {
		s.add(Vec{float32(2*(i%side) - side + 47), float32(2*(i/side) - side + 50)}.add(noise(&r, 1)), Vec{50, 50}, 0.4)
	}
	return s
}
