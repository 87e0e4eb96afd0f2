package nav_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func (w *terrain) anyRequest() nav.Request {
	r := &w.r
	q := nav.Request{
		To: w.anyTile(), Mover: w.anyMover(), Partial: r.IntN(2) == 0, IgnoreCosts: r.IntN(5) == 0, Method: nav.Method(r.IntN(4) / 3),
		MaxCost: max(r.Between(-90, 50), 0), Detour: []float64{0, 0, 2.5, math.Inf(1)}[r.IntN(4)],
	}
	q.From, _ = w.Layer(q.Mover).Nearest(w.Center(w.anyTile()), 3)
	q.To.X += r.IntN(8) / 7 * 20
	return q
}

// answer returns the status that a request deserves, and the end and cost of its path.
func (u *rules) answer() (status nav.Status, end nav.Tile, cost float64) {
	costs, end := u.costs(), u.From
	away := func(t nav.Tile) int { // with ties in reading order
		return ((t.X-u.To.X)*(t.X-u.To.X)+(t.Y-u.To.Y)*(t.Y-u.To.Y))<<16 + t.Y<<8 + t.X
	}
	for t, cost := range costs {
		if (u.MaxCost == 0 || cost <= u.MaxCost) && away(t) < away(end) {
			end = t
		}
	}
	unhindered := *u
	unhindered.Detour = 0
	switch {
	case !u.stands(u.From):
		return nav.BadStart, end, 0
	case end == u.To:
		return nav.Found, end, costs[end]
	case u.Partial:
		return nav.Partial, end, costs[end]
	case !u.stands(u.To):
		return nav.BadGoal, end, 0
	}
	if _, connected := unhindered.costs()[u.To]; connected && u.MaxCost > 0 {
		return nav.TooFar, end, 0
	}
	return nav.Unreachable, end, 0
}

func TestRequestsMatchDijkstra(t *testing.T) {
	var s nav.Search
	met, hops, straight := map[nav.Status]int{}, 0, 0
	for seed := range uint64(80) {
		w := newTerrain(t, seed, 36, 130)
		for range 12 {
			w.edit()
			u := w.rulesFor(w.anyRequest())
			for s.Begin(w.Grid, u.Request); s.Status() == nav.Searching; {
				s.Work(1 + w.r.IntN(500))
			}
			status, end, cost := u.answer()
			path := s.AppendLegs(nil)
			met[s.Status()]++
			if u.Detour > 0 && len(path) == 2 && path[1].Link == 0 && math.Abs(s.Cost()-u.price(path)) > 1e-4 {
				straight++
				if sampled := u.sample(path); math.Abs(sampled-s.Cost()) > 0.01 || path[1].To == end && status == s.Status() && s.Cost() > cost {
					t.Fatalf("seed %d, %+v: the line costs %v, not %v, and steps cost %v", seed, u.Request, sampled, s.Cost(), cost)
				}
				continue
			}
			if s.Status() != status || math.Abs(s.Cost()-cost) > 1e-5 ||
				path != nil && (path[len(path)-1].To != end || math.Abs(u.price(path)-cost) > 1e-5) {
				t.Fatalf("seed %d, %+v: %v by %v for %v; want %v at %v for %v", seed, u.Request, s.Status(), path, s.Cost(), status, end, cost)
			}
			if path != nil {
				hops += len(linksOf(path))
				checkSmoothing(t, &u, path)
			}
		}
	}
	if len(met) != 6 || hops < 20 || straight < 10 {
		t.Errorf("the cases are too tame: %v, %d hops, %d straight lines", met, hops, straight)
	}
}

func linksOf(path []nav.Leg) (links [][2]nav.Leg) {
	for i, leg := range path {
		if leg.Link != 0 {
			links = append(links, [2]nav.Leg{path[i-1], leg})
		}
	}
	return links
}

func checkSmoothing(t *testing.T, u *rules, path []nav.Leg) {
	t.Helper()
	smooth := u.SmoothLegs(slices.Clone(path), u.Request)
	if smooth[0] != path[0] || smooth[len(smooth)-1] != path[len(path)-1] || !slices.Equal(linksOf(smooth), linksOf(path)) ||
		u.sample(smooth) > u.sample(path)*1.002 || math.IsInf(u.sample(smooth), 1) {
		t.Fatalf("%+v: %v, for %v, became %v, for %v", u.Request, path, u.sample(path), smooth, u.sample(smooth))
	}
}

