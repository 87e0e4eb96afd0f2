package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso/planner/bt"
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
