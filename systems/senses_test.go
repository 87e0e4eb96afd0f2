package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func TestSightWritesKeysAndEvents(t *testing.T) {
	r := newRig(t)
	eyes := r.senses()
	eyes.Sight.Cone = math.Pi / 2
	e := r.Spawn(kind{Sensors: eyes}, xy(7.5, 2.5))
	r.Spawn(kind{}, xy(8.5, 2.5))
	other, ahead := r.Spawn(enemy, east), xy(9.5, 3.5)
	sees := func(where string, want entity) {
		t.Helper()
		r.run(8)
		equal(t, where, r.target.Get(r.board(e)), want)
		equal(t, where+", key is set", r.target.IsSet(r.board(e)), want != 0)
	}
	sees("behind the wall", 0)
	r.Place(other, ahead)
	sees("ahead", other)
	r.Place(other, west)
	sees("behind its back", 0)
	equal(t, "last seen at", r.seenAt.Get(r.board(e)), ahead)
	equal(t, "remembered", r.Get(e).Sensors.Records()[0].Who, other)
	r.Agents().Face(e, xy(-1, 0))
	sees("after turning", other)
	r.Get(other).Agent.Team = 0
	sees("after it changes sides", 0)
	r.Get(other).Agent.Team = 2
	sees("after it changes again", other)
	r.Remove(other)
	sees("removed", 0)
	equal(t, "Sensed events", r.happened(systems.Sensed, e, other), 3)
	equal(t, "Lost events", r.happened(systems.Lost, e, other), 3)
	equal(t, "all events", len(r.events), 6)

	r.Get(e).Sensors.Forget()
	r.run(1)
	equal(t, "records after Forget", len(r.Get(e).Sensors.Records()), 0)
}

func TestAnAllySpawnedInMidFrameIsNoEnemy(t *testing.T) {
	r := newRig(t)
	watcher := enemy
	watcher.Sensors = r.senses()
	r.Spawn(watcher, west)
	for range 12 {
		r.Run(systems.SyncIn)
		r.Spawn(enemy, xy(4, 4))
		r.Run(systems.Senses)
	}
	equal(t, "has looked", r.Counters().Looks > 0, true)
	equal(t, "sightings", r.Counters().Sightings, 0)
}

func TestNoisesAreHeardInTheNextFrame(t *testing.T) {
	r := newRig(t)
	at := xy(8.5, 2.5)
	shouter := r.Spawn(kind{Sensors: r.senses(), Tree: r.tree(r.do("Shout", func(a *actor) { a.MakeNoise(7) }), bt.Wait(9))}, at)
	listener, far := r.Spawn(kind{Sensors: r.senses()}, east), r.Spawn(kind{Sensors: r.senses()}, xy(16, 2.5))
	r.run(1)
	equal(t, "heard at once", r.heardAt.IsSet(r.board(listener)), false)
	r.run(3)
	equal(t, "heard through the wall", r.heardAt.Get(r.board(listener)), at)
	equal(t, "Sensed events", r.happened(systems.Sensed, listener, shouter), 1)
	equal(t, "heard beyond its radius", r.heardAt.IsSet(r.board(far)), false)
	equal(t, "heard by its maker", r.heardAt.IsSet(r.board(shouter)), false)
}

func TestSightHeedsOpacityAndNotWalkability(t *testing.T) {
	r := newRig(t)
	e, other := r.Spawn(kind{Sensors: r.senses()}, xy(8.5, 2.5)), r.Spawn(enemy, xy(12.5, 2.5))
	r.Grid().SetOpaque(nav.Tile{X: 10, Y: 2}, false)
	r.run(8)
	equal(t, "through a window", r.target.Get(r.board(e)), other)
	r.Grid().SetOpaque(nav.Tile{X: 11, Y: 2}, true)
	r.run(8)
	equal(t, "through smoke", r.target.Get(r.board(e)), 0)
}

func TestRangesConesAndStealth(t *testing.T) {
	r := newRig(t)
	eyes := r.senses()
	eyes.Sight = sensors.Sight{Range: 6, LoseRange: 9, Cone: 1, PeripheralCone: 3, PeripheralRange: 3, CloseRange: 1}
	eye := xy(5, 7)
	e, other := r.Spawn(kind{Sensors: eyes}, eye), r.Spawn(enemy, eye)
	for _, step := range []struct {
		offset  vec
		stealth float64
		seen    bool
	}{
		{xy(7, 0), 0, false}, {xy(5.9, 0), 0, true}, {xy(8.9, 0), 0, true}, {xy(9.1, 0), 0, false}, {xy(8.9, 0), 0, false},
		{xy(2, 2), 0, true}, {xy(2.5, 2.5), 0, false}, {xy(-0.9, 0), 0, true}, {xy(-1.1, 0), 0, false},
		{xy(3.1, 0), 0.5, false}, {xy(2.9, 0), 0.5, true}, {xy(0.5, 0), 1, false},
	} {
		r.Place(other, eye.Add(step.offset))
		r.Get(other).Agent.Stealth = step.stealth
		r.run(8)
		equal(t, fmt.Sprint(step), r.target.IsSet(r.board(e)), step.seen)
	}
}

