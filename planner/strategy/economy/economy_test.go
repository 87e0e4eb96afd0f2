package economy_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/economy"
)

const maxResources = 8 // as documented

const maxItems = 96 // as documented

const (
	worker strategy.Kind = iota
	hall
	house
	barracks
	forge
	knight
)

func items() []economy.Item {
	return []economy.Item{
		worker:   {Name: "worker", Cost: []float64{50}, Maker: hall, Room: -1},
		hall:     {Name: "hall", Cost: []float64{400}, Maker: worker, Room: 10},
		house:    {Name: "house", Cost: []float64{20}, Maker: worker, Room: 20},
		barracks: {Name: "barracks", Cost: []float64{100}, Maker: worker, Purpose: economy.Army},
		forge:    {Name: "forge", Cost: []float64{50, 30}, Maker: worker, Needs: []strategy.Kind{barracks}, Purpose: economy.Army},
		knight:   {Name: "knight", Cost: []float64{50}, Maker: barracks, Needs: []strategy.Kind{forge}, Room: -1, Purpose: economy.Army},
	}
}

// town makes everything at once, and fails the test if it is asked to break a rule.
type town struct {
	*testing.T
	stock  [2]float64
	have   [6]int
	made   []strategy.Kind
	noSite bool
	// dry is true while nobody gathers the second resource.
	dry   bool
	short int
}

func (g *town) Funds(r int) (stock, income float64)    { return g.stock[r], g.income(r) }
func (g *town) Count(k strategy.Kind) (have, free int) { return g.have[k], g.have[k] }

func (g *town) income(r int) float64 {
	if g.dry && r == 1 {
		return 0
	}
	return 10
}

func (g *town) Room() (room int) {
	for k, it := range items() {
		room += g.have[k] * it.Room
	}
	return room
}

func (g *town) Make(k strategy.Kind) economy.Answer {
	it := items()[k]
	if g.noSite && k == barracks {
		return economy.Refused
	}
	if g.have[it.Maker] == 0 || slices.ContainsFunc(it.Needs, func(need strategy.Kind) bool { return g.have[need] == 0 }) {
		return economy.Later
	}
	for r, cost := range it.Cost {
		g.stock[r] -= cost
	}
	if g.have[k]++; min(g.stock[0], g.stock[1]) < 0 || g.Room() < 0 {
		g.Fatalf("a %s leaves %v and room for %d", it.Name, g.stock, g.Room())
	}
	g.made = append(g.made, k)
	return economy.Started
}

// run plays a town, with a new manager restored from the last after each grant if they are small.
func (g *town) run(seconds, grant int, threat float64) {
	c, err := economy.NewCatalogue(items())
	if err != nil {
		g.Fatal(err)
	}
	m, _ := economy.NewManager(c, g, economy.Policy{})
	m.Want(worker, 1000)
	m.Want(knight, 1000)
	m.SetThreat(threat)
	g.have[worker], g.have[hall] = 1, 1
	for now := range seconds {
		g.stock = [2]float64{g.stock[0] + 10, g.stock[1] + g.income(1)}
		g.short, _ = m.Short()
		for m.Work(float64(now), grant) > 0 {
			saved := wire.Encode(m)
			if m, _ = economy.NewManager(c, g, economy.Policy{}); wire.Decode(m, saved) != nil {
				g.Fatal("a manager cannot be restored")
			}
		}
	}
}

func TestThreatSetsTheShareOfSpending(t *testing.T) {
	for threat, share := range map[float64]float64{0: 0.25, 0.4: 0.55, 1: 1} {
		g, army, total := &town{T: t}, 0., 0.
		g.run(1000, math.MaxInt, threat)
		for _, k := range g.made {
			total += items()[k].Cost[0]
			army += items()[k].Cost[0] * float64(items()[k].Purpose)
		}
		if math.Abs(army/total-share) > 0.08 || total < 9900 || g.have[barracks] != 1 || g.have[forge] != 1 {
			t.Errorf("at a threat of %v the army had %v of %v: %v", threat, army, total, g.have)
		}
	}
}

func TestSlicingAndSavingChangeNothing(t *testing.T) {
	whole, sliced := &town{T: t}, &town{T: t}
	whole.run(60, math.MaxInt, 0.5)
	if sliced.run(60, 100, 0.5); !slices.Equal(whole.made, sliced.made) || whole.have[knight] == 0 {
		t.Errorf("%v, but in slices %v", whole.made, sliced.made)
	}
}

func TestWithNoSiteTheMoneyGoesElsewhere(t *testing.T) {
	g := &town{T: t, noSite: true}
	if g.run(200, math.MaxInt, 1); g.have[knight] > 0 || g.have[worker] < 30 {
		t.Errorf("it has %v and %v", g.have, g.stock)
	}
}

func TestEveryBadItemIsNamed(t *testing.T) {
	bad := items()
	bad[worker].Maker, bad[forge].Cost[1] = 9, math.NaN()
	if _, err := economy.NewCatalogue(bad); err == nil || !strings.Contains(err.Error(), `"worker": its Maker`) || !strings.Contains(err.Error(), `"forge": its Cost`) {
		t.Error(err)
	}
	if _, err := economy.NewCatalogue(make([]economy.Item, maxItems+1)); err == nil {
		t.Error("too many items were accepted")
	}
}

func TestTheForemanFillsSeatsAndMeetsAShortage(t *testing.T) {
	deposits := []economy.Deposit{{ID: 10, Seats: 2}, {ID: 11, At: geom.Vec{X: 9}, Resource: 1, Seats: 2}}
	workers, f := []strategy.Unit{{ID: 1}, {ID: 2}, {ID: 3}}, new(economy.Foreman)
	for _, step := range []struct {
		wanted int
		seats  []strategy.ID
	}{{-1, []strategy.ID{10, 10, 11}}, {1, []strategy.ID{10, 11, 11}}, {1, []strategy.ID{10, 11, 11}}} {
		orders, _ := f.Staff(nil, workers, deposits, step.wanted)
		for _, o := range orders {
			workers[o.Unit-1].Target = o.Target
		}
		if !slices.EqualFunc(workers, step.seats, func(u strategy.Unit, id strategy.ID) bool { return u.Target == id }) {
			t.Errorf("%+v: %v", step, workers)
		}
	}
}

func TestAResourceThatNobodyGathersIsAskedForAndStopsNothingElse(t *testing.T) {
	g := &town{T: t, dry: true}
	if g.run(200, math.MaxInt, 1); g.short != 1 || g.have[barracks] != 1 || g.have[worker] < 25 {
		t.Errorf("it is short of %d, and has %v and %v", g.short, g.have, g.stock)
	}
}

func TestTheLargestCatalogueCompiles(t *testing.T) {
	if _, err := economy.NewCatalogue(slices.Repeat([]economy.Item{{Cost: slices.Repeat([]float64{1}, maxResources)}}, maxItems)); err != nil {
		t.Error(err)
	}
}
