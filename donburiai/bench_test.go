package donburiai_test

import (
	"fmt"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/hostbench"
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
