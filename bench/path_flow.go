package main

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
	"github.com/noumiso/noumiso/planner/bt"
)

// fieldSurvey says how to have a whole field built, since one grows only as far as it is asked about.
type fieldSurvey struct {
	goal, farthest nav.Tile
	cells          int // from which the goal can be reached
}

func surveyField(g *nav.Grid, goal nav.Tile) fieldSurvey {
	s := fieldSurvey{goal: goal, farthest: goal}
	f, most := s.build(g), 0.0
	for t := range tilesOf(g) {
		if !g.Connected(t, goal) {
			continue
		}
		if _, known := f.cost(t); !known {
			f.frame(t)
		}
		if cost, _ := f.cost(t); cost > most {
			s.farthest, most = t, cost
		}
		s.cells++
	}
	return s
}

type wholeField struct {
	fieldSurvey
	cache *flow.Cache
	id    flow.ID
}

func (s fieldSurvey) build(g *nav.Grid) *wholeField {
	var goals flow.Goals
	goals.Set(g, s.goal)
	f := &wholeField{fieldSurvey: s, cache: flow.NewCache(g, 0)}
	f.id = f.cache.Open(nav.Mover{}, &goals)
	f.complete()
	return f
}

// complete finishes the field, and any repair of it.
func (f *wholeField) complete() { f.frame(f.farthest) }

// frame gives the field all the work that it needs to reach a tile.
func (f *wholeField) frame(t nav.Tile) {
	f.cache.Update()
	f.cache.Field(f.id).Want(t)
	f.cache.Work(math.MaxInt)
	f.cache.Trim()
}

func (f *wholeField) cost(t nav.Tile) (cost float64, known bool) {
	cost, status := f.cache.Field(f.id).Cost(t)
	return cost, status == nav.Found
}

// check compares the field's extent with the survey, and its cost with an exact search's.
func (f *wholeField) check(g *nav.Grid, from nav.Tile) error {
	cells := 0
	for t := range tilesOf(g) {
		if _, known := f.cost(t); known {
			cells++
		}
	}
	var exact nav.Search
	exact.Begin(g, nav.Request{From: from, To: f.goal})
	exact.Work(math.MaxInt)
	if cost, _ := f.cost(from); cells != f.cells || math.Abs(cost/exact.Cost()-1) > 0.001 {
		return fmt.Errorf("the field has %d of %d cells, and costs %v at %v where a search finds %v", cells, f.cells, cost, from, exact.Cost())
	}
	return nil
}

func tilesOf(g *nav.Grid) iter.Seq[nav.Tile] {
	return func(yield func(nav.Tile) bool) {
		width, height := g.Size()
		for i := 0; i < width*height && yield(nav.Tile{X: i % width, Y: i / width}); {
			i++
		}
	}
}

func (c *course) longest() cli.Query {
	return slices.MaxFunc(c.queries, func(a, b cli.Query) int { return cmp.Compare(a.Optimal, b.Optimal) })
}

// flowFigures builds a whole field on Berlin in a new cache, and again after giving every tile a cost of 1 to 8.
func (folder mapFolder) flowFigures() (figures []figure, _ error) {
	c, err := folder.course(berlin)
	if err != nil {
		return nil, err
	}
	q := c.longest()
	for _, name := range []string{"uniform", "weighted"} {
		if name == "weighted" {
			random := bt.Rand(1)
			for t := range tilesOf(c.grid) {
				c.grid.SetCost(t, nav.Walking, float64(1+random.IntN(8)))
			}
		}
		survey := surveyField(c.grid, q.To)
		var field *wholeField
		var samples []float64
		for range pathPasses {
			began := time.Now()
			field = survey.build(c.grid)
			samples = append(samples, 1e6*milliseconds(began)/float64(survey.cells))
		}
		if err := field.check(c.grid, q.From); err != nil {
			return nil, err
		}
		figures = append(figures, figure{name, quantile(samples, 0.5), "ns/cell"})
	}
	return figures, nil
}
