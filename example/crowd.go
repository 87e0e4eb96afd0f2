package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/crowd"
)

func startCrowd(with setup) (scene, error) {
	s, err := crowd.New(with.config, with.agentsOr(2000), with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: crowd.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
		score: func() []counter {
			c := s.AI.Counters()
			return []counter{{"flows", c.Flows}, {"marches", c.Marches}, {"boardings", c.Boardings}, {"placed", s.Placed()}, {"stuck", c.Stuck}}
		},
	}, nil
}
