package routes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

type (
	entity = noumiso.Entity
	tile   = nav.Tile
	vec    = noumiso.Vec
)

// land is a game on a large map.
type land struct {
	*noumiso.AI
	*noumiso.World
	grid  *nav.Grid
	goals map[entity]vec
}

func newLand(t *testing.T, g *nav.Grid, workers int) land {
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: g, Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(ai.Close)
	return land{ai, noumiso.NewWorld(ai), g, map[entity]vec{}}
}

func (l land) near(x, y int) vec {
	t, _ := l.grid.Layer(nav.Mover{}).Nearest(l.grid.Center(tile{X: x, Y: y}), 32)
	return l.grid.Center(t)
}

func (l land) send(from vec, o nav.Order) entity {
	e := l.Spawn(noumiso.Kind{With: components.HasRoute}, from)
	l.Get(e).Route.Go(o)
	l.goals[e] = o.Goal
	return e
}

// army sends a block of walkers, each to the goal that is so far from the first's.
func (l land) army(n int, from, to tile, spread int) (all []entity) {
	for i := range n {
		dx, dy := i%20*2, i/20*2
		all = append(all, l.send(l.near(from.X+dx, from.Y+dy), nav.Order{Goal: l.near(to.X+spread*dx/2, to.Y+spread*dy/2)}))
	}
	return all
}

// wait steps until none of some walkers is Planning, and returns the frames taken.
func (l land) wait(all ...entity) (frames int) {
	for _, e := range all {
		for frames == 0 || l.Get(e).Route.Progress() == nav.Planning && frames < 1000 {
			l.Step()
			frames++
		}
	}
	return frames
}

// settle steps until no search is left, and returns what a walker's way has cost meanwhile.
func (l land) settle(t *testing.T, e entity) (cost float64) {
	for frames := 0; l.Queues().Searches.Backlog > 0; frames++ {
		from := l.Position(e)
		l.Step()
		cost += l.line(from, l.Position(e))
		if spent := l.Queues().Searches.Spent; spent > 75_000 || frames > 1000 {
			t.Fatalf("frame %d has spent %d units on searches", frames, spent)
		}
	}
	return cost
}

func (l land) line(a, b vec) (cost float64) {
	n := math.Ceil(4 * a.Dist(b))
	for k := 0.5; k < n; k++ {
		cost += l.grid.Cost(l.grid.TileAt(a.Add(b.Sub(a).Scale(k/n))), nav.Walking) * a.Dist(b) / n
	}
	return cost
}

// ahead returns what the rest of a walker's path costs, which must be clear and end on its goal.
func (l land) ahead(t *testing.T, e entity) (cost float64) {
	t.Helper()
	at, r := l.Position(e), l.Get(e).Route
	for i, next := range r.AppendAhead(nil, l.grid) {
		if i > 0 && !l.grid.ClearFor(nav.Mover{}, at, next) {
			t.Fatalf("the path goes through a wall from %v to %v", at, next)
		}
		at, cost = next, cost+l.line(at, next)
	}
	if at.Dist(l.goals[e]) > 1 {
		t.Fatalf("the path ends at %v, not %v", at, l.goals[e])
	}
	return cost
}

func (l land) cheapest(from, to vec) float64 {
	var s nav.Search
	s.Begin(l.grid, nav.Request{From: l.grid.TileAt(from), To: l.grid.TileAt(to)})
	s.Work(math.MaxInt)
	return s.Cost()
}

// muddy returns a town with some dear squares.
func muddy(t *testing.T, side, patches, size int) *nav.Grid {
	g, r := grids.Town(t, side), rng.New(1, 0)
	for range patches {
		corner := grids.AnyTile(g, &r)
		for i := range size * size {
			g.SetCost(tile{X: corner.X + i%size, Y: corner.Y + i/size}, nav.Walking, 3)
		}
	}
	return g
}

func TestALongWayOverTileCostsIsBegunAtOnceAndEndsNearlyCheapest(t *testing.T) {
	for name, c := range map[string]struct {
		patches, size int
		draft         float64 // the most that the first path may cost, over the cheapest
	}{"puddles": {1000, 5, 1.03}, "swamps": {12, 100, 2}} {
		l := newLand(t, muddy(t, 640, c.patches, c.size), 1)
		from, to := l.near(630, 10), l.near(10, 500)
		e, least := l.send(from, nav.Order{Goal: to}), l.cheapest(from, to)
		frames, draft := l.wait(e), l.ahead(t, e)/least
		if whole := (l.settle(t, e) + l.ahead(t, e)) / least; frames > 6 || draft > c.draft || whole > 1.03 {
			t.Errorf("%s: it waits %d frames for a path of %.3f times the cheapest, and goes by one of %.3f", name, frames, draft, whole)
		}
	}
}

