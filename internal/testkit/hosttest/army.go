package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

// Armies has a commanded army wipe out a smaller one, on a budget that splits every round. It returns each frame's
// hash, which is the same for all hosts.
func Armies(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid, err := nav.NewGrid(60, 40, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2, Budget: 500})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, wounds := newHost(ai), map[noumiso.Entity]int{}
	ai.OnStrike(func(_, foe noumiso.Entity) {
		wounds[foe]++
		if wounds[foe] == 4 {
			host.Remove(foe)
		}
	})
	var armies [2]*army.Army
	for team, count := range [...]int{20, 6} {
		kind := noumiso.Kind{Agent: noumiso.Agent{Team: uint8(team)}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 12}}, With: components.HasRoute}
		for i := range count {
			ai.Arm(host.Spawn(kind, noumiso.Vec{X: float64(10 + 35*team + i%4), Y: float64(18 + i/4)}), noumiso.Weapon{Reach: float64(i % 2 * 5)})
		}
		armies[team], err = army.New(ai, army.Options{Team: uint8(team), Places: []battle.Place{{At: noumiso.Vec{X: 45, Y: 20}, Radius: 3, Ours: team == 1}}})
		if err != nil {
			tb.Fatal(err)
		}
	}
	for range 1200 {
		ai.Step()
		hashes = append(hashes, ai.Hash())
	}
	if winner, loser := armies[0].Commander, armies[1].Commander; winner.WipedOut() || !loser.WipedOut() || len(loser.Roster.Detachments()) > 0 {
		tb.Errorf("the attackers: %s The defenders: %s", armies[0].Report().Summary, armies[1].Report().Summary)
	}
	return hashes
}
