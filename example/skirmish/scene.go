// Package skirmish is a scene: two sides gather, build, scout and fight under fog of war, until one has no hall.
// Every unit and building is an agent. The commander is the ready one, and its opponents replace its parts with scripts.
//
// It serves the example, the tests and the benchmarks, and is no part of the library's API.
package skirmish

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

// Player is who plays a side.
type Player uint8

// The players.
const (
	// Commander scouts honestly. All the others are informed.
	Commander Player = iota
	Rush
	Turtle
	Expander
	// Passive only gathers.
	Passive
	InformedCommander
)

func (p Player) String() string {
	return [...]string{"commander", "rush", "turtle", "expander", "passive", "informed commander"}[p]
}

// Opponents lists the scripts that play to win.
func Opponents() []Player { return []Player{Rush, Turtle, Expander} }

// Host is the world that a match is played in.
type Host interface {
	Spawn(noumiso.Kind, noumiso.Vec) noumiso.Entity
	Remove(noumiso.Entity)
}

// Scene is a match. All of its state is kept by the AI, so a snapshot of that is one of the match.
type Scene struct {
	AI      *noumiso.AI
	Players [2]Player

	game    game
	players [2]*commander.Commander
}

// New sets up a match in the embedded world. The seed picks the rocks and the two corners; the Grid and the Step of
// config are ignored.
func New(config noumiso.Config, players [2]Player) (*Scene, error) {
	return NewIn(func(ai *noumiso.AI) Host { return noumiso.NewWorld(ai) }, config, players)
}

// NewIn is New for any host.
func NewIn(newHost func(*noumiso.AI) Host, config noumiso.Config, players [2]Player) (s *Scene, err error) {
	s = &Scene{Players: players}
	g := &s.game
	g.level, err = newLevel(config.Seed)
	if err != nil {
		return nil, err
	}
	g.tree, err = techtree.Load(assets, "skirmish.yaml")
	if err != nil {
		return nil, err
	}
	config.Grid, config.Step = g.terrain, Step
	s.AI, err = noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		return nil, err
	}
	g.ai, g.host = s.AI, newHost(s.AI)
	s.AI.OnStrike(g.strike)
	s.AI.Keep("skirmish", g)

	random := bt.NewRand(config.Seed, 1)
	first := random.IntN(4)
	corners := [2]int{first, (first + 1 + random.IntN(3)) % 4}
	for who, corner := range corners {
		s.players[who], err = s.sit(who, g.bases[corner].hall)
		if err != nil {
			return nil, err
		}
	}
	for who, corner := range corners { // only now, so that neither takes the other's hall for terrain
		g.settle(who, g.bases[corner])
	}
	s.AI.KeepInfluence("threat", s.players[0].Director().Threat()) // for the inspector's layer
	return s, nil
}

func (s *Scene) sit(who int, home geom.Vec) (*commander.Commander, error) {
	g, p := &s.game, s.Players[who]
	o := commander.Options{Team: uint8(who), Name: [...]string{"blue ", "red "}[who] + p.String(), Tree: g.tree, Home: home, APM: APM, Informed: p != Commander}
	for i, b := range g.bases {
		o.Deposits = append(o.Deposits, commander.Deposit{At: b.mine, Seats: seats})
		if i < 4 {
			o.Starts = append(o.Starts, b.hall)
		}
	}
	if p != Commander && p != InformedCommander {
		script := newScript(g, who, home, p)
		o.Parts = script.parts()
		s.AI.Keep(o.Name+"'s script", script)
	}
	return commander.New(s.AI, g.rulesFor(who), o)
}

// Step runs one turn. Once the match is over nobody is hurt, and nothing more is made.
func (s *Scene) Step() {
	s.AI.Step()
	if !s.game.over() {
		s.game.play()
	}
}

// Winner returns the side that has won, or -1, and whether the match is over.
func (s *Scene) Winner() (side int, over bool) { return s.game.winner() }

// Score is how a side is doing.
type Score struct {
	// Made and Lost count units and buildings.
	Made, Lost, Actions int
}

// Score returns a side's score so far.
func (s *Scene) Score(side int) Score {
	return Score{s.game.sides[side].made, s.game.sides[side].lost, s.players[side].Actions()}
}

// Play plays a whole match, and returns the side that won, or -1 for a draw.
func Play(seed uint64, players [2]Player) (int, error) {
	s, err := New(noumiso.Config{Seed: seed, Workers: 1}, players)
	if err != nil {
		return -1, err
	}
	defer s.AI.Close()
	for {
		if winner, over := s.Winner(); over {
			return winner, nil
		}
		s.Step()
	}
}

// Wins returns the share of matches that a player wins, from each side on each of so many seeds. A draw is no win.
func Wins(player, opponent Player, firstSeed uint64, seeds int) (float64, error) {
	wins := 0
	for match := range 2 * seeds {
		side, players := match%2, [2]Player{opponent, opponent}
		players[side] = player
		winner, err := Play(firstSeed+uint64(match/2), players)
		if err != nil {
			return 0, err
		}
		if winner == side {
			wins++
		}
	}
	return float64(wins) / float64(2*seeds), nil
}
