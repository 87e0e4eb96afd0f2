package hosttest

import (
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/skirmish"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
)

// Skirmish has the commander play a whole match against the rush, which it must win. It returns the hash of every tenth
// second, which is the same for all hosts.
func Skirmish(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	s, err := skirmish.NewIn(func(ai *noumiso.AI) skirmish.Host { return newHost(ai) },
		noumiso.Config{Seed: 2, Workers: 2}, [2]skirmish.Player{skirmish.Commander, skirmish.Rush})
	if err != nil {
		tb.Fatal(err)
	}
	defer s.AI.Close()
	winner, over := s.Winner()
	for ; !over; winner, over = s.Winner() {
		s.Step()
		if s.AI.Frame()%40 == 0 {
			hashes = append(hashes, s.AI.Hash())
		}
	}
	if winner != 0 {
		tb.Errorf("the commander has not won: %+v against %+v", s.Score(0), s.Score(1))
	}
	return hashes
}

// Campaign has a commander spawn a wave and send it across a field. It returns each frame's hash.
func Campaign(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const file = "version: 1\nwaves: {probe: {units: {orc: 4}, from: [3, 3], to: [25, 25], after: 1}}"
	grid, err := nav.NewGrid(30, 30, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Step: 0.1, Workers: 1})
	if err != nil {
		tb.Fatal(err)
	}
	script, err := campaign.Load(fstest.MapFS{"a.yaml": {Data: []byte(file)}}, "a.yaml", campaign.Names{Units: map[string]strategy.Kind{"orc": 0}})
	if err != nil {
		tb.Fatal(err)
	}
	host := newHost(ai)
	c, err := commander.New(ai, commander.Game{Spawn: func(_ strategy.Kind, at noumiso.Vec) noumiso.Entity {
		return host.Spawn(noumiso.Kind{Agent: components.Agent{Team: 1}, With: components.HasRoute}, at)
	}}, commander.Options{Team: 1, Campaign: script})
	if err != nil {
		tb.Fatal(err)
	}
	for range 150 {
		ai.Step()
		hashes = append(hashes, ai.Hash())
	}
	if all := c.Director().Waves(); len(all) != 1 || len(all[0].Units) != 4 || all[0].Centre.Dist(noumiso.Vec{X: 25, Y: 25}) > 3 {
		tb.Errorf("the waves are %+v", all)
	}
	return hashes
}