func TestMethodsAndLines(t *testing.T) {
	g := grids.Drawn(t, `
		.........
		.........
		.........`)
	from, to, middle := nav.Tile{Y: 1}, nav.Tile{X: 8, Y: 1}, nav.Tile{X: 4, Y: 1}
	check := func(what string, r nav.Request, waypoints int, cost float64) (units int) {
		t.Helper()
		var s nav.Search
		r.From = from
		s.Begin(g, r)
		units = s.Work(math.MaxInt)
		if path := g.SmoothLegs(s.AppendLegs(nil), r); len(path) > waypoints || len(path) < min(waypoints, 3) || math.Abs(s.Cost()-cost) > 1e-5 {
			t.Errorf("%s: %v by %v for %v, want about %d waypoints for %v", what, s.Status(), path, s.Cost(), waypoints, cost)
		}
		return units
	}
	if check("auto", nav.Request{To: to}, 2, 8) >= check("A*", nav.Request{To: to, Method: nav.AStar}, 2, 8) {
		t.Error("on plain ground, Auto is no quicker than A*")
	}
	check("just within the bound", nav.Request{To: to, MaxCost: 8}, 2, 8)
	check("just past the bound", nav.Request{To: to, MaxCost: 7.99}, 0, 0)
	check("a goal far off the grid", nav.Request{To: nav.Tile{X: math.MaxInt, Y: 1}, Partial: true}, 2, 8)
	g.Hold(from)
	g.Hold(to)
	check("a free line", nav.Request{To: nav.Tile{X: 8}, Detour: 5}, 2, math.Sqrt(65))
	check("held ends", nav.Request{To: to, Detour: math.Inf(1)}, 2, 8)
	g.Hold(middle)
	check("round a unit", nav.Request{To: to, Detour: 5}, 4, 6+2*math.Sqrt2)
	g.SetCost(middle, nav.Walking, 9)
	check("round mud", nav.Request{To: to}, 4, 6+2*math.Sqrt2)
	check("over mud", nav.Request{To: to, Mover: nav.Mover{Class: nav.Flying}}, 2, 8)
	check("jumping", nav.Request{To: to, Method: nav.JumpPoint, IgnoreCosts: true}, 2, 8)
}

func TestMudUnitsAndLinksOffTheWayNeedNoSteps(t *testing.T) {
	g := grids.Town(t, 300)
	q := grids.NearbyQueries(g, 1, 150, 200)[0]
	r := nav.Request{From: q.From, To: q.To, Detour: 3}
	g.SetCost(nav.Tile{}, nav.Walking, 5)
	g.Hold(nav.Tile{})
	if _, err := g.AddLink(nav.Link{From: nav.Tile{X: 17, Y: 287}, To: nav.Tile{X: 35, Y: 287}}); err != nil || len(g.Layer(r.Mover).Hops()) != 2 {
		t.Fatal("the link cannot be taken", err)
	}
	auto, quick := searched(g, r)
	r.Method = nav.AStar
	if steps, slow := searched(g, r); math.Abs(auto.Cost()-steps.Cost()) > 1e-6 || 3*quick > slow {
		t.Errorf("%d units for %v, against %d for %v by A*", quick, auto.Cost(), slow, steps.Cost())
	}
}

// A restored twin, whose grid is restored afresh before each slice, must keep in step with a search under edits.
func TestRequestsSurviveEditsAndRestoring(t *testing.T) {
	var s, twin nav.Search
	for seed := range seedCount(120) {
		w := newTerrain(t, seed, 50, 60)
		g, request := w.blankTwin(), w.anyRequest()
		for s.Begin(w.Grid, request); s.Status() == nav.Searching; {
			for range w.r.IntN(3) {
				w.edit()
			}
			if restoreGrid(g, savedGrid(w.Grid)) != nil || restoreSearch(&twin, g, savedSearch(&s, w.Grid)) != nil {
				t.Fatalf("seed %d: restoring failed", seed)
			}
			budget := 1 + w.r.IntN(300)
			if s.Work(budget) != twin.Work(budget) || !bytes.Equal(savedSearch(&s, w.Grid), savedSearch(&twin, g)) {
				t.Fatalf("seed %d: the restored search went its own way", seed)
			}
		}
		request.Detour = 0
		if u, path := w.rulesFor(request), s.AppendLegs(nil); len(path) > 2 && math.IsInf(u.price(path), 1) {
			t.Fatalf("seed %d: %v cannot be taken", seed, path)
		}
	}
}

