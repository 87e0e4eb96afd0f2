package senses_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
)

func (s *stage) recalls(e noumiso.Entity, f sensors.Filter) bool {
	_, ok := s.Get(e).Sensors.Recall(f, s.Now())
	return ok
}

func TestTheDefaultMemoryHoldsABrawl(t *testing.T) {
	for _, foes := range []int{12, 60} {
		s := newStage(t, open(30, 30), noumiso.Config{})
		e := s.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 40}, Receives: sensors.Hurt}}, mid(1, 1))
		var all []noumiso.Entity
		for i := range foes {
			all = append(all, s.foe(mid(5+i/4, 1+i%4)))
		}
		s.Steps(20)
		for _, foe := range all[:12] {
			s.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Target: e, Source: foe})
		}
		s.Steps(20)
		for _, foe := range all[:12] {
			equal(t, "seen", s.recalls(e, sensors.Filter{Who: foe, InView: true}), true)
			equal(t, "its blow", s.recalls(e, sensors.Filter{Who: foe, Senses: sensors.Hurt}), true)
		}
	}
}

func TestRecallHeedsPresentRelations(t *testing.T) {
	changes := map[string]func(s *stage, e, other noumiso.Entity){
		"it joins":     func(s *stage, _, other noumiso.Entity) { s.Get(other).Agent.Team = 0 },
		"I join":       func(s *stage, e, _ noumiso.Entity) { s.Get(e).Agent.Team = 1 },
		"an alliance":  func(s *stage, _, _ noumiso.Entity) { s.Relations().Set(0, 1, sensors.Friendly) },
		"a cease-fire": func(s *stage, _, _ noumiso.Entity) { s.Relations().SetOneWay(0, 1, sensors.Neutral) },
	}
	for name, change := range changes {
		for _, sense := range []sensors.Sense{sensors.Seen, sensors.Heard, sensors.Hurt, sensors.Touched, sensors.Told} {
			s, what := newStage(t, open(9, 9), noumiso.Config{}), fmt.Sprint(name, ", sense ", sense)
			senses := noumiso.Sensors{Hearing: noumiso.Hearing{Range: 9}, Receives: sensors.AnySense}
			tree := s.tree("[{Selector: [{Sequence: [Remembers, {Script: n = 1}]}, {Sequence: [{Remembers: {relation: Any}}, {Script: n = 2}]}]}]")
			e, other := s.Spawn(noumiso.Kind{Tree: tree, Sensors: senses}, mid(1, 1)), s.foe(mid(4, 4))
			if sense == sensors.Seen {
				s.Get(e).Sensors.Sight.Range = 9
			} else {
				s.Emit(noumiso.Stimulus{Sense: sense, Source: other, Position: mid(4, 4), Radius: 9})
			}
			s.Steps(20)
			equal(t, what+": before", s.n.Get(s.Get(e).Blackboard), 1)
			change(s, e, other)
			s.Steps(20)
			equal(t, what+": after", s.n.Get(s.Get(e).Blackboard), 2)
			equal(t, what+": as hostile", s.recalls(e, sensors.Filter{Relation: sensors.Hostile}), false)
			equal(t, what+": as it is", s.recalls(e, sensors.Filter{Relation: sensors.Friendly | sensors.Neutral}), true)
			s.Get(other).Agent.Team = 7
			s.Step()
			equal(t, what+": hostile again", s.recalls(e, sensors.Filter{Alive: true}), true)
			s.Remove(other)
			s.Step()
			equal(t, what+": gone", s.recalls(e, sensors.Filter{Relation: sensors.Hostile}), true)
			equal(t, what+": alive", s.recalls(e, sensors.Filter{Alive: true}), false)
		}
	}
}

func TestAFriendsBlowIsRemembered(t *testing.T) {
	s := newStage(t, open(9, 9), noumiso.Config{})
	e := s.Spawn(noumiso.Kind{Sensors: noumiso.Sensors{Receives: sensors.Hurt}}, mid(1, 1))
	s.Emit(noumiso.Stimulus{Sense: sensors.Hurt, Target: e, Source: s.Spawn(noumiso.Kind{}, mid(3, 3))})
	s.Steps(2)
	equal(t, "recalled", s.recalls(e, sensors.Filter{}), true)
}

func TestAGiantIsSeenRoundAPillar(t *testing.T) {
	for radius, want := range map[float64]bool{0.5: false, 2: true} {
		s := newStage(t, open(30, 21), noumiso.Config{})
		s.Grid().SetWall(nav.Tile{X: 10, Y: 10}, true)
		eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 20, Cone: 1, Notice: 0.2}, Seen: s.enemy}
		e, other := s.Spawn(noumiso.Kind{Sensors: eyes}, mid(2, 10)), s.foe(mid(13, 10))
		s.Steps(10)
		s.Get(other).Agent.Radius = radius
		s.Steps(60)
		equal(t, fmt.Sprint("seen at a radius of ", radius), s.anySees([]noumiso.Entity{e}), want)
	}
}

func TestAFloodAmongThoseWhoCannotSenseItDropsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		sense sensors.Sense
		crowd noumiso.Sensors
	}{
		"deaf":            {sensors.Heard, noumiso.Sensors{Receives: sensors.Told}},
		"hard of hearing": {sensors.Heard, noumiso.Sensors{Hearing: noumiso.Hearing{Range: 0.5}}},
		"only enemies":    {sensors.Heard, noumiso.Sensors{Hearing: noumiso.Hearing{Range: 99, Of: sensors.Hostile}}},
		"another sense":   {sensors.Told, noumiso.Sensors{Hearing: noumiso.Hearing{Range: 99}}},
	} {
		s := newStage(t, open(99, 99), noumiso.Config{Workers: 2})
		senses := noumiso.Sensors{Hearing: noumiso.Hearing{Range: 20}, Receives: sensors.AnySense}
		guard := s.Spawn(noumiso.Kind{Sensors: senses}, mid(90, 90))
		for i := range 625 {
			e := s.Spawn(noumiso.Kind{Sensors: c.crowd}, mid(i%25, i/25))
			s.Emit(noumiso.Stimulus{Sense: c.sense, Source: e, Position: s.Position(e), Radius: 30})
		}
		s.Emit(noumiso.Stimulus{Sense: c.sense, Position: mid(91, 90), Radius: 30})
		s.Emit(noumiso.Stimulus{Sense: sensors.Heard, Position: mid(91, 90), Radius: 30, Target: guard})
		s.Steps(2)
		equal(t, name+": dropped", s.Counters().StimuliDropped, 0)
		equal(t, name+": delivered", s.Counters().Deliveries, 2)
	}
}
