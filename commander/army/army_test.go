package army_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander/army"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func xy(x, y float64) noumiso.Vec { return noumiso.Vec{X: x, Y: y} }

// game has a wall at x = 30, with a gap at the bottom. Its blows do no harm.
type game struct {
	*noumiso.World
	ai  *noumiso.AI
	red *army.Army
}

func newGame(budget int, o army.Options) game {
	grid := must(nav.NewGrid(60, 40, nav.Layout{}))
	for y := range 34 {
		grid.SetWall(nav.Tile{X: 30, Y: y}, true)
	}
	ai := must(noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: grid, Workers: 1, Budget: budget}))
	return game{noumiso.NewWorld(ai), ai, must(army.New(ai, o))}
}

func (g game) muster(team uint8, count int, at noumiso.Vec) (units []noumiso.Entity) {
	kind := noumiso.Kind{Agent: noumiso.Agent{Team: team}, Sensors: noumiso.Sensors{Sight: noumiso.Sight{Range: 10}}, With: components.HasRoute}
	for i := range count {
		units = append(units, g.Spawn(kind, at.Add(xy(float64(i%4), float64(i/4)))))
		g.ai.Arm(units[i], noumiso.Weapon{Reach: float64(i % 2 * 5)})
	}
	return units
}

// says checks that the report has some words.
func (g game) says(t *testing.T, words ...string) {
	t.Helper()
	r := strategy.Reporter(g.red).Report()
	text := r.Name + "\n" + r.Summary
	for _, s := range r.Sections {
		for _, e := range s.Entries {
			text += fmt.Sprintf("\n%s: %s (%d units). %s", s.Title, e.What, len(e.Units), e.Why)
		}
	}
	for _, w := range words {
		if !strings.Contains(text, w) {
			t.Errorf("in frame %d, the report lacks %q:\n%s", g.ai.Frame(), w, text)
		}
	}
}

func TestItKnowsOnlyWhatItsAgentsSense(t *testing.T) {
	g := newGame(0, army.Options{Memory: 5})
	red, blue := g.muster(0, 8, xy(24, 10)), g.muster(1, 1, xy(32, 10))[0]
	g.ai.Steps(120)
	g.says(t, "army 0", "8 units", "knows of 0 enemies", "no place or enemy")

	g.Place(blue, xy(18, 10))
	g.ai.Steps(45)
	g.says(t, "Enemy: 1 in view", "Objectives: destroy a body", "Tasks: assault, to destroy", "Detachments: assault of 8", "(8 units)")

	g.Place(blue, xy(50, 10))
	g.ai.Steps(240)
	g.says(t, "Enemy: 1 remembered")
	for _, e := range red {
		if at := g.Position(e); at.Dist(xy(18, 10)) > 6 {
			t.Errorf("%v is at %v, not where the enemy was last seen", e, at)
		}
	}
	g.ai.Steps(120)
	g.says(t, "knows of 0 enemies")
}

func TestItIsWipedOutAndReinforced(t *testing.T) {
	for frames := 1; frames < 40; frames += 3 { // at any point of a round
		g := newGame(100, army.Options{Places: []battle.Place{{At: xy(10, 30), Radius: 2}}})
		red := g.muster(0, 8, xy(10, 10))
		g.ai.Steps(frames)
		for _, e := range red {
			g.Remove(e)
		}
		g.ai.Steps(90)
		g.says(t, "no units left")
		fresh := g.muster(0, 1, xy(10, 20))[0]
		g.ai.Steps(300)
		if at := g.Position(fresh); at.Dist(xy(10, 30)) > 2 {
			t.Errorf("a reinforcement is at %v", at)
		}
	}
}

func TestASnapshotHoldsItAtAnyPointOfARound(t *testing.T) {
	o := army.Options{Places: []battle.Place{{At: xy(10, 30), Radius: 2}}}
	g := newGame(300, o)
	g.muster(0, 16, xy(10, 10))
	g.muster(1, 8, xy(10, 22))
	g.red.Places[0].Value = 3
	g.ai.Steps(100)
	var saved noumiso.Snapshot
	for range 12 {
		g.ai.Save(&saved)
		other := newGame(300, o)
		must(0, other.ai.Restore(&saved))
		g.ai.Steps(33)
		other.ai.Steps(33)
		if other.ai.Hash() != g.ai.Hash() || other.red.Places[0].Value != 3 || other.red.Commander.Rounds() < 2 {
			t.Fatalf("a restored army has gone another way by frame %d", g.ai.Frame())
		}
	}
}

func TestASteadyBattleAllocatesNothing(t *testing.T) {
	g := newGame(0, army.Options{})
	g.muster(0, 16, xy(10, 10))
	g.muster(1, 8, xy(10, 20))
	g.ai.Steps(900)
	if n := testing.AllocsPerRun(3, func() { g.ai.Steps(60) }); n > 0 {
		t.Errorf("a second allocates %v times", n)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	g := newGame(0, army.Options{})
	for want, o := range map[string]army.Options{
		"Options.Memory": {Memory: -1},
		"Options.Near":   {Near: math.NaN()},
		"place 0":        {Places: []battle.Place{{At: xy(math.NaN(), 0)}}},
		"gate 0":         {Gates: []battle.Gate{{Inside: xy(1, 1)}}},
	} {
		if _, err := army.New(g.ai, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v; want one about %s", err, want)
		}
	}
}
