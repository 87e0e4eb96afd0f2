package nav_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

// Whether or not edits restart a search, it must answer for the grid as it is at the end.
func TestEditedSearchMatchesDijkstra(t *testing.T) {
	var s nav.Search
	interrupted := 0
	for seed := range uint64(40) {
		w := newTerrain(t, seed, 48, 60)
		for range 12 {
			request := w.anyRequest()
			request.Detour = 0
			s.Begin(w.Grid, request)
			if s.Work(1 + w.r.IntN(60)); s.Status() != nav.Searching {
				continue
			}
			interrupted++
			w.edit()
			s.Work(math.MaxInt)
			u := w.rulesFor(request)
			if status, _, cost := u.answer(); s.Status() != status || math.Abs(s.Cost()-cost) > 1e-5 {
				t.Fatalf("seed %d, %+v: %v for %v, want %v for %v", seed, request, s.Status(), s.Cost(), status, cost)
			}
		}
	}
	if interrupted < 150 {
		t.Errorf("only %d searches were interrupted", interrupted)
	}
}

// Each edit is far beyond what the search has looked at so far.
func TestFarEditsRestartOnlyIfTheyMatter(t *testing.T) {
	const length = 1000
	from, to, beyond := nav.Tile{X: 100}, nav.Tile{X: 900}, nav.Tile{X: 990}
	link := func(g *nav.Grid, from, to nav.Tile, cost float64) nav.LinkID {
		id, err := g.AddLink(nav.Link{From: from, To: to, Cost: cost})
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
	for name, c := range map[string]struct {
		before  func(*nav.Grid) (edit func())
		matters bool
		status  nav.Status
		cost    float64
	}{
		"a wall, on a grid with a teleporter": {func(g *nav.Grid) func() {
			link(g, nav.Tile{X: 500}, nav.Tile{X: 600}, 0)
			return func() { g.SetWall(beyond, true) }
		}, false, nav.Found, 700},
		"a door": {func(g *nav.Grid) func() {
			id := link(g, beyond, nav.Tile{X: 992}, 2)
			return func() { g.SetLinkShut(id, true) }
		}, false, nav.Found, 800},
		"mud ahead": {func(g *nav.Grid) func() {
			return func() { g.SetCost(nav.Tile{X: 800}, nav.Walking, 11) }
		}, true, nav.Found, 810},
		"a first teleporter": {func(g *nav.Grid) func() {
			return func() { link(g, nav.Tile{X: 700}, to, 0) }
		}, true, nav.Found, 600},
		"a teleporter behind": {func(g *nav.Grid) func() {
			link(g, beyond, nav.Tile{X: 992}, 2)
			return func() { link(g, nav.Tile{}, to, 0) }
		}, true, nav.Found, 100},
		"the far end of a near link": {func(g *nav.Grid) func() {
			g.SetCost(nav.Tile{X: 500}, nav.Walking, 201)
			g.SetWall(beyond, true)
			link(g, from, beyond, 890)
			return func() { g.SetWall(beyond, false) }
		}, true, nav.Found, 980},
		"the goal walled off": {func(g *nav.Grid) func() {
			return func() { g.SetWall(nav.Tile{X: 800}, true) }
		}, true, nav.Partial, 699},
	} {
		for _, method := range []nav.Method{nav.Auto, nav.AStar} {
			g, request := grids.Blank(t, length, 1), nav.Request{From: from, To: to, Partial: true, Method: method}
			edit := c.before(g)
			var s, calm nav.Search
			s.Begin(g, request)
			calm.Begin(g, request)
			whole, spent := calm.Work(math.MaxInt), s.Work(12)
			edit()
			spent += s.Work(math.MaxInt)
			if s.Status() != c.status || math.Abs(s.Cost()-c.cost) > 1e-6 || spent > whole && !c.matters {
				t.Errorf("%s, method %d: %v for %v, in %d units against %d; want %v for %v",
					name, method, s.Status(), s.Cost(), spent, whole, c.status, c.cost)
			}
		}
	}
}
