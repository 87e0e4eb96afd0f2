package fliers_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/fliers"
)

func TestSparrowsFeedAndHawksHunt(t *testing.T) {
	s, err := fliers.New(noumiso.Config{Seed: 1}, 40, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer s.AI.Close()
	for range 1200 {
		s.Step()
	}
	if meals, caught := s.Score(); meals < 80 || caught == 0 || s.AI.Counters().Stuck > 0 {
		t.Errorf("%d meals, %d caught; %+v", meals, caught, s.AI.Counters())
	}
}

func BenchmarkFrame(b *testing.B) {
	s, err := fliers.New(noumiso.Config{Seed: 1, Workers: 1}, 1000, nil)
	if err != nil {
		b.Fatal(err)
	}
	for range 300 {
		s.Step()
	}
	for b.Loop() {
		s.Step()
	}
}
