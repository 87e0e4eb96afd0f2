package queries_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	q "github.com/noumiso/noumiso/queries"
)

func TestAnAskerOfTwoTilesLooksThroughAGapOfTwo(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 1, Grid: grids.Drawn(t, `
		...###...
		.........
		.........
		...###...`)})
	r.question.At, r.question.Agent.Radius = vec{X: 1, Y: 2}, 1
	beyond, inGap := vec{X: 8, Y: 2}, vec{X: 4, Y: 2}
	r.expect("the walk", r.all(q.Items(q.Point(beyond)), q.Reachable(), q.PathLength(q.Self, q.Between(7, 7))), beyond)
	r.expect("the path", r.all(q.AlongPath(q.Self, q.Point(beyond), 3, q.Stretch(3, 4))), inGap)
	r.expect("the flood", r.all(q.WithinWalk(3), q.Distance(q.Self, q.AtLeast(2.5))), inGap)
	r.expect("the clearance", r.all(q.Items(q.Point(inGap)), q.Clearance(q.Between(1, 1))), inGap)
	r.expect("snapping", r.all(q.Items(q.Point(vec{X: 4.2, Y: 0.5})), q.Snap(2)), inGap)
	r.expect("the lattice", r.all(q.Grid(1, 1, q.Around(q.Point(vec{X: 4, Y: 2.3}))), q.Distance(q.Point(inGap), q.AtMost(0.9))), vec{X: 4, Y: 2.3})

	r.question.Agent.Radius = 2
	r.expect("the clearance where it does not fit", r.all(q.Items(place(4, 1)), q.Clearance(q.Between(0.5, 0.5))), tile(4, 1))

	r.question.At.X, r.question.Agent.Radius = 1.5, 1.1
	r.expect("a wider asker", r.all(q.Items(q.Point(vec{X: 7.5, Y: 1.5})), q.Reachable()))
}

func TestQueriesAgreeWithASweptBody(t *testing.T) {
	for seed := range uint64(12) {
		dice := rng.New(seed, 24)
		side := 2 + int(seed%4)
		g, radius := grids.Rooms(t, &dice, 48, side), float64(side)/2
		r := newRigWith(t, noumiso.Config{Workers: 1, Grid: g})
		r.question.At, r.question.Agent.Radius = grids.AnyRoomFor(g, &dice, side), radius
		flooded := r.all(q.WithinWalk(20))
		for _, it := range flooded {
			if grids.WallGap(g, it.At, radius) < radius {
				t.Fatalf("seed %d: a width of %d does not fit at %v", seed, side, it.At)
			}
		}
		for range 12 {
			to := grids.AnyRoomFor(g, &dice, side)
			target := q.Items(q.Point(to))
			reached := len(r.all(target, q.Reachable())) > 0
			if !reached && grids.SquarePasses(g, side, r.question.At, to) || reached && !grids.DiscMayPass(g, radius, r.question.At, to) {
				t.Fatalf("seed %d: a width of %d reaches %v: %v", seed, side, to, reached)
			}
			near := len(r.all(target, q.PathLength(q.Self, q.AtMost(20)))) > 0
			if near != slices.ContainsFunc(flooded, func(it q.Item) bool { return it.At == to }) {
				t.Fatalf("seed %d: the flood and the path's length disagree on %v", seed, to)
			}
		}
		if side%2 != 0 {
			continue
		}
		kept := r.all(q.Grid(9.1, 0.73))
		for _, it := range r.all(q.Grid(9.1, 0.73, q.InWalls())) {
			room := grids.WallGap(g, it.At, radius)
			// Only in a gap of the asker's own width is a point kept that is a little off the middle.
			fits, inGap := room >= radius, room > radius-0.71 && isInGap(g, it.At, radius)
			if is := slices.Contains(kept, it); fits && !is || is && room < radius-0.002 && !inGap {
				t.Fatalf("seed %d: for a width of %d, %v has %v of room, and is kept: %v", seed, side, it.At, room, is)
			}
		}
	}
}

// isInGap reports whether a disc on the corner nearest p can move a tile in neither direction along some axis.
func isInGap(g *nav.Grid, p vec, radius float64) bool {
	blocked := func(dx, dy float64) bool {
		return grids.WallGap(g, vec{X: math.Round(p.X) + dx, Y: math.Round(p.Y) + dy}, radius) < radius
	}
	return blocked(-1, 0) && blocked(1, 0) || blocked(0, -1) && blocked(0, 1)
}
