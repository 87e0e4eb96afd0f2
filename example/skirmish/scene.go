// Package skirmish is a scene: two sides gather, build, scout and fight under fog of war, until one has no hall.
// The commander is made of the parts in planner/strategy, and its opponents are scripts.
//
// It serves the example, the tests and the benchmarks, and is no part of the library's API.
package skirmish

import (
	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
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

// mind is what decides for a side.
type mind interface {
	// think is called once a second, and work in every frame. Both return the work units that they spent.
	think() int
	work(grant int) int
	code(*noumiso.Coder)
}

// seat runs a player as a job of the AI, and keeps its state in snapshots.
type seat struct {
	*camp
	mind mind
	view fogged
	// seen is the last turn that it has looked at, and due the next in which it thinks.
	seen, due int
}

func (s *seat) Work(grant int) (spent int) {
	s.census.taken = false
	if turn := s.game.turn; s.seen != turn {
		s.seen, spent = turn, s.intel.Observe(&s.view, s.game.now())
		if turn >= s.due {
			s.due, spent = turn+turnsPerSecond, spent+s.mind.think()
		}
	}
	s.census.taken = false
	return spent + s.mind.work(grant-spent)
}

func (s *seat) Code(c *noumiso.Coder) {
	s.codeCamp(c)
	s.mind.code(c)
	c.Int(&s.seen)
	c.Int(&s.due)
}

// Scene is a match. All of its state is kept by the AI, so a snapshot of that is one of the match.
type Scene struct {
	AI      *noumiso.AI
	Players [2]Player

	game  game
	seats [2]seat
}

// New sets up a match. The seed picks the rocks and the two corners; the Grid and the Step of config are ignored.
func New(config noumiso.Config, players [2]Player) (s *Scene, err error) {
	s = &Scene{Players: players}
	g := &s.game
	g.level, err = newLevel(config.Seed)
	if err != nil {
		return nil, err
	}
	twin, err := newLevel(config.Seed)
	if err != nil {
		return nil, err
	}
	g.ground, g.kinds, config.Grid, config.Step = twin.terrain, traitsOfKinds(), g.terrain, Step
	random := bt.NewRand(config.Seed, 1)
	corner := random.IntN(4)
	for who, p := range players {
		if err := s.sit(who, corner, p); err != nil {
			return nil, err
		}
		corner = (corner + 1 + random.IntN(3)) % 4
	}
	g.look()
	s.AI, err = noumiso.New(noumiso.NewDefinitions(), config)
	if err != nil {
		return nil, err
	}
	noumiso.NewWorld(s.AI)
	s.AI.Keep("skirmish", g)
	for who, colour := range [...]string{"blue ", "red "} {
		s.AI.Keep(colour+players[who].String(), &s.seats[who])
		s.AI.Employ(&s.seats[who])
	}
	if c, ok := s.seats[0].mind.(*commander); ok {
		s.AI.KeepInfluence("threat", c.director.Threat()) // for the inspector's layer
	}
	return s, nil
}

func (s *Scene) sit(who, corner int, p Player) (err error) {
	g, mode := &s.game, scouting.Informed
	if p == Commander {
		mode = scouting.Honest
	}
	g.settle(who, g.bases[corner])
	seat := &s.seats[who]
	seat.view, seat.seen = fogged{&g.sides[who], &g.sides[1-who]}, -1
	seat.camp, err = newCamp(g, who, corner, mode)
	if err != nil {
		return err
	}
	if p == Commander || p == InformedCommander {
		seat.mind, err = newCommander(seat.camp)
	} else {
		seat.mind = newScript(seat.camp, p)
	}
	return err
}

// Step runs one turn. Once the match is over, only the AI's clock moves.
func (s *Scene) Step() {
	s.AI.Step()
	if _, over := s.Winner(); over {
		return
	}
	for who := range s.seats {
		s.seats[who].limiter.Issue(s.game.now(), func(o strategy.Order) bool { return s.game.obey(who, o) })
	}
	s.game.play()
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
	return Score{s.game.sides[side].made, s.game.sides[side].lost, s.seats[side].limiter.Actions()}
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
