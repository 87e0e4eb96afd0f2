package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/systems"
)

var beat = []vec{xy(4.5, 1.5), east, xy(6.5, 8.5)}

// visits runs for some frames, and returns which stops of the beat an agent has come to and for how many frames
// it has stood still on its way.
func (r *rig) visits(e entity, frames int) (seen string, pauses int) {
	last := -1
	for range frames {
		before := r.Position(e)
		if r.run(1); r.Position(e) == before && r.Get(e).Route.Progress().Active() {
			pauses++
		}
		for i, stop := range beat {
			if i != last && r.Position(e).Dist(stop) < 0.3 {
				seen, last = seen+fmt.Sprint(i), i
			}
		}
	}
	return seen, pauses
}

func TestToursVisitTheirStopsWithoutPausing(t *testing.T) {
	for repeat, want := range map[nav.Repeat]string{nav.Once: "012", nav.Loop: "0120120", nav.BackAndForth: "0121012"} {
		for _, byTree := range []bool{false, true} {
			r := newRig(t)
			points := noumiso.Points(r.defs, "beat")
			var e entity
			if byTree {
				e = r.thinker(west, noumiso.MoveAlong(points, repeat), bt.Wait(100))
				points.Set(r.board(e), beat)
			} else {
				e = r.Spawn(walker, west)
				r.Get(e).Route.Tour(nav.Tour{Stops: beat, Repeat: repeat}, nav.Order{})
			}
			seen, pauses := r.visits(e, 1500)
			equal(t, fmt.Sprint("visits, going ", repeat), seen[:min(len(seen), 7)], want)
			equal(t, "pauses", pauses, 0)
			equal(t, "has arrived", r.happened(systems.Arrived, e, 0) == 1, repeat == nav.Once)
		}
	}
}

func TestMoveAlongFollowsItsKey(t *testing.T) {
	r := newRig(t)
	points := noumiso.Points(r.defs, "beat")
	e := r.thinker(xy(15.5, 4.5), noumiso.MoveAlong(points, nav.Once).With("nearest", "true"))
	equal(t, "status with no points", r.finish(e), bt.Failure)
	points.Set(r.board(e), beat)
	r.run(2)
	equal(t, "first stop", r.Get(e).Route.NextStop(), 1)
	points.Set(r.board(e), []vec{west})
	equal(t, "status", r.finish(e), bt.Success)
	near(t, "end", r.Position(e), west, 0.26)

	points.Set(r.board(e), []vec{west, inCell})
	equal(t, "status with a stop cut off", r.finish(e), bt.Failure)
	points.Set(r.board(e), beat)
	r.run(20)
	points.Clear(r.board(e))
	r.standsStill(e)
}

func TestTheSafetyNetDoesAsConfigured(t *testing.T) {
	for _, c := range []struct {
		safety  nav.Safety
		want    nav.Progress
		seconds float64
	}{
		{nav.Safety{}, nav.Stuck, 5},
		{nav.Safety{Patience: 0.5, Tries: 2}, nav.Stuck, 1.5},
		{nav.Safety{Patience: 0.5, Tries: 1, Warp: true}, nav.Arrived, 0.7},
		{nav.Safety{Patience: math.Inf(1)}, nav.Moving, 20},
	} {
		r := newRigWith(t, noumiso.Config{Safety: c.safety}, nav.Layout{})
		e := r.Spawn(walker, west)
		r.Get(e).Agent.GameMoves = true // and the game never does
		for r.Get(e).Route.Go(nav.Order{Goal: xy(8.5, 2.5)}); r.Get(e).Route.Progress().Active() && r.Now() < 20; {
			r.run(1)
		}
		if got := r.Get(e).Route.Progress(); got != c.want || math.Abs(r.Now()-c.seconds) > 0.4 {
			t.Errorf("%+v: %v after %.1f s, want %v after %v", c.safety, got, r.Now(), c.want, c.seconds)
		}
		equal(t, "has leapt", r.happened(systems.Leapt, e, 0) == 1, c.safety.Warp)
	}
	r := newRig(t)
	_, err := noumiso.New(r.defs, noumiso.Config{Grid: r.Grid(), Safety: nav.Safety{Tries: -1}})
	mentions(t, err, "Config.Safety")
}

func TestCoastingBridgesAQuery(t *testing.T) {
	for coast, perRound := range map[float64]int{0: 3, 0.05: 0} {
		r := newRig(t)
		e := r.thinker(xy(4.5, 5.5), queries.Best(r.goal, queries.Grid(2, 1), queries.Far(queries.Self, 9)),
			noumiso.MoveTo(r.goal, 0).WithNumber("coast", coast))
		r.run(5)
		pauses := 0
		for r.Counters().Arrivals < 6 {
			if r.run(1); r.Get(e).Intent.Move == (vec{}) && r.Counters().Arrivals < 6 {
				pauses++
			}
		}
		equal(t, "frames at a standstill", pauses, 5*perRound)
		r.Get(e).TreeCursor.Run(nil)
		r.run(3)
		r.standsStill(e)
	}
}
