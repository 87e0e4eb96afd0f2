package savetest

import (
	"embed"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

//go:embed files
var files embed.FS

// Game is a scenario on the embedded world.
type Game struct {
	Scenario
	Defs  *noumiso.Definitions
	AI    *noumiso.AI
	World *noumiso.World

	keys    []blackboard.Slot // the game's own
	cast    cast
	journal journal
	scout   *scout // in one scenario
	// movement is the one that the game has defined, if any.
	movement components.Movement
	// kept describes the other state that the game keeps.
	kept []func() string
}

// New returns the game with no agents, to populate or to load into. Unless it is nil, prepare is given the definitions
// before the game adds its own. New panics if any is refused. Close the AI after use.
func (s Scenario) New(prepare func(*noumiso.Definitions)) *Game { return s.NewOn(s.level(), prepare) }

// NewOn is New on another level.
func (s Scenario) NewOn(level *nav.Grid, prepare func(*noumiso.Definitions)) *Game {
	g := &Game{Scenario: s, Defs: noumiso.NewDefinitions()}
	g.Defs.OnWarning(func(error) {}) // the catalogue has every node and key, whether or not its agents can use them
	if prepare != nil {
		prepare(g.Defs)
	}
	g.defineNotes()
	s.define(g)
	config := s.Config
	config.Grid = level
	g.AI = must(noumiso.New(g.Defs, config))
	g.AI.Keep("cast", &g.cast)
	g.AI.Keep("journal", &g.journal)
	if s.equip != nil {
		s.equip(g)
	}
	g.World = noumiso.NewWorld(g.AI)
	return g
}

// Populate spawns the agents of frame 0.
func (g *Game) Populate() { g.populate(g) }

// Play gives the input that follows a frame. It depends on nothing but that number and what snapshots hold.
func (g *Game) Play(frame int) { g.play(g, frame) }

// RunTo steps and then plays, until it has done both for a frame.
func (g *Game) RunTo(frame int) {
	for g.AI.Frame() < frame {
		g.AI.Step()
		g.Play(g.AI.Frame())
	}
}

// Entity returns the agent that was spawned under a name, even if it has been removed, or else nobody.
func (g *Game) Entity(name string) noumiso.Entity { return g.cast.entity(name) }

func (g *Game) spawn(name string, kind noumiso.Kind, at noumiso.Vec) components.Set {
	e := g.World.Spawn(kind, at)
	g.cast = append(g.cast, entry{e, name})
	return g.World.Get(e)
}

func (g *Game) get(name string) components.Set { return g.World.Get(g.Entity(name)) }

func (g *Game) position(name string) noumiso.Vec { return g.World.Position(g.Entity(name)) }

func (g *Game) load(file string) { must(g.Defs.LoadTree(files, "files/"+file)) }

func (g *Game) tree(name string) *bt.Tree {
	t := g.Defs.Library().Tree(name)
	if t == nil {
		panic("savetest: there is no tree " + name)
	}
	return t
}

// runs returns the kind that has a tree and nothing else.
func (g *Game) runs(tree string) noumiso.Kind { return noumiso.Kind{Tree: g.tree(tree)} }

// declare declares keys, and lists them for Describe.
func declare[T blackboard.Value](g *Game, names ...string) {
	for _, name := range names {
		g.keys = append(g.keys, key[T](g, name).Slot)
	}
}

func (g *Game) declarePoints(names ...string) {
	for _, name := range names {
		g.keys = append(g.keys, noumiso.Points(g.Defs, name).Slot)
	}
}

func (g *Game) declareEvents(names ...string) {
	for _, name := range names {
		g.keys = append(g.keys, noumiso.Event(g.Defs, name).Slot)
	}
}

func key[T blackboard.Value](g *Game, name string) blackboard.Key[T] {
	return noumiso.Key[T](g.Defs, name)
}

// set writes a key of an agent.
func set[T blackboard.Value](g *Game, who, name string, v T) {
	key[T](g, name).Set(g.get(who).Blackboard, v)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
