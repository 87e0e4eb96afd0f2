package donburiai_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/hostbench"
)

// BenchmarkECS gives the figures of "go run ./bench ecs" for both hosts. Each metric is in ns for each entity.
func BenchmarkECS(b *testing.B) {
	var last *game
	for _, agents := range []int{1000, 10_000, 100_000} {
		for _, state := range []string{"fresh", "churned"} {
			measure := func(host string, newHost func(*noumiso.AI) hostbench.Host, baseline func()) {
				b.Run(fmt.Sprintf("n=%d/state=%s/host=%s", agents, state, host), func(b *testing.B) {
					for b.Loop() {
						figures, err := hostbench.Measure(agents, state == "churned", newHost, baseline)
						if err != nil {
							b.Fatal(err)
						}
						for _, f := range append(figures, hostbench.Figure{Name: "ns/op"}) {
							b.ReportMetric(f.Value, f.Name)
						}
					}
				})
			}
			measure("embedded", func(ai *noumiso.AI) hostbench.Host { return noumiso.NewWorld(ai) }, nil)
			measure("donburi", func(ai *noumiso.AI) hostbench.Host {
				last = newGame(ai).(*game)
				return plain{last}
			}, func() { eachWithSixGets(last.ecs.World) })
		}
	}
}

// BenchmarkFrame gives the median frame of the guards scene on both hosts. They take turns, so that a drift in the
// machine's speed touches both alike.
func BenchmarkFrame(b *testing.B) {
	for _, agents := range []int{10_000, 50_000} {
		b.Run(fmt.Sprint("n=", agents), func(b *testing.B) {
			options := town.Options{Agents: agents, Config: noumiso.Config{Seed: 1, Workers: 2}}
			twin, _, err := town.NewEmbedded(options)
			must(b, err)
			scene, _, _ := guardsOnDonburi(b, options)
			var times [2][]float64
			const turn, cold = 30, 4
			for round := -20; round < 20; round++ { // the first half is warm-up
				for host, ai := range []*noumiso.AI{twin.AI, scene.AI} {
					for frame := range turn {
						began := time.Now()
						if ai.Step(); round >= 0 && frame >= cold {
							times[host] = append(times[host], time.Since(began).Seconds()*1000)
						}
					}
				}
			}
			median := func(host int) float64 { return slices.Sorted(slices.Values(times[host]))[len(times[host])/2] }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(0), "embedded-ms")
			b.ReportMetric(median(1), "donburi-ms")
			b.ReportMetric(median(1)/median(0), "ratio")
		})
	}
}

// plain spawns as a game would, without the conformance suite's litter.
type plain struct{ *game }

func (p plain) Spawn(kind noumiso.Kind, at noumiso.Vec) noumiso.Entity {
	return p.plugin.Entity(p.plugin.Spawn(kind, gmath.Vec(at)))
}

var (
	six = donburi.NewQuery(filter.Contains(transform.Transform,
		donburiai.Agent, donburiai.Intent, donburiai.Blackboard, donburiai.Sensors, donburiai.TreeCursor))
	sink int
)

// eachWithSixGets is the loop that a game would write in place of the plugin's sync. It reads each component once.
func eachWithSixGets(world donburi.World) {
	six.Each(world, func(e *donburi.Entry) {
		sink += int(transform.Transform.Get(e).LocalPosition.X) + int(donburiai.Agent.Get(e).Team) +
			int(donburiai.Intent.Get(e).Buttons) + donburiai.Sensors.Get(e).Retention.Records
		if donburiai.Blackboard.Get(e).Linked() && donburiai.TreeCursor.Get(e).Tree() != nil {
			sink++
		}
	})
}
