package commander_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/planner/strategy/waves"
	"github.com/noumiso/noumiso/sensors"
)

func hasWave(c *commander.Commander, s waves.State) bool {
	return slices.ContainsFunc(c.Director().Waves(), func(w waves.Wave) bool { return w.State == s })
}

func TestItGathersScoutsExpandsDefendsAndAttacks(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	c := g.command(commander.Options{})
	g.settle(0)
	enemy := g.spawn(1, lodge, homes[1])
	g.find(enemy).Health = 1e5
	g.until("it finds the enemy", 90, func() bool { return len(c.Intel().Sightings()) == 1 })
	g.until("it attacks", 200, func() bool { return g.find(enemy).Health < 1e5-500 && hasWave(c, waves.Attack) })
	g.until("it has a second base and every kind of troop", 300, func() bool { return g.count(0, lodge) == 2 && g.count(0, slinger) > 0 })

	report := fmt.Sprint(c.Report())
	for _, want := range []string{"Spend", "Gather iron", ": attack", "offers most", "1 × lodge", "then "} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q: %s", want, report)
		}
	}
	for i := range 5 {
		g.ai.Arm(g.spawn(1, axeman, xy(8+float64(i), 19)), noumiso.Weapon{})
	}
	g.until("it defends", 5, func() bool { return hasWave(c, waves.Defend) })
	g.until("the raiders are dead", 60, func() bool { return g.count(1, axeman) == 0 })
}

// In one of two twins, an army of ghosts haunts the far side of the fog, and the game lies about all that is in it.
func TestNothingInTheFogChangesAnHonestCommandersOrders(t *testing.T) {
	play := func(informed, haunted bool, seconds float64) []strategy.Order {
		g := newClans(t, noumiso.Config{})
		hidden := func(at noumiso.Vec, tiles float64) bool {
			return !slices.ContainsFunc(g.pieces, func(p piece) bool { return p.team == 0 && g.world.Position(p.agent).Dist(at) < tiles*tile })
		}
		rules := g.rules(0)
		rules.Describe = func(e noumiso.Entity) (commander.Status, bool) {
			if haunted && hidden(g.world.Position(e), 14) { // sight, a building's radius and a walk since the last look
				return commander.Status{Kind: slinger, Health: 1e4}, true
			}
			return g.find(e).Status, true
		}
		g.employ(rules, g.options(commander.Options{Informed: informed}))
		g.command(commander.Options{Team: 1, Aggression: 1})
		g.settle(0)
		g.settle(1)
		g.ai.Relations().Set(1, 2, sensors.Friendly)
		haunts := []noumiso.Vec{xy(77, 2), xy(50, 45), xy(30, 2), xy(2, 45), xy(77, 45), xy(77, 20), xy(20, 30)}
		var ghosts []noumiso.Entity
		for range 10 {
			ghosts = append(ghosts, g.spawn(2, axeman, haunts[0]))
			g.world.Get(ghosts[len(ghosts)-1]).Agent.Radius = -1
		}
		if haunted {
			slices.Reverse(haunts)
		}
		for g.ai.Now() < seconds {
			at := haunts[slices.IndexFunc(haunts, func(at noumiso.Vec) bool { return hidden(at, 14) })]
			for _, e := range ghosts {
				g.world.Place(e, at)
			}
			g.step()
		}
		return g.orders
	}
	honest := play(false, false, 240)
	if !slices.Equal(honest, play(false, true, 240)) {
		t.Error("the fog has changed an honest commander's orders")
	}
	for _, verb := range []strategy.Verb{strategy.Move, strategy.Advance, strategy.Gather, strategy.Build, strategy.Train} {
		if !slices.ContainsFunc(honest, func(o strategy.Order) bool { return o.Verb == verb }) {
			t.Errorf("no order had verb %d", verb)
		}
	}
	if slices.Equal(play(true, false, 80), play(true, true, 80)) {
		t.Error("the fog has not changed an informed commander's orders")
	}
}

func TestItKeepsToItsAPM(t *testing.T) {
	const apm, minute = 20, 240
	g := newClans(t, noumiso.Config{})
	c, totals, busiest := g.command(commander.Options{APM: apm}), []int{}, 0
	g.settle(0)
	for i := range 3 * minute {
		g.step()
		totals = append(totals, c.Actions())
		busiest = max(busiest, totals[i]-totals[max(i-minute, 0)])
	}
	if busiest > apm || busiest < apm*3/4 || g.count(0, axeman) == 0 {
		t.Errorf("the busiest minute had %d actions, and there are %d troops", busiest, g.count(0, axeman))
	}
}

func TestAggressionBringsTheFirstAttackForward(t *testing.T) {
	var times []float64
	for _, aggression := range []float64{1, 0, -1} {
		g := newClans(t, noumiso.Config{})
		c := g.command(commander.Options{Aggression: aggression})
		g.settle(0)
		g.spawn(1, lodge, homes[1])
		g.until("it attacks", 400, func() bool { return hasWave(c, waves.Attack) })
		times = append(times, g.ai.Now())
	}
	if times[0]+10 > times[1] || times[1]+10 > times[2] {
		t.Errorf("the first attacks were at %v", times)
	}
}

