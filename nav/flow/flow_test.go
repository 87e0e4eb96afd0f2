package flow_test

import (
	"container/heap"
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/nav/mapfile"
)

const wide, high = 75, 45 // no multiple of a sector

// world is a random grid, a mover and its goals.
type world struct {
	grid  *nav.Grid
	mover nav.Mover
	tiles []nav.Tile
	goals flow.Goals
	links []nav.LinkID
}

func anyTile(r *rng.Stream) nav.Tile { return nav.Tile{X: r.IntN(wide), Y: r.IntN(high)} }

func newWorld(t *testing.T, seed uint64) *world {
	r := rng.New(seed, 0)
	g, err := nav.NewGrid(wide, high, nav.Layout{FourWay: seed%5 == 4})
	if err != nil {
		t.Fatal(err)
	}
	w := &world{grid: g, mover: nav.Mover{Class: nav.Class(seed % 2), Radius: []float64{0, 0.4, 0.9}[seed%3]}}
	for range 1 + seed%4 {
		w.tiles = append(w.tiles, anyTile(&r))
	}
	w.goals.Set(g, w.tiles...)
	for range []int{1500, 400, 120}[seed%3] {
		w.edit(&r)
	}
	for _, goal := range w.tiles {
		g.SetWalkable(goal, true)
	}
	return w
}

func (w *world) edit(r *rng.Stream) {
	t, g := anyTile(r), w.grid
	if r.IntN(20) == 0 {
		t = w.tiles[r.IntN(len(w.tiles))]
	}
	switch n := r.IntN(40); {
	case n < 20:
		g.SetWalkable(t, !g.Walkable(t))
	case n < 24:
		g.SetPassable(t, nav.Classes(r.IntN(4)))
	case n < 37:
		g.SetCost(t, w.mover.Class, []float64{1, 1.5, 4, 255}[r.IntN(4)])
	case n < 38 || len(w.links) == 0:
		link := nav.Link{From: t, To: anyTile(r), Cost: []float64{0, 2.5, 900}[r.IntN(3)], OneWay: r.IntN(2) == 0}
		if id, err := g.AddLink(link); err == nil {
			w.links = append(w.links, id)
		}
	default:
		g.SetLinkShut(w.links[r.IntN(len(w.links))], r.IntN(2) == 0)
	}
}

// price returns what a leg costs, or +Inf if it cannot be taken.
func (w *world) price(from nav.Tile, leg nav.Leg) float64 {
	l, to := w.grid.Layer(w.mover), leg.To
	for _, hop := range l.HopsFrom(from) {
		if hop.Link == leg.Link && hop.To == to {
			return max(hop.Cost, 1)
		}
	}
	square := (to.X-from.X)*(to.X-from.X) + (to.Y-from.Y)*(to.Y-from.Y)
	switch mean := (l.Cost(from) + l.Cost(to)) / 2; {
	case leg.Link != 0 || !l.Open(from) || !l.Open(to):
	case square == 1:
		return mean
	case square == 2 && !w.grid.Layout().FourWay && l.Open(nav.Tile{X: from.X, Y: to.Y}) && l.Open(nav.Tile{X: to.X, Y: from.Y}):
		return mean * 41 / 29
	}
	return math.Inf(1)
}

type visit struct {
	tile nav.Tile
	cost float64
}

type visits []visit

func (v visits) Len() int           { return len(v) }
func (v visits) Less(i, j int) bool { return v[i].cost < v[j].cost }
func (v visits) Swap(i, j int)      { v[i], v[j] = v[j], v[i] }
func (v *visits) Push(x any)        { *v = append(*v, x.(visit)) }
func (v *visits) Pop() (x any)      { x, *v = (*v)[len(*v)-1], (*v)[:len(*v)-1]; return x }

