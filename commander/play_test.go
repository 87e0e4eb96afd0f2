package commander_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
)

func says(c *commander.Commander, text string) bool {
	return strings.Contains(fmt.Sprint(c.Report()), text)
}

func gatherers(c *commander.Commander, deposit int) (n int) {
	for _, u := range c.Units() {
		if u.Order.Verb == strategy.Gather && int(u.Order.Target) == deposit+1 {
			n++
		}
	}
	return n
}

// The iron has seats to spare throughout, and the side is always ahead.
func TestItExpandsWhileItIsWinningAndSoonerIfItIsPeaceable(t *testing.T) {
	var times []float64
	for _, aggression := range []float64{-0.3, 0, 0.3} {
		g := newClans(t, noumiso.Config{})
		o := g.options(commander.Options{Aggression: aggression})
		o.Deposits = slices.Clone(deposits)
		o.Deposits[1].Seats = 6
		g.employ(g.rules(0), o)
		g.settle(0)
		g.find(g.spawn(1, lodge, homes[1])).Health = 1e9
		g.until("it has a second base", 330, func() bool { return g.count(0, lodge) == 2 })
		times = append(times, g.ai.Now())
	}
	if times[0]+10 > times[1] || times[1]+10 > times[2] {
		t.Errorf("the second bases stood at %v", times)
	}
}

func TestWithNoWoodByADepotItGathersFromAfarForAnother(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	c := g.command(commander.Options{})
	g.settle(0)
	g.left[0] = 150
	g.until("the wood is used up", 60, func() bool { return g.left[0] <= 0 })
	g.stock[0][0] = 0
	if g.run(1); gatherers(c, 0) > 0 {
		t.Errorf("%d workers have stayed", gatherers(c, 0))
	}
	g.until("it gathers from afar", 30, func() bool { return g.left[4] < 1e6 })
	before := g.left[4]
	// The deposit is 30 tiles from a depot that serves 10.
	if g.run(20); before-g.left[4] > 20*8*0.34 || !says(c, "yields 34%") {
		t.Errorf("20 seconds have yielded %v: %v", before-g.left[4], c.Report())
	}
	g.until("it has a depot there", 180, func() bool { return g.count(0, lodge) == 2 })
}

func TestWorkersDriveOffARaiderThatIsNotUponThem(t *testing.T) {
	for raiders, fights := range map[int]bool{1: true, 2: true, 9: false} {
		g := newClans(t, noumiso.Config{})
		c := g.command(commander.Options{})
		g.settle(0)
		g.until("it has workers", 90, func() bool { return g.count(0, serf) >= 11 })
		for i := range raiders {
			e := g.spawn(1, slinger, homes[0].Add(xy(6+float64(i/3)*0.7, float64(i%3)*0.7)))
			g.find(e).Health = 25
			g.ai.Arm(e, noumiso.Weapon{Reach: 5 * tile})
		}
		if g.run(2); !says(c, "{Defend ") || (gatherers(c, 0) < 3 && !fights) {
			t.Errorf("against %d: %v", raiders, c.Report())
		}
		if fights {
			g.until("the raiders are dead", 15, func() bool { return g.count(1, slinger) == 0 })
			g.until("all are back at work", 8, func() bool { return !says(c, "Fight with the workers") })
		}
	}
}

func TestItStopsSendingWorkersToAGuardedBase(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	c := g.command(commander.Options{})
	g.settle(0)
	g.spawn(1, lodge, homes[1])
	for i := range 24 {
		e := g.spawn(1, slinger, homes[1].Add(xy(float64(i%2)-6, float64(i/2)-7)))
		g.find(e).Health = 1e4
		g.ai.Arm(e, noumiso.Weapon{Reach: 7 * tile})
	}
	went := map[strategy.Kind]map[strategy.ID]bool{serf: {}, axeman: {}, slinger: {}}
	for g.ai.Now() < 330 {
		g.run(1)
		for _, u := range c.Units() {
			if u.At.Dist(homes[1]) < 20*tile && u.Order.Verb == strategy.Move {
				went[u.Kind][u.ID] = true
			}
		}
	}
	if len(went[serf]) != 1 || len(went[axeman])+len(went[slinger]) == 0 {
		t.Errorf("these went to look, by kind: %v", went)
	}
}

func (g *clans) script(waves string) *campaign.Script {
	return must(campaign.Load(fstest.MapFS{"a.yaml": {Data: []byte("version: 1\nwaves:\n" + waves)}}, "a.yaml", campaign.Names{
		Units: g.tree.Kinds(), Places: map[string]noumiso.Vec{"gate": homes[0], "keep": homes[1]},
	}))
}

func TestNoScoutIsTakenFromAWave(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	o := g.options(commander.Options{Campaign: g.script("  a: {units: {axeman: 4}, from: gate, to: keep, after: 5}")})
	g.employ(g.rules(0), o)
	g.run(20)
	if len(g.orders) < 4 || slices.ContainsFunc(g.orders, func(o strategy.Order) bool { return o.Verb != strategy.Advance }) {
		t.Errorf("the orders were %v", g.orders)
	}
}

func TestAWaveWithNoGoalSearchesAndEndsIfThereIsNobody(t *testing.T) {
	begin := func() (*clans, *commander.Commander) {
		g := newClans(t, noumiso.Config{})
		script := g.script("  a: {units: {axeman: 3}, from: gate}\n  b: {units: {slinger: 1}, from: gate, follows: a}")
		return g, g.employ(commander.Game{Spawn: func(k strategy.Kind, at noumiso.Vec) noumiso.Entity {
			e := g.spawn(0, k, at)
			g.ai.Arm(e, noumiso.Weapon{})
			return e
		}}, commander.Options{Campaign: script})
	}
	g, c := begin()
	g.spawn(1, hut, xy(67, 5))
	if g.run(40); !says(c, "searches the map") {
		t.Error(c.Report())
	}
	var saved noumiso.Snapshot
	g.ai.Save(&saved)
	twin, _ := begin()
	if err := twin.ai.Restore(&saved); err != nil {
		t.Fatal(err)
	}
	g.run(10)
	if twin.run(10); g.ai.Hash() != twin.ai.Hash() {
		t.Error("a restored search has gone another way")
	}
	g.until("the hut has fallen", 200, func() bool { return g.count(1, hut) == 0 })
	g.until("the next wave is out", 200, func() bool { return g.count(0, slinger) == 1 })
}
