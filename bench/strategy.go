package main

import (
	"slices"

	"github.com/noumiso/noumiso/example/arena"
	"github.com/noumiso/noumiso/example/skirmish"
	"github.com/noumiso/noumiso/planner/portfolio"
)

// heldOut is the first seed that is measured. Tune only on lower ones.
const heldOut = 10_000

func strategyFigures() (figures []figure, err error) {
	least := 1.
	for _, opponent := range skirmish.Opponents() {
		wins, err := skirmish.Wins(skirmish.Commander, opponent, heldOut, 40)
		if err != nil {
			return nil, err
		}
		figures, least = append(figures, figure{"wins." + opponent.String(), wins, "share"}), min(least, wins)
	}
	return slices.Insert(figures, 0, figure{"wins", least, "share"}), nil
}

// worstWins returns the share that a player wins against the script that does best against it.
func worstWins(player arena.Player) float64 {
	least := 1.
	for script := range arena.ScriptNames() {
		least = min(least, arena.Wins(player, arena.Scripted(script), heldOut, 200))
	}
	return least
}

func portfolioFigures() ([]figure, error) {
	alphaBeta, err := arena.Searching(new(portfolio.AlphaBeta))
	if err != nil {
		return nil, err
	}
	uct, err := arena.Searching(new(portfolio.UCT))
	if err != nil {
		return nil, err
	}
	return []figure{{"wins", worstWins(alphaBeta), "share"}, {"wins.uct", worstWins(uct), "share"}}, nil
}

func neuralFigures() ([]figure, error) {
	net, r, err := arena.Train(arena.Course{Seed: heldOut + 1, Battles: arena.UsualBattles, Epochs: arena.UsualEpochs})
	if err != nil {
		return nil, err
	}
	return []figure{
		{"agreement", r.Agreement, "share"}, {"agreement.commonest", r.Commonest, "share"}, {"agreement.usual", r.Usual, "share"},
		{"wins", worstWins(arena.Taught(net)), "share"},
	}, nil
}
