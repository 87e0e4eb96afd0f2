package main

import (
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/hostbench"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

const (
	warmFrames  = 600 // long enough for the first routes to end, so that all do not ask at once
	timedFrames = 600
)

func townOf(agents int, fullShare float64) town.Options {
	return town.Options{Agents: agents, FullShare: fullShare, Config: noumiso.Config{Seed: 1, Workers: 2}}
}

// warmScene returns a scene whose agents were spawned row by row, and which the game leaves alone.
func warmScene(agents int, fullShare float64) (*noumiso.AI, error) {
	s, _, err := town.NewEmbedded(townOf(agents, fullShare))
	if err != nil {
		return nil, err
	}
	s.AI.Steps(warmFrames)
	return s.AI, nil
}

func warmGame(o town.Options) (*hostbench.Game, error) {
	g, err := hostbench.NewGame(o, hostbench.Embedded)
	if err == nil {
		g.Warm(warmFrames)
	}
	return g, err
}

func frameFigures(agents int, fullShare float64) (all []figure, err error) {
	for _, measure := range []func(town.Options) ([]figure, error){playedFigures, serialFigures, untouchedFigures} {
		figures, err := measure(townOf(agents, fullShare))
		if err != nil {
			return nil, err
		}
		all = append(all, figures...)
	}
	return all, nil
}

func untouchedFigures(o town.Options) ([]figure, error) {
	before := heapBytes()
	ai, err := warmScene(o.Agents, o.FullShare)
	if err != nil {
		return nil, err
	}
	defer ai.Close()
	bytes := heapBytes() - before - mapBytes(o.Agents)
	r := timeFrames(ai, timedFrames)
	return []figure{
		{"untouched.p50", quantile(r.frames, 0.5), "ms"},
		{"allocs", r.allocs, "per frame"},
		{"bytes", bytes / float64(o.Agents), "per agent"},
	}, nil
}

func serialFigures(o town.Options) ([]figure, error) {
	o.Serial = true
	g, err := warmGame(o)
	if err != nil {
		return nil, err
	}
	defer g.AI.Close()
	return []figure{{"serial.p50", quantile(timePlay(g.AI, timedFrames/4, g.Play).frames, 0.5), "ms"}}, nil
}

func playedFigures(o town.Options) ([]figure, error) {
	before := heapBytes()
	g, err := warmGame(o)
	if err != nil {
		return nil, err
	}
	ai, agents := g.AI, o.Agents
	defer ai.Close()
	bytes := heapBytes() - before - mapBytes(agents)
	start, queries, searches := ai.Counters(), ai.Queues().Queries, ai.Queues().Searches
	r := timePlay(ai, timedFrames, g.Play)
	end, full := ai.Counters(), 0
	for e := range ai.Agents().All() {
		if ai.Detail(e) == components.Full {
			full++
		}
	}

	figures := []figure{
		{"p50", quantile(r.frames, 0.5), "ms"},
		{"p99", quantile(r.frames, 0.99), "ms"},
		{"max", slices.Max(r.frames), "ms"},
		{"bytes.fetched", bytes / float64(agents), "per agent"},
	}
	figures = append(figures, r.bySystem()...)
	rate := func(name string, count int) figure {
		return figure{"work." + name, float64(count) / float64(agents) / (timedFrames / 60), "per agent a second"}
	}
	return append(figures,
		figure{"work.moving", r.leastMoving, "share, in the stillest frame"},
		figure{"work.full_detail", float64(full) / float64(agents), "share"},
		rate("looks", end.Looks-start.Looks),
		rate("noises", end.Noises-start.Noises),
		rate("queries_asked", end.QueriesAsked-start.QueriesAsked),
		rate("queries", end.Queries-start.Queries),
		rate("orders", end.Orders-start.Orders),
		rate("paths", end.Paths-start.Paths),
		rate("stuck", end.Stuck-start.Stuck),
		figure{"latency.queries.p99", float64(ai.Queues().Queries.Since(queries).Latency(0.99)), "frames"},
		figure{"latency.queries.prompt", ai.Queues().Queries.Since(queries).Within(12), "share, within 12 frames"},
		figure{"latency.paths.p99", float64(ai.Queues().Searches.Since(searches).Latency(0.99)), "frames"},
		figure{"latency.paths.prompt", ai.Queues().Searches.Since(searches).Within(12), "share, within 12 frames"},
		figure{"backlog", float64(ai.Queues().Queries.Backlog + ai.Queues().Searches.Backlog), "jobs"},
	), nil
}

type frameRun struct {
	frames      []float64
	systems     [][]float64
	allocs      float64
	leastMoving float64
}

func (r frameRun) bySystem() (figures []figure) {
	for i, s := range slices.Collect(systems.Schedule()) {
		figures = append(figures, figure{"system." + s.String(), quantile(r.systems[i], 0.5), "ms"})
	}
	return figures
}

func timeFrames(ai *noumiso.AI, frames int) frameRun { return timePlay(ai, frames, func() {}) }

// timePlay calls the game before each frame, and does not time that.
func timePlay(ai *noumiso.AI, frames int, play func()) frameRun {
	schedule := slices.Collect(systems.Schedule())
	r := frameRun{frames: make([]float64, frames), leastMoving: 1}
	for range schedule {
		r.systems = append(r.systems, make([]float64, frames))
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for frame := range frames {
		play()
		for i, s := range schedule {
			began := time.Now()
			ai.Run(s)
			r.systems[i][frame] = milliseconds(began)
			r.frames[frame] += r.systems[i][frame]
		}
		r.leastMoving = min(r.leastMoving, movingShare(ai.Agents()))
	}
	runtime.ReadMemStats(&after)
	r.allocs = float64(after.Mallocs-before.Mallocs) / float64(frames)
	return r
}

// movingShare counts those above a tenth of their top speed.
func movingShare(agents *systems.Table) float64 {
	moving := 0
	for e := range agents.All() {
		if agents.Velocity(e).Len() > 0.4 {
			moving++
		}
	}
	return float64(moving) / float64(agents.Len())
}

func milliseconds(since time.Time) float64 { return time.Since(since).Seconds() * 1000 }

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only queues the cleanup of earlier scenes
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// mapBytes returns the size of a town that has been searched.
func mapBytes(agents int) float64 {
	before := heapBytes()
	grid, err := town.Generate(agents, 1)
	if err != nil {
		return 0
	}
	defer runtime.KeepAlive(grid)
	width, height := grid.Size()
	for x := range width { // one search makes the tables that the grid keeps for all
		from, to := nav.Tile{X: x}, nav.Tile{X: width - 1 - x, Y: height - 1}
		var search nav.Search
		search.Begin(grid, nav.Request{From: from, To: to, Mover: nav.Mover{Radius: 0.4}})
		if search.Work(math.MaxInt) > 0 {
			break
		}
	}
	return heapBytes() - before
}
