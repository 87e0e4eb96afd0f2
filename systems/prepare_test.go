package systems_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

// newExpanse is a rig on 1,024×1,024 tiles, with a wall between the camp and the front.
func newExpanse(t *testing.T, workers int) *rig {
	var err error
	r := newRig(t)
	r.AI, err = noumiso.New(r.defs, noumiso.Config{Grid: grids.Blank(t, 1024, 1024), Workers: workers})
	r.must(err)
	t.Cleanup(r.Close)
	r.World = noumiso.NewWorld(r.AI)
	r.fill(40, 0, 2, 30, 0)
	return r
}

// buildsUntil runs until something holds, and returns in how many frames there was building.
func (r *rig) buildsUntil(what string, holds func() bool) (frames int) {
	r.t.Helper()
	before := r.Counters().BuildUnits
	r.until(what, 60, func() bool {
		spent := r.Counters().BuildUnits - before
		equal(r.t, "a frame's building is within its allowance", spent < 110_000, true)
		before, frames = before+spent, frames+min(spent, 1)
		return holds()
	})
	return frames
}

func TestANewSizeOrClassIsMappedOverSeveralFrames(t *testing.T) {
	for _, c := range []struct {
		body     noumiso.Agent
		by       nav.Way
		prepared bool
		builds   bool
	}{
		{},
		{body: noumiso.Agent{Radius: 1.4}, builds: true},
		{body: noumiso.Agent{Radius: 0.9, Class: nav.Swimming}, builds: true},
		{body: noumiso.Agent{Radius: 0.9, Class: nav.Swimming}, prepared: true},
		{by: nav.ByZones, builds: true},
	} {
		r, k := newExpanse(t, 1), walker
		k.Agent = c.body
		if c.prepared {
			r.Prepare(nav.Mover{Class: c.body.Class, Radius: c.body.Radius})
		}
		e := r.Spawn(k, camp)
		r.Get(e).Route.Go(nav.Order{Goal: front, By: c.by})
		frames := r.buildsUntil("the order to end", func() bool { return r.Get(e).Route.Progress() == nav.Arrived })
		if frames > 12 || frames == 1 && c.by != nav.ByZones || frames > 0 != c.builds {
			t.Errorf("%+v: there was building in %d frames", c, frames)
		}
	}
}

func TestASquadAndAConvoyWaitForTheirMaps(t *testing.T) {
	r, wide := newExpanse(t, 2), walker
	wide.Agent.Radius = 0.7
	b, sent := r.squad(virtual, group.Line, 6, camp), r.huddle(wide, 3, xy(10, 60))
	b.orders().Go(front)
	r.Send(sent.members, nav.Order{Goal: xy(60, 60)})
	frames := r.buildsUntil("the march to end", func() bool { return b.orders().Progress() == nav.Arrived })
	equal(t, "there was building in several frames", frames > 3, true)
	equal(t, "marches", r.Counters().Marches, 1)
	for _, e := range sent.members {
		equal(t, "the progress of one that was sent", r.Get(e).Route.Progress(), nav.Arrived)
	}
	sent.standsApart()
}

func TestARestoredGameWaitsAsLongAsTheSavedOne(t *testing.T) {
	r, wide := newExpanse(t, 1), walker
	wide.Agent.Radius = 1.4
	r.Get(r.Spawn(wide, camp)).Route.Go(nav.Order{Goal: front, By: nav.ByZones})
	var saved [8]noumiso.Snapshot
	for i := range saved {
		r.Save(&saved[i])
		r.fill(500, 60*i, 3, 3, 0)
		r.run(1)
	}
	r.run(30)
	want := r.Hash()
	for i := range saved {
		cold := newExpanse(t, 2)
		_, err := cold.Load(&saved[i])
		r.must(err)
		r.must(r.Restore(&saved[i]))
		for _, r := range []*rig{r, cold} {
			for i := i; i < len(saved); i++ {
				r.fill(500, 60*i, 3, 3, 0)
				r.run(1)
			}
			r.run(30)
			equal(t, "the hash", r.Hash(), want)
		}
	}
}

func TestLargeSquadsTakeTurnsToShareOutTheirPlaces(t *testing.T) {
	r := newExpanse(t, 1)
	var squads []band
	for i := range 8 {
		squads = append(squads, r.squad(virtual, group.Box, 200, xy(100+40*float64(i), 200)))
	}
	placed := func() (n int) {
		for _, b := range squads {
			if _, ok := r.PlaceInSquad(b.members[0]); ok {
				n++
			}
		}
		return n
	}
	r.run(1)
	equal(t, "some but not all have places after a frame", placed() > 0 && placed() < len(squads), true)
	r.run(7)
	equal(t, "squads with places after 8 frames", placed(), len(squads))
}

