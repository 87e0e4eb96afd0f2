package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/example/town"
)

func startGuards(with setup) (scene, error) {
	o, err := guardsOptions(with)
	if err != nil {
		return scene{}, err
	}
	o.FullShare, o.Trees = with.full, with.trees
	s, err := guards.New(o)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
		score: func() []counter {
			shots, hits, falls := s.Score()
			return []counter{{"shots", shots}, {"hits", hits}, {"falls", falls}}
		},
	}, nil
}

func guardsOptions(with setup) (guards.Options, error) {
	grid := with.config.Grid
	if grid == nil && with.agents == nil {
		return guards.Yard(with.config)
	}
	o, usual := guards.Options{Config: with.config}, 0
	if grid != nil {
		o.Posts = guards.Posts(grid, with.objects)
		usual = max(min(townAgents, town.Room(grid)), len(o.Posts))
	}
	o.Posts = o.Posts[:min(len(o.Posts), with.agentsOr(usual))]
	o.Scattered = with.agentsOr(usual) - len(o.Posts)
	return o, nil
}