func TestASmallArmyNeedsFewBarracks(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	g.command(commander.Options{Parts: commander.Parts{Goals: func(c *commander.Commander) int {
		c.Manager().Want(axeman, 12)
		return 1
	}}})
	g.settle(0)
	g.stock[0] = [2]float64{1e5, 1e5}
	g.run(120)
	if g.count(0, axeman) != 12 || g.count(0, camp) > 3 || g.count(0, serf) != 4 {
		t.Errorf("there are %d axemen, %d camps and %d serfs", g.count(0, axeman), g.count(0, camp), g.count(0, serf))
	}
}

func TestItRecoversFromLossesOrEndsCleanly(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	c := g.command(commander.Options{})
	g.settle(0)
	g.run(40)

	g.kill(0, serf)
	g.stock[0][0] = 30
	g.until("it has workers again", 150, func() bool { return g.count(0, serf) >= 5 })

	g.kill(0, lodge)
	g.stock[0][0] = 200
	g.until("it has a base again", 60, func() bool { return g.count(0, lodge) == 1 })

	g.left[0] = 1
	g.stock[0][0] = 300
	g.until("it gathers at another deposit", 120, func() bool { return g.left[4] < 1e6 })

	g.kill(0, serf, lodge)
	g.stock[0] = [2]float64{}
	g.run(30)
	actions := c.Actions()
	if g.run(30); c.Done() || c.Actions() > actions+10 {
		t.Errorf("with no economy it has taken %d more actions, and Done is %v", c.Actions()-actions, c.Done())
	}

	g.kill(0, axeman, slinger, hut, camp, forge)
	if g.run(5); !c.Done() || !strings.Contains(c.Report().Summary, "nothing left") {
		t.Errorf("with nothing left: %v", c.Report())
	}
}

func TestAnArmyWithNoEconomyFindsTheEnemyAndMarchesAsASquad(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	o := g.options(commander.Options{Formation: &group.Formation{Shape: group.Box}})
	o.Deposits = nil
	g.employ(commander.Game{Describe: g.rules(0).Describe}, o)
	g.spawn(1, lodge, homes[1])
	var last noumiso.Entity
	for i := range 12 {
		last = g.spawn(0, axeman+strategy.Kind(i%2), homes[0].Add(xy(float64(i%4), float64(i/4))))
	}
	g.until("they march", 120, func() bool { return g.ai.Leader(last) != 0 })
	g.until("they break ranks", 60, func() bool { return g.ai.Leader(last) == 0 && g.world.Position(last).Dist(homes[1]) < 22*tile })
	g.until("the lodge has fallen", 40, func() bool { return g.count(1, lodge) == 0 })
}

func TestACampaignNeedsOnlyAWayToSpawn(t *testing.T) {
	const file = `
version: 1
waves:
  probe: {units: {axeman: 3}, from: gate, to: keep, after: 5}
  horde: {units: {axeman: 5}, from: gate, to: keep, follows: probe}
`
	g := newClans(t, noumiso.Config{})
	script := must(campaign.Load(fstest.MapFS{"a.yaml": {Data: []byte(file)}}, "a.yaml", campaign.Names{
		Units: g.tree.Kinds(), Places: map[string]noumiso.Vec{"gate": homes[1], "keep": homes[0]},
	}))
	c := g.employ(commander.Game{Spawn: g.rules(1).Spawn}, commander.Options{Team: 1, Campaign: script})
	for _, n := range []int{3, 5} {
		g.until("a wave has come", 60, func() bool {
			return len(g.pieces) == n && !slices.ContainsFunc(g.pieces, func(p piece) bool { return g.world.Position(p.agent).Dist(homes[0]) > 4*tile })
		})
		if c.Done() {
			t.Fatal("it is done too soon")
		}
		g.kill(1, axeman)
	}
	g.until("the campaign is over", 3, c.Done)
}

// duel returns two commanders that play each other.
func duel(t *testing.T, budget int, patch func(*clans, *commander.Options)) (*clans, *commander.Commander) {
	g := newClans(t, noumiso.Config{Budget: budget})
	g.command(commander.Options{Team: 1, Aggression: 1})
	o := commander.Options{Formation: &group.Formation{Shape: group.Box}}
	patch(g, &o)
	c := g.command(o)
	g.settle(0)
	g.settle(1)
	return g, c
}

func TestAMatchResumesInMidRoundOnASmallBudget(t *testing.T) {
	same := func(*clans, *commander.Options) {}
	whole, c := duel(t, 1500, same)
	broken, _ := duel(t, 1500, same)
	var saved noumiso.Snapshot
	for frame := range 1000 {
		whole.step()
		broken.step()
		if frame%53 == 0 {
			c.Report() // which must change nothing
			broken.ai.Save(&saved)
			broken, _ = duel(t, 1500, same)
			if err := broken.ai.Restore(&saved); err != nil {
				t.Fatal(err)
			}
		}
	}
	if whole.ai.Hash() != broken.ai.Hash() || whole.count(0, axeman)+whole.count(1, axeman) == 0 {
		t.Errorf("the hashes are %x and %x: %v", whole.ai.Hash(), broken.ai.Hash(), c.Report())
	}
}

