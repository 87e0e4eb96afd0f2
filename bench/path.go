package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
)

const (
	queriesPerMap = 200
	pathPasses    = 5
	berlin        = "Berlin_0_1024"
)

// pathMaps has those from games and cities first.
var pathMaps = [...]string{"arena", "ht_chantry", "den520d", "AR0011SR", "Berlin_0_256", berlin, "16room_000", "random512-10-0"}

const gameMaps = 6

var errNoMaps = errors.New("not measured, since the Moving AI maps are absent")

// mapFolder holds Moving AI maps, each beside its scenario.
type mapFolder string

// course is a map with queries that are evenly spread over its scenario.
type course struct {
	file    cli.MapFile
	grid    *nav.Grid
	queries []cli.Query
}

// find returns the path of a file in the folder, or errNoMaps.
func (folder mapFolder) find(name string) (string, error) {
	file := filepath.Join(string(folder), name)
	if _, err := os.Stat(file); errors.Is(err, os.ErrNotExist) {
		return "", fmt.Errorf("%w: there is no %s; get them from movingai.com/benchmarks, and name their folder with --maps", errNoMaps, file)
	}
	return file, nil
}

// bareCourse returns a course with only its file.
func (folder mapFolder) bareCourse(name string) (*course, error) {
	file, err := folder.find(name + ".map")
	if err != nil {
		return nil, err
	}
	var c course
	c.file, err = cli.ReadMap(file, "")
	return &c, err
}

func (folder mapFolder) course(name string) (*course, error) {
	c, err := folder.bareCourse(name)
	if err != nil {
		return nil, err
	}
	scenario, err := folder.find(name + ".map.scen")
	if err != nil {
		return nil, err
	}
	c.grid, err = c.newGrid()
	if err != nil {
		return nil, err
	}
	width, height := c.grid.Size()
	all, err := cli.ReadScenario(scenario, width, height)
	if err != nil {
		return nil, err
	}
	for i := range queriesPerMap {
		c.queries = append(c.queries, all[i*len(all)/queriesPerMap])
	}
	return c, nil
}

func (c *course) newGrid() (*nav.Grid, error) {
	m, err := c.file.Map(cli.MapFlags{}, io.Discard)
	if err != nil {
		return nil, err
	}
	return m.Grid, nil
}

// race returns each algorithm's µs per query. A first pass checks the answers; then they take turns, so that a
// busy spell slows them alike.
func (c *course) race(algorithms ...cli.Algorithm) ([]float64, error) {
	var finders []*cli.Finder
	for _, a := range algorithms {
		f := cli.NewFinder(a, c.grid, nav.Mover{})
		for _, q := range c.queries {
			f.Find(q.From, q.To)
			if err := judge(a, f, q); err != nil {
				return nil, err
			}
		}
		finders = append(finders, f)
	}
	samples := make([][]float64, len(finders))
	for range pathPasses {
		for i, f := range finders {
			began := time.Now()
			for _, q := range c.queries {
				f.Find(q.From, q.To)
			}
			samples[i] = append(samples[i], 1000*milliseconds(began)/queriesPerMap)
		}
	}
	var medians []float64
	for _, s := range samples {
		medians = append(medians, quantile(s, 0.5))
	}
	return medians, nil
}

// firstPass returns the milliseconds from a file that has been read to an exact search that is ready, and then its µs per query in
// one pass. Each sample has a new grid and search, so no query has been asked before.
func (c *course) firstPass(a cli.Algorithm) (setup, query float64, _ error) {
	var setups, queries []float64
	for range pathPasses {
		began := time.Now()
		g, err := c.newGrid()
		if err != nil {
			return 0, 0, err
		}
		f := cli.NewFinder(a, g, nav.Mover{})
		f.Preprocess()
		setups, began = append(setups, milliseconds(began)), time.Now()
		for _, q := range c.queries {
			f.Find(q.From, q.To)
			if err := judge(a, f, q); err != nil {
				return 0, 0, err
			}
		}
		queries = append(queries, 1000*milliseconds(began)/queriesPerMap)
	}
	return quantile(setups, 0.5), quantile(queries, 0.5), nil
}

func judge(a cli.Algorithm, f *cli.Finder, q cli.Query) error {
	if f.Status() != nav.Found || a.Exact() && math.Abs(f.Length()-q.Optimal) > cli.Tolerance {
		return fmt.Errorf("%s from %v to %v gives %v and a length of %v, not %v", a, q.From, q.To, f.Status(), f.Length(), q.Optimal)
	}
	return nil
}

func (folder mapFolder) each(unit string, measure func(*course) (float64, error)) (figures []figure, _ error) {
	for _, name := range pathMaps {
		c, err := folder.course(name)
		if err != nil {
			return nil, err
		}
		value, err := measure(c)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		figures = append(figures, figure{name, value, unit})
	}
	return figures, nil
}

func (folder mapFolder) exactFigures() ([]figure, error) { return folder.passFigures(cli.Auto) }

// jumpFigures are for a search that has no subgoals.
func (folder mapFolder) jumpFigures() ([]figure, error) { return folder.passFigures(cli.JumpPoint) }

func (folder mapFolder) passFigures(a cli.Algorithm) ([]figure, error) {
	figures, err := folder.each("µs/query", func(c *course) (float64, error) {
		_, query, err := c.firstPass(a)
		return query, err
	})
	if err != nil {
		return nil, err
	}
	logs := 0.0
	for _, f := range figures[:gameMaps] {
		logs += math.Log(f.Value)
	}
	return append(figures, figure{"geomean", math.Exp(logs / gameMaps), "µs/query"}), nil
}

func (folder mapFolder) setupFigures() ([]figure, error) {
	return folder.each("ms", func(c *course) (float64, error) {
		setup, _, err := c.firstPass(cli.Auto)
		return setup, err
	})
}
