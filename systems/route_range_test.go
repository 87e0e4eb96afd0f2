package systems_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

var rangeSeeds = flag.Int("range.seeds", effort.Pick(100, 300), "how many random orders with a range to give")

// jostle is how far a crowd can move a walker in the frame in which it arrives.
const jostle = 0.07

// flood makes a rectangle of tiles into water.
func flood(g *nav.Grid, left, top, width, height int) *nav.Grid {
	for i := range width * height {
		g.SetPassable(tile(left+i%width, top+i/width), nav.Only(nav.Swimming))
	}
	return g
}

// sees samples the line to a goal. It keeps a margin from the walls, which if negative lets it cut their corners.
// The walls in which the line ends hide nothing.
func sees(g *nav.Grid, from, goal vec, margin float64) bool {
	own, steps := g.TileAt(goal), math.Ceil(from.Dist(goal)*50)
	inside, emerging := g.Opaque(own), g.Opaque(own)
	for i := steps; i >= 0; i-- {
		p, walls := from.Add(goal.Sub(from).Scale(i/steps)), 0
		for _, corner := range []vec{{X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			if g.Opaque(g.TileAt(p.Add(corner.Scale(margin)))) {
				walls++
			}
		}
		hit := walls == 4 || walls > 0 && margin > 0
		inside, emerging = inside && (walls == 4 || walls > 0 && margin < 0), emerging && walls > 0
		if hit && !inside && (walls == 4 || !emerging) {
			return false
		}
	}
	return true
}

// walkIntoRange returns, by brute force, the length of the shortest walk to a tile that is well in range of a goal.
func walkIntoRange(g *nav.Grid, radius float64, from, goal vec, within float64) float64 {
	layer, least := g.Layer(nav.Mover{Radius: radius}), math.Inf(1)
	walked := map[nav.Tile]float64{layer.TileAt(from): 0}
	for queue := []nav.Tile{layer.TileAt(from)}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if p := layer.Center(at); walked[at] < least && p.Dist(goal) < within && sees(g, p, goal, 0.03) {
			least = walked[at]
		}
		for i := range 9 {
			next := tile(at.X+i%3-1, at.Y+i/3-1)
			length := walked[at] + layer.Center(at).Dist(layer.Center(next))
			if old, met := walked[next]; (!met || length < old) && layer.Open(next) && layer.Open(tile(at.X, next.Y)) && layer.Open(tile(next.X, at.Y)) {
				walked[next], queue = length, append(queue, next)
			}
		}
	}
	return least
}

