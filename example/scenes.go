package main

import (
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// scenes lists every scene, the default first. Each has a file of its name that starts it.
func scenes() []entry {
	return []entry{
		{"guards", takesAgents | takesMap | takesDetail | takesTrees, 1200, startGuards},
		{"town", takesAgents | takesMap | takesDetail, 600, startTown},
		{"parking", takesTrees, 600, startParking},
		{"companion", takesTrees, 600, startCompanion},
		{"crowd", takesAgents | takesMap | takesTrees, 600, startCrowd},
		{"doors", takesAgents, 1860, startDoors},
		{"kitchen", takesTrees, 600, startKitchen},
		{"fliers", takesAgents | takesTrees, 600, startFliers},
		{"dungeon", takesAgents | takesTrees, 600, startDungeon},
		{"skirmish", 0, 3000, startSkirmish},
		{"siege", 0, 4000, startSiege},
		{"platformer", takesAgents | takesMap | takesTrees, 900, startPlatformer},
	}
}

type entry struct {
	name  string
	takes choices
	ticks int // unless --ticks is given
	start func(setup) (scene, error)
}

// choices is a set of the flags that only some scenes take.
type choices uint8

const (
	takesAgents choices = 1 << iota
	takesMap
	takesTrees
	takesDetail
)

// setup is what the flags ask of a scene.
type setup struct {
	config  noumiso.Config   // has a Grid, in tiles, if there is a --map
	objects []mapfile.Object // those of the --map
	agents  *int             // nil unless given
	full    float64          // the share at full detail, or 0 for all
	trees   fs.FS            // nil unless given
}

func (s setup) agentsOr(usual int) int {
	if s.agents != nil {
		return *s.agents
	}
	return usual
}

// scene is what the program needs of any scene.
type scene struct {
	ai      *noumiso.AI
	step    func()
	draw    func(draw.Canvas)
	legend  []draw.LegendEntry
	caption func() string
	score   func() []counter // nil if it keeps none
	units   func() int       // nil unless it has some that are not agents
}

type counter struct {
	name  string
	count int
}

// sceneNames lists the scenes that take all of some flags.
func sceneNames(taking choices) string {
	var names []string
	for _, e := range scenes() {
		if e.takes&taking == taking {
			names = append(names, e.name)
		}
	}
	return strings.Join(names, ", ")
}

// entry returns the chosen scene, whose name the parser has checked.
func (f *flags) entry() entry {
	all := scenes()
	return all[max(slices.IndexFunc(all, func(e entry) bool { return e.name == f.Scene }), 0)]
}

func newScene(f flags, log io.Writer) (scene, error) {
	s := setup{config: noumiso.Config{Seed: f.Seed, Workers: f.Workers}, agents: f.Agents, full: f.Full}
	if f.Trees != "" {
		s.trees = os.DirFS(f.Trees)
	}
	if f.Map != "" {
		m, err := f.Load(f.Map, log)
		if err != nil {
			return scene{}, err
		}
		s.config.Grid, s.objects = m.Grid, m.Objects
	}
	if f.Snapshot != "" {
		return resume(f, s, log)
	}
	return f.entry().start(s)
}
