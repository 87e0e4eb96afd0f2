package senses_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// melee is two teams that are removed, replaced and thrown about at random, with too small a budget for their looks.
type melee struct {
	*stage
	agents []noumiso.Entity
}

func (m *melee) step(frame int) {
	dice := rand.New(rand.NewPCG(1, uint64(frame)))
	anywhere := func() noumiso.Vec { return mid(dice.IntN(40), dice.IntN(40)) }
	for i, e := range m.agents {
		switch roll := dice.IntN(100); {
		case roll == 0 || e == 0:
			m.Remove(e)
			eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 9, Interval: 0.3}, Seen: m.enemy}
			eyes.Retention.Reaction = float64(i%3) * 0.1
			m.agents[i] = m.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: uint8(i % 2)}, Sensors: eyes}, anywhere())
		case roll == 1:
			m.Place(e, anywhere())
		}
	}
	m.Step()
}

func newMelee(t *testing.T, workers int) *melee {
	return &melee{newStage(t, open(40, 40), noumiso.Config{Workers: workers, LookBudget: 600}), make([]noumiso.Entity, 150)}
}

func TestNobodySeesARemovedAgent(t *testing.T) {
	m, seeing := newMelee(t, 2), 0
	for frame := range 300 {
		m.step(frame)
		for _, e := range m.agents {
			parts := m.Get(e)
			seen := m.enemy.Get(parts.Blackboard)
			recalled, _ := parts.Sensors.Recall(sensors.Filter{InView: true}, m.Now())
			if seen != recalled.Who || seen != 0 && !slices.Contains(m.agents, seen) {
				t.Fatalf("frame %d: %v has %v in its key and recalls %v in view, of %v", frame, e, seen, recalled.Who, m.agents)
			}
			if seen != 0 {
				seeing++
			}
		}
	}
	if seeing < 300*len(m.agents)/2 || m.Counters().LooksPutOff == 0 {
		t.Errorf("agents saw someone %d times, and %d looks were put off", seeing, m.Counters().LooksPutOff)
	}
}

func TestRemovalsHaveTheSameEffectAfterARollback(t *testing.T) {
	plain, rolled := newMelee(t, 1), newMelee(t, 3)
	for frame := range 120 {
		if frame%7 == 6 {
			var saved noumiso.Snapshot
			rolled.Save(&saved)
			agents := slices.Clone(rolled.agents)
			rolled.step(-frame)
			rolled.step(-frame - 1)
			must(0, rolled.Restore(&saved))
			rolled.agents = agents
		}
		plain.step(frame)
		rolled.step(frame)
		if plain.Hash() != rolled.Hash() {
			t.Fatalf("frame %d: the hashes differ", frame)
		}
	}
}

func TestARemovalIsReportedAsLostOnceAndSurvivesASave(t *testing.T) {
	s := newStage(t, open(20, 9), noumiso.Config{})
	s.Report(systems.Lost)
	eyes := noumiso.Sensors{Sight: noumiso.Sight{Range: 20, Interval: 1}, Seen: s.enemy}
	e := s.Spawn(noumiso.Kind{Tree: s.tree("{Wait: 999}"), Sensors: eyes}, mid(1, 1))
	far, near, middle := s.foe(mid(15, 1)), s.foe(mid(3, 1)), s.foe(mid(9, 1))
	s.until(2, func() bool { return s.anySees([]noumiso.Entity{e}) })
	s.Remove(near)
	for _, patched := range []bool{false, true} {
		loaded := s.reload(open(20, 9), patched, "{Wait: 999}")
		loaded.Step()
		equal(t, "after loading", loaded.enemy.Get(loaded.Get(e).Blackboard), middle)
	}
	s.Step()
	equal(t, "the next nearest", s.enemy.Get(s.Get(e).Blackboard), middle)
	equal(t, "events", slices.Equal(s.Events(), []systems.Event{{Kind: systems.Lost, Who: e, Other: near, Sense: sensors.Seen}}), true)
	s.Remove(middle)
	s.Remove(far)
	s.Step()
	equal(t, "whether it sees anyone", s.enemy.IsSet(s.Get(e).Blackboard), false)
	s.Steps(90)
	equal(t, "later events", len(s.Events()), 0)
}