func TestWithinIsAnyPlaceInRangeWithTheGoalInSight(t *testing.T) {
	t.Parallel()
	arrived, failed := 0, 0
	for seed := range *rangeSeeds {
		r := rng.New(uint64(seed), 1)
		radius, within := []float64{0.3, 0.4, 0.4, 0.9, 1.3}[r.IntN(5)], r.Between(1, 8)
		grid := grids.Scattered(t, &r, 36, 36, 1+r.IntN(4), 0.12)
		flood(grid, 12+r.IntN(10), 0, 1+r.IntN(4), 28+r.IntN(12))
		flood(grid, r.IntN(30), r.IntN(30), 2+r.IntN(8), 2+r.IntN(8))
		layer := grid.Layer(nav.Mover{Radius: radius})
		from := layer.Center(layer.TileAt(grids.AnyRoomFor(grid, &r, int(2*radius+1))))
		goal := xy(float64(8+r.IntN(20))+r.Between(0.4, 0.6), float64(r.IntN(36))+r.Between(0.4, 0.6))
		g := newGround(t, noumiso.Config{Grid: grid, Step: 1. / 30})
		e := g.Spawn(kind{Agent: components.Agent{Radius: radius}, With: walker.With}, from)
		order, route := nav.Order{Goal: goal, Within: within, By: nav.Way(r.IntN(4))}, g.Get(e).Route
		switch r.IntN(4) {
		case 0:
			route.Tour(nav.Tour{Stops: []vec{from, goal}}, order)
		case 1:
			route.GoNearest([]vec{xy(-9, -9), goal}, order)
		default:
			route.Go(order)
		}
		seconds, best := g.march([]entity{e}, 60, nil)[0], walkIntoRange(grid, radius, from, goal, within)
		at, reachable := g.Position(e), !math.IsInf(best, 1)
		what := fmt.Sprintf("seed %d: radius %v from %.1f to within %.1f of %.1f by %v is %v at %.2f", seed, radius, from, within, goal, order.By, route.Progress(), at)
		switch {
		case route.Progress() == nav.NoPath && !reachable:
			failed++
		case route.Progress() != nav.Arrived:
			t.Errorf("%s; the best walk is %.1f", what, best)
		case !sees(grid, at, goal, -0.03), at.Dist(goal) > within+0.1 && (radius < 0.5 || reachable && at.Dist(goal) > within+0.25):
			t.Errorf("%s, which is out of range or sight", what)
		case 4*seconds > 1.1*best+2*within+4:
			t.Errorf("%s after %.1f tiles, where %.1f would do", what, 4*seconds, best)
		default:
			arrived++
		}
		g.Close()
	}
	if arrived < *rangeSeeds/2 || failed < *rangeSeeds/20 {
		t.Errorf("%d arrived and %d had no path, which tests too little", arrived, failed)
	}
}

func TestWorkersReachTheMiddleOfASolidBuilding(t *testing.T) {
	for i := range 4 * 4 * 2 {
		side, by, walled := []int{3, 4, 5, 12}[i%4], nav.Way(i/4%4), i >= 16
		grid, half := grids.Blank(t, 40, 30), float64(side)/2
		grids.FillWalls(grid, tile(20, 8), side, side)
		if walled { // in range, but apart from the building
			grids.FillWalls(grid, tile(18, 0), 1, 30)
		}
		g := newGround(t, noumiso.Config{Grid: grid, Step: 1. / 30})
		order := nav.Order{Goal: xy(20+half, 8+half), Within: half + 3, By: by}
		if !walled {
			order.Within = half + 0.6
		}
		workers := g.send(g.muster(3, components.Agent{Radius: 0.4}, xy(6, 12)), order)
		g.march(workers, 15, nil)
		for _, e := range workers {
			route, gap := g.Get(e).Route, g.Position(e).Dist(order.Goal)
			if walled && route.Progress() != nav.NoPath || !walled && (route.Progress() != nav.Arrived || gap > order.Within+2) {
				t.Errorf("side %d, by %v, walled %v: a worker is %v, %.2f from the middle", side, by, walled, route.Progress(), gap)
			}
		}
		g.Close()
	}
}

func TestArchersStopOnTheNearBank(t *testing.T) {
	for _, c := range []struct {
		archers, river int
		chase          bool
	}{{1, 40, true}, {1, 38, true}, {40, 40, false}, {40, 38, false}, {20, 38, true}} {
		g := newGround(t, noumiso.Config{Grid: flood(grids.Blank(t, 50, 40), 30, 0, 2, c.river)})
		order := nav.Order{Goal: xy(33.5, 12.5), Within: 9}
		if c.chase {
			order.Target = g.Spawn(enemy, order.Goal)
		}
		archers := g.send(g.muster(c.archers, components.Agent{}, xy(6, 12)), order)
		g.arrive(archers, 15, func(e entity) {
			if at := g.Position(e); at.X > 30 || at.Dist(order.Goal) > 9+jostle && !g.Get(e).Route.FellShort() {
				t.Errorf("%+v: one has arrived at %.1f", c, at)
			}
		})
		if flows := g.Counters().Flows; flows < 1 && c.archers > 1 {
			t.Errorf("%+v: they share no field", c)
		}
	}
}

