package main

import (
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// builder makes a structure over a grid, and returns what repairs it.
type builder func(*nav.Grid) (repair func())

// editFigures compares repairing each structure after a one-tile edit of Berlin with building it afresh.
// Each search's structure includes the connected regions.
func (folder mapFolder) editFigures() (figures []figure, _ error) {
	c, err := folder.course(berlin)
	if err != nil {
		return nil, err
	}
	search := func(a cli.Algorithm) builder {
		return func(g *nav.Grid) func() { return cli.NewFinder(a, g, nav.Mover{}).Prepare }
	}
	survey := surveyField(c.grid, c.longest().To)
	for _, structure := range []struct {
		name  string
		build builder
	}{
		{"exact", search(cli.Auto)},
		{"zones", search(cli.Zones)},
		{"quadtree", search(cli.Quadtree)},
		{"flow", func(g *nav.Grid) func() { return survey.build(g).complete }},
	} {
		some, err := c.edits(structure.name, structure.build)
		if err != nil {
			return nil, err
		}
		figures = append(figures, some...)
	}
	return figures, nil
}

func (c *course) edits(name string, build builder) (_ []figure, err error) {
	var g *nav.Grid
	var repair func()
	var rebuilds, repairs []float64
	for range pathPasses {
		g, err = c.newGrid()
		if err != nil {
			return nil, err
		}
		began := time.Now()
		repair = build(g)
		rebuilds = append(rebuilds, milliseconds(began))
	}
	// Each tile is one of the floor, where an edit has the most to change. It is walled up, and then opened again.
	const edits = 1000
	width, height := g.Size()
	for random := bt.Rand(1); len(repairs) < edits; {
		t := nav.Tile{X: random.IntN(width), Y: random.IntN(height)}
		if !g.Walkable(t) {
			continue
		}
		for _, wall := range []bool{true, false} {
			began := time.Now()
			g.SetWall(t, wall)
			repair()
			repairs = append(repairs, milliseconds(began))
		}
	}
	rebuild := quantile(rebuilds, 0.5)
	return []figure{
		{name + ".rebuild", rebuild, "ms"},
		{name + ".p50", 100 * quantile(repairs, 0.5) / rebuild, "% of a rebuild"},
		{name + ".p99", 100 * quantile(repairs, 0.99) / rebuild, "% of a rebuild"},
	}, nil
}
