package flow_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
)

func save(g *nav.Grid, c *flow.Cache) []byte {
	w := wire.Writer(nil)
	g.Code(&w)
	c.Code(&w)
	return w.Bytes()
}

func restore(g *nav.Grid, c *flow.Cache, saved []byte) error {
	r := wire.Reader(saved)
	g.Code(&r)
	c.Code(&r)
	return r.Err()
}

// play runs some frames that depend on nothing but the state and their numbers, and returns all that it has seen.
func (w *world) play(c *flow.Cache, from, to int) (seen []int) {
	var one flow.Goals
	for frame := from; frame < to; frame++ {
		r := rng.New(7, uint64(frame))
		if w.links = []nav.LinkID{1, 2, 3}; frame%3 == 0 {
			w.edit(&r)
		}
		c.Update()
		one.Set(w.grid, nav.Tile{X: 20 * r.IntN(4), Y: 9})
		for _, goals := range []*flow.Goals{&w.goals, &one} {
			id := c.Open(w.mover, goals)
			tile := anyTile(&r)
			leg, status := c.Field(id).Step(tile)
			c.Field(id).Want(tile)
			seen = append(seen, int(id), leg.To.X, leg.To.Y, int(status))
		}
		seen = append(seen, c.Work(r.IntN(4000)), c.Bytes())
		c.Trim()
	}
	return seen
}

func TestWarmAndColdCachesGoOnAlike(t *testing.T) {
	const memory, stretch = 200 << 10, 8
	for seed := range uint64(6) {
		w := newWorld(t, seed)
		c := flow.NewCache(w.grid, memory)
		for frame := 0; frame < 200; frame += stretch {
			before := save(w.grid, c)
			want, after := w.play(c, frame, frame+stretch), save(w.grid, c)
			for _, c := range []*flow.Cache{c, flow.NewCache(w.grid, memory), c} {
				if err := restore(w.grid, c, before); err != nil {
					t.Fatal(err)
				}
				if got := w.play(c, frame, frame+stretch); !slices.Equal(got, want) || !bytes.Equal(save(w.grid, c), after) {
					t.Fatalf("seed %d, frame %d: the restored cache gives\n%v, not\n%v", seed, frame, got, want)
				}
			}
		}
	}
}

func TestADamagedCacheIsRefusedOrHarmless(t *testing.T) {
	w := newWorld(t, 1)
	c, refused := flow.NewCache(w.grid, 0), 0
	w.play(c, 0, 3)
	saved := wire.Writer(nil)
	c.Code(&saved)
	for bit := range 8 * min(len(saved.Bytes()), 60) {
		damaged := slices.Clone(saved.Bytes())
		damaged[bit/8] ^= 1 << (bit % 8)
		r := wire.Reader(damaged)
		if c.Code(&r); r.Err() != nil {
			refused++
		}
		w.play(c, 1, 3)
	}
	if refused == 0 {
		t.Error("no damage was refused")
	}
}

// plain is an empty grid with a cache, in which open builds whole fields.
type plain struct {
	*flow.Cache
	grid  *nav.Grid
	goals flow.Goals
}

func newPlain(tb testing.TB, side, memory int) *plain {
	g, err := nav.NewGrid(side, side, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return &plain{Cache: flow.NewCache(g, memory), grid: g}
}

func (p *plain) open(goal int) (id flow.ID, spent int) {
	side, _ := p.grid.Size()
	p.goals.Set(p.grid, nav.Tile{X: goal})
	id = p.Open(nav.Mover{}, &p.goals)
	p.Field(id).Want(nav.Tile{X: side - 1, Y: side - 1})
	return id, p.Work(1 << 30)
}

func TestTheLeastRecentlyUsedFieldIsEvicted(t *testing.T) {
	const memory = 80 << 10 // two fields
	p := newPlain(t, 64, memory)
	var ids []flow.ID
	for _, goal := range []int{0, 1, 0, 2} {
		id, _ := p.open(goal)
		p.Trim()
		if ids = append(ids, id); p.Bytes() > memory {
			t.Errorf("the cache holds %d bytes", p.Bytes())
		}
	}
	if ids[0] != ids[2] || p.Field(ids[1]) != nil || p.Field(ids[0]) == nil || p.Field(ids[3]) == nil {
		t.Errorf("of %v, the second alone should be gone", ids)
	}
	for range 61 {
		p.Use(ids[0])
		p.Trim()
	}
	p.grid.SetWall(nav.Tile{X: 9, Y: 9}, true)
	p.Update()
	if p.Trim(); p.Field(ids[0]) == nil || p.Field(ids[3]) != nil {
		t.Error("an edit should evict the idle field, and no other")
	}
}

func TestWorkIsLocalAndBudgeted(t *testing.T) {
	p := newPlain(t, 256, 0)
	p.goals.Set(p.grid, nav.Tile{})
	f := p.Field(p.Open(nav.Mover{}, &p.goals))
	if await(p.Cache, f, nav.Tile{X: 20}); p.Bytes() > 16<<10 {
		t.Errorf("%d bytes for a tile in the goal's sector", p.Bytes())
	}
	if f.Want(nav.Tile{X: 255}); p.Work(5000) > 7000 || !p.Busy() {
		t.Error("the budget was not kept")
	}
	_, whole := p.open(0)
	p.grid.SetWall(nav.Tile{X: 100, Y: 40}, true)
	if repair := p.Work(1 << 30); repair == 0 || repair > whole/100 {
		t.Errorf("a repair took %d units, and the build %d", repair, whole)
	}
}

func TestAWarmCacheAllocatesNothing(t *testing.T) {
	p := newPlain(t, 64, 80<<10)
	if n := allocs.Count(func() {
		for i := range 24 {
			p.grid.SetWall(nav.Tile{X: 5, Y: 5}, i%2 == 0)
			p.open(i / 2 % 4)
			p.Trim()
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkBuild(b *testing.B) {
	for name, dearest := range map[string]int{"uniform": 1, "weighted": 8} {
		b.Run(name, func(b *testing.B) {
			const side = 512
			p, r, units := newPlain(b, side, 1), rng.New(1, 0), 0
			for i := range side * side {
				p.grid.SetCost(nav.Tile{X: i % side, Y: i / side}, nav.Walking, float64(1+r.IntN(dearest)))
			}
			for b.Loop() {
				_, spent := p.open(0)
				units += spent
				p.Trim()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/tile")
			b.ReportMetric(float64(b.Elapsed())/float64(units), "ns/unit")
		})
	}
}
