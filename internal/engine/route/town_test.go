package route_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/allocs"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// busyTown has walkers that start on different tiles.
func busyTown(tb testing.TB, side, walkers int) *walk {
	w, taken := newWalk(grids.Town(tb, side)), map[nav.Tile]bool{}
	for _, q := range grids.NearbyQueries(w.grid, 2*walkers, 20, 60) {
		if !taken[q.From] && len(w.walkers) < walkers {
			taken[q.From] = true
			w.add(middle(q.From), middle(q.To))
		}
	}
	return w
}

func TestCrowdCrossesATown(t *testing.T) {
	// The smallest town jams in its alleys of one tile. Those caught there must queue, not search for ever.
	for side, c := range map[int]struct{ arrivals, searches int }{72: {290, 600}, 160: {288, 360}, 256: {291, 340}} {
		w, best := busyTown(t, side, 300), 0.0
		for _, a := range w.walkers {
			best += w.best(a)
		}
		w.run(90)
		ends, searches, taken := map[nav.Progress]int{}, 0, 0.0
		for _, a := range w.walkers {
			ends[a.Progress()]++
			searches, taken = searches+a.searches, taken+a.seconds
		}
		t.Logf("side %d: %v, with %d searches, in %.3f of the time of the shortest paths of tiles", side, ends, searches, taken/best)
		if ends[nav.Arrived] < c.arrivals || ends[nav.Arrived]+ends[nav.Stuck] < 300 || searches > c.searches || taken > 1.25*best {
			t.Error("the crowd does badly")
		}
	}
}

func TestRestoredRouteGoesOnAlike(t *testing.T) {
	r := rng.New(5, 0)
	g := grids.Scattered(t, &r, 60, 60, 2, 0.3)
	plain, restored, longest := newWalk(g), newWalk(g), 0
	for _, q := range grids.NearbyQueries(g, 40, 30, 55) {
		plain.add(middle(q.From), middle(q.To))
		restored.add(middle(q.From), middle(q.To))
	}
	for plain.step() > 0 && plain.frame < 3000 {
		restored.step()
		if !slices.Equal(plain.bodies, restored.bodies) {
			t.Fatalf("the walks differ at frame %d", plain.frame)
		}
		for _, a := range restored.walkers {
			w := wire.Writer(nil)
			a.Code(&w, &restored.store)
			a.Release(&restored.store)
			a.Route = route.Route{Leg: new(route.Leg)}
			c := wire.Reader(w.Bytes())
			a.Code(&c, &restored.store)
			if c.Err() != nil {
				t.Fatal(c.Err())
			}
			longest = max(longest, len(a.AppendAhead(nil, g)))
		}
	}
	if longest < 16 {
		t.Errorf("the longest path has %d waypoints, too few to need the store", longest)
	}
}

func TestDamagedRouteIsRefusedOrHarmless(t *testing.T) {
	w := newWalk(grids.Drawn(t, warren))
	a, saved, refused := w.add(spot(0, 0), spot(13, 0)), wire.Writer(nil), 0
	w.run(2)
	a.Code(&saved, &w.store)
	for bit := range 8 * len(saved.Bytes()) {
		damaged := slices.Clone(saved.Bytes())
		damaged[bit/8] ^= 1 << (bit % 8)
		c := wire.Reader(damaged)
		a.Code(&c, &w.store)
		if c.Err() != nil {
			refused++
			continue
		}
		a.AppendAhead(nil, w.grid)
		w.run(0.5)
	}
	if refused == 0 {
		t.Error("no damage was refused")
	}
}

func TestWarmRoutesAllocateNothing(t *testing.T) {
	w := busyTown(t, 128, 30)
	start := slices.Clone(w.bodies)
	if n := allocs.Count(func() {
		copy(w.bodies, start)
		for _, a := range w.walkers {
			a.Start(a.Order())
		}
		w.run(5)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkSteer replays the positions of 300 walkers over a second, so that it times Steer alone.
func BenchmarkSteer(b *testing.B) {
	w := busyTown(b, 256, 300)
	w.run(2)
	saved := wire.Writer(nil)
	for _, a := range w.walkers {
		a.Code(&saved, &w.store)
	}
	var trace []geom.Vec
	for range 60 {
		for _, a := range w.walkers {
			trace = append(trace, w.at(a))
		}
		w.step()
	}
	for b.Loop() {
		b.StopTimer()
		c := wire.Reader(saved.Bytes())
		for _, a := range w.walkers {
			a.Code(&c, &w.store)
		}
		b.StartTimer()
		for frame := range slices.Chunk(trace, len(w.walkers)) {
			for i, at := range frame {
				w.walkers[i].Steer(w.grid, &route.Walker{Position: at, Radius: 0.4, Speed: 4, Traffic: &w.traffic}, frameTime)
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(trace)), "ns/steer")
}

func TestWideWalkersArriveWhereverTheyFit(t *testing.T) {
	r := rng.New(6, 0)
	g, trips := grids.Scattered(t, &r, 60, 60, 5, 0.15), 0
	for i, q := range grids.NearbyQueries(g, 300, 10, 50) {
		mover := nav.Mover{Radius: []float64{0.6, 0.9, 1.4, 2}[i%4]}
		if !g.Layer(mover).Connected(q.From, q.To) {
			continue
		}
		w := newWalk(g)
		a := w.add(middle(q.From), middle(q.To))
		w.bodies[0].Radius = float32(mover.Radius)
		w.search.Begin(g, nav.Request{From: q.From, To: q.To, Mover: mover})
		w.search.Work(1 << 30)
		w.expect(t, a, nav.Arrived, 1.15*w.search.Length()/4+0.5, 1)
		trips++
	}
	if trips < 50 {
		t.Errorf("only %d trips were possible", trips)
	}
}
