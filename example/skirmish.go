package main

import "github.com/noumiso/noumiso/example/skirmish"

// startSkirmish lets the seed pick the opponent too, so that a snapshot needs no other flag.
func startSkirmish(with setup) (scene, error) {
	opponents := skirmish.Opponents()
	s, err := skirmish.New(with.config, [2]skirmish.Player{skirmish.Commander, opponents[with.config.Seed%uint64(len(opponents))]})
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: s.Legend(), caption: s.Caption,
		units: func() int { return s.Score(0).Made - s.Score(0).Lost + s.Score(1).Made - s.Score(1).Lost },
		score: func() []counter {
			own, other := s.Score(0), s.Score(1)
			winner, _ := s.Winner()
			return []counter{{"made", own.Made}, {"lost", own.Lost}, {"destroyed", other.Lost}, {"actions", own.Actions}, {"winner", winner + 1}}
		},
	}, nil
}
