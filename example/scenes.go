package main

import (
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

func newScene(f flags) (scene, error) {
	config := noumiso.Config{Seed: f.Seed, Workers: f.Workers}
	if f.Map != "" {
		var err error
		if config.Grid, err = mapfile.Load(os.DirFS(filepath.Dir(f.Map)), filepath.Base(f.Map), nav.Layout{}); err != nil {
			return scene{}, err
		}
	}
	s, _, err := guards.NewEmbedded(guards.Options{Agents: f.Agents, Config: config})
	if err != nil {
		return scene{}, err
	}
	return scene{ai: s.AI, step: s.AI.Step, draw: s.Draw, legend: guards.Legend()}, nil
}
