package main

import (
	"errors"
	"fmt"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/crowd"
)

const usualCrowd = 2000

func startCrowd(with setup) (scene, error) {
	// A snapshot brings its grid too, which may be the town.
	if grid := with.config.Grid; grid != nil && !crowd.IsTown(grid, with.config.Seed) {
		return startArmy(with)
	}
	s, err := crowd.New(with.config, with.agentsOr(usualCrowd), with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: crowd.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
		score:   func() []counter { return crowdScore(s.AI, s.Placed()) },
	}, nil
}

func startArmy(with setup) (scene, error) {
	if with.trees != nil {
		return scene{}, errors.New("the army on a --map has no trees, so leave out --trees")
	}
	a, err := crowd.NewArmy(with.config, with.agentsOr(min(usualCrowd, crowd.Room(with.config.Grid)/4)))
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: a.AI, step: a.Step, draw: a.Draw, legend: a.Legend(),
		caption: func() string { return fmt.Sprint(a.Marching(), " of ", a.AI.Agents().Len(), " on the march") },
		score:   func() []counter { return crowdScore(a.AI, 0) },
	}, nil
}

func crowdScore(ai *noumiso.AI, placed int) []counter {
	c := ai.Counters()
	return []counter{{"flows", c.Flows}, {"marches", c.Marches}, {"boardings", c.Boardings}, {"placed", placed}, {"stuck", c.Stuck}}
}
