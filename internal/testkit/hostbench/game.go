// Package hostbench is the workload that both hosts are timed on: the town scene, as a game would run it.
package hostbench

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/planner/bt"
)

// Host is what is needed of a world.
type Host interface {
	Spawn(noumiso.Kind, noumiso.Vec) noumiso.Entity
	Remove(noumiso.Entity)
	Get(noumiso.Entity) components.Set
	Position(noumiso.Entity) noumiso.Vec
}

// Embedded returns the embedded world as a Host.
func Embedded(ai *noumiso.AI) Host { return noumiso.NewWorld(ai) }

// Game spawns the scene's agents in no order, fetches the components of each, and goes on writing to them and replacing them.
type Game struct {
	AI     *noumiso.AI
	host   Host
	scene  *town.Scene
	agents []agent
	random bt.Rand
	owed   float64 // the fraction of an agent that is yet to be replaced
}

type agent struct {
	entity   noumiso.Entity
	at       noumiso.Vec // where it is to be spawned
	intruder bool
}

// NewGame returns a game that has run no frame.
func NewGame(o town.Options, newHost func(*noumiso.AI) Host) (*Game, error) {
	scene, err := town.New(o)
	if err != nil {
		return nil, err
	}
	g := &Game{AI: scene.AI, host: newHost(scene.AI), scene: scene}
	err = scene.Populate(func(kind noumiso.Kind, at noumiso.Vec) {
		g.agents = append(g.agents, agent{at: at, intruder: kind.Tree == scene.Intruder.Tree})
	})
	g.spawn(g.pick(len(g.agents)))
	g.fetch(g.agents)
	return g, err
}

// Warm runs some frames. In the first half it replaces three times as many agents as there are, which scatters their memory.
func (g *Game) Warm(frames int) {
	for range frames / 2 {
		g.replace(min(3/float64(frames/2), 1))
		g.AI.Step()
	}
	for range frames / 2 {
		g.Play()
		g.AI.Step()
	}
}

// Play is the game's part of a frame. It replaces 2% of the agents a second.
func (g *Game) Play() {
	g.Write()
	g.replace(0.02 / 60)
}

// Write is Play with nobody replaced. It writes to the components of 1% of the agents.
func (g *Game) Write() {
	for _, a := range g.pick(len(g.agents) / 100) {
		set := g.host.Get(a.entity)
		set.Agent.Speed = 3.75 + float64(float64(g.random.IntN(3))/4)
		set.Intent.Buttons ^= 1
	}
}

// pick returns so many of the agents, at random.
func (g *Game) pick(n int) []agent {
	for i := range n {
		j := i + g.random.IntN(len(g.agents)-i)
		g.agents[i], g.agents[j] = g.agents[j], g.agents[i]
	}
	return g.agents[:n]
}

func (g *Game) replace(share float64) {
	g.owed += float64(share * float64(len(g.agents)))
	picked := g.pick(int(g.owed))
	g.owed -= float64(len(picked))
	g.remove(picked)
	g.spawn(picked)
	g.fetch(picked)
}

func (g *Game) remove(agents []agent) {
	for i, a := range agents {
		agents[i].at = g.host.Position(a.entity)
		g.host.Remove(a.entity)
	}
}

func (g *Game) spawn(agents []agent) {
	for i, a := range agents {
		kind := &g.scene.Guard
		if a.intruder {
			kind = &g.scene.Intruder
		}
		agents[i].entity = g.host.Spawn(*kind, a.at)
	}
}

// fetch is what makes an agent's components in the embedded world.
func (g *Game) fetch(agents []agent) {
	for _, a := range agents {
		g.host.Get(a.entity)
	}
}
