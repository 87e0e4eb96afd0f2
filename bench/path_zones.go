package main

import (
	"math"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
)

func (folder mapFolder) zoneFigures() ([]figure, error) { return folder.inexactFigures(cli.Zones) }

func (folder mapFolder) quadtreeFigures() ([]figure, error) {
	return folder.inexactFigures(cli.Quadtree)
}

// inexactFigures compares a search whose paths come smoothed with the exact one, on Berlin.
func (folder mapFolder) inexactFigures(a cli.Algorithm) ([]figure, error) {
	c, err := folder.course(berlin)
	if err != nil {
		return nil, err
	}
	times, err := c.race(a, cli.Auto)
	if err != nil {
		return nil, err
	}
	setup, _, err := c.firstPass(a)
	if err != nil {
		return nil, err
	}
	// The published optimum keeps to eight directions, so a smooth path can beat it. Smoothing that too is the harder test.
	var overOptimal, overSmoothed, worst float64
	finder, exact := cli.NewFinder(a, c.grid, nav.Mover{}), cli.NewFinder(cli.Auto, c.grid, nav.Mover{})
	for _, q := range c.queries {
		length := lengthOf(finder.Find(q.From, q.To))
		overOptimal, worst = overOptimal+length/q.Optimal, max(worst, length/q.Optimal)
		overSmoothed += length / lengthOf(c.grid.Smooth(exact.Find(q.From, q.To), 0.5))
	}
	return []figure{
		{"time", times[0], "µs/query"},
		{"speedup", times[1] / times[0], "× exact"},
		{"length", overOptimal / queriesPerMap, "× optimal"},
		{"length.worst", worst, "× optimal"},
		{"length.smoothed", overSmoothed / queriesPerMap, "× smoothed optimal"},
		{"setup", setup, "ms"},
	}, nil
}

func lengthOf(path []nav.Tile) (length float64) {
	for i := 1; i < len(path); i++ {
		length += math.Hypot(float64(path[i].X-path[i-1].X), float64(path[i].Y-path[i-1].Y))
	}
	return length
}
