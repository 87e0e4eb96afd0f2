package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/kitchen"
)

func startKitchen(with setup) (scene, error) {
	s, err := kitchen.New(with.config, with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: kitchen.Legend(),
		caption: func() string {
			n := s.Score()
			return fmt.Sprintf("%d miso and %d instant served, %d tofu stolen", n.Miso, n.Instant, n.Stolen)
		},
		score: func() []counter {
			n, c := s.Score(), s.AI.Counters()
			return []counter{{"miso", n.Miso}, {"instant", n.Instant}, {"stolen", n.Stolen}, {"plans", c.Plans}, {"replans", c.Replans}}
		},
	}, nil
}