func TestManyConvoysToOnePlaceAreGivenSpotsInTurn(t *testing.T) {
	r, goal := newExpanse(t, 1), xy(100.5, 100.5)
	b := r.block(32, 32, 1, xy(100, 100))
	r.run(1)
	for i := 0; i < len(b.members); i += 4 {
		r.Send(b.members[i:i+4], nav.Order{Goal: goal})
	}
	withSpots := func() (n int) {
		for _, e := range b.members {
			if way := r.Get(e).Route.AppendAhead(nil, r.Grid()); len(way) == 0 || way[len(way)-1] != goal {
				n++
			}
		}
		return n
	}
	r.run(1)
	equal(t, "some but not half have spots after a frame", withSpots() > 0 && withSpots() < len(b.members)/2, true)
	r.until("all but the one in the middle to have spots", 1, func() bool { return withSpots() >= len(b.members)-1 })
}

func TestAQueryWaitsForTheMapOfItsSizeAndHoldsUpNoOther(t *testing.T) {
	r := newExpanse(t, 1)
	pick := r.tree(queries.Best(r.goal, queries.Grid(4, 1), queries.Reachable()), bt.Wait(99))
	wide, small := r.Spawn(kind{Agent: noumiso.Agent{Radius: 1.4}, Tree: pick}, camp), r.Spawn(kind{Tree: pick}, front)
	answered := func(e entity) bool { return r.goal.Get(r.board(e)) != vec{} }
	r.run(2)
	equal(t, "only the small one has an answer", answered(small) && !answered(wide), true)
	equal(t, "there was more building", r.buildsUntil("the other to have one", func() bool { return answered(wide) }) > 0, true)
}

func TestASearchWaitsForTheMapOfItsSize(t *testing.T) {
	r, hunter := newExpanse(t, 1), receiver(sensors.Hurt)
	hunter.Agent.Radius, hunter.Tree = 1.4, r.tree(noumiso.Search(0))
	e := r.Spawn(hunter, camp)
	r.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Source: r.Spawn(enemy, front), Position: front, Target: e})
	suspects := func() bool { return len(r.AppendUnsearched(nil, e)) > 0 }
	r.run(3)
	equal(t, "it has begun to look", suspects(), false)
	r.buildsUntil("it to begin", suspects)
}

func TestManySquadsSetOffInTurn(t *testing.T) {
	r := newExpanse(t, 1)
	for i := range 100 {
		r.squad(virtual, group.Line, 2, xy(100+5*float64(i), 200)).orders().Go(xy(100+5*float64(i), 260))
	}
	r.until("the first to march", 1, func() bool { return r.Counters().Marches > 0 })
	equal(t, "under half march in that frame", r.Counters().Marches < 50, true)
	r.run(6)
	equal(t, "marches 6 frames later", r.Counters().Marches, 100)
}

func TestConvoysThatAWallCutsOffFromTheirSpotsAreGivenOthersInTurn(t *testing.T) {
	t.Parallel()
	r, goal := newExpanse(t, 1), xy(128.5, 110.5)
	b := r.block(24, 24, 1, xy(100, 100))
	r.run(1)
	for some := range slices.Chunk(b.members, 2) {
		r.Send(some, nav.Order{Goal: goal})
	}
	count := func(holds func(end vec) bool) (n int) {
		for _, e := range b.members {
			if way := r.Get(e).Route.AppendAhead(nil, r.Grid()); r.Get(e).Route.Progress() == nav.NoPath {
				t.Fatal("one has given up")
			} else if len(way) > 0 && holds(way[len(way)-1]) {
				n++
			}
		}
		return n
	}
	spotless, beyond := func(end vec) bool { return end == goal }, func(end vec) bool { return end.X > 130 }
	r.run(20)
	equal(t, "many have spots beyond the line", count(beyond) > 100 && count(spotless) <= 1, true)
	r.fill(130, 0, 1, 1024, 0)
	r.run(1)
	equal(t, "some wait for a spot after a frame", count(spotless) > 10, true)
	var saved noumiso.Snapshot
	r.Save(&saved)
	r.run(40)
	equal(t, "spots beyond the wall", count(beyond), 0)
	equal(t, "units on the goal itself, besides one", max(count(spotless), 1)-1, 0)
	want := r.Hash()
	r.must(r.Restore(&saved))
	r.run(40)
	equal(t, "the hash after a restore", r.Hash(), want)
}
