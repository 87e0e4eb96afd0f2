package main

import (
	"fmt"
	"runtime"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
)

// scaleSuites time the frame at reduced detail by the number of agents, and at full detail by the number of workers.
// A million agents take 3 GB.
func scaleSuites() (all []suite) {
	add := func(name string, agents, workers int, fullShare float64) {
		all = append(all, suite{name, func() ([]figure, error) {
			s, _, err := town.NewEmbedded(town.Options{Agents: agents, FullShare: fullShare, Config: noumiso.Config{Seed: 1, Workers: workers}})
			if err != nil {
				return nil, err
			}
			defer s.AI.Close()
			s.AI.Steps(120)
			runtime.GC()
			return []figure{{"p50", quantile(timeFrames(s.AI, 60).frames, 0.5) * 1e6 / float64(agents), "ns/agent"}}, nil
		}})
	}
	for agents := 1000; agents <= 1e6; agents *= 10 {
		add("scale.agents."+abbreviate(agents), agents, 2, 0.1)
	}
	for workers := 1; workers < 2*runtime.NumCPU(); workers *= 2 {
		add(fmt.Sprint("scale.workers.", min(workers, runtime.NumCPU())), 50_000, min(workers, runtime.NumCPU()), 0)
	}
	return all
}
