package main

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

const armyMap = "BigGameHunters"

func moveSuites(maps mapFolder) []suite {
	return []suite{
		{"move.corner", cornerFigures},
		{"move.two_doors", twoDoorsFigures},
		{"move.head_on", headOnFigures},
		{"move.door1", func() ([]figure, error) { return passageFigures(1, 2, 50) }},
		{"move.door2", func() ([]figure, error) { return passageFigures(2, 2, 50) }},
		{"move.door4", func() ([]figure, error) { return passageFigures(4, 2, 50) }},
		{"move.corridor", func() ([]figure, error) { return passageFigures(1, 30, 20) }},
		{"move.horde", hordeFigures},
		{"move.army200", func() ([]figure, error) { return maps.armyFigures(200) }},
		{"move.army2000", func() ([]figure, error) { return maps.armyFigures(2000) }},
	}
}

// box is the tiles from left and top up to, but without, right and bottom.
type box struct{ left, top, right, bottom int }

// plain returns what makes a map that is open but for some boxes.
func plain(width, height int, walls ...box) func() (*nav.Grid, error) {
	return func() (*nav.Grid, error) {
		grid, err := nav.NewGrid(width, height, nav.Layout{})
		if err != nil {
			return nil, err
		}
		for _, w := range walls {
			for y := w.top; y < w.bottom; y++ {
				for x := w.left; x < w.right; x++ {
					grid.SetWall(nav.Tile{X: x, Y: y}, true)
				}
			}
		}
		return grid, nil
	}
}

func xy(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func cornerFigures() ([]figure, error) {
	const units, tip = 600, 60
	m, err := newMarch(plain(120, 90, box{50, 0, 70, 50}), troop{units, xy(22, 25), xy(105, 25)})
	if err != nil {
		return nil, err
	}
	defer m.ai.Close()
	var passings []float64
	behind := slices.Clone(m.units)
	m.run(150, func() {
		behind = slices.DeleteFunc(behind, func(u *unit) bool { return m.world.Position(u.entity).X > tip })
		for len(passings)+len(behind) < units {
			passings = append(passings, m.ai.Now())
		}
	})
	flow := 0.
	if len(passings) > 1 { // the first and last twentieth are left out
		flow = 0.9 * float64(len(passings)) / (quantile(passings, 0.95) - quantile(passings, 0.05))
	}
	return m.figures(figure{"flow", flow, "units a second"})
}

func twoDoorsFigures() ([]figure, error) {
	level := plain(72, 50, box{35, 0, 37, 24}, box{35, 26, 37, 32}, box{35, 40, 37, 50})
	return marchFigures(level, 180, troop{400, xy(15, 25), xy(58, 25)})
}

func headOnFigures() ([]figure, error) {
	return marchFigures(plain(120, 60), 120, troop{200, xy(25, 30), xy(105, 30)}, troop{200, xy(95, 30), xy(15, 30)})
}

// passageFigures has so many from each of two rooms cross to the other, by a passage of some width and length.
func passageFigures(width, length, each int) ([]figure, error) {
	level, l := plain(60+length, 40, box{30, 0, 30 + length, 20}, box{30, 20 + width, 30 + length, 40}), float64(length)
	return marchFigures(level, 240, troop{each, xy(17, 20.5), xy(52+l, 20.5)}, troop{each, xy(43+l, 20.5), xy(8, 20.5)})
}

func marchFigures(level func() (*nav.Grid, error), deadline float64, troops ...troop) ([]figure, error) {
	m, err := newMarch(level, troops...)
	if err != nil {
		return nil, err
	}
	defer m.ai.Close()
	m.run(deadline, func() {})
	return m.figures()
}

func hordeFigures() ([]figure, error) {
	at := xy(85, 60)
	m, err := newMarch(plain(140, 120), troop{1000, xy(30, 60), at})
	if err != nil {
		return nil, err
	}
	defer m.ai.Close()
	prey := m.world.Spawn(noumiso.Kind{Agent: noumiso.Agent{Team: 1, Speed: -1}}, at)
	for _, u := range m.units {
		m.world.Get(u.entity).Route.Go(nav.Order{Target: prey, Within: 1})
	}
	m.ai.Steps(45 * 60)
	var sides [4]float64 // east, south, west and north of the prey
	for _, u := range m.units {
		sides[int(math.Round(m.world.Position(u.entity).Sub(at).Angle()/(math.Pi/2)))&3]++
	}
	return []figure{{"one_side", slices.Max(sides[:]) / float64(len(m.units)), "share"}, {"stuck", float64(m.ai.Counters().Stuck), "routes"}}, nil
}

func (folder mapFolder) armyFigures(units int) ([]figure, error) {
	c, err := folder.bareCourse(armyMap)
	if err != nil {
		return nil, err
	}
	m, err := newMarch(c.newGrid, troop{units, xy(60.5, 50.5), xy(440.5, 470.5)})
	if err != nil {
		return nil, err
	}
	defer m.ai.Close()
	m.run(400, func() {})
	// Later frames have fewer on the march, and would flatter the median.
	frames := m.frames[:min(len(m.frames), 150*60)]
	return m.figures(figure{"p50", quantile(frames, 0.5), "ms"}, figure{"p99", quantile(frames, 0.99), "ms"},
		figure{"max", quantile(frames, 1), "ms"})
}
