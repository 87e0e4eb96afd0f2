package octree

import (
	"container/heap"
	"math"
	"math/rand/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// twin answers from the grid alone, voxel by voxel. Its grid has tiles of 1.
type twin struct {
	grid            *nav.Grid
	radius, ceiling float64
}

// fits tests every tile under the body, and every edge between those. The point is in the game's units.
func (w twin) fits(p Point, radius float64) bool {
	lo := nav.Tile{X: int(math.Floor(p.X - radius)), Y: int(math.Floor(p.Y - radius))}
	for y := lo.Y; float64(y) < p.Y+radius; y++ {
		for x := lo.X; float64(x) < p.X+radius; x++ {
			t := nav.Tile{X: x, Y: y}
			floor, obstacle := w.grid.Heights(t)
			if obstacle == 0 && !w.grid.Passable(t).Has(nav.Flying) || p.Z < floor+obstacle-0.002 ||
				x > lo.X && w.grid.Fence(t, nav.Tile{X: x - 1, Y: y}).Back != 0 || y > lo.Y && w.grid.Fence(t, nav.Tile{X: x, Y: y - 1}).Back != 0 {
				return false
			}
		}
	}
	return p.Z <= w.ceiling+0.002
}

func (w twin) clear(a, b Point, steps int) bool {
	for i := range steps + 1 {
		if !w.fits(a.Towards(b, float64(i)/float64(steps)), w.radius-0.003) {
			return false
		}
	}
	return true
}

type reached struct {
	at     Point
	length float64
}

type frontier []reached

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].length < f[j].length }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(r any)        { *f = append(*f, r.(reached)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// lengths is Dijkstra's search of every voxel, by steps to all 26 neighbours.
func (w twin) lengths(from Point) map[Point]float64 {
	lengths, open := map[Point]float64{from: 0}, &frontier{{from, 0}}
	for open.Len() > 0 {
		r := heap.Pop(open).(reached)
		for i := 0; i < 27 && r.length == lengths[r.at]; i++ {
			next := r.at.Add(Point{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)})
			length := r.length + next.Dist(r.at)
			if old, known := lengths[next]; (!known || length < old-1e-9) && w.fits(next, w.radius-0.003) && w.fits(next.Towards(r.at, 0.5), w.radius-0.003) && w.clear(r.at, next, 6) {
				lengths[next] = length
				heap.Push(open, reached{next, length})
			}
		}
	}
	return lengths
}

// voxel returns a random one in which the body fits.
func (w twin) voxel(random *rand.Rand) Point {
	across, down := w.grid.Size()
	middle := float64(Width(w.radius)) / 2
	for {
		p := Point{float64(random.IntN(across)) + middle, float64(random.IntN(down)) + middle, float64(random.IntN(int(w.ceiling)+3) - 2)}
		if w.fits(p, w.radius) && (random.IntN(4) == 0 || !w.fits(p.Sub(Point{Z: 2}), w.radius)) {
			return p
		}
	}
}

var landscapes = map[string]func(g *nav.Grid, side int, random *rand.Rand){
	"city": func(g *nav.Grid, side int, random *rand.Rand) {
		for range side * side / 70 {
			block(g, random, 1+random.IntN(8), 1+random.IntN(8))
		}
	},
	"walls": func(g *nav.Grid, side int, random *rand.Rand) {
		for range side / 5 {
			block(g, random, 1, 4+random.IntN(side/2))
			block(g, random, 4+random.IntN(side/2), 1)
		}
	},
	"forest": func(g *nav.Grid, side int, random *rand.Rand) {
		for range side * side / 8 {
			block(g, random, 1, 1)
		}
	},
	"hills": func(g *nav.Grid, side int, random *rand.Rand) {
		a, b := 0.1+random.Float64()*0.3, 0.1+random.Float64()*0.3
		for i := range side * side {
			x, y := i%side, i/side
			g.SetHeights(nav.Tile{X: x, Y: y}, 4+6*math.Sin(a*float64(x))*math.Cos(b*float64(y)), 0)
		}
	},
	"fences": func(g *nav.Grid, side int, random *rand.Rand) {
		for i := range side / 2 {
			t, along := nav.Tile{X: random.IntN(side), Y: random.IntN(side)}, nav.Tile{X: i % 2, Y: 1 - i%2}
			for range random.IntN(side / 2) {
				g.SetFence(t, nav.Tile{X: t.X + along.Y, Y: t.Y + along.X}, nav.Fence{Forward: nav.AllClasses, Back: nav.AllClasses})
				t = nav.Tile{X: t.X + along.X, Y: t.Y + along.Y}
			}
			block(g, random, 2, 3)
		}
	},
}

// block builds one of a random height, which may be endless.
func block(g *nav.Grid, random *rand.Rand, across, down int) {
	side, _ := g.Size()
	left, top, height := random.IntN(side), random.IntN(side), max(float64(random.IntN(30)-6)/2, 0)
	for i := range across * down {
		t := nav.Tile{X: left + i%across, Y: top + i/across}
		g.SetWall(t, true)
		g.SetHeights(t, 0, height)
	}
}

func flat(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }
