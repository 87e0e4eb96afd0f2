package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Fight attack-moves a block of units past a picket that holds its position, and removes the dead from the callback. The
// picket must fall where it stands, and the rest arrive. It returns each frame's hash, which is the same for all hosts.
func Fight(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	grid, err := nav.NewGrid(60, 40, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, goal := newHost(ai), noumiso.Vec{X: 52, Y: 20}
	wounds, posts := map[noumiso.Entity]int{}, map[noumiso.Entity]noumiso.Vec{}
	muster := func(team uint8, count int, corner noumiso.Vec) (units []noumiso.Entity) {
		for i := range count {
			at := corner.Add(noumiso.Vec{X: float64(i % 4), Y: float64(i / 4)}.Scale(1.5))
			e := host.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: team}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 9}}, With: components.HasRoute}, at)
			ai.Arm(e, noumiso.Weapon{Reload: 0.5})
			units, posts[e] = append(units, e), at
		}
		return units
	}
	army, picket := muster(0, 16, noumiso.Vec{X: 5, Y: 18}), muster(1, 3, noumiso.Vec{X: 28, Y: 27})
	ai.OnStrike(func(who, foe noumiso.Entity) {
		if who >= picket[0] && host.Position(who).Dist(posts[who]) > 0.05 {
			tb.Fatalf("%v has left its post for %v", who, host.Position(who))
		}
		wounds[foe]++
		if wounds[foe] == 6 {
			host.Remove(foe)
		}
	})
	ai.Send(army, nav.Order{Goal: goal, Fight: nav.Attack})
	ai.Send(picket, nav.Order{Fight: nav.Hold})
	for range 1500 {
		ai.Step()
		hashes = append(hashes, ai.Hash())
	}
	hurt := 0
	for _, e := range army {
		hurt += wounds[e]
		if ai.Agents().Alive(e) && (host.Position(e).Dist(goal) > 5 || host.Get(e).Route.Progress() != nav.Arrived) {
			tb.Errorf("%v is %v at %v", e, host.Get(e).Route.Progress(), host.Position(e))
		}
	}
	for _, e := range picket {
		if ai.Agents().Alive(e) || hurt == 0 {
			tb.Errorf("%v of the picket has %d wounds, and the army %d", e, wounds[e], hurt)
		}
	}
	return hashes
}