func TestAnArcherFollowsItsTargetAlongTheBank(t *testing.T) {
	for by := range nav.ByField + 1 {
		g := newGround(t, noumiso.Config{Grid: flood(grids.Blank(t, 40, 60), 20, 0, 3, 60)})
		target := g.Spawn(kind{Agent: components.Agent{Team: 1, Speed: 2}, With: walker.With}, xy(24.5, 5.5))
		g.Get(target).Route.Go(nav.Order{Goal: xy(24.5, 55.5)})
		e := g.Spawn(walker, xy(2.5, 2.5))
		g.arrive(g.send([]entity{e}, nav.Order{Target: target, Within: 6, By: by}), 12, nil)
		near(t, "the archer", g.Position(e), g.Position(target), 6.1)
	}
}

// A ranged route looks for its goal from far before its end, which is no reason to brake there.
func TestABodyWithInertiaGetsIntoRange(t *testing.T) {
	for _, within := range []float64{3.2, 6} {
		g := newGround(t, noumiso.Config{Grid: flood(grids.Blank(t, 30, 9), 14, 0, 2, 9)})
		e, goal := g.Spawn(kind{Agent: components.Agent{Acceleration: 4}, With: walker.With}, xy(2, 2)), xy(16.5, 4.5)
		g.arrive(g.send([]entity{e}, nav.Order{Goal: goal, Within: within}), 7, func(entity) {
			near(t, "where it arrives", g.Position(e), goal, within+jostle)
		})
	}
}

func TestABodyWithInertiaGoesOnUntilItSeesItsGoal(t *testing.T) {
	grid := grids.Blank(t, 20, 12)
	grids.FillWalls(grid, tile(10, 0), 1, 6)
	g := newGround(t, noumiso.Config{Grid: grid})
	e := g.Spawn(kind{Agent: components.Agent{Acceleration: 4}, With: walker.With}, xy(9.5, 4.5))
	g.arrive(g.send([]entity{e}, nav.Order{Goal: xy(11.5, 4.5), Within: 8}), 6, nil)
}

func TestMinersFindTheOreThatHasAFace(t *testing.T) {
	for by := range nav.ByField + 1 {
		grid := grids.Blank(t, 30, 20)
		grids.FillWalls(grid, tile(10, 0), 20, 8)
		g := newGround(t, noumiso.Config{Grid: grid})
		buried, exposed := xy(12.5, 3.5), xy(25.5, 7.5)
		miners := g.muster(20, components.Agent{}, xy(4, 4))
		for _, e := range miners {
			g.Get(e).Route.GoNearest([]vec{buried, exposed}, nav.Order{Within: 0.95, By: by})
		}
		g.arrive(miners, 40, func(e entity) {
			if !g.Get(e).Route.FellShort() {
				near(t, "a miner", g.Position(e), exposed, 0.95+jostle)
			}
			equal(t, "its ore", g.Get(e).Route.NextStop(), 1)
			g.Remove(e)
		})
	}
}

func TestAnOgreReachesIntoARecessWhateverLiesBehind(t *testing.T) {
	for _, within := range []float64{0, 3.5} {
		grid := grids.Blank(t, 30, 15)
		grids.FillWalls(grid, tile(14, 0), 3, 15)
		grid.SetWall(tile(14, 7), false)
		grid.SetWall(tile(15, 7), false)
		g := newGround(t, noumiso.Config{Grid: grid})
		e, goal := g.Spawn(kind{Agent: components.Agent{Radius: 0.9}, With: walker.With}, xy(3, 3)), xy(15.8, 7.5)
		g.arrive(g.send([]entity{e}, nav.Order{Goal: goal, Within: within}), 10, nil)
		near(t, "the ogre", g.Position(e), goal, 3.5)
	}
}

