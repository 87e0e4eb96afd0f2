package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/town"
)

const townAgents = 300

func startTown(with setup) (scene, error) {
	usual := townAgents
	if with.config.Grid != nil {
		usual = min(usual, town.Room(with.config.Grid))
	}
	s, _, err := town.NewEmbedded(town.Options{Agents: with.agentsOr(usual), Config: with.config, FullShare: with.full})
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: town.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
	}, nil
}
