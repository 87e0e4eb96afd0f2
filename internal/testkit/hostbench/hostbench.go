// Package hostbench measures a host's throughput in the guards scene, on two workers.
package hostbench

import (
	"runtime"
	"slices"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Host is what is needed of a world.
type Host interface {
	Spawn(noumiso.Kind, noumiso.Vec) noumiso.Entity
	Remove(noumiso.Entity)
	Position(noumiso.Entity) noumiso.Vec
}

// Figure is a median in nanoseconds for each entity.
type Figure struct {
	Name  string
	Value float64
}

// Measure times each system in its place in a whole frame, so that it meets the caches as it would in a game. A churned
// world has had a tenth of its agents replaced thirty times. baseline, unless it is nil, is a loop to compare with sync.
func Measure(agents int, churned bool, newHost func(*noumiso.AI) Host, baseline func()) ([]Figure, error) {
	const warm, timed, churns = 90, 41, 3
	scene, err := town.New(town.Options{Agents: agents, Config: noumiso.Config{Seed: 1, Workers: 2}})
	if err != nil {
		return nil, err
	}
	defer scene.AI.Close()
	c := &crowd{scene: scene, host: newHost(scene.AI), samples: map[string][]float64{}}
	if err := scene.Populate(func(kind noumiso.Kind, at noumiso.Vec) {
		c.entities, c.kinds = append(c.entities, c.host.Spawn(kind, at)), append(c.kinds, kind)
	}); err != nil {
		return nil, err
	}
	for i := 0; churned && i < 30; i++ {
		c.churn()
	}
	scene.AI.Steps(warm)
	runtime.GC()
	for range timed {
		c.frame()
	}
	for i := 0; baseline != nil && i < timed/4; i++ {
		scene.AI.Step()
		c.note("each_get", timeOf(baseline), agents)
	}
	for range churns {
		remove, spawn := c.churn()
		c.note("spawn", spawn, agents/10)
		c.note("remove", remove, agents/10)
	}
	var figures []Figure
	for _, name := range c.names {
		figures = append(figures, Figure{name, slices.Sorted(slices.Values(c.samples[name]))[len(c.samples[name])/2]})
	}
	return figures, nil
}

type crowd struct {
	scene    *town.Scene
	host     Host
	entities []noumiso.Entity
	kinds    []noumiso.Kind
	random   bt.Rand
	names    []string
	samples  map[string][]float64
}

func (c *crowd) note(name string, d time.Duration, entities int) {
	if c.samples[name] == nil {
		c.names = append(c.names, name)
	}
	c.samples[name] = append(c.samples[name], float64(d.Nanoseconds())/float64(entities))
}

func (c *crowd) frame() {
	var sync, whole time.Duration
	for s := range systems.Schedule() {
		d := timeOf(func() { c.scene.AI.Run(s) })
		whole += d
		if s == systems.SyncIn || s == systems.SyncOut {
			sync += d
		} else {
			c.note(s.String(), d, len(c.entities))
		}
	}
	c.note("sync", sync, len(c.entities))
	c.note("frame", whole, len(c.entities))
}

// churn replaces a random tenth of the agents. The time of each half includes what it adds to the next sync.
func (c *crowd) churn() (remove, spawn time.Duration) {
	ai, n := c.scene.AI, len(c.entities)/10
	places := make([]noumiso.Vec, n)
	for i := range n {
		j := i + c.random.IntN(len(c.entities)-i)
		c.entities[i], c.entities[j], c.kinds[i], c.kinds[j] = c.entities[j], c.entities[i], c.kinds[j], c.kinds[i]
		places[i] = c.host.Position(c.entities[i])
	}
	sync := func() { ai.Run(systems.SyncIn); ai.Run(systems.SyncOut) }
	remove = timeOf(func() {
		for _, e := range c.entities[:n] {
			c.host.Remove(e)
		}
		sync()
	}) - timeOf(sync)
	spawn = timeOf(func() {
		for i, at := range places {
			c.entities[i] = c.host.Spawn(c.kinds[i], at)
		}
		sync()
	}) - timeOf(sync)
	ai.Step()
	return remove, spawn
}

func timeOf(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}
