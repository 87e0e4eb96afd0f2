package main

import (
	"runtime"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/dungeon"
	"github.com/noumiso/noumiso/nav"
)

const (
	turnMonsters = 1000
	timedTurns   = 500
)

// turnFigures times a turn of the dungeon as it plays, and one in which every monster hunts the hero, beside a frame of guards.
func turnFigures() ([]figure, error) {
	guards, err := warmScene(10*turnMonsters, 0)
	if err != nil {
		return nil, err
	}
	defer guards.Close()
	frame := quantile(timeFrames(guards, timedFrames/2).frames, 0.5)
	figures := []figure{{"guards.p50", frame, "ms"}}
	for _, name := range []string{"roaming", "hunting"} {
		s, err := dungeon.New(noumiso.Config{Seed: 1, Workers: 2}, turnMonsters, nil)
		if err != nil {
			return nil, err
		}
		if name == "hunting" {
			hunt(s)
		}
		s.AI.Steps(20)
		turns, steps, allocs := timeTurns(s.AI)
		s.AI.Close()
		figures = append(figures,
			figure{name + ".p50", quantile(turns, 0.5), "ms"},
			figure{name + ".p99", quantile(turns, 0.99), "ms"},
			figure{name + ".ratio", quantile(turns, 0.5) / frame, "of a frame of guards"},
			figure{name + ".steps", steps, "per turn"},
			figure{name + ".allocs", allocs, "per turn"},
		)
	}
	return figures, nil
}

// hunt stops everyone's trees. The hero then walks to and fro across the level, with every monster after it.
func hunt(s *dungeon.Scene) {
	tour := nav.Tour{Repeat: nav.Loop}
	for e := range s.AI.Agents().All() {
		set := s.World.Get(e)
		set.TreeCursor.Run(nil)
		set.Route.Go(nav.Order{Target: s.Hero, Within: 2})
		tour.Stops = append(tour.Stops, s.World.Position(e))
	}
	hero := s.World.Get(s.Hero)
	hero.Agent.Radius = -1
	hero.Route.Tour(tour, nav.Order{})
}

func timeTurns(ai *noumiso.AI) (turns []float64, steps, allocs float64) {
	turns = make([]float64, timedTurns)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range turns {
		began := time.Now()
		ai.Step()
		turns[i] = milliseconds(began)
		steps += float64(len(ai.StepsTaken())) / timedTurns
	}
	runtime.ReadMemStats(&after)
	return turns, steps, float64(after.Mallocs-before.Mallocs) / timedTurns
}
