package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/dungeon"
)

func startDungeon(with setup) (scene, error) {
	s, err := dungeon.New(with.config, with.agentsOr(49)-1, with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: dungeon.Legend(),
		caption: func() string { return fmt.Sprint("turn ", s.AI.Frame()) },
		score: func() []counter {
			slain, wounds := s.Score()
			return []counter{{"slain", slain}, {"wounds", wounds}}
		},
	}, nil
}
