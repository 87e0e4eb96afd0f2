package doors_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/doors"
)

func TestTheCrowdsChangeSidesAndComeBack(t *testing.T) {
	s, err := doors.New(noumiso.Config{Workers: 1, Step: 0.05}, 129)
	if err != nil {
		t.Fatal(err)
	}
	middle := s.AI.Grid().Bounds().Max.X / 2
	for _, eastern := range []uint8{0, 1} {
		for s.Step(); s.Walking() > 0 && s.AI.Now() < 120; {
			s.Step()
		}
		for e := range s.AI.Agents().All() {
			if at, team := s.World.Position(e), s.AI.Agents().TeamOf(e); at.X > middle != (team == eastern) {
				t.Fatalf("after %.0f s, one of team %d is at %v", s.AI.Now(), team, at)
			}
		}
	}
}

func TestTheMostAgentsStartOnTheFloor(t *testing.T) {
	s, err := doors.New(noumiso.Config{Workers: 1}, doors.MostAgents)
	if err != nil {
		t.Fatal(err)
	}
	for e := range s.AI.Agents().All() {
		if at := s.World.Position(e); !s.AI.Grid().Walkable(s.AI.Grid().TileAt(at)) {
			t.Fatalf("one starts at %v", at)
		}
	}
	if _, err := doors.New(noumiso.Config{}, doors.MostAgents+1); err == nil {
		t.Error("one more is accepted")
	}
}