func TestAwarenessWritesKeysAsItBuildsAndFades(t *testing.T) {
	r := newRig(t)
	eyes, level := r.senses(), noumiso.Key[float64](r.defs, "awareness")
	eyes.Sight.Notice, eyes.Awareness, eyes.GlimpsedAt = 1, level, r.goal
	e, other := r.Spawn(kind{Sensors: eyes}, west), r.Spawn(enemy, xy(6.5, 2.5))
	r.run(48) // at half the range, noticing takes 1.5 s
	equal(t, "noticed early", r.target.IsSet(r.board(e)), false)
	equal(t, "half aware", math.Abs(level.Get(r.board(e))-0.5) < 0.1, true)
	equal(t, "AwarenessOf", r.Get(e).Sensors.AwarenessOf(other), level.Get(r.board(e)))
	equal(t, "glimpsed at", r.goal.Get(r.board(e)), xy(6.5, 2.5))
	r.run(56)
	equal(t, "noticed", r.target.Get(r.board(e)), other)
	r.Place(other, east)
	r.run(30)
	equal(t, "half faded", math.Abs(level.Get(r.board(e))-0.5) < 0.11, true)
	r.run(40)
	equal(t, "faded", level.Get(r.board(e)), 0)
}

func TestFiltersFollowTheRelations(t *testing.T) {
	for _, of := range []sensors.Relation{sensors.Hostile, sensors.Neutral, sensors.Friendly, sensors.Hostile | sensors.Neutral} {
		r := newRig(t)
		r.Relations().Set(0, 2, sensors.Neutral)
		r.Relations().SetOneWay(0, 3, sensors.Friendly)
		e := r.Spawn(kind{Sensors: components.Sensors{
			Sight: sensors.Sight{Range: 5, Of: of}, Hearing: sensors.Hearing{Range: 5, Of: of}, Touch: sensors.Touch{Range: 5, Of: of},
			Retention: sensors.Retention{Records: 12},
		}}, west)
		for team, relation := range []sensors.Relation{sensors.Friendly, sensors.Hostile, sensors.Neutral, sensors.Friendly} {
			other := r.Spawn(kind{Agent: components.Agent{Team: uint8(team)}}, xy(4, 4))
			r.MakeNoise(sensors.Noise{Position: xy(4, 4), Radius: 5, Source: other})
			r.run(8)
			equal(t, fmt.Sprint("senses that found team ", team, " by filter ", of), r.happened(systems.Sensed, e, other), 3*int(min(relation&of, 1)))
		}
	}
}

func TestNewsWakesATreeAfterTheReactionTime(t *testing.T) {
	for _, reaction := range []int{0, 1, 20} {
		r := newRig(t)
		ears := r.senses()
		ears.Sight.Interval, ears.Retention.Reaction = 100, float64(reaction)/60
		e := r.Spawn(kind{Sensors: ears, Tree: r.tree(bt.Selector(
			bt.If("heardAt").Aborts(bt.Both).Then(bt.Script("n = 1"), bt.Wait(100)), bt.Wait(100),
		))}, west)
		r.run(3)
		ticks := r.Counters().Ticks
		r.MakeNoise(sensors.Noise{Position: xy(4, 4), Radius: 5})
		r.run(reaction)
		equal(t, fmt.Sprint("ticks within a reaction of ", reaction), r.Counters().Ticks, ticks)
		r.run(1)
		equal(t, fmt.Sprint("reacted after ", reaction), r.count.Get(r.board(e)), 1)
	}
}

func TestLooksAreStaggered(t *testing.T) {
	r := newRig(t)
	for range 600 {
		r.Spawn(kind{Sensors: r.senses()}, west)
	}
	r.run(2)
	for frame := range 30 {
		before := r.Counters().Looks
		r.run(1)
		if looks := r.Counters().Looks - before; looks < 95 || looks > 105 {
			t.Fatalf("frame %d has %d looks, not a sixth of 600", frame, looks)
		}
	}
}

func TestTheLookBudgetStarvesNobody(t *testing.T) {
	const budget = 300
	r := newRigWith(t, noumiso.Config{Workers: 1, LookBudget: budget}, nav.Layout{})
	for range 200 {
		r.Spawn(kind{Sensors: r.senses()}, west)
	}
	other := r.Spawn(enemy, xy(4, 4))
	r.run(30)
	r.Place(other, xy(5, 5))
	before := r.Counters()
	r.run(20)
	after := r.Counters()
	equal(t, "within the budget", after.LookUnits-before.LookUnits <= 20*budget, true)
	equal(t, "looks were put off", after.LooksPutOff > before.LooksPutOff, true)
	for e := range r.Agents().All() {
		if e != other {
			equal(t, "everyone has looked again", r.seenAt.Get(r.board(e)), xy(5, 5))
		}
	}
}
