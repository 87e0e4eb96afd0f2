package zones_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
)

func within(a nav.Area, r *rng.Stream) nav.Tile {
	return nav.Tile{X: a.Min.X + r.IntN(a.Max.X-a.Min.X+1), Y: a.Min.Y + r.IntN(a.Max.Y-a.Min.Y+1)}
}

func eachTile(a nav.Area, visit func(nav.Tile)) {
	for y := a.Min.Y; y <= a.Max.Y; y++ {
		for x := a.Min.X; x <= a.Max.X; x++ {
			visit(nav.Tile{X: x, Y: y})
		}
	}
}

var field = nav.Area{Max: nav.Tile{X: 149, Y: 99}}

func scatter(g *nav.Grid, r *rng.Stream, blocks int) {
	for range blocks {
		t, wall := within(field, r), r.IntN(5) > 0
		eachTile(nav.Area{Min: t, Max: nav.Tile{X: t.X + r.IntN(9), Y: t.Y + r.IntN(9)}}, func(t nav.Tile) { g.SetWall(t, wall) })
	}
}

func scattered(t *testing.T, r *rng.Stream) *nav.Grid {
	g, err := nav.NewGrid(field.Max.X+1, field.Max.Y+1, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	scatter(g, r, 20+r.IntN(200))
	return g
}

func TestZonesHoldEachOpenTileOnceAfterEdits(t *testing.T) {
	for seed := range uint64(8) {
		r := rng.New(seed, 1)
		g, mover := scattered(t, &r), nav.Mover{Radius: float64(seed % 3)}
		m := zones.New(g)
		for range 5 {
			repaired := m.AppendZones(nil, mover)
			if !slices.Equal(repaired, zones.New(g).AppendZones(nil, mover)) {
				t.Fatalf("seed %d: the repaired zones are not the rebuilt ones", seed)
			}
			var held [100][150]int
			for _, z := range repaired {
				eachTile(z, func(t nav.Tile) { held[t.Y][t.X]++ })
			}
			eachTile(field, func(at nav.Tile) {
				if n := held[at.Y][at.X]; n > 1 || (n == 1) != g.Layer(mover).Open(at) {
					t.Fatalf("seed %d: %v is in %d zones", seed, at, n)
				}
			})
			scatter(g, &r, 1+r.IntN(4))
		}
	}
}

func apart(a, b nav.Tile) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// shortest finds the length of the best way through the portals in turn, by trying every pair of their ends.
func shortest(corridor []zones.Zone, from, to nav.Tile) float64 {
	portals := []nav.Area{{Min: from, Max: from}}
	for i, z := range corridor[1:] {
		portals = append(portals, corridor[i].Portal(z), z.Portal(corridor[i]))
	}
	portals = append(portals, nav.Area{Min: to, Max: to})
	end := func(i int) nav.Tile { return [...]nav.Tile{portals[i/2].Min, portals[i/2].Max}[i%2] }
	best := make([]float64, 2*len(portals))
	for j := 2; j < len(best); j++ {
		best[j] = math.Inf(1)
		for i := range j &^ 1 {
			if threads(end(i), end(j), portals[i/2+1:j/2]) {
				best[j] = min(best[j], best[i]+apart(end(i), end(j)))
			}
		}
	}
	return best[len(best)-1]
}

// threads reports whether the line from a to b meets the areas in order.
func threads(a, b nav.Tile, areas []nav.Area) bool {
	enter := 0.0
	for _, p := range areas {
		leave := 1.0
		for _, axis := range [...][4]int{{a.X, b.X, p.Min.X, p.Max.X}, {a.Y, b.Y, p.Min.Y, p.Max.Y}} {
			run := float64(axis[1] - axis[0])
			lo, hi := (float64(axis[2]-axis[0])-1e-9)/run, (float64(axis[3]-axis[0])+1e-9)/run
			enter, leave = max(enter, min(lo, hi)), min(leave, max(lo, hi))
		}
		if enter > leave {
			return false
		}
	}
	return true
}

func TestFunnelIsTheShortestWayThroughTheCorridor(t *testing.T) {
	var s zones.Search
	var f zones.Funnel
	tried := 0
	for seed := range uint64(30) {
		r := rng.New(seed, 2)
		g, mover := scattered(t, &r), nav.Mover{Radius: 0.5 + float64(seed%3)*0.6}
		m := zones.New(g)
		for range 20 {
			s.Begin(m, nav.Request{From: within(field, &r), To: within(field, &r), Mover: mover})
			s.Work(math.MaxInt)
			corridor := s.AppendCorridor(nil)
			if len(corridor) == 0 {
				continue
			}
			from, to := within(corridor[0].Area, &r), within(corridor[len(corridor)-1].Area, &r)
			legs, ok := f.AppendLegs(nil, corridor, from, to)
			if !ok || legs[0].To != from || legs[len(legs)-1].To != to {
				t.Fatalf("seed %d: %v does not lead from %v to %v", seed, legs, from, to)
			}
			length := 0.0
			for i, leg := range legs[1:] {
				if length += apart(legs[i].To, leg.To); !g.ClearFor(mover, g.Layer(mover).Center(legs[i].To), g.Layer(mover).Center(leg.To)) {
					t.Fatalf("seed %d: %v clips a wall before %v", seed, legs, leg.To)
				}
			}
			if want := shortest(corridor, from, to); math.Abs(length-want) > 1e-6 {
				t.Errorf("seed %d: %v is %v long, want %v", seed, legs, length, want)
			}
			tried++
		}
	}
	if tried < 100 {
		t.Errorf("only %d corridors were found", tried)
	}
}

func TestFunnelTakesLinksAndRefusesBrokenCorridors(t *testing.T) {
	at := func(x int) nav.Tile { return nav.Tile{X: x} }
	a, b := zones.Zone{Area: nav.Area{Max: at(3)}}, zones.Zone{Area: nav.Area{Min: at(6), Max: at(9)}}
	linked := zones.Zone{Area: b.Area, Link: 1, LinkFrom: at(2), LinkTo: at(7)}
	var f zones.Funnel
	want := []nav.Leg{{To: at(0)}, {To: at(2)}, {To: at(7), Link: 1}, {To: at(9)}}
	if legs, _ := f.AppendLegs(nil, []zones.Zone{a, linked}, at(0), at(9)); !slices.Equal(legs, want) || a.Portal(linked).Max != at(2) {
		t.Errorf("the path is %v, by the portal %v", legs, a.Portal(linked))
	}
	for _, corridor := range [][]zones.Zone{nil, {a}, {b}, {b, a}, {a, b}, {a, {Area: b.Area, Link: 1}}} {
		if legs, ok := f.AppendLegs(nil, corridor, at(0), at(9)); ok || legs != nil {
			t.Errorf("%v gives %v", corridor, legs)
		}
	}
}

func TestCorridorLeavesRoomBesideASlantingWall(t *testing.T) {
	g, _ := nav.NewGrid(64, 200, nav.Layout{})
	eachTile(nav.Area{Max: nav.Tile{X: 63, Y: 63}}, func(t nav.Tile) { g.SetWall(t, 2*t.X < t.Y) })
	var s zones.Search
	s.Begin(zones.New(g), nav.Request{From: nav.Tile{X: 3, Y: 2}, To: nav.Tile{X: 32, Y: 60}})
	s.Work(math.MaxInt)
	corridor := s.AppendCorridor(nil)
	for i, z := range corridor[1:] {
		if p := corridor[i].Portal(z); apart(p.Min, p.Max) < 2 {
			t.Errorf("the portal %v is under three tiles wide", p)
		}
	}
}

func TestSuits(t *testing.T) {
	g, _ := nav.NewGrid(9, 9, nav.Layout{})
	g.SetCost(nav.Tile{}, nav.Swimming, 3)
	swimmer := nav.Mover{Class: nav.Swimming}
	for r, want := range map[nav.Request]bool{
		{}: true, {Detour: 1}: false, {Mover: swimmer}: false, {Mover: swimmer, IgnoreCosts: true}: true,
	} {
		if zones.New(g).Suits(r) != want {
			t.Errorf("Suits(%+v) is not %v", r, want)
		}
	}
	if g, _ = nav.NewGrid(9, 9, nav.Layout{FourWay: true}); zones.New(g).Suits(nav.Request{}) {
		t.Error("a four-way grid is said to suit")
	}
}

func TestSearchesShareAMapThatNeedsRepair(t *testing.T) {
	r := rng.New(1, 3)
	g := scattered(t, &r)
	m := zones.New(g)
	for range 5 {
		scatter(g, &r, 5)
		request := nav.Request{From: within(field, &r), To: within(field, &r), Partial: true}
		length := func(m *zones.Map) float64 {
			var s zones.Search
			s.Begin(m, request)
			s.Work(math.MaxInt)
			return s.Length()
		}
		want := length(zones.New(g))
		var all sync.WaitGroup
		for range 4 {
			all.Go(func() {
				if got := length(m); got != want {
					t.Errorf("the path is %v long, want %v", got, want)
				}
			})
		}
		all.Wait()
	}
}
