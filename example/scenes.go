package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/example/parking"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// scene is what the program needs of any scene.
type scene struct {
	ai      *noumiso.AI
	step    func()
	draw    func(draw.Canvas)
	legend  []draw.LegendEntry
	caption func() string
	score   func() []counter // nil if it keeps none
}

type counter struct {
	name  string
	count int
}

// loadMap checks the path itself, since the loader's errors know only the last part of it.
func loadMap(path string) (*nav.Grid, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("--map: %w", err)
	} else if info.IsDir() {
		return nil, fmt.Errorf("--map: %s is a folder", path)
	}
	return mapfile.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path), nav.Layout{})
}

func newScene(f flags) (scene, error) {
	config := noumiso.Config{Seed: f.Seed, Workers: f.Workers}
	if f.Scene == "parking" {
		return parkingScene(config, f)
	}
	return guardsScene(config, f)
}

func guardsScene(config noumiso.Config, f flags) (scene, error) {
	if f.Map != "" {
		var err error
		if config.Grid, err = loadMap(f.Map); err != nil {
			return scene{}, err
		}
	}
	options := guards.Options{Agents: 300, Config: config}
	if f.Agents != nil {
		options.Agents = *f.Agents
	}
	s, _, err := guards.NewEmbedded(options)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend(),
		caption: func() string { return fmt.Sprint(s.AI.Agents().Len(), " agents") },
	}, nil
}

func parkingScene(config noumiso.Config, f flags) (scene, error) {
	var trees fs.FS
	if f.Trees != "" {
		trees = os.DirFS(f.Trees)
	}
	s, err := parking.New(config, trees)
	if err != nil {
		return scene{}, err
	}
	return scene{
		ai: s.AI, step: s.Step, draw: s.Draw, legend: parking.Legend(),
		caption: func() string { return fmt.Sprintf("%d cleared, %s", s.Score().Cleared, s.Doing()) },
		score: func() []counter {
			n := s.Score()
			return []counter{{"cleared", n.Cleared}, {"escaped", n.Escaped}, {"fetched", n.Fetched}, {"hurt", n.Hurt}, {"singed", n.Singed}}
		},
	}, nil
}
