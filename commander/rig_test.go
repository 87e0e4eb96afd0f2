package commander_test

import (
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

// The kinds of testdata/clans.yaml.
const (
	serf strategy.Kind = iota
	axeman
	slinger
	lodge
	hut
	camp
	forge
)

const tile = 16

func xy(x, y float64) noumiso.Vec { return noumiso.Vec{X: x, Y: y}.Scale(tile) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type piece struct {
	agent noumiso.Entity
	team  uint8
	commander.Status
	// It makes a kind at a place, which is done at the time due.
	makes strategy.Kind
	at    noumiso.Vec
	due   float64
}

// clans is a game in pixels. Unlike in the skirmish, a builder stays at its site, and the building appears once it is done.
type clans struct {
	*testing.T
	ai     *noumiso.AI
	world  *noumiso.World
	tree   *techtree.Tree
	pieces []piece
	stock  [2][2]float64
	// left is what each deposit holds.
	left     [8]float64
	orders   []strategy.Order // of team 0
	warnings []error
	first    *commander.Commander // for messages
}

var (
	homes    = [2]noumiso.Vec{xy(11.5, 12.5), xy(68.5, 35.5)}
	deposits = []commander.Deposit{
		{At: xy(5, 6)}, {At: xy(5, 18), Resource: 1, Seats: 4}, {At: xy(74, 41)}, {At: xy(74, 29), Resource: 1, Seats: 4},
		{At: xy(12, 42)}, {At: xy(24, 43), Resource: 1, Seats: 4}, {At: xy(67, 5)}, {At: xy(55, 4), Resource: 1, Seats: 4},
	}
)

func newClans(t *testing.T, config noumiso.Config) *clans {
	assets, defs := os.DirFS("testdata"), noumiso.NewDefinitions()
	g := &clans{T: t, tree: must(techtree.Load(assets, "clans.yaml")), stock: [2][2]float64{{80}, {80}}}
	defs.OnWarning(func(err error) { g.warnings = append(g.warnings, err) })
	config.Grid, config.Step, config.Workers = must(mapfile.Load(assets, "ridge.map", nav.Layout{TileSize: tile})), 0.25, 1
	g.ai = must(noumiso.New(defs, config))
	g.world = noumiso.NewWorld(g.ai)
	g.ai.OnStrike(func(who, foe noumiso.Entity) { g.find(foe).Health -= g.tree.Types[g.find(who).Kind].Damage })
	g.ai.Keep("clans", g)
	for i := range g.left {
		g.left[i] = 1e6
	}
	return g
}

func (g *clans) Code(c *noumiso.Coder) {
	noumiso.CodeList(c, &g.pieces, func(p *piece, c *noumiso.Coder) {
		noumiso.CodeInt(c, &p.agent)
		noumiso.CodeInt(c, &p.team)
		noumiso.CodeInt(c, &p.Kind)
		noumiso.CodeInt(c, &p.makes)
		c.Float(&p.Health)
		c.Float(&p.due)
		c.Bool(&p.Busy)
		c.Vec(&p.at)
	})
	for i := range 4 {
		c.Float(&g.stock[i/2][i%2])
	}
}

func (g *clans) find(e noumiso.Entity) *piece {
	i, ok := slices.BinarySearchFunc(g.pieces, e, func(p piece, e noumiso.Entity) int { return cmp.Compare(p.agent, e) })
	if !ok {
		g.Fatalf("the game was asked about %v, which is gone", e)
	}
	return &g.pieces[i]
}

func (g *clans) occupy(k strategy.Kind, at noumiso.Vec, taken bool) {
	for t := range commander.Footprint(g.ai.Grid(), at, g.tree.Types[k].Size) {
		g.ai.Grid().SetWalkable(t, !taken)
	}
}

func (g *clans) spawn(team uint8, k strategy.Kind, at noumiso.Vec) noumiso.Entity {
	kind := commander.Agent(&g.tree.Types[k], team, g.ai.Grid())
	if k == axeman {
		kind.With |= components.HasSquad
	}
	e := g.world.Spawn(kind, at)
	g.pieces = append(g.pieces, piece{agent: e, team: team, Status: commander.Status{Kind: k, Health: g.tree.Types[k].Health}})
	g.occupy(k, at, true)
	return e
}

func (g *clans) settle(team uint8) {
	g.spawn(team, lodge, homes[team])
	for i := range 4 {
		g.spawn(team, serf, homes[team].Add(xy(float64(i)-1.5, 3)))
	}
}

func (g *clans) rules(team uint8) commander.Game {
	begin := func(e noumiso.Entity, k strategy.Kind, at noumiso.Vec) bool {
		p, stock, cost := g.find(e), &g.stock[team], g.tree.Types[k].Cost
		if p.Busy || p.team != team || g.tree.Kind(g.tree.Types[k].From) != p.Kind {
			g.Errorf("%+v was asked to make kind %d", *p, k)
		}
		if stock[0] < cost["wood"] || stock[1] < cost["iron"] {
			return false
		}
		stock[0], stock[1] = stock[0]-cost["wood"], stock[1]-cost["iron"]
		p.Busy, p.makes, p.at, p.due = true, k, at, g.ai.Now()+g.tree.Types[k].Seconds
		return true
	}
	return commander.Game{
		Describe: func(e noumiso.Entity) (commander.Status, bool) { return g.find(e).Status, true },
		Stock:    func(r int) float64 { return g.stock[team][r] },
		Train:    func(e noumiso.Entity, k strategy.Kind) bool { return begin(e, k, g.world.Position(e).Add(xy(0, 2))) },
		Build:    begin,
		Gather: func(_ noumiso.Entity, d int, seconds float64) bool {
			g.stock[team][deposits[d].Resource] += seconds
			g.left[d] -= seconds
			return g.left[d] > 0
		},
		Spawn: func(k strategy.Kind, at noumiso.Vec) noumiso.Entity { return g.spawn(team, k, at) },
		Ordered: func(o strategy.Order) {
			if team == 0 {
				g.orders = append(g.orders, o)
			}
		},
	}
}

func (g *clans) options(o commander.Options) commander.Options {
	o.Tree, o.Home, o.Deposits = g.tree, homes[o.Team], deposits
	return o
}

func (g *clans) command(o commander.Options) *commander.Commander {
	return g.employ(g.rules(o.Team), g.options(o))
}

func (g *clans) employ(game commander.Game, o commander.Options) *commander.Commander {
	c := must(commander.New(g.ai, game, o))
	g.first = cmp.Or(g.first, c)
	return c
}

func (g *clans) step() {
	g.ai.Step()
	g.pieces = slices.DeleteFunc(g.pieces, func(p piece) bool {
		if p.Health <= 0 {
			g.occupy(p.Kind, g.world.Position(p.agent), false)
			g.world.Remove(p.agent)
		}
		return p.Health <= 0
	})
	for i := range g.pieces {
		if p := &g.pieces[i]; p.Busy && g.ai.Now() >= p.due {
			p.Busy = false
			g.spawn(p.team, p.makes, p.at)
		}
	}
}

// until plays until something holds, and fails the test if that takes too long.
func (g *clans) until(what string, seconds float64, holds func() bool) {
	g.Helper()
	for end := g.ai.Now() + seconds; !holds(); g.step() {
		if g.ai.Now() > end {
			g.Fatalf("after %v s, still not: %s\n%+v", seconds, what, g.first.Report())
		}
	}
	if len(g.warnings) > 0 {
		g.Error(g.warnings)
	}
}

func (g *clans) run(seconds float64) {
	end := g.ai.Now() + seconds
	g.until("the time is up", seconds, func() bool { return g.ai.Now() >= end })
}

func (g *clans) count(team uint8, k strategy.Kind) (n int) {
	for _, p := range g.pieces {
		if p.team == team && p.Kind == k {
			n++
		}
	}
	return n
}

func (g *clans) kill(team uint8, kinds ...strategy.Kind) {
	for i, p := range g.pieces {
		if p.team == team && slices.Contains(kinds, p.Kind) {
			g.pieces[i].Health = 0
		}
	}
	g.step()
}
