package hosttest

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
)

// Send sends a block of units across open ground, and changes the components of some before and after the call and on
// the way. The rest must arrive in their arrangement. It returns each frame's hash, which is the same for all hosts.
func Send(tb testing.TB, newHost func(*noumiso.AI) Host) (hashes []uint64) {
	const side, gap = 5, 2
	from, to := noumiso.Vec{X: 10, Y: 20}, noumiso.Vec{X: 40, Y: 20}
	grid, err := nav.NewGrid(60, 40, nav.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	ai, err := noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 2})
	if err != nil {
		tb.Fatal(err)
	}
	defer ai.Close()
	host, units := newHost(ai), []noumiso.Entity(nil)
	offset := func(i int) noumiso.Vec {
		return noumiso.Vec{X: float64(i%side - side/2), Y: float64(i/side - side/2)}.Scale(gap)
	}
	for i := range side * side {
		units = append(units, host.Spawn(noumiso.Kind{With: components.HasRoute}, from.Add(offset(i))))
	}
	run := func(frames int) {
		for range frames {
			ai.Step()
			hashes = append(hashes, ai.Hash())
		}
	}
	// The four corners leave at once, so that the middle stays where it was.
	removed, stopped, stripped, late := units[0], units[4], units[20], units[24]
	leavers := map[noumiso.Entity]bool{removed: true, stopped: true, stripped: true, late: true, units[10]: true}
	host.Remove(removed)
	if sent := ai.Send(units, nav.Order{Goal: to}); sent != len(units)-1 {
		tb.Errorf("%d of %d were sent, after one was removed", sent, len(units))
	}
	host.Replace(stopped, components.Set{Route: &components.Route{}})
	host.Drop(stripped, components.HasRoute)
	host.Remove(late)
	host.Add(units[7], components.HasIntent)
	run(100)
	host.Remove(units[10])
	host.Add(units[8], components.HasBlackboard)
	run(500)
	for i, e := range units {
		if leavers[e] {
			continue
		}
		if at, want := host.Position(e), to.Add(offset(i)); at.Dist(want) > 0.35 || host.Get(e).Route.Progress() != nav.Arrived {
			tb.Errorf("unit %d is %v at %v; want it at %v", i, host.Get(e).Route.Progress(), at, want)
		}
	}
	if at := host.Position(stopped); at.Dist(from.Add(offset(4))) > 1 {
		tb.Errorf("the unit whose Route was overwritten has gone to %v", at)
	}
	return hashes
}
