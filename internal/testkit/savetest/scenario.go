package savetest

import (
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
)

// Scenario is a game, and the frames at which it was saved.
type Scenario struct {
	Name string
	// Saves are the frames of its snapshots.
	Saves []int
	// Final is the frame by which its outcome is settled, with time to spare.
	Final int
	// Config has no Grid, since each game makes its own.
	Config noumiso.Config

	level    func() *nav.Grid
	define   func(*Game)
	equip    func(*Game) // optional: keeps and employs
	populate func(*Game)
	play     func(g *Game, frame int)
	outcome  func(*Game) []string // optional: what the journal does not tell

	// timed adds the whole second to each note. Such a game's timers end near the middle of a second.
	timed bool
	// tourists are the agents whose next stop is lasting state.
	tourists []string
	// driven are the agents outside squads whose routes take orders from a squad or a ring.
	driven []string
	// held are the tiles that only the game holds.
	held []nav.Tile
}

// Scenarios returns those of version 1.
func Scenarios() []Scenario {
	return []Scenario{
		keysScenario(), treesScenario(), sensesScenario(), queriesScenario(), routesScenario(),
		objectsScenario(), plansScenario(), squadsScenario(), ferryScenario(), crowdScenario(),
	}
}

// ScenariosOf returns those that have files of a version. Version 2 has one save of each older game, and games for the
// state that it has added.
func ScenariosOf(version int) []Scenario {
	all := Scenarios()
	if version == 1 {
		return all
	}
	for i, s := range all {
		all[i].Saves = []int{s.Saves[len(s.Saves)/2]}
	}
	return append(all, sideScenario(), airScenario(), turnsScenario(), linksScenario(), battleScenario())
}

// Stem returns the name of the files of a save, without the extension.
func (s Scenario) Stem(frame int) string { return fmt.Sprintf("%s-%d", s.Name, frame) }

// Recording is a stretch of a scenario that was recorded.
type Recording struct {
	File     string
	Scenario Scenario
	From, To int
	// Input is true if the game changed something between the frames.
	Input bool
}

// Recordings returns them all.
func Recordings() []Recording {
	return []Recording{
		{File: "plans.run", Scenario: plansScenario(), From: 0, To: 12},
		{File: "keys.run", Scenario: keysScenario(), From: 8, To: 22, Input: true},
	}
}
