package docs_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/testkit/manual"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// firstGame is a guard that should get to a player in the next room, and strike.
type firstGame struct {
	guard, player noumiso.Kind
	root          bt.Node
	hasTree       bool
	tileSize      float64
	// start is called once both have spawned, and frame before each step.
	start, frame func()

	*noumiso.World
	ai       *noumiso.AI
	defs     *noumiso.Definitions
	e, other noumiso.Entity
	strike   bt.Node
	struck   bool
	evidence []string // the warnings, and what Why and the route say
}

func newFirstGame() *firstGame {
	g := &firstGame{defs: noumiso.NewDefinitions(), hasTree: true, tileSize: 16, start: func() {}, frame: func() {}}
	g.defs.OnWarning(func(err error) { g.evidence = append(g.evidence, "warning: "+err.Error()) })
	g.strike = g.defs.Task("Strike", func(*noumiso.Actor) bt.Status {
		g.struck = true
		return bt.Success
	})
	g.guard.Sensors = noumiso.Sensors{Sight: noumiso.Sight{Range: 200}, Seen: noumiso.Key[noumiso.Entity](g.defs, "enemy")}
	g.player.Agent.Team = 1
	g.chase(bt.Both, 16)
	return g
}

func (g *firstGame) chase(abort bt.Abort, within float64) {
	g.root = bt.Selector(bt.If("enemy").Aborts(abort).Then(noumiso.MoveTo(g.guard.Sensors.Seen, within), g.strike), bt.Wait(60))
}

// walk has the guard strike at a point, or with the zero one leaves its key unset.
func (g *firstGame) walk(to noumiso.Vec, ports ...string) {
	spot := noumiso.Key[noumiso.Vec](g.defs, "spot")
	move := noumiso.MoveTo(spot, 0)
	for i := 0; i < len(ports); i += 2 {
		move = move.With(ports[i], ports[i+1])
	}
	g.root = bt.Sequence(move, g.strike)
	if to != (noumiso.Vec{}) {
		g.start = func() { spot.Set(g.Get(g.e).Blackboard, to) }
	}
}

// hop has the guard, seen from the side, strike from the top of a step.
func (g *firstGame) hop(movement string, jumpHeight float64) {
	g.guard.Agent.Movement = g.defs.SideView(movement, noumiso.SideView{Gravity: 400, JumpHeight: jumpHeight})
	g.walk(noumiso.Vec{X: 24, Y: 24})
	setGoal := g.start
	g.start = func() {
		for _, t := range []nav.Tile{{X: 1, Y: 2}, {X: 2, Y: 3}, {X: 3, Y: 3}} {
			g.ai.Grid().SetWall(t, true)
		}
		setGoal()
	}
}

// arm makes the guard a unit with a weapon and no tree, which is sent at the player unless it can reach that from its place.
func (g *firstGame) arm(reach float64, with components.Parts) {
	g.hasTree, g.guard.With = false, with
	g.start = func() {
		g.ai.Arm(g.e, noumiso.Weapon{Reach: reach})
		g.ai.OnStrike(func(_, _ noumiso.Entity) { g.struck = true })
		g.evidence = append(g.evidence, fmt.Sprint(g.ai.Send([]noumiso.Entity{g.e}, nav.Order{Goal: g.Position(g.other), Fight: nav.Attack}), " sent"))
	}
}

func (g *firstGame) play() {
	if g.hasTree {
		tree, err := g.defs.Tree("Guard", g.root)
		g.guard.Tree, g.evidence = tree, append(g.evidence, fmt.Sprint(err))
	}
	grid := must(mapfile.Picture(`
		......#.......#..
		......#.......#..
		..............#..
		......#.......#..
		......#.......#..`, nav.Layout{TileSize: g.tileSize}))
	g.ai = must(noumiso.New(g.defs, noumiso.Config{Grid: grid, Step: 0.05, Workers: 1}))
	g.World = noumiso.NewWorld(g.ai)
	g.e, g.other = g.Spawn(g.guard, noumiso.Vec{X: 40, Y: 40}), g.Spawn(g.player, noumiso.Vec{X: 180, Y: 40})
	g.start()
	w := must(watch.New(g.ai))
	w.Watch(g.e)
	for range 200 {
		g.frame()
		if g.ai.Step(); g.struck {
			return
		}
		_, inReach := g.ai.Foe(g.e)
		g.evidence = append(g.evidence, w.Why("MoveTo"), w.Why("If"), fmt.Sprint("in reach: ", inReach))
	}
	g.evidence = append(g.evidence, fmt.Sprint("now: ", g.ai.Now(), "."))
}

