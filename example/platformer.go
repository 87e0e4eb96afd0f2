package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/platformer"
)

func startPlatformer(with setup) (scene, error) {
	s, err := platformer.New(with.config, with.agentsOr(10), with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: platformer.Legend(),
		caption: func() string { return fmt.Sprint(s.Knocks(), " knocks") },
		score:   func() []counter { return []counter{{"knocks", s.Knocks()}, {"stuck", s.AI.Counters().Stuck}} },
	}, nil
}
