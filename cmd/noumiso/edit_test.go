package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheSandboxTakesEditsThatAGameWouldBeRestartedFor(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new.yaml")
	s, err := (&edit{Tree: file}).sandbox(console{io.Discard, io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if all := s.Sources(); len(all) != 1 || all[0].Name != "new.yaml" || all[0].Text != "" {
		t.Fatal(all)
	}
	const text = "version: 1\nnodes: {Shoot: Action}\nkeys: {hp: int, enemy: entity}\ntrees:\n  A: [{WaitUntil: enemy}, Shoot, {MoveTo: enemy}, {Wait: hp}]\n"
	for _, c := range []struct {
		old, text, mistake string
		restarts           bool
	}{
		{"", "", "", true}, {"Wait: hp", "Wait: 2", "", false}, {"hp: int", "hp: float", "", true}, {"A:", "B:", "", true}, {"hp: int, ", "", `unknown key "hp"`, false},
	} {
		before := s.ai
		err := s.Edit("new.yaml", strings.Replace(text, c.old, c.text, 1))
		if (err == nil) != (c.mistake == "") || err != nil && !strings.Contains(err.Error(), c.mistake) || (s.ai != before) != c.restarts {
			t.Errorf("%+v: %v; restarted: %v", c, err, s.ai != before)
		}
	}
	start := s.world.Position(s.agents[0])
	for range 600 {
		s.step()
	}
	if _, err := os.Stat(file); err == nil || s.world.Position(s.agents[0]) == start {
		t.Error("the file was written unasked, or the agent never saw the intruder")
	}
}

func TestANewTreeIsTriedOnAMap(t *testing.T) {
	inFolder(t, "room.txt", "#####\n#...#\n#...#\n#####\n")
	s, err := (&edit{Tree: "new.json", Map: "room.txt"}).sandbox(console{io.Discard, io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if width, _ := s.grid.Size(); width != 5 || len(s.agents) != 4 {
		t.Errorf("%d agents on a map %d wide", len(s.agents), width)
	}
}
