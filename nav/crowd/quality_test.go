package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// quality is how well a scene went. Overlaps are in radii. Jitter is how often a walker swerves by over
// 0.5 tiles a second and swerves back in the next step, per second of walking.
type quality struct{ arrived, timeRatio, deepest, wall, jitter float64 }

// play runs the scene until everyone has been within 0.5 of its goal, or until the deadline.
func (s *scene) play() (q quality) {
	var ideal, taken float64
	for i, a := range s.agents {
		ideal += max(0, float64(s.goals[i].sub(a.Position).length())-0.5) / 4
	}
	c, done, left := New(s.grid, nil), make([]bool, len(s.agents)), len(s.agents)
	last, swerve := make([]Vec, len(done)), make([]Vec, len(done))
	for step := 0; left > 0 && float64(step) < s.deadline*60; step += 1 + s.slowdown {
		for i, a := range s.agents {
			if !done[i] && s.goals[i].sub(a.Position).length() <= 0.5 {
				done[i] = true
				left--
			}
		}
		s.aim()
		c.Step(s.agents, s.dt())
		taken += float64(left*(1+s.slowdown)) / 60
		for i, a := range s.agents {
			change := a.Velocity.sub(last[i])
			q.jitter += float64(count(change.dot(swerve[i]) < 0 && min(change.length(), swerve[i].length()) > 0.5))
			last[i], swerve[i] = a.Velocity, change
		}
		if step%6 == 0 {
			q.deepest, q.wall = max(q.deepest, deepest(s.agents)), max(q.wall, deepestInWall(s.grid, s.agents))
		}
	}
	q.arrived, q.timeRatio, q.jitter = 1-float64(left)/float64(len(done)), taken/ideal, q.jitter/taken
	return q
}

// deepest returns the deepest overlap of two agents, over the smaller radius.
func deepest(agents []Agent) (depth float64) {
	sorted := slices.Clone(agents)
	edge := func(a Agent) float32 { return a.Position.X - a.Radius }
	slices.SortFunc(sorted, func(a, b Agent) int { return cmp.Compare(edge(a), edge(b)) })
	for i, a := range sorted {
		for _, b := range sorted[i+1:] {
			if edge(b) > a.Position.X+a.Radius {
				break
			}
			if overlap := a.Radius + b.Radius - a.Position.sub(b.Position).length(); overlap > 0 {
				depth = max(depth, float64(overlap/min(a.Radius, b.Radius)))
			}
		}
	}
	return depth
}

// deepestInWall returns the deepest overlap of an agent and a wall, over its radius.
func deepestInWall(g *nav.Grid, agents []Agent) (depth float64) {
	for _, a := range agents {
		px, py, r := float64(a.Position.X), float64(a.Position.Y), float64(a.Radius)
		for y := math.Floor(py - r); y <= py+r; y++ {
			for x := math.Floor(px - r); x <= px+r; x++ {
				if !g.Walkable(nav.Tile{X: int(x), Y: int(y)}) {
					depth = max(depth, 1-math.Hypot(max(x-px, px-x-1, 0), max(y-py, py-y-1, 0))/r)
				}
			}
		}
	}
	return depth
}

var workloads = []struct {
	name      string
	build     func(n int, r rng.Stream) *scene
	agents    int
	timeRatio float64 // the target
	slow      bool    // left to the benchmark
}{
	{"open1000", open, 1000, 1.61, false},
	{"circle250", circle, 250, 1.63, false},
	{"circle1000", circle, 1000, 1.32, true},
	{"doorway", doorway, 200, 5, false},
}
