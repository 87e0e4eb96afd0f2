package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/companion"
)

func startCompanion(with setup) (scene, error) {
	s, err := companion.New(with.config, with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: companion.Legend(),
		caption: func() string { return fmt.Sprintf("health %.0f, %s", s.Health(), s.Doing()) },
		score: func() []counter {
			n := s.Score()
			return []counter{
				{"crossings", n.Crossings}, {"spawned", n.Spawned}, {"bitten", n.Bitten},
				{"trapped", n.Trapped}, {"healed", n.Healed}, {"sprung", n.Sprung},
			}
		},
	}, nil
}