func TestChasersNoticeTheirTargetChangeSides(t *testing.T) {
	for _, radius := range []float64{0.4, 0.9} {
		for by := range nav.ByField + 1 {
			grid := grids.Blank(t, 60, 40)
			grids.FillWalls(grid, tile(40, 0), 1, 36)
			g := newGround(t, noumiso.Config{Grid: grid})
			target := g.Spawn(enemy, xy(41.5, 3.5))
			chaser := g.send(g.muster(1, components.Agent{Radius: radius}, xy(8, 14)), nav.Order{Target: target, Within: 2, By: by})
			g.Steps(10)
			g.Place(target, xy(39.5, 3.5))
			g.arrive(chaser, 9.5, nil)
		}
	}
}

func TestAnObjectOffersOnlyPlacesThatCanBeReached(t *testing.T) {
	r := newRig(t)
	// The nearer place is in the wall, and the lever is part of it.
	bench := r.Spawn(r.objectKind("Bench", noumiso.ObjectType{Places: []vec{{X: -1}, {X: 1}}, Use: r.tree(bt.Wait(99))}), xy(11.5, 2.5))
	chest := r.Spawn(r.objectKind("Chest", noumiso.ObjectType{}), inCell)
	lever := r.Spawn(r.objectKind("Lever", noumiso.ObjectType{}), xy(10.5, 4.5))
	sitter, late, thief, puller := r.user(west, bench), r.user(xy(2.5, 4.5), bench), r.user(east, chest), r.user(xy(2.5, 8.5), lever)
	r.run(2)
	equal(t, "the bench's users", [2]entity(r.Get(bench).SmartObject.Users()), [2]entity{0, sitter})
	equal(t, "the second to come", r.Get(late).TreeCursor.Status(), bt.Failure)
	equal(t, "the thief", r.Get(thief).TreeCursor.Status(), bt.Failure)
	equal(t, "orders that found no path", r.Counters().NoPath, 0)
	equal(t, "pulling the lever", r.finish(puller), bt.Success)
}

func TestAnArrivalIsInRangeOrHasFallenShort(t *testing.T) {
	t.Parallel()
	const mouth = 20
	for i := 0; i < 4*4*5*4; i += effort.Pick(7, 1) {
		radius, within := []float64{0.4, 0.9, 1.375, 1.9}[i%4], []float64{0.3, 1, 2, 3.2}[i/4%4]
		goal := xy(mouth-0.1+float64(i/16%5)*0.9, 10.5)
		order := nav.Order{Goal: goal, Within: within, Partial: i/80%2 == 1, By: []nav.Way{nav.BySearch, nav.ByField}[i/160]}
		r := newRig(t)
		grid, err := nav.NewGrid(30, 20, nav.Layout{})
		r.must(err)
		for j := range 200 {
			grid.SetWall(tile(mouth+j%10, j/10), j/10 != 10)
		}
		ai, err := noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 1})
		r.must(err)
		w := noumiso.NewWorld(ai)
		e := w.Spawn(kind{Agent: components.Agent{Radius: radius}, With: components.HasRoute}, xy(12.5, 5.5))
		w.Get(e).Route.Go(order)
		ai.Steps(300)
		route, gap := w.Get(e).Route, w.Position(e).Dist(goal)
		nearest := goal.X - mouth + math.Ceil(2*radius)/2 // from the last tile that a wide body can stand on
		var right bool
		switch arrived := route.Progress() == nav.Arrived; {
		case radius < 0.5 || nearest < within:
			right = arrived && !route.FellShort() && gap < within+0.01
		case nearest > max(within+radius, (radius+0.5)*math.Sqrt2) && !order.Partial && !arrived:
			right = route.Failure().Cause == nav.TooWide
		default:
			right = arrived && route.FellShort() == (gap > within+0.004) && (order.Partial || gap < max(within+radius, (radius+0.5)*math.Sqrt2)+0.25)
		}
		if !right {
			t.Errorf("radius %v, %+v: %v at %.2f, short %v, %v", radius, order, route.Progress(), gap, route.FellShort(), route.Failure())
		}
		ai.Close()
	}
}
