// Package crowdtrial holds the crowd's reference workloads and scores them, for its tests and for the benchmark.
// Everything is in tile space. Ground that is meant to be open has a margin, since a grid ends in a wall.
package crowdtrial

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

// What all agents have in common.
const (
	Radius = 0.5
	Speed  = 4
)

const margin = 16

// Workload is agents that start at rest, and each seek a goal.
type Workload struct {
	Grid          *nav.Grid
	Starts, Goals []geom.Vec
	Deadline      float64 // seconds

	via func(at, goal geom.Vec) geom.Vec // stands in for a path; nil heads straight for the goal
}

// Want returns an agent's preferred velocity, which falls off over the last tile.
func (w *Workload) Want(agent int, at geom.Vec) geom.Vec {
	goal := w.Goals[agent]
	if w.via != nil {
		goal = w.via(at, goal)
	}
	return goal.Sub(at).Scale(Speed / max(goal.Dist(at), 1))
}

func onField(width, height int, deadline float64) *Workload {
	grid, err := nav.NewGrid(width, height, nav.Layout{})
	if err != nil {
		panic(err)
	}
	return &Workload{Grid: grid, Deadline: deadline}
}

// noise is even over a square of the given side about zero.
func noise(r *rng.Stream, side float64) geom.Vec {
	u := func() float64 { return float64(float64(r.Uint64()>>40)/(1<<24)) - 0.5 }
	return geom.Vec{X: u(), Y: u()}.Scale(side)
}

// Open is a lattice of n agents that swap places within blocks of 16×16.
func Open(n int) *Workload {
	r, side := rng.Stream(1), int(math.Ceil(math.Sqrt(float64(n))))
	w := onField(2*side+2*margin, 2*side+2*margin, 30)
	for i := range n {
		at := geom.Vec{X: float64(2*(i%side) + 1 + margin), Y: float64(2*(i/side) + 1 + margin)}
		w.Starts = append(w.Starts, at.Add(noise(&r, 0.8)))
	}
	w.Goals = make([]geom.Vec, n)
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
				w.Goals[id] = w.Starts[partners[i]]
			}
		}
	}
	return w
}

// Circle is a ring of n agents that all cross the middle.
func Circle(n int) *Workload {
	r, radius := rng.Stream(1), 1.25*float64(n)/(2*math.Pi)
	half := int(radius) + margin
	w, middle := onField(2*half, 2*half, 3*2*radius/Speed), geom.Vec{X: float64(half), Y: float64(half)}
	for i := range n {
		spoke := geom.Direction(2 * math.Pi * float64(i) / float64(n)).Scale(radius)
		w.Starts, w.Goals = append(w.Starts, middle.Add(spoke).Add(noise(&r, 0.1))), append(w.Goals, middle.Sub(spoke))
	}
	return w
}

// Doorway is two blocks of 100 agents that swap rooms through a door four tiles wide. Until one is through, it
// heads for the door.
func Doorway() *Workload {
	r, w := rng.Stream(1), onField(60, 30, 120)
	for y := range 30 {
		for x := 29; x <= 30 && (y < 13 || y > 16); x++ {
			w.Grid.SetWall(nav.Tile{X: x, Y: y}, true)
		}
	}
	for i := range 200 {
		k, side := i%100, 2*(i/100)-1
		p := geom.Vec{X: float64(side * (16 + 3*(k/10))), Y: float64(3*(k%10)) - 13.5}.Scale(0.5).Add(noise(&r, 0.1))
		w.Starts, w.Goals = append(w.Starts, geom.Vec{X: 30 + p.X, Y: 15 + p.Y}), append(w.Goals, geom.Vec{X: 30 - p.X, Y: 15 + p.Y})
	}
	w.via = func(at, goal geom.Vec) geom.Vec {
		side := math.Copysign(1, goal.X-30)
		switch past := (at.X - 30) * side; {
		case past > 1:
			return goal
		case past < -1 && (at.Y < 13.5 || at.Y > 16.5):
			return geom.Vec{X: 30 - side, Y: min(max(at.Y, 14), 16)}
		}
		return geom.Vec{X: 30 + float64(3*side), Y: min(max(at.Y, 13.5), 16.5)}
	}
	return w
}
