package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/doors"
)

func startDoors(with setup) (scene, error) {
	s, err := doors.New(with.config, with.agentsOr(768))
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: doors.Legend(),
		caption: func() string { return fmt.Sprint(s.Walking(), " of ", s.AI.Agents().Len(), " are walking") },
		score:   func() []counter { return []counter{{"stuck", s.AI.Counters().Stuck}} },
	}, nil
}
