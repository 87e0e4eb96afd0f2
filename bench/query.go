package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

const (
	coverCases = 1000
	coverRuns  = 61
	coverBatch = 20 // cases that are timed together: few, so that most batches run without a break
)

// ambush is a place in the town, and a threat that is in view of it.
type ambush struct{ me, threat noumiso.Vec }

func ambushes(grid *nav.Grid) (cases []ambush) {
	random := bt.Rand(1)
	side, _ := grid.Size()
	for len(cases) < coverCases {
		me := nav.Tile{X: random.IntN(side), Y: random.IntN(side)}
		threat := nav.Tile{X: me.X + random.IntN(33) - 16, Y: me.Y + random.IntN(33) - 16}
		c := ambush{grid.Center(me), grid.Center(threat)}
		if d := c.me.Dist(c.threat); d >= 8 && d <= 16 && grid.Visible(c.me, c.threat) {
			cases = append(cases, c)
		}
	}
	return cases
}

// coverBench asks for cover in each case, in one way.
type coverBench struct {
	question noumiso.Question
	threat   blackboard.Key[noumiso.Vec]
	answers  [coverCases]noumiso.Vec // zero where there is no cover
	rays     float64
	times    [coverCases / coverBatch][]float64
}

func (b *coverBench) run(ai *noumiso.AI, cases []ambush) error {
	rays, began := ai.Counters().QueryRays, time.Now()
	for i, c := range cases {
		b.question.At = c.me
		b.threat.Set(&b.question.Blackboard, c.threat)
		if items, err := ai.Ask(&b.question); err == nil {
			b.answers[i] = items[0].At
		} else if !errors.Is(err, queries.NothingPassed) {
			return err
		}
		if (i+1)%coverBatch == 0 {
			b.times[i/coverBatch] = append(b.times[i/coverBatch], float64(time.Since(began).Nanoseconds()))
			began = time.Now()
		}
	}
	b.rays = float64(ai.Counters().QueryRays-rays) / coverCases
	return nil
}

// time is that of a query, from the median of each batch.
func (b *coverBench) time() (mean float64) {
	for _, runs := range &b.times {
		mean += quantile(runs, 0.5) / coverCases
	}
	return mean
}

func queryFigures() ([]figure, error) {
	grid, err := town.Generate(10_000, 1)
	if err != nil {
		return nil, err
	}
	defs := noumiso.NewDefinitions()
	threat := noumiso.Key[noumiso.Vec](defs, "threat")
	// The reaches and the weights are the guards' own.
	cover := queries.Best(noumiso.Key[noumiso.Vec](defs, "cover"),
		queries.Grid(10, 1),
		queries.HiddenFrom(threat),
		queries.Near(queries.Self, 15),
		queries.Far(threat, 20, queries.Weight(1.5)),
	)
	fast, naive := &coverBench{threat: threat}, &coverBench{threat: threat}
	var fastErr, naiveErr error
	fast.question.Tree, fastErr = defs.Tree("optimised", cover)
	naive.question.Tree, naiveErr = defs.Tree("naive", cover.With("exhaustive", "true"))
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1})
	err = errors.Join(fastErr, naiveErr, err)
	if err != nil {
		return nil, err
	}
	defer ai.Close()

	cases := ambushes(grid)
	for range coverRuns {
		if err := errors.Join(fast.run(ai, cases), naive.run(ai, cases)); err != nil {
			return nil, err
		}
	}
	found := 0
	for i, answer := range fast.answers {
		if answer != naive.answers[i] {
			return nil, fmt.Errorf("in case %d the answer is %v, but the naive one is %v", i, answer, naive.answers[i])
		} else if answer != (noumiso.Vec{}) {
			found++
		}
	}
	return []figure{
		{"cover.rays", fast.rays, "rays/query"},
		{"cover.rays.naive", naive.rays, "rays/query"},
		{"cover.time", fast.time(), "ns/query"},
		{"cover.time.naive", naive.time(), "ns/query"},
		{"cover.found", float64(found) / coverCases, "share"},
	}, nil
}
