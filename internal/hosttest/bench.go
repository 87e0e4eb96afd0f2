package hosttest

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

// Benchmark measures a host's throughput in the guards scene, in ns/entity, with two workers.
//
// Each figure is timed in its place in a whole frame, so that it meets the caches as it would in a game.
// baseline, if not nil, is a loop over the newest host's entities, to compare with sync.
func Benchmark(b *testing.B, name string, newHost func(*noumiso.AI) Host, baseline func()) {
	for _, agents := range []int{1000, 10_000, 100_000} {
		for _, state := range []string{"fresh", "churned"} {
			b.Run(fmt.Sprintf("host=%s/n=%d/state=%s", name, agents, state), func(b *testing.B) {
				c := newCrowd(b, agents, newHost)
				defer c.scene.AI.Close()
				if state == "churned" {
					for range 30 {
						c.churn(func(bool, time.Duration) {})
					}
				}
				c.scene.AI.Steps(30)
				runtime.GC()
				c.measure(b, baseline)
			})
		}
	}
}

type crowd struct {
	scene    *guards.Scene
	host     Host
	entities []noumiso.Entity
	kinds    []noumiso.Kind
	random   bt.Rand
}

func newCrowd(b *testing.B, agents int, newHost func(*noumiso.AI) Host) *crowd {
	scene, err := guards.New(guards.Options{Agents: agents, Config: noumiso.Config{Seed: 1, Workers: 2}})
	if err != nil {
		b.Fatal(err)
	}
	c := &crowd{scene: scene, host: newHost(scene.AI)}
	if err := scene.Populate(func(kind noumiso.Kind, at noumiso.Vec) {
		c.entities, c.kinds = append(c.entities, c.host.Spawn(kind, at)), append(c.kinds, kind)
	}); err != nil {
		b.Fatal(err)
	}
	return c
}

func (c *crowd) measure(b *testing.B, baseline func()) {
	ai := c.scene.AI
	report := func(b *testing.B, spent time.Duration, entities int) {
		b.ReportMetric(0, "ns/op") // an op is a whole frame, most of it untimed
		b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N*entities), "ns/entity")
	}
	frames := func(name string, timed func(systems.System) bool, extra func()) {
		b.Run("op="+name, func(b *testing.B) {
			var spent time.Duration
			for b.Loop() {
				if extra != nil {
					spent += timeOf(extra)
				}
				for s := range systems.Schedule() {
					if d := timeOf(func() { ai.Run(s) }); timed(s) {
						spent += d
					}
				}
			}
			report(b, spent, len(c.entities))
		})
	}
	frames("sync", func(s systems.System) bool { return s == systems.SyncIn || s == systems.SyncOut }, nil)
	if baseline != nil {
		frames("each_get", func(systems.System) bool { return false }, baseline)
	}
	for s := range systems.Schedule() {
		frames(s.String(), func(other systems.System) bool { return other == s }, nil)
	}
	for _, name := range []string{"spawn", "remove"} {
		b.Run("op="+name, func(b *testing.B) {
			var spent time.Duration
			for b.Loop() {
				c.churn(func(spawning bool, d time.Duration) {
					if spawning == (name == "spawn") {
						spent += d
					}
				})
			}
			report(b, spent, len(c.entities)/10)
		})
	}
}

// churn replaces a random tenth of the agents. The time of each half includes what it adds to the next sync.
func (c *crowd) churn(spent func(spawning bool, d time.Duration)) {
	ai, n := c.scene.AI, len(c.entities)/10
	places := make([]noumiso.Vec, n)
	for i := range n {
		j := i + c.random.IntN(len(c.entities)-i)
		c.entities[i], c.entities[j], c.kinds[i], c.kinds[j] = c.entities[j], c.entities[i], c.kinds[j], c.kinds[i]
		places[i] = c.host.Position(c.entities[i])
	}
	sync := func() { ai.Run(systems.SyncIn); ai.Run(systems.SyncOut) }
	spent(false, timeOf(func() {
		for _, e := range c.entities[:n] {
			c.host.Remove(e)
		}
		sync()
	})-timeOf(sync))
	spent(true, timeOf(func() {
		for i, at := range places {
			c.entities[i] = c.host.Spawn(c.kinds[i], at)
		}
		sync()
	})-timeOf(sync))
	ai.Step()
}

func timeOf(f func()) time.Duration {
	began := time.Now()
	f()
	return time.Since(began)
}
