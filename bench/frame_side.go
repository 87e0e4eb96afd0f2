package main

import (
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/platformer"
)

// sideViewFigures times 1,000 side-view agents, and the 10,000 guards that they are held to.
func sideViewFigures() ([]figure, error) {
	const agents = 1000
	began := time.Now()
	s, err := platformer.New(noumiso.Config{Seed: 1, Workers: 2}, agents, nil)
	if err != nil {
		return nil, err
	}
	defer s.AI.Close()
	setup := milliseconds(began)
	s.AI.Steps(warmFrames)
	before := s.AI.Counters()
	side := timeFrames(s.AI, timedFrames)

	town, err := warmScene(10_000, 0)
	if err != nil {
		return nil, err
	}
	defer town.Close()
	return []figure{
		{"p50", quantile(side.frames, 0.5), "ms"},
		{"p99", quantile(side.frames, 0.99), "ms"},
		{"max", quantile(side.frames, 1), "ms"},
		{"ratio", quantile(side.frames, 0.5) / quantile(timeFrames(town, timedFrames).frames, 0.5), "of a frame of 10,000 guards"},
		{"allocs", side.allocs, "per frame"},
		{"setup", setup, "ms"},
		{"work.moving", side.leastMoving, "share, in the stillest frame"},
		{"work.paths", float64(s.AI.Counters().Paths-before.Paths) / agents / (timedFrames / 60), "per agent a second"},
	}, nil
}
