package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// scene is what the program needs of any scene.
type scene struct {
	ai     *noumiso.AI
	step   func()
	draw   func(draw.Canvas)
	legend []draw.LegendEntry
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
	if f.Map != "" {
		var err error
		if config.Grid, err = loadMap(f.Map); err != nil {
			return scene{}, err
		}
	}
	s, _, err := guards.NewEmbedded(guards.Options{Agents: f.Agents, Config: config})
	if err != nil {
		return scene{}, err
	}
	return scene{ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend()}, nil
}
