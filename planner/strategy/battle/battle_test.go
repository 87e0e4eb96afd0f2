package battle_test

import (
	"math"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

const (
	infantry = battle.Melee
	cavalry  = battle.Melee | battle.Fast
	gate     = 1000
	keep     = 1001
)

func xy(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

// game is one in which friends walk through anything, and nobody is hurt.
type game struct {
	battle.Field
	*battle.Commander
	orders map[strategy.ID]strategy.Order
	log    []strategy.Order
}

func newGame(t *testing.T, walled bool) *game {
	g := &game{orders: map[strategy.ID]strategy.Order{}}
	g.Grid, _ = nav.NewGrid(100, 60, nav.Layout{})
	g.Places = []battle.Place{{ID: keep, At: xy(80, 30), Radius: 3}}
	if walled {
		g.Gates = []battle.Gate{{ID: gate, Outside: xy(49, 30), Inside: xy(52, 30)}}
		for y := range 60 {
			g.Grid.SetWall(nav.Tile{X: 50, Y: y}, true)
		}
	}
	g.add(&g.Friends, infantry, 12, xy(10, 30))
	g.add(&g.Friends, battle.Missile, 4, xy(10, 20))
	g.add(&g.Friends, cavalry, 3, xy(10, 40))
	g.add(&g.Friends, battle.Siege, 1, xy(14, 30))
	g.add(&g.Enemies, infantry, 14, xy(80, 30))
	g.appoint(t)
	return g
}

func (g *game) appoint(t *testing.T) {
	var err error
	if g.Commander, err = battle.New(g, battle.Options{Grid: g.Grid}); err != nil {
		t.Fatal(err)
	}
}

func (g *game) add(side *[]battle.Piece, traits battle.Traits, n int, at geom.Vec) {
	for range n {
		p := battle.Piece{Unit: strategy.Unit{ID: strategy.ID(1 + len(g.Friends) + len(g.Enemies)), At: at, Health: 10}, Traits: traits, Strength: 1, Range: 1, Speed: 2}
		switch traits {
		case battle.Missile:
			p.Range = 8
		case cavalry:
			p.Speed = 5
		}
		*side = append(*side, p)
	}
}

func (g *game) Now() float64                    { return g.Field.Now }
func (g *game) Priority(*strategy.Unit) float64 { return 1 }

func (g *game) Damage(shooter, target *strategy.Unit) float64 {
	if shooter.At.Dist(target.At) > 8 {
		return 0
	}
	return 5
}

func (g *game) Survey(f *battle.Field) {
	f.Friends, f.Enemies = append(f.Friends, g.Friends...), append(f.Enemies, g.Enemies...)
	f.Places, f.Gates = append(f.Places, g.Places...), append(f.Gates, g.Gates...)
}

func (g *game) Obey(o strategy.Order) bool {
	g.orders[o.Unit], g.log = o, append(g.log, o)
	return slices.ContainsFunc(g.Friends, func(p battle.Piece) bool { return p.ID == o.Unit })
}

func (g *game) walk() {
	g.Field.Now += 0.5
	for i, p := range g.Friends {
		if o, ok := g.orders[p.ID]; ok {
			g.Friends[i].At = p.At.Add(o.At.Sub(p.At).Unit().Scale(min(p.Speed/2, o.At.Dist(p.At))))
		}
	}
}

func (g *game) play(seconds int) {
	for range 2 * seconds {
		g.Work(math.MaxInt)
		g.walk()
	}
}

func (g *game) doing(tactic battle.Tactic) (d battle.Detachment) {
	if i := slices.IndexFunc(g.Roster.Detachments(), func(d battle.Detachment) bool { return d.Tactic == tactic }); i >= 0 {
		d = g.Roster.Detachments()[i]
	}
	return d
}

func TestTheReserveWaitsUntilABreachOpens(t *testing.T) {
	g := newGame(t, true)
	g.play(60)
	if o := g.Analyst.Objectives(); len(o) != 2 || o[0].Aim != battle.Breach || o[1].Aim != battle.Capture || o[1].Gate != gate {
		t.Errorf("the objectives are %+v", o)
	}
	engine, reserve := g.Friends[19].ID, g.doing(battle.Reserve)
	if d := g.doing(battle.Batter); !slices.Equal(d.Units, []strategy.ID{engine}) || g.orders[engine].Target != gate {
		t.Errorf("the gate is left to %+v", d)
	}
	if d := g.doing(battle.Guard); !slices.Equal(d.Units, []strategy.ID{13, 14, 15, 16}) {
		t.Errorf("the engine is covered by %v", d.Units)
	}
	if reserve.Cursor.State() != battle.Waiting || reserve.Centre.X > 40 {
		t.Fatalf("the reserve is %+v", reserve)
	}
	g.Grid.SetWall(nav.Tile{X: 50, Y: 30}, false)
	g.Gates[0].Open = true
	g.play(1)
	if d := g.doing(battle.Reserve); g.Tactics.State(&d) != "attacking" || g.orders[d.Units[0]].At.X < 70 || g.doing(battle.Batter).Units != nil {
		t.Errorf("after the breach the reserve is %+v", d)
	}
}

func TestCavalryGoesRoundAndStrikesWithTheFront(t *testing.T) {
	g, states := newGame(t, false), []string{}
	for range 80 {
		g.play(1)
		d := g.doing(battle.Flank)
		if states = append(states, g.Tactics.State(&d)); d.Stance != battle.Press {
			continue
		}
		front := g.doing(battle.Assault).Centre
		if !slices.Equal(d.Units, []strategy.ID{17, 18, 19}) || d.Centre.X < 80 || front.X > 80 || front.X < 70 {
			t.Errorf("%v charge from %v, with the front at %v", d.Units, d.Centre, front)
		}
		break
	}
	if states = slices.Compact(states); !slices.Equal(states, []string{"swinging", "rounding", "waiting", "attacking"}) {
		t.Errorf("its states were %v", states)
	}
}

func TestCavalryHelpsToClearABreachBeforeItGoesRound(t *testing.T) {
	g := newGame(t, true)
	g.play(60)
	g.Grid.SetWall(nav.Tile{X: 50, Y: 30}, false)
	g.Gates[0].Open = true
	garrison := len(g.Enemies)
	g.add(&g.Enemies, infantry, 4, g.Gates[0].Inside)
	g.play(2)
	front := slices.Concat(g.doing(battle.Assault).Units, g.doing(battle.Reserve).Units)
	if flank := g.doing(battle.Flank).Units; flank != nil || !slices.Contains(front, 17) {
		t.Errorf("while the breach is held, the flank is %v and the front %v", flank, front)
	}
	g.Enemies = g.Enemies[:garrison]
	g.play(2)
	if d := g.doing(battle.Flank); !slices.Equal(d.Units, []strategy.ID{17, 18, 19}) || d.Cursor.State() != battle.Swinging {
		t.Errorf("once it is clear, the flank is %+v", d)
	}
}

// healer is a game's own analyser.
type healer struct{}

func (healer) Analyse(s *battle.Squad) int {
	s.Offer(battle.Job{Verb: strategy.FirstCustom, At: s.Post, Role: battle.Role{Any: battle.FirstCustomTrait}, Most: 1, Priority: 99})
	return 1
}

func TestJobsAreHandedOutByPriority(t *testing.T) {
	g := new(game)
	g.add(&g.Friends, battle.Missile, 3, xy(0, 0)) // 1 to 3
	g.add(&g.Friends, infantry, 2, xy(5, 0))
	g.add(&g.Friends, battle.FirstCustomTrait, 2, xy(0, 0)) // 6 and 7
	g.add(&g.Enemies, infantry, 1, xy(6, 0))
	g.Friends[3].Wounded = true
	m := battle.Conflicts{Analysers: append(battle.Analysers(g), healer{})}
	var got [][2]int
	m.Resolve(&g.Field, []battle.Detachment{{Units: []strategy.ID{1, 2, 3, 4, 5, 6, 7}, Stance: battle.Stand}}, func(o strategy.Order) {
		got = append(got, [2]int{int(o.Unit), int(o.Value) / 10 * 10})
	})
	want := [][2]int{
		{6, 90}, {4, 80}, {1, 60}, {2, 60}, // two arrows are enough
		{5, 50}, {3, 10}, {7, 10},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSlicingAndSavingChangeNoOrder(t *testing.T) {
	whole, sliced := newGame(t, false), newGame(t, false)
	whole.play(45)
	for range 90 {
		for sliced.Work(1) > 0 {
			saved := wire.Encode(sliced.Commander)
			if sliced.appoint(t); wire.Decode(sliced.Commander, saved) != nil {
				t.Fatal("a commander cannot be restored")
			}
		}
		sliced.walk()
	}
	if !slices.Equal(whole.log, sliced.log) || len(whole.log) < 200 {
		t.Errorf("%d orders, but in slices %d", len(whole.log), len(sliced.log))
	}
}

func TestAnArmyMayBeWipedOutAtAnyMoment(t *testing.T) {
	for seed := range uint64(60) {
		g, random := newGame(t, seed%2 == 0), rng.New(seed, 0)
		g.play(random.IntN(40))
		g.Work(random.IntN(2500))
		g.Friends = nil
		if g.play(2); !g.WipedOut() || len(g.Analyst.Objectives())+len(g.Planner.Tasks())+len(g.Roster.Detachments()) > 0 {
			t.Fatalf("seed %d leaves %+v", seed, g.Roster.Detachments())
		}
		g.add(&g.Friends, infantry, 2, xy(5, 5))
		g.Analyst = battle.Analyst{GiveUp: 0.5, Refuge: xy(1, 1)}
		g.Friends[0].ID, g.Friends[1].ID = 500, 501
		if g.play(1); g.WipedOut() || g.orders[500].Verb != strategy.Move || g.orders[500].At != xy(1, 1) {
			t.Fatalf("seed %d: two against fourteen were told %+v", seed, g.orders[500])
		}
	}
}

func TestAnAwkwardFieldDoesNotFreezeTheArmy(t *testing.T) {
	for name, change := range map[string]func(*game){
		"riders alone":              func(g *game) { g.Friends = g.Friends[16:19] },
		"archers alone":             func(g *game) { g.Friends = g.Friends[12:16] },
		"a keep on a wall":          func(g *game) { g.Grid.SetWall(nav.Tile{X: 80, Y: 30}, true) },
		"a refuge that is shut off": func(g *game) { g.Analyst = battle.Analyst{GiveUp: 9, Refuge: xy(90, 5)} },
	} {
		g := newGame(t, true)
		change(g)
		if g.play(60); !slices.ContainsFunc(g.log, func(o strategy.Order) bool { return o.Target == gate }) {
			t.Errorf("%s: nobody attacks the gate", name)
		}
	}
}

func TestSpareArchersDoNotCloseOnADoomedFoe(t *testing.T) {
	g, attacks := new(game), 0
	g.add(&g.Friends, battle.Missile, 5, xy(0, 0))
	g.add(&g.Enemies, infantry, 1, xy(6, 0))
	m := battle.Conflicts{Analysers: battle.Analysers(g)}
	m.Resolve(&g.Field, []battle.Detachment{{Units: []strategy.ID{1, 2, 3, 4, 5}, Stance: battle.Press}}, func(o strategy.Order) {
		if o.Verb == strategy.Attack {
			attacks++
		}
	})
	if attacks != 2 {
		t.Errorf("%d attack one whom two arrows will kill", attacks)
	}
}