func TestADraftIsImprovedAfterAnUpheaval(t *testing.T) {
	for name, upset := range map[string]func(l land) (land, error){
		"a load into a patched game": func(l land) (land, error) {
			var saved noumiso.Snapshot
			l.Save(&saved)
			patched := muddy(t, 640, 12, 100)
			patched.SetCost(tile{}, nav.Walking, 9)
			next := newLand(t, patched, 1)
			next.goals = l.goals
			_, err := next.Load(&saved)
			return next, err
		},
		"a move of the grid": func(l land) (land, error) {
			l.Steps(2)
			return l, l.MoveGrid(vec{X: 1}, 639, 640, nil)
		},
	} {
		l := newLand(t, muddy(t, 640, 12, 100), 1)
		from, to := l.near(630, 10), l.near(10, 500)
		e := l.send(from, nav.Order{Goal: to})
		l.wait(e)
		draft := l.ahead(t, e)
		l, err := upset(l)
		if whole := l.settle(t, e) + l.ahead(t, e); err != nil || whole > 0.995*draft {
			t.Errorf("after %s (%v), a draft that costs %.1f has become a path that costs %.1f", name, err, draft, whole)
		}
	}
}

func TestAnOrderBySearchTakesNoDraft(t *testing.T) {
	l := newLand(t, muddy(t, 320, 12, 50), 1)
	from, to := l.near(5, 5), l.near(310, 300)
	e := l.send(from, nav.Order{Goal: to, By: nav.BySearch})
	l.wait(e)
	if cost, least := l.ahead(t, e), l.cheapest(from, to); cost > 1.001*least || l.Queues().Searches.Backlog > 0 {
		t.Errorf("its path costs %v, and the cheapest %v", cost, least)
	}
}

func TestAShortOrderWaitsBehindNoLongOne(t *testing.T) {
	g := muddy(t, 512, 600, 5)
	for _, by := range []nav.Way{nav.ByAuto, nav.BySearch, nav.ByField} {
		l := newLand(t, g, 1)
		for i := range 100 {
			l.send(l.near(5*i, 5), nav.Order{Goal: l.near(500-5*i, 500), By: by})
		}
		l.Steps(20)
		var near []entity
		for i := range 10 {
			near = append(near, l.send(l.near(100+20*i, 200), nav.Order{Goal: l.near(124+20*i, 224)}))
		}
		q := l.Queues()
		if frames := l.wait(near...); frames > 3 || q.Searches.Backlog+q.Fields.Backlog == 0 {
			t.Errorf("behind orders by %v, short ones wait %d frames", by, frames)
		}
	}
}

func TestOrdersToOnePlaceShareTheirWork(t *testing.T) {
	g := grids.Town(t, 768)
	for spread := range 2 { // to one tile, and each to its own
		l := newLand(t, g, 1)
		all := l.army(300, tile{X: 10, Y: 10}, tile{X: 720, Y: 700}, spread)
		if frames := l.wait(all...); frames > 12 {
			t.Errorf("with a spread of %d the last waits %d frames", spread, frames)
		}
		for _, e := range all {
			l.ahead(t, e)
		}
		l.settle(t, all[0])
		for i := 0; i < len(all); i += 23 {
			cost, least := l.ahead(t, all[i]), l.cheapest(l.Position(all[i]), l.goals[all[i]])
			if cost > 1.03*least {
				t.Errorf("with a spread of %d, walker %d has a path of %v, and the cheapest is %v", spread, i, cost, least)
			}
		}
	}
}

func TestNobodyJoinsATrunkFromBeyondAWall(t *testing.T) {
	g := grids.Blank(t, 400, 400)
	grids.FillWalls(g, tile{Y: 200}, 380, 1)
	l := newLand(t, g, 1)
	goal := l.near(399, 200)
	first, second := l.send(l.near(5, 195), nav.Order{Goal: goal}), l.send(l.near(5, 205), nav.Order{Goal: goal})
	l.wait(first, second)
	if a, b := l.ahead(t, first), l.ahead(t, second); max(a, b) > 400 {
		t.Errorf("their paths are %v and %v long", a, b)
	}
}

func TestATrunkHeedsEdits(t *testing.T) {
	g := grids.Blank(t, 400, 400)
	grids.FillWalls(g, tile{X: 200}, 1, 390)
	l := newLand(t, g, 1)
	for _, c := range []struct {
		door   bool
		length float64
	}{{false, 870}, {true, 390}, {false, 870}} {
		g.SetWall(tile{X: 200, Y: 5}, !c.door)
		e := l.send(l.near(5, 5), nav.Order{Goal: l.near(395, 5)})
		l.wait(e)
		l.ahead(t, e)
		l.settle(t, e)
		if length := l.ahead(t, e); math.Abs(length-c.length) > 10 {
			t.Errorf("with the door open %v, the path is %v long", c.door, length)
		}
		l.Remove(e)
	}
}

