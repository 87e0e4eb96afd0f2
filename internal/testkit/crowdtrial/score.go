package crowdtrial

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

const arrival = 0.5 // the distance from its goal at which an agent has arrived

// Disc is an agent at one moment.
type Disc struct {
	At     geom.Vec
	Radius float64
}

// Score is how well a workload went.
type Score struct {
	Arrived   float64 // the share that did
	TimeRatio float64 // the time that all took, over what they would have taken in straight lines at top speed
	// The deepest overlaps of two agents, and of an agent and a wall, in radii. They are sampled ten times a second.
	Deepest, Wall float64
}

// Play scores the agents that look returns, and calls step to move them on by dt seconds, until all have arrived
// or the deadline has passed.
func (w *Workload) Play(dt float64, look func() []Disc, step func()) (s Score) {
	discs := look()
	var ideal, taken float64
	for i, d := range discs {
		ideal += float64(max(0, d.At.Dist(w.Goals[i])-arrival) / Speed)
	}
	done, left, every := make([]bool, len(discs)), len(discs), max(1, int(math.Round(0.1/dt)))
	for steps := 0; ; steps++ {
		for i, d := range discs {
			if !done[i] && d.At.Dist(w.Goals[i]) <= arrival {
				done[i] = true
				left--
			}
		}
		if steps%every == 0 {
			s.Deepest, s.Wall = max(s.Deepest, Deepest(discs)), max(s.Wall, DeepestInWall(w.Grid, discs))
		}
		if left == 0 || float64(steps)*dt >= w.Deadline {
			s.Arrived, s.TimeRatio = 1-float64(left)/float64(len(done)), taken/ideal
			return s
		}
		step()
		discs, taken = look(), taken+float64(float64(left)*dt)
	}
}

// Deepest returns the deepest overlap of two discs, over the smaller radius.
func Deepest(discs []Disc) (depth float64) {
	left := func(d Disc) float64 { return d.At.X - d.Radius }
	discs = slices.Clone(discs)
	slices.SortFunc(discs, func(a, b Disc) int { return cmp.Compare(left(a), left(b)) })
	for i, a := range discs {
		for _, b := range discs[i+1:] {
			if left(b) > a.At.X+a.Radius {
				break
			}
			if overlap := a.Radius + b.Radius - a.At.Dist(b.At); overlap > 0 {
				depth = max(depth, overlap/min(a.Radius, b.Radius))
			}
		}
	}
	return depth
}

// DeepestInWall returns the deepest overlap of a disc and a wall, over its radius.
func DeepestInWall(g *nav.Grid, discs []Disc) (depth float64) {
	for _, d := range discs {
		for y := math.Floor(d.At.Y - d.Radius); y <= d.At.Y+d.Radius; y++ {
			for x := math.Floor(d.At.X - d.Radius); x <= d.At.X+d.Radius; x++ {
				if !g.Walkable(nav.Tile{X: int(x), Y: int(y)}) {
					nearest := geom.Vec{X: min(max(d.At.X, x), x+1), Y: min(max(d.At.Y, y), y+1)}
					depth = max(depth, 1-d.At.Dist(nearest)/d.Radius)
				}
			}
		}
	}
	return depth
}
