package main

import (
	"fmt"

	"github.com/noumiso/noumiso/example/guards"
)

func startGuards(with setup) (scene, error) {
	usual := 300
	var posts []guards.Post
	if grid := with.config.Grid; grid != nil {
		posts = guards.Posts(grid, with.objects)
		usual = max(min(usual, guards.Room(grid)), len(posts))
	}
	agents := with.agentsOr(usual)
	posts = posts[:min(len(posts), agents)]
	s, _, err := guards.NewEmbedded(guards.Options{Agents: agents - len(posts), Posts: posts, Config: with.config, FullShare: with.full})
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
	}, nil
}
