package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/parking"
)

func startParking(with setup) (scene, error) {
	s, err := parking.New(with.config, with.trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: parking.Legend(),
		caption: func() string { return fmt.Sprintf("%d cleared, %s", s.Score().Cleared, s.Doing()) },
		score: func() []counter {
			n := s.Score()
			return []counter{{"cleared", n.Cleared}, {"escaped", n.Escaped}, {"fetched", n.Fetched}, {"hurt", n.Hurt}, {"singed", n.Singed}}
		},
	}, nil
}
