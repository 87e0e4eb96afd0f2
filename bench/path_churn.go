package main

import (
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// churnFigures gives, for each map, how many times as fast exact search is with subgoals as without, when a wall changes in every frame.
func (folder mapFolder) churnFigures() ([]figure, error) {
	return folder.each("× without subgoals, repairs included", (*course).churn)
}

// churn plays frames of 20 queries. In turn, each opens a tile of wall that is beside floor, or builds on a tile of floor.
// Repairs get the units that an AI would give them.
func (c *course) churn() (float64, error) {
	const frames, perFrame, mendUnits = 100, 20, 12_500
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	g, err := c.newGrid()
	if err != nil {
		return 0, err
	}
	layer, random := g.Layer(nav.Mover{}), bt.Rand(1)
	subgoals := nav.NewSubgoals(layer)
	subgoals.Work(math.MaxInt)
	var searches [2]nav.Search
	var times [2]time.Duration
	searches[0].Use(subgoals)
	for frame := range frames {
		toggleTile(g, &random, frame%2 == 0)
		layer.Prepare()
		var costs [2]float64
		for turn := range 2 {
			side, began, units := (turn+frame/2)%2, threadTime(), 0
			if side == 0 {
				subgoals.Mend(mendUnits)
			}
			for i := range perFrame {
				q, s := c.queries[(frame+i*len(c.queries)/perFrame)%len(c.queries)], &searches[side]
				s.Begin(g, nav.Request{From: q.From, To: q.To})
				units += s.Work(math.MaxInt)
				costs[side] += s.Cost()
			}
			if side == 0 {
				subgoals.Work(units / 8)
			}
			times[side] += threadTime() - began
		}
		if math.Abs(costs[0]-costs[1]) > cli.Tolerance {
			return 0, fmt.Errorf("the paths of frame %d cost %v with subgoals, and %v without", frame, costs[0], costs[1])
		}
	}
	return float64(times[1]) / float64(times[0]), nil
}

// toggleTile opens or closes the tile after one of floor, if it finds one that would change.
func toggleTile(g *nav.Grid, random *bt.Rand, wall bool) {
	width, height := g.Size()
	for range 10_000 {
		t := nav.Tile{X: random.IntN(width), Y: random.IntN(height)}
		if next := (nav.Tile{X: t.X + 1, Y: t.Y}); g.Walkable(t) && g.Contains(next) && g.Walkable(next) == wall {
			g.SetWall(next, wall)
			return
		}
	}
}
