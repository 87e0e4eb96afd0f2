package main

import "github.com/noumiso/noumiso/example/siege"

func startSiege(with setup) (scene, error) {
	s, err := siege.New(with.config)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: siege.Legend(), caption: s.Caption,
		score: func() []counter {
			count := map[bool]int{true: 1}
			return []counter{
				{"attackers", s.Living(siege.Attackers)}, {"defenders", s.Living(siege.Defenders)},
				{"breached", count[s.Breached()]}, {"taken", count[s.Taken()]},
			}
		},
	}, nil
}