// mistakes are by their headings in the page. Each has a set-up that works, if that is not the usual one, and a change that spoils it.
var mistakes = []struct {
	heading, shows string
	right, wrong   func(*firstGame)
}{
	{"The AI is not running", "now: 0.", nil, func(g *firstGame) { g.start = func() { g.ai.SetTimeScale(0) } }},
	{"The tree is nil", "enmy", nil, func(g *firstGame) { g.root = bt.If("enmy").Then(g.strike) }},
	{"A component is missing", "has no Route component", nil, func(g *firstGame) { g.start = func() { g.Drop(g.e, components.HasRoute) } }},
	{"Both are on one team", "did not hold: enemy = nobody", nil, func(g *firstGame) { g.player.Agent.Team = 0 }},
	{"The sense has no range", "it is blind", nil, func(g *firstGame) { g.guard.Sensors.Sight.Range = 0 }},
	{"The sense has no range", "it is deaf", func(g *firstGame) {
		g.guard.Sensors.Hearing.Range, g.guard.Sensors.HeardAt = 200, noumiso.Key[noumiso.Vec](g.defs, "spot")
		g.walk(noumiso.Vec{})
		g.start = func() {
			g.ai.Emit(noumiso.Stimulus{Sense: sensors.Heard, Position: noumiso.Vec{X: 8, Y: 8}, Radius: 200, Strength: 1})
		}
	}, func(g *firstGame) { g.guard.Sensors.Hearing.Range = 0 }},
	{"The range is in tiles", "can hardly see past its own body", nil, func(g *firstGame) { g.guard.Sensors.Sight.Range /= 16 }},
	{"The range is in tiles", "Running since", func(g *firstGame) { g.guard.Agent.Speed = 64 }, func(g *firstGame) { g.guard.Agent.Speed /= 16 }},
	{"The sense writes no key", "did not hold: enemy = nobody", nil, func(g *firstGame) { g.guard.Sensors = noumiso.Sensors{Sight: g.guard.Sensors.Sight} }},
	{"The condition is not an observer", "It is not tested again", func(g *firstGame) { g.guard.Sensors.Sight.Notice = 0.5 },
		func(g *firstGame) { g.chase(bt.None, 16) }},
	{"The goal's key is unset", "= unset", func(g *firstGame) { g.walk(noumiso.Vec{X: 8, Y: 8}) }, func(g *firstGame) { g.start = func() {} }},
	{"The agent is off the grid", "it has no floor", func(g *firstGame) { g.walk(noumiso.Vec{X: 3, Y: 3}, "within", "8") },
		func(g *firstGame) { g.tileSize, g.guard.Sensors = 0, noumiso.Sensors{} }},
	{"The goal cannot be reached", "is shut", func(g *firstGame) { g.walk(noumiso.Vec{X: 104, Y: 8}, "within", "20") },
		func(g *firstGame) { g.walk(noumiso.Vec{X: 104, Y: 8}) }},
	{"The goal cannot be reached", "walls cut off", func(g *firstGame) { g.walk(noumiso.Vec{X: 260, Y: 8}, "partial", "true") },
		func(g *firstGame) { g.walk(noumiso.Vec{X: 260, Y: 8}) }},
	{"The goal cannot be reached", "no walk, jump or climb reaches", func(g *firstGame) { g.hop("high", 32) }, func(g *firstGame) { g.hop("low", 8) }},
	{"The body does not fit", "it is too wide", func(g *firstGame) { g.guard.Agent.Radius = 8 }, func(g *firstGame) { g.guard.Agent.Radius = 9 }},
	{"The game is meant to move it", "something holds it back", func(g *firstGame) {
		g.guard.Agent.GameMoves = true
		g.frame = func() { g.Place(g.e, g.Position(g.e).Add(g.Get(g.e).Intent.Velocity.Scale(0.05))) }
	}, func(g *firstGame) { g.frame = func() {} }},
	{"The game is meant to move it", "no Intent component", func(g *firstGame) { g.arm(8, components.HasRoute) },
		func(g *firstGame) { g.guard.Agent.GameMoves = true }},
	{"The unit has no route", "0 sent", func(g *firstGame) { g.arm(8, components.HasRoute) }, func(g *firstGame) { g.guard.With = 0 }},
	{"It cannot get near enough", "their bodies keep it from arriving", func(g *firstGame) { g.chase(bt.Both, 0) }, func(g *firstGame) { g.chase(bt.Both, 8) }},
	{"A tower sees nothing", "can find no enemy", func(g *firstGame) { g.arm(160, 0) }, func(g *firstGame) { g.guard.Sensors = noumiso.Sensors{} }},
	{"Hits have no effect", "in reach: true", func(g *firstGame) { g.arm(160, 0) }, func(g *firstGame) { g.frame = func() { g.ai.OnStrike(nil) } }},
}

func TestEachMistakeStopsAnAgentAndShowsItself(t *testing.T) {
	for _, m := range mistakes {
		t.Run(m.heading, func(t *testing.T) {
			for _, spoilt := range []bool{false, true} {
				g := newFirstGame()
				if m.right != nil {
					m.right(g)
				}
				if spoilt {
					m.wrong(g)
				}
				g.play()
				evidence := strings.Join(slices.Compact(slices.Sorted(slices.Values(g.evidence))), "\n")
				switch {
				case !spoilt && (!g.struck || strings.Contains(evidence, "warning: ")):
					t.Errorf("without the mistake, it strikes: %v\n%.900s", g.struck, evidence)
				case spoilt && (g.struck || !strings.Contains(evidence, m.shows)):
					t.Errorf("with the mistake, it strikes: %v, and should show %q\n%.900s", g.struck, m.shows, evidence)
				}
			}
		})
	}
}

func TestEachCauseAndMessageOfTheTroubleshootingPageIsReproduced(t *testing.T) {
	reproduced := map[string]bool{}
	for _, m := range mistakes {
		reproduced[m.heading], reproduced[m.shows] = true, true
	}
	page := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(manual.Read(t, "troubleshooting.md"), "")
	claims := regexp.MustCompile(`\*\*(.+?)\.\*\*|"(.+?)"`).FindAllStringSubmatch(page, -1)
	if len(claims) < len(mistakes) {
		t.Fatalf("only %d claims were found", len(claims))
	}
	for _, claim := range claims {
		if !reproduced[claim[1]+claim[2]] {
			t.Errorf("no test reproduces %s", claim[0])
		}
	}
}
