package avoid

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
	"github.com/noumiso/noumiso/nav"
)

const frame = float32(1.0 / 60)

// scene is agents that each seek a goal.
type scene struct {
	grid     *nav.Grid
	agents   []Agent
	goals    []Vec
	step     float32                // seconds; zero means a frame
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

func (s *scene) dt() float32 { return cmp.Or(s.step, frame) }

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
	c := NewStepper(s.grid, nil)
	for range int(seconds/s.dt() + 0.5) {
		s.aim()
		c.Step(s.agents, s.dt())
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

func wide(v Vec) geom.Vec   { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }
func narrow(v geom.Vec) Vec { return Vec{float32(v.X), float32(v.Y)} }

func trial(w *crowdtrial.Workload) *scene {
	s := &scene{grid: w.Grid, deadline: w.Deadline}
	for i, start := range w.Starts {
		s.add(narrow(start), narrow(w.Goals[i]), crowdtrial.Radius)
	}
	s.steer = func(i int) Vec { return narrow(w.Want(i, wide(s.agents[i].Position))) }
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
	var store route.Store
	routes := make([]route.Route, n)
	for i, a := range s.agents {
		from, to := s.grid.TileAt(wide(a.Position)), nav.Tile{X: -1}
		for !s.grid.Connected(from, to) {
			to = nav.Tile{X: from.X + r.IntN(65) - 32, Y: from.Y + r.IntN(65) - 32}
		}
		s.goals[i] = Vec{float32(to.X) + 0.5, float32(to.Y) + 0.5}
		routes[i].Leg = new(route.Leg)
		routes[i].Start(nav.Order{Goal: s.grid.Center(to)})
	}
	s.steer = func(i int) Vec {
		way, at := &routes[i], wide(s.agents[i].Position)
		if !way.Progress().Active() {
			return Vec{}
		}
		self := &route.Walker{Position: at, Radius: 0.4, Speed: 4, Queueing: s.agents[i].Queueing, Traffic: &noTraffic}
		move, ask := way.Steer(s.grid, self, float64(s.dt()))
		if ask {
			if request, ok := way.BeginSearch(s.grid, self); ok {
				search.Begin(s.grid, request)
				search.Work(math.MaxInt32)
				way.Follow(s.grid, self, search.Status(), search.AppendLegs(nil), route.Tolls{}, &store)
			}
		}
		return narrow(move).scale(4)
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

// passage is two groups that swap sides through a gap in a wall. The gap is length tiles long and one agent wide.
func passage(each, length int, radius float32, r rng.Stream) *scene {
	width, pitch := int(2*radius)+1, 4*radius
	rooms := int(pitch)*(3+each/8) + 10
	middle := 6*width + width/2
	s := &scene{grid: field(2*rooms+length, 13*width), deadline: 120}
	for i := range 13 * width * length {
		y := i / length
		s.grid.SetWall(nav.Tile{X: rooms + i%length, Y: y}, y/width != 6)
	}
	axis := float32(middle) + float32(width%2)/2
	for i := range each {
		x, y := pitch*float32(1+i/8), axis+pitch*(float32(i%8)-3.5)*0.8
		west, east := Vec{x, y}.add(noise(&r, 0.15)), Vec{float32(2*rooms+length) - x, y}.add(noise(&r, 0.15))
		s.add(west, east, radius)
		s.add(east, west, radius)
	}
	s.via = func(at, goal Vec) Vec {
		in, out := float32(rooms)-0.5, float32(rooms+length)+0.5
		if goal.X < in {
			in, out = out, in
		}
		switch onward := flip(1, out-in); {
		case (at.X-out)*onward > 0:
			return goal
		case (at.X-in)*onward < 0.5 && abs(at.Y-axis) > 0.45:
			return Vec{in + onward/2, axis}
		default:
			return Vec{out + onward, axis}
		}
	}
	return s
}

// streams is two blocks that pass through each other in a corridor 12 tiles wide.
func streams(n int, r rng.Stream) *scene {
	s := &scene{grid: field(160, 12), deadline: 120}
	for i := range n / 2 {
		x, y := 70-1.5*float32(i/8), 0.75+1.5*float32(i%8)
		s.add(Vec{x, y}.add(noise(&r, 0.4)), Vec{x + 85, y}, 0.4)
		s.add(Vec{160 - x, y}.add(noise(&r, 0.4)), Vec{75 - x, y}, 0.4)
	}
	return s
}

// noTraffic leaves avoidance to do without streams and signals.
var noTraffic route.Traffic
