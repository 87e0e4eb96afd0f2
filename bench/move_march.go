package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const (
	unitRadius = 0.4
	unitGap    = 2.6 * unitRadius // between the centres of units at the start
	loners     = 16               // as many as there are layers
)

// troop is so many units that start round one point, and are each ordered to another.
type troop struct {
	units    int
	from, to geom.Vec
}

type unit struct {
	entity      noumiso.Entity
	troop       int
	start, goal geom.Vec
	// end is how its route has ended, or Idle, and took is after how many seconds.
	end  nav.Progress
	took float64
}

// march is units under orders, in an AI with the default settings and one worker.
type march struct {
	level  func() (*nav.Grid, error)
	ai     *noumiso.AI
	world  *noumiso.World
	units  []*unit
	frames []float64 // in ms
}

func emptyMarch(level func() (*nav.Grid, error), config noumiso.Config) (m *march, err error) {
	m = &march{level: level}
	config.Workers = 1
	config.Grid, err = level()
	if err == nil {
		m.ai, err = noumiso.New(noumiso.NewDefinitions(), config)
	}
	if err != nil {
		return nil, err
	}
	m.world = noumiso.NewWorld(m.ai)
	return m, nil
}

func newMarch(level func() (*nav.Grid, error), troops ...troop) (*march, error) {
	m, err := emptyMarch(level, noumiso.Config{})
	if err != nil {
		return nil, err
	}
	random := bt.NewRand(1, 0)
	for i, t := range troops {
		spots := muster(m.ai.Grid(), t, &random)
		if len(spots) < t.units {
			m.ai.Close()
			return nil, fmt.Errorf("there is room for %d of %d units round %v", len(spots), t.units, t.from)
		}
		for _, at := range spots[:t.units] {
			m.add(unit{troop: i, start: at, goal: t.to}, 0)
		}
	}
	return m, nil
}

// muster returns the free points of a slightly uneven lattice round a troop's start, nearest first.
func muster(grid *nav.Grid, t troop, random *bt.Rand) (spots []geom.Vec) {
	floor, reach := grid.Layer(nav.Mover{Radius: unitRadius}), 2*int(math.Sqrt(float64(t.units)))+6
	free := func(p geom.Vec) bool {
		const r = unitRadius + 0.05
		return !slices.ContainsFunc([]geom.Vec{xy(-r, -r), xy(r, -r), xy(-r, r), xy(r, r)}, func(corner geom.Vec) bool {
			return !floor.Connected(grid.TileAt(p.Add(corner)), grid.TileAt(t.from))
		})
	}
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if p := t.from.Add(xy(float64(x)+random.Between(0, 0.2), float64(y)+random.Between(0, 0.2)).Scale(unitGap)); free(p) {
				spots = append(spots, p)
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b geom.Vec) int { return cmp.Compare(a.Dist(t.from), b.Dist(t.from)) })
	return spots
}

func (m *march) add(u unit, layers uint16) {
	u.entity = m.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: unitRadius, Layers: layers}, With: components.HasRoute | components.HasIntent}, u.start)
	m.world.Get(u.entity).Route.Go(nav.Order{Goal: u.goal})
	m.units = append(m.units, &u)
}

// run steps until every route has ended, or for some seconds at most, and calls watch after each frame.
func (m *march) run(deadline float64, watch func()) {
	for going := slices.Clone(m.units); len(going) > 0 && m.ai.Now() < deadline; watch() {
		began := time.Now()
		m.ai.Step()
		m.frames = append(m.frames, milliseconds(began))
		going = slices.DeleteFunc(going, func(u *unit) bool {
			if p := m.world.Get(u.entity).Route.Progress(); !p.Active() {
				u.end, u.took = p, m.ai.Now()
			}
			return u.end != nav.Idle
		})
	}
}

// arrivals returns how long the units took that have arrived, of some troops.
func (m *march) arrivals(troops ...int) (seconds []float64) {
	for _, u := range m.units {
		if u.end == nav.Arrived && slices.Contains(troops, u.troop) {
			seconds = append(seconds, u.took)
		}
	}
	return seconds
}

// alone returns how long a sample of the units take by searched paths, when each passes through the others.
func (m *march) alone() ([]float64, error) {
	var config noumiso.Config
	config.Fields.Sharers = -1
	lone, err := emptyMarch(m.level, config)
	if err != nil {
		return nil, err
	}
	defer lone.ai.Close()
	n := min(loners, len(m.units))
	for i := range n {
		u := m.units[i*len(m.units)/n]
		lone.add(unit{start: u.start, goal: u.goal}, 1<<i)
	}
	lone.run(1000, func() {})
	return lone.arrivals(0), nil
}

// figures returns those of a march of one or two troops that has been run, and then some more.
func (m *march) figures(more ...figure) ([]figure, error) {
	lone, err := m.alone()
	if err != nil {
		return nil, err
	}
	all := m.arrivals(0, 1)
	if len(all) == 0 || len(lone) == 0 {
		return nil, errors.New("nobody has arrived")
	}
	figures := []figure{
		{"arrived", float64(len(all)) / float64(len(m.units)), "share"},
		{"stuck", float64(m.ai.Counters().Stuck), "routes"},
		{"median", quantile(all, 0.5) / quantile(lone, 0.5), "ratio"},
		{"last", slices.Max(all) / slices.Max(lone), "ratio"},
	}
	if first, second := m.arrivals(0), m.arrivals(1); len(first) > 0 && len(second) > 0 {
		ratio := quantile(first, 0.5) / quantile(second, 0.5)
		figures = append(figures, figure{"unfair", max(ratio, 1/ratio), "ratio"})
	}
	return append(figures, more...), nil
}