// dijkstra is the plain twin of a field.
func (w *world) dijkstra() map[nav.Tile]float64 {
	costs, open, l := map[nav.Tile]float64{}, new(visits), w.grid.Layer(w.mover)
	for _, goal := range w.tiles {
		if l.Open(goal) {
			heap.Push(open, visit{goal, 0})
		}
	}
	for open.Len() > 0 {
		at := heap.Pop(open).(visit)
		if _, done := costs[at.tile]; done {
			continue
		}
		costs[at.tile] = at.cost
		offer := func(from nav.Tile, link nav.LinkID) {
			if _, done := costs[from]; !done {
				if price := w.price(from, nav.Leg{To: at.tile, Link: link}); !math.IsInf(price, 1) {
					heap.Push(open, visit{from, at.cost + price})
				}
			}
		}
		for i := range 9 {
			offer(nav.Tile{X: at.tile.X + i%3 - 1, Y: at.tile.Y + i/3 - 1}, 0)
		}
		for _, hop := range l.HopsTo(at.tile) {
			offer(hop.From, hop.Link)
		}
	}
	return costs
}

// await runs a cache until its field can answer for a tile.
func await(c *flow.Cache, f *flow.Field, t nav.Tile) (float64, nav.Status) {
	for {
		if cost, status := f.Cost(t); status != nav.Searching {
			return cost, status
		}
		f.Want(t)
		c.Work(3000)
	}
}

func (w *world) verify(t *testing.T, c *flow.Cache, id flow.ID) (reached int) {
	t.Helper()
	c.Update()
	want := w.dijkstra()
	for i := range wide * high {
		c.Trim()
		f, tile := c.Use(id), nav.Tile{X: i % wide, Y: i / wide}
		cost, status := await(c, f, tile)
		best, ok := want[tile]
		if ok != (status == nav.Found) || ok != f.Reaches(tile) || math.Abs(cost-best) > 1e-6 {
			t.Fatalf("%v is %v at a cost of %v; want %v at %v", tile, status, cost, ok, best)
		}
		if leg, _ := f.Step(tile); best > 0 && math.Abs(w.price(tile, leg)+want[leg.To]-best) > 1e-6 || best == 0 && leg.To != tile {
			t.Fatalf("%+v is not the cheapest way on from %v", leg, tile)
		}
	}
	return len(want)
}

func TestFieldsMatchDijkstraThroughEdits(t *testing.T) {
	reached := 0
	for seed := range uint64(15) {
		w, r := newWorld(t, seed), rng.New(seed, 1)
		c := flow.NewCache(w.grid, 0)
		id := c.Open(w.mover, &w.goals)
		for range 3 {
			for range 30 { // edits land amid growth and amid repairs
				w.edit(&r)
				c.Update()
				tile := anyTile(&r)
				if leg, status := c.Field(id).Step(tile); status == nav.Found && leg.To != tile && math.IsInf(w.price(tile, leg), 1) {
					t.Fatalf("%+v cannot be taken from %v", leg, tile)
				}
				c.Use(id).Want(tile)
				c.Work(r.IntN(1500))
				c.Trim()
			}
			reached += w.verify(t, c, id)
		}
	}
	if reached < 45*wide*high/2 {
		t.Errorf("only %d tiles were reachable", reached)
	}
}

func TestALargeMoverAvoidsNarrowGaps(t *testing.T) {
	g, err := mapfile.Picture(`
		.....#.....
		...........
		.....#.....
		.....#.....
		...........
		...........
		...........`, nav.Layout{TileSize: 10})
	if err != nil {
		t.Fatal(err)
	}
	var goals flow.Goals
	goals.Set(g, nav.Tile{X: 9, Y: 1})
	c := flow.NewCache(g, 0)
	for radius, gap := range map[float64]int{4: 1, 9: 4, 14: 5} {
		f, at := c.Field(c.Open(nav.Mover{Radius: radius}, &goals)), nav.Tile{X: 1, Y: 1}
		await(c, f, at)
		for i := 0; at.X != 5 && i < 20; i++ {
			leg, _ := f.Step(at)
			at = leg.To
		}
		if at != (nav.Tile{X: 5, Y: gap}) {
			t.Errorf("radius %v has come to %v, not the gap in row %d", radius, at, gap)
		}
	}
}