func TestEditsCannotStarveASearch(t *testing.T) {
	for _, method := range []nav.Method{nav.JumpPoint, nav.AStar} {
		g := grids.Town(t, 200)
		grids.FillWalls(g, nav.Tile{X: 100}, 1, 200)
		from, _ := g.NearestWalkable(g.Center(nav.Tile{X: 5, Y: 100}), 20)
		to, _ := g.NearestWalkable(g.Center(nav.Tile{X: 195, Y: 100}), 20)
		var gates []nav.Tile
		for y := range 200 {
			if gate := (nav.Tile{X: 100, Y: y}); g.Connected(from, nav.Tile{X: 99, Y: y}) && g.Connected(nav.Tile{X: 101, Y: y}, to) {
				gates = append(gates, gate)
			}
		}
		var s nav.Search
		run := func(edit func(frame int)) (frames, most int) {
			for s.Begin(g, nav.Request{From: from, To: to, Method: method}); s.Status() == nav.Searching && frames < 1e5; frames++ {
				edit(frames)
				most = max(most, s.Work(100))
			}
			checkAnswer(t, g, &s, grids.Query{From: from, To: to, Length: s.Length()}, 1e-6)
			return frames, most
		}
		g.SetWall(gates[0], false)
		calm, _ := run(func(int) {})
		if frames, most := run(func(int) { g.SetWall(from, true); g.SetWall(from, false) }); frames > calm+4 || most > 1100 {
			t.Errorf("method %d: %d frames of up to %d units beside a flapping door, and %d without", method, frames, most, calm)
		}
		run(func(frame int) { // the only gate never stays put
			g.SetWall(gates[frame%len(gates)], true)
			g.SetWall(gates[(frame+1)%len(gates)], false)
		})
	}
}

func TestDamagedRequestIsRefusedOrHarmless(t *testing.T) {
	var s, restored nav.Search
	for seed := range uint64(40) {
		w := newTerrain(t, seed, 24, 40)
		s.Begin(w.Grid, w.anyRequest())
		s.Work(w.r.IntN(200))
		saved := savedSearch(&s, w.Grid)
		for range 100 {
			damaged := bytes.Clone(saved)
			damaged[w.r.IntN(len(saved))] = byte(w.r.IntN(256))
			err := restoreSearch(&restored, w.Grid, damaged)
			if restored.Work(math.MaxInt); restored.Status() == nav.Searching || err != nil && restored.AppendLegs(nil) != nil {
				t.Fatalf("seed %d: % x gives %v and %v", seed, damaged, restored.Status(), err)
			}
		}
	}
}

func TestWarmRequestsDoNotAllocate(t *testing.T) {
	w := newTerrain(t, 7, 100, 300)
	requests := make([]nav.Request, 40)
	for i := range requests {
		requests[i] = w.anyRequest()
	}
	var s nav.Search
	path, areas, saved := make([]nav.Leg, 0, 256), make([]nav.Area, 0, 64), savedGrid(w.Grid)
	round := func() {
		for _, r := range requests {
			since := w.Version()
			w.SetWall(r.To, !w.Walkable(r.From))
			w.SetLinkShut(w.links[0], r.Partial)
			areas, _ = w.Layer(r.Mover).AppendChanges(areas[:0], since)
			s.Begin(w.Grid, r)
			s.Work(math.MaxInt)
			path = w.SmoothLegs(s.AppendLegs(path[:0]), r)
		}
		if err := restoreGrid(w.Grid, saved); err != nil {
			t.Error(err)
		}
	}
	round()
	if allocs := testing.AllocsPerRun(2, round); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}
