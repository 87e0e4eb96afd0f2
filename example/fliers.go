package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/fliers"
)

func startFliers(with setup) (scene, error) {
	s, err := fliers.New(with.config, with.agentsOr(80), with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: fliers.Legend(),
		caption: func() string {
			meals, caught := s.Score()
			return fmt.Sprintf("%d meals, %d caught", meals, caught)
		},
		score: func() []counter {
			meals, caught := s.Score()
			return []counter{{"meals", meals}, {"caught", caught}}
		},
	}, nil
}