func TestLongOrdersGoOnAlikeAfterARestoreAndOnAnyWorkers(t *testing.T) {
	play := func(workers int, restores bool) (hashes []uint64) {
		l, r := newLand(t, muddy(t, 320, 6, 50), workers), rng.New(2, 0)
		l.army(12, tile{X: 5, Y: 5}, tile{X: 290, Y: 300}, 1)
		l.send(l.near(300, 20), nav.Order{Goal: l.near(20, 300), By: nav.BySearch})
		l.send(l.near(200, 20), nav.Order{Goal: l.near(20, 200), Within: 6})
		var saved noumiso.Snapshot
		for frame := range 45 {
			if frame%7 == 1 {
				l.grid.SetWall(grids.AnyTile(l.grid, &r), true)
			}
			l.Step()
			if restores && (frame < 8 || frame%6 == 0) {
				l.Save(&saved)
				l = newLand(t, grids.Blank(t, 320, 320), workers)
				if err := l.Restore(&saved); err != nil {
					t.Fatal(err)
				}
			}
			hashes = append(hashes, l.Hash())
		}
		return hashes
	}
	if want, got := play(1, false), play(3, true); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the hashes are\n%x, and without restoring\n%x", got, want)
	}
}

func TestLongSearchesGrowQuickerAndStaySoUnderEdits(t *testing.T) {
	l := newLand(t, grids.Town(t, 200), 1)
	from, order := l.near(2, 2), nav.Order{Goal: l.near(195, 150), By: nav.BySearch}
	search := func(l land) (spent int) {
		e := l.send(from, order)
		l.Step()
		l.Remove(e)
		return l.Queues().Searches.Spent
	}
	first := search(l)
	for range 200 {
		search(l)
	}
	var saved noumiso.Snapshot
	l.Save(&saved)
	twin := newLand(t, grids.Blank(t, 200, 200), 1)
	if err := twin.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	later := search(l)
	if later > first*3/4 || search(twin) != later || twin.Hash() != l.Hash() {
		t.Errorf("a search takes %d units at first and %d later, or its twin differs", first, later)
	}
	spent := 0
	for i := range 20 {
		for _, l := range []land{l, twin} {
			at := tile{X: 5 + 9*i, Y: 195 - 4*i}
			l.grid.SetWall(at, l.grid.Walkable(at))
			spent += search(l)
		}
	}
	if spent/40 > first*9/10 || twin.Hash() != l.Hash() {
		t.Errorf("with an edit in each frame it takes %d units, against %d at first, or its twin differs", spent/40, first)
	}
}

func TestASquadSetsOffOnADraft(t *testing.T) {
	g := grids.Blank(t, 640, 640)
	for i := range 200 * 400 {
		g.SetCost(tile{X: 200 + i%200, Y: 100 + i/200}, nav.Walking, 4)
	}
	l := newLand(t, g, 1)
	from, to := l.near(20, 320), l.near(620, 320)
	member := l.Spawn(noumiso.Kind{With: components.HasRoute | components.HasIntent}, from)
	squad := l.Get(l.Spawn(components.VirtualLeader(), from)).Squad
	if err := squad.Enlist(member); err != nil {
		t.Fatal(err)
	}
	squad.Go(to)
	l.Steps(12)
	if l.Counters().Marches != 1 {
		t.Fatalf("after 12 frames it has begun %d marches", l.Counters().Marches)
	}
	to = l.near(620, 300)
	squad.Go(to)
	l.Steps(30)
	if l.Counters().Marches != 2 {
		t.Fatalf("30 frames after a new order it has begun %d marches", l.Counters().Marches)
	}
	cost := 0.0
	for frames := 0; l.Position(member).Dist(to) > 2 && frames < 30_000; frames += 10 {
		at := l.Position(member)
		l.Steps(10)
		cost += l.line(at, l.Position(member))
	}
	if least := l.cheapest(from, to); cost > 1.03*least || l.Position(member).Dist(to) > 2 || l.Counters().Marches != 3 {
		t.Errorf("it comes to %v for %v in %d marches, and the cheapest way costs %v", l.Position(member), cost, l.Counters().Marches, least)
	}
}

func TestADraftThatHasMissedARoadIsSoonRevised(t *testing.T) {
	g := grids.Blank(t, 640, 640)
	for i := range 640 * 640 {
		if at := (tile{X: i % 640, Y: i / 640}); at.X%200 > 1 && at.Y%200 > 1 {
			g.SetCost(at, nav.Walking, 2)
		}
	}
	l := newLand(t, g, 1)
	all := l.army(3, tile{X: 12, Y: 12}, tile{X: 610, Y: 410}, 0)
	l.wait(all...)
	least := l.cheapest(l.Position(all[2]), l.goals[all[2]])
	first := l.ahead(t, all[2]) / least
	l.Steps(36)
	if second := l.ahead(t, all[2]) / least; first < 1.2 || second > 1.03 || l.Queues().Searches.Backlog == 0 {
		t.Errorf("its first draft costs %.3f of the cheapest path, and its second %.3f", first, second)
	}
	l.settle(t, all[2])
}
