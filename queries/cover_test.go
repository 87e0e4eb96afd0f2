package queries_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// The judge is another agent's sight.
func TestWhoHasReachedCoverIsHidden(t *testing.T) {
	const cases = 160
	hid := 0
	for seed := range cases {
		d := &dice{bt.Rand(seed)}
		unit := oneOf(d, 1.0, 16)
		grid, err := nav.NewGrid(30, 30, nav.Layout{TileSize: unit})
		if err != nil {
			t.Fatal(err)
		}
		for range 16 {
			x, y, w, h := d.IntN(28), d.IntN(28), 1+d.IntN(3), 1+d.IntN(3)
			for i := range w * h {
				grid.SetWall(nav.Tile{X: x + i%w, Y: y + i/w}, true)
			}
		}
		point := func() vec { return vec{X: d.between(8, 22), Y: d.between(8, 22)}.Scale(unit) }
		from, foe, radius := point(), point(), oneOf(d, 0.4, 0.4, 0.2, 0.9)*unit
		if !grid.ClearFor(nav.Mover{Radius: radius}, from, from) || !grid.Visible(from, foe) {
			continue
		}
		r := newRigWith(t, noumiso.Config{Workers: 1, Grid: grid})
		places := oneOf(d, q.Grid(8*unit, unit), q.Circle(8*unit, 0.7*unit), q.CoverSpots(8*unit))
		e := r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: radius}, Tree: r.tree(bt.Sequence(
			q.Best(r.spot, places, q.HiddenFrom(q.Point(foe)), q.Near(q.Self, 15*unit)),
			noumiso.MoveTo(r.spot, oneOf(d, 0, 0.5, 1)*unit), bt.Script("size = 1"), bt.Wait(99),
		))}, from)
		for r.Frame() < 400 && !r.size.IsSet(r.board(e)) {
			r.Step()
		}
		if !r.size.IsSet(r.board(e)) {
			continue
		}
		hid++
		watcher := r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1, Radius: -1}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 60 * unit}}}, foe)
		r.Steps(15)
		if _, seen := r.Get(watcher).Sensors.Recall(sensors.Filter{InView: true}, r.Now()); seen {
			t.Errorf("seed %d: at %v, for the spot %v, it is seen from %v", seed, r.Position(e), r.spot.Get(r.board(e)), foe)
		}
	}
	if hid < cases/3 {
		t.Errorf("only %d took cover", hid)
	}
}

func TestCoverSpotsAreBesideWallsForAnyWidth(t *testing.T) {
	r := field(t, noumiso.Config{Workers: 1})
	for y := range 40 {
		r.Grid().SetWall(nav.Tile{X: 25, Y: y}, true)
	}
	r.question.At = middle
	for radius, x := range map[float64]float64{0.4: 24.5, 0.6: 24, 1: 24, 1.1: 23.5, 1.4: 23.5, 2: 23} {
		r.question.Agent.Radius = radius
		spots := r.all(q.CoverSpots(8))
		if len(spots) < 10 || slices.ContainsFunc(spots, func(it q.Item) bool { return it.At.X != x && it.At.X != 51-x }) {
			t.Errorf("radius %v: got %v, want those at x = %v", radius, spots, x)
		}
	}
}

func TestTwoWhoPickOneSpotBothEndHidden(t *testing.T) {
	for seed := range 12 {
		d, r := &dice{bt.Rand(seed)}, field(t, noumiso.Config{Workers: 1})
		r.Grid().SetWall(nav.Tile{X: 20, Y: 20}, true)
		r.Grid().SetWall(nav.Tile{X: 28, Y: 20}, true)
		foe := vec{X: 12.5, Y: 20.5}
		tree := r.tree(bt.Sequence(
			q.Best(r.spot, q.CoverSpots(9), q.HiddenFrom(q.Point(foe)), q.Near(q.Self, 15)),
			noumiso.MoveTo(r.spot, 1), bt.Script("size = 1"), bt.Wait(99),
		))
		var pair []noumiso.Entity
		for _, y := range []float64{d.between(16, 19), d.between(21, 22)} {
			pair = append(pair, r.Spawn(noumiso.Kind{Tree: tree}, vec{X: d.between(22, 24), Y: y}))
		}
		r.Steps(480)
		for _, e := range pair {
			if at := r.Position(e); !r.size.IsSet(r.board(e)) || r.Grid().Visible(foe, at) {
				t.Errorf("seed %d: one is at %v for the spot %v, and has arrived: %v", seed, at, r.spot.Get(r.board(e)), r.size.IsSet(r.board(e)))
			}
		}
	}
}

func TestAnOccupiedSpotHidesNobodyElse(t *testing.T) {
	for _, hidden := range []bt.Node{q.HiddenFrom(place(0, 1)), q.VisibleFrom(place(0, 1), q.Not())} {
		r := newRig(t)
		r.question.Agent.Radius = 0.4
		r.Spawn(noumiso.Kind{}, tile(4, 1))
		r.expect("the free spot", r.all(q.Line(place(4, 1), place(5, 1), 1), hidden), tile(5, 1))
	}
}
