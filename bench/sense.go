package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

const (
	wallShare  = 0.05
	sightRange = 16
	sightPairs = 10_000

	agentsPerTile = 0.1
	noiseRadius   = 12
	frameNoises   = 1000
)

func senseFigures() ([]figure, error) {
	figures, err := sightFigures()
	if err != nil {
		return nil, err
	}
	dispatch, err := dispatchFigures()
	return append(figures, dispatch...), err
}

// field is an AI on a square of scattered walls.
type field struct {
	*noumiso.AI
	world  *noumiso.World
	random *rand.Rand
}

func newField(defs *noumiso.Definitions, side int) (field, error) {
	random := rand.New(rand.NewPCG(1, 1))
	grid, err := nav.NewGrid(side, side, nav.Layout{})
	if err != nil {
		return field{}, err
	}
	for i := range side * side {
		if random.Float64() < wallShare {
			grid.SetWall(nav.Tile{X: i % side, Y: i / side}, true)
		}
	}
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		return field{}, err
	}
	return field{ai, noumiso.NewWorld(ai), random}, nil
}

func (f field) isOpen(at geom.Vec) bool {
	return f.Grid().Bounds().Contains(at) && f.Grid().Walkable(f.Grid().TileAt(at))
}

func (f field) anywhere() geom.Vec {
	for side := f.Grid().Bounds().Max.X; ; {
		if at := (geom.Vec{X: side * f.random.Float64(), Y: side * f.random.Float64()}); f.isOpen(at) {
			return at
		}
	}
}

// sightFigures times the whole test of one target, by range, cone and ray. Targets are spread evenly over the cone's
// area, so every pair needs its ray. Beside it goes a plain walk along the same rays, tile by tile.
func sightFigures() ([]figure, error) {
	f, err := newField(noumiso.NewDefinitions(), 256)
	if err != nil {
		return nil, err
	}
	sight := sensors.Sight{Range: sightRange, Cone: geom.Degrees(120)}
	var bodies sensors.Bodies // viewers and targets by turns
	var facings []geom.Vec
	for len(facings) < sightPairs {
		eye, angle := f.anywhere(), 2*math.Pi*f.random.Float64()
		at := eye.Add(geom.Direction(angle + sight.Cone*(f.random.Float64()-0.5)).Scale(sightRange * math.Sqrt(f.random.Float64())))
		if f.isOpen(at) {
			bodies.Who = append(bodies.Who, f.Agents().Join(), f.Agents().Join())
			bodies.Position, bodies.Team = append(bodies.Position, eye, at), append(bodies.Team, 0, 1)
			facings = append(facings, geom.Direction(angle))
		}
	}
	var scene sensors.Scene
	scene.Update(f.Grid(), bodies, 0)
	scanner := scene.NewScanner()

	var ours, plain []float64
	var seen int
	for range 201 {
		began, walked := time.Now(), 0
		seen = 0
		for i, facing := range facings {
			if scanner.Sees(bodies.Who[2*i], facing, &sight, bodies.Who[2*i+1]) {
				seen++
			}
		}
		ours, began = append(ours, milliseconds(began)*1e6/sightPairs), time.Now()
		for i := range facings {
			if walkRay(f.Grid(), bodies.Position[2*i], bodies.Position[2*i+1]) {
				walked++
			}
		}
		plain = append(plain, milliseconds(began)*1e6/sightPairs)
		if seen != walked {
			return nil, fmt.Errorf("sight saw %d targets, and a plain walk %d", seen, walked)
		}
	}
	return []figure{
		{"sight", quantile(ours, 0.5), "ns/pair"},
		{"sight.plain", quantile(plain, 0.5), "ns/ray"},
		{"sight.seen", float64(seen) / sightPairs, "share"},
	}, nil
}

func walkRay(grid *nav.Grid, from, to geom.Vec) bool {
	axis := func(from, to float64) (step int, next, per float64) {
		per = 1 / math.Abs(to-from)
		if to < from {
			return -1, (from - math.Floor(from)) * per, per
		}
		return 1, (math.Floor(from) + 1 - from) * per, per
	}
	stepX, nextX, perX := axis(from.X, to.X)
	stepY, nextY, perY := axis(from.Y, to.Y)
	for tile, end := grid.TileAt(from), grid.TileAt(to); tile != end; {
		if nextX < nextY {
			tile.X, nextX = tile.X+stepX, nextX+perX
		} else {
			tile.Y, nextY = tile.Y+stepY, nextY+perY
		}
		if grid.Opaque(tile) {
			return false
		}
	}
	return true
}

// dispatchFigures times what the noises add to a frame: emitting them, finding their listeners, and writing each
// one's memory and key. The "whole" figures also count what the Senses system does in a silent frame, which is to index
// every agent and to give each its turn. The sizes take turns, so that they meet the same load.
func dispatchFigures() ([]figure, error) {
	audiences := []audience{{name: "10k", agents: 10_000}, {name: "100k", agents: 100_000}}
	for i := range audiences {
		if err := audiences[i].gather(); err != nil {
			return nil, err
		}
	}
	for i := range 5 * len(audiences) {
		audiences[i%len(audiences)].listen()
	}
	var figures []figure
	for _, a := range audiences {
		n := a.Counters()
		if n.StimuliDropped > 0 {
			return nil, fmt.Errorf("%d noises were dropped", n.StimuliDropped)
		}
		deliveries := frameNoises * float64(n.Deliveries) / float64(n.Noises)
		noisy, silent := quantile(a.noisy, 0.5)*1e6, quantile(a.silent, 0.5)*1e6
		figures = append(figures,
			figure{"dispatch." + a.name, (noisy - silent) / deliveries, "ns/delivery"},
			figure{"dispatch." + a.name + ".whole", noisy / deliveries, "ns/delivery"},
			figure{"dispatch." + a.name + ".deliveries", deliveries, "per frame"},
		)
	}
	return figures, nil
}

type audience struct {
	field
	name          string
	agents        int
	noisy, silent []float64 // ms
}

func (a *audience) gather() (err error) {
	defs := noumiso.NewDefinitions()
	ears := components.Sensors{Hearing: sensors.Hearing{Range: noiseRadius}, HeardAt: noumiso.Key[noumiso.Vec](defs, "noise")}
	a.field, err = newField(defs, int(math.Sqrt(float64(a.agents)/agentsPerTile/(1-wallShare))))
	if err != nil {
		return err
	}
	for range a.agents {
		a.world.Spawn(noumiso.Kind{Sensors: ears}, a.anywhere())
	}
	return nil
}

func (a *audience) listen() {
	const warm, timed = 3, 12
	for frame := range warm + timed {
		if ms := a.frame(frameNoises); frame >= warm {
			a.noisy = append(a.noisy, ms)
		}
	}
	for range timed {
		a.silent = append(a.silent, a.frame(0))
	}
}

func (a *audience) frame(noises int) (ms float64) {
	var places [frameNoises]geom.Vec
	for i := range noises {
		places[i] = a.anywhere()
	}
	a.Run(systems.SyncIn)
	began := time.Now()
	for _, at := range places[:noises] {
		a.MakeNoise(sensors.Noise{Position: at, Radius: noiseRadius})
	}
	a.Run(systems.Senses)
	return milliseconds(began)
}