func TestASavedGameOutlivesAPatch(t *testing.T) {
	g, c := duel(t, 0, func(*clans, *commander.Options) {})
	g.until("it has seen the enemy", 90, func() bool { return len(c.Intel().Sightings()) > 0 })
	var saved noumiso.Snapshot
	g.ai.Save(&saved)
	patched, after := duel(t, 0, func(g *clans, o *commander.Options) { g.tree.Types[axeman].Cost["iron"], o.APM = 5, 100 })
	if _, err := patched.ai.Load(&saved); err != nil || !slices.Equal(after.Intel().Sightings(), c.Intel().Sightings()) {
		t.Fatalf("%v: it remembers %v", err, after.Intel().Sightings())
	}
	patched.until("it trains troops", 120, func() bool { return patched.count(0, axeman) > 1 })
}

func TestASteadyRoundAllocatesNothing(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	rules := g.rules(0)
	rules.Ordered = nil
	g.employ(rules, g.options(commander.Options{Workers: 6, Troops: 3, Waves: waves.Options{Smallest: 20}}))
	g.settle(0)
	g.spawn(1, lodge, homes[1])
	g.run(300)
	if n := testing.AllocsPerRun(10, func() { g.ai.Steps(8) }); n > 0 {
		t.Errorf("two seconds allocate %v times", n)
	}
}

func TestEveryBadOptionIsNamed(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	for want, spoil := range map[string]func(*commander.Game, *commander.Options){
		"a Tree or a Campaign": func(_ *commander.Game, o *commander.Options) { o.Tree = nil },
		"Aggression is NaN":    func(_ *commander.Game, o *commander.Options) { o.Aggression = math.NaN() },
		"APM is -1":            func(_ *commander.Game, o *commander.Options) { o.APM = -1 },
		"Troops are 0 and -1":  func(_ *commander.Game, o *commander.Options) { o.Troops = -1 },
		"off the map":          func(_ *commander.Game, o *commander.Options) { o.Home = xy(-5, 5) },
		`Start has "orc"`:      func(_ *commander.Game, o *commander.Options) { o.Start = []string{"orc"} },
		"deposit 0":            func(_ *commander.Game, o *commander.Options) { o.Deposits = []commander.Deposit{{Resource: 2}} },
		"Game.Describe":        func(game *commander.Game, _ *commander.Options) { game.Describe = nil },
		"Game.Stock":           func(game *commander.Game, _ *commander.Options) { game.Stock = nil },
		"Game.Gather":          func(game *commander.Game, _ *commander.Options) { game.Gather = nil },
		"Game.Spawn":           func(game *commander.Game, o *commander.Options) { game.Spawn, o.Campaign = nil, new(campaign.Script) },
		`has "gathers"`:        func(_ *commander.Game, o *commander.Options) { o.Start = []string{"camp"} },
		`"orc": nothing can make it`: func(_ *commander.Game, o *commander.Options) {
			o.Tree = &techtree.Tree{Start: []string{"pit"}, Types: []techtree.Type{{Name: "pit"}, {Name: "orc"}}}
		},
	} {
		game, o := g.rules(0), g.options(commander.Options{})
		spoil(&game, &o)
		if _, err := commander.New(g.ai, game, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAgentsThatCanNeverServeAreReported(t *testing.T) {
	g := newClans(t, noumiso.Config{})
	g.command(commander.Options{})
	g.world.Drop(g.spawn(0, axeman, homes[0]), components.HasRoute|components.HasSensors)
	g.find(g.spawn(0, serf, homes[0])).Kind = 99
	g.ai.Steps(20)
	for _, want := range []string{"axeman has no Route", "axeman has no Sight", "the kind 99"} {
		if strings.Count(fmt.Sprint(g.warnings), want) != 1 {
			t.Errorf("the warnings are %v, want one of %s", g.warnings, want)
		}
	}
}

func TestTheManualShowsTheExampleInUnder60Lines(t *testing.T) {
	source, page := string(must(os.ReadFile("example_test.go"))), string(must(os.ReadFile("../docs/strategy.md")))
	_, glue, _ := strings.Cut(source, "\nfunc opponent(")
	glue, _, _ = strings.Cut(glue, "\n}\n")
	if lines := strings.Count(glue, "\n") + 2; lines >= 60 || lines < 20 || !strings.Contains(page, glue) {
		t.Errorf("the example has %d lines, or is not the manual's", lines)
	}
	if !strings.Contains(page, string(must(os.ReadFile("testdata/clans.yaml")))) {
		t.Error("the manual has another tree")
	}
}
