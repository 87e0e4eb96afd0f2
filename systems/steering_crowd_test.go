package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

func TestAnAgentsSettingsReachTheCrowd(t *testing.T) {
	const tile = 16
	// meet returns how far one with these settings strays, to pass a plain one head on, and where it is after 1/2 s.
	meet := func(settings components.Agent) (strayed, early float64) {
		r := newRigWith(t, noumiso.Config{Workers: 1}, nav.Layout{TileSize: tile})
		e, other := r.Spawn(gamepad, xy(2*tile, 8*tile)), r.Spawn(gamepad, xy(12*tile, 8*tile))
		*r.Get(e).Agent, r.Get(e).Intent.Move, r.Get(other).Intent.Move = settings, xy(1, 0), xy(-1, 0)
		r.run(30)
		early = r.Position(e).X/tile - 2
		r.run(90)
		return math.Abs(r.Position(e).Y/tile - 8), early
	}
	plain, _ := meet(components.Agent{})
	proud, _ := meet(components.Agent{RightOfWay: 1})
	apart, _ := meet(components.Agent{Layers: 2})
	_, sluggish := meet(components.Agent{Acceleration: 4 * tile})
	if plain < 0.3 || proud > plain/2 || apart != 0 || math.Abs(sluggish-0.5) > 0.02 {
		t.Errorf("it strayed by %v, %v with right of way and %v on another layer; from rest it went %v", plain, proud, apart, sluggish)
	}
}

func TestASluggishAgentFollowsItsRoute(t *testing.T) {
	for _, acceleration := range []float64{4, 8, 30} {
		r := newRig(t)
		e := r.Spawn(walker, west)
		r.Get(e).Agent.Acceleration = acceleration
		r.Get(e).Route.Go(nav.Order{Goal: east})
		r.run(600)
		equal(t, "progress", r.Get(e).Route.Progress(), nav.Arrived)
		near(t, "end", r.Position(e), east, 0.5)
	}
}

func TestASleeperThatIsPutOnAnotherWakesAtOnce(t *testing.T) {
	r := newRig(t)
	e, other := r.Spawn(gamepad, west), r.Spawn(gamepad, east)
	r.run(2)
	r.Place(e, east.Add(xy(0.1, 0)))
	r.run(3)
	if got := r.Position(e).Dist(r.Position(other)); got < 0.2 {
		t.Errorf("they are %v apart", got)
	}
}

func TestSleepAndRetreatAreInTheSnapshot(t *testing.T) {
	r := newRig(t)
	for y := 7; y < 10; y++ {
		r.Grid().SetWall(nav.Tile{X: 10, Y: y}, true)
	}
	for i := range 6 {
		left, right := xy(7.5, 3.5+float64(i)), xy(13.5, 3.5+float64(i))
		r.Get(r.Spawn(walker, left)).Route.Go(nav.Order{Goal: right.Add(xy(3, 0))})
		r.Get(r.Spawn(walker, right)).Route.Go(nav.Order{Goal: left.Sub(xy(3, 0))})
	}
	var s systems.Snapshot
	for range 40 {
		r.Save(&s)
		r.Steps(23)
		want := r.Hash()
		r.must(r.Restore(&s))
		r.Steps(23)
		equal(t, "hash", r.Hash(), want)
	}
	equal(t, "arrivals", r.Counters().Arrivals, 12)
}
