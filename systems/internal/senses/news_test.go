package senses_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// tries returns a tree whose observer's branch counts and fails, above one that never ends.
func tries(condition string) string {
	return "{Selector: [{" + condition + ", abort: LowerPriority, do: [{Script: n += 1}, AlwaysFailure]}, {Wait: 999}]}"
}

func TestANewStimulusFiresAnObserverAgain(t *testing.T) {
	for _, c := range []struct {
		condition string
		sense     sensors.Sense
		reaction  float64
		padding   int // keys before the one that is written, to put it on a later page
	}{
		{"If: key", sensors.Heard, 0, 0},
		{"If: key", sensors.Heard, 0.25, 70},
		{"If: key && n < 9", sensors.Hurt, 0, 20},
		{"If: key", sensors.Told, 0.25, 0},
		{"Remembers: {}", sensors.Heard, 0, 0},
		{"Remembers: {relation: Hostile}", sensors.Hurt, 0.25, 0},
	} {
		s := newStage(t, open(9, 9), noumiso.Config{})
		for i := range c.padding {
			noumiso.Key[int](s.defs, fmt.Sprint("pad", i))
		}
		key := noumiso.Key[noumiso.Vec](s.defs, "key")
		s.defs.OnSensed(sensors.Hurt|sensors.Told, noumiso.SenseKeys{At: key})
		senses := noumiso.Sensors{Hearing: noumiso.Hearing{Range: 9}, HeardAt: key, Receives: sensors.Hurt | sensors.Told}
		senses.Retention.Reaction = c.reaction
		e, foe := s.Spawn(noumiso.Kind{Tree: s.tree(tries(c.condition)), Sensors: senses}, mid(1, 1)), s.foe(mid(5, 5))
		for i, at := range []noumiso.Vec{mid(2, 2), mid(3, 3), mid(3, 3)} {
			s.Steps(7)
			s.Emit(noumiso.Stimulus{Sense: c.sense, Source: foe, Position: at, Radius: 9})
			s.Steps(60)
			equal(t, fmt.Sprint(c, ": tries"), s.n.Get(s.Get(e).Blackboard), i+1)
		}
		key.Set(s.Get(e).Blackboard, mid(4, 4))
		s.Steps(60)
		equal(t, fmt.Sprint(c, ": the game's own write is no stimulus"), s.n.Get(s.Get(e).Blackboard), 3)
	}
}

func TestNewsLeavesARunningBranchAlone(t *testing.T) {
	s := newStage(t, open(9, 9), noumiso.Config{})
	tree := s.tree("{Selector: [{If: spot, abort: Both, do: [{Script: n += 1}, {Wait: 99}]}, {Wait: 99}]}")
	e := s.Spawn(noumiso.Kind{Tree: tree, Sensors: noumiso.Sensors{Hearing: noumiso.Hearing{Range: 9}, HeardAt: s.spot}}, mid(1, 1))
	for i := range 3 {
		s.MakeNoise(sensors.Noise{Position: mid(i, 2), Radius: 9})
		s.Steps(5)
	}
	equal(t, "starts", s.n.Get(s.Get(e).Blackboard), 1)
}

func TestAChangeOfFocusIsNewsAndStayingInViewIsNot(t *testing.T) {
	for _, key := range []string{"enemy", "spot"} {
		s := newStage(t, open(30, 9), noumiso.Config{})
		eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 20}, Seen: s.enemy, SeenAt: s.spot}
		e, far := s.Spawn(noumiso.Kind{Tree: s.tree(tries("If: " + key)), Sensors: eyes}, mid(1, 1)), s.foe(mid(15, 1))
		for y := range 4 {
			s.Place(far, mid(15, y))
			s.Steps(20)
		}
		equal(t, key+": while one walks in view", s.n.Get(s.Get(e).Blackboard), 1)
		s.foe(mid(4, 1))
		s.Steps(20)
		equal(t, key+": after a nearer one has come", s.n.Get(s.Get(e).Blackboard), 2)
	}
}

func TestNewsInASharedKeyReachesTheTeam(t *testing.T) {
	s := newStage(t, open(9, 9), noumiso.Config{})
	alarm := noumiso.Key[noumiso.Vec](s.defs, "alarm").SharedBy(blackboard.Team)
	s.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Hearing: noumiso.Hearing{Range: 9}, HeardAt: alarm}}, mid(1, 1))
	deaf := s.Spawn(noumiso.Kind{Tree: s.tree(tries("If: alarm"))}, mid(5, 5))
	for i := range 3 {
		s.MakeNoise(sensors.Noise{Position: mid(2, 2), Radius: 9})
		s.Steps(5)
		equal(t, "tries", s.n.Get(s.Get(deaf).Blackboard), i+1)
	}
}

func TestNewsIsSaved(t *testing.T) {
	s := newStage(t, open(9, 9), noumiso.Config{})
	ears := noumiso.Sensors{Hearing: noumiso.Hearing{Range: 9}, HeardAt: s.spot}
	e := s.Spawn(noumiso.Kind{Tree: s.tree(tries("If: spot")), Sensors: ears}, mid(1, 1))
	s.MakeNoise(sensors.Noise{Position: mid(2, 2), Radius: 9})
	s.Steps(5)
	s.MakeNoise(sensors.Noise{Position: mid(2, 2), Radius: 9})
	for system := range systems.Schedule() {
		if system != systems.Trees {
			s.Run(system)
		}
	}
	for _, patched := range []bool{false, true} {
		loaded := s.reload(open(9, 9), patched, tries("If: spot"))
		loaded.Steps(2)
		equal(t, "tries", loaded.n.Get(loaded.Get(e).Blackboard), 2)
	}
}
