package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/guards"
)

func startGuards(with setup) (scene, error) {
	s, _, err := guards.NewEmbedded(guards.Options{Agents: with.agentsOr(300), Config: with.config})
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
	}, nil
}
