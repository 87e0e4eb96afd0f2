package donburiai_test

import (
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/internal/hosttest"
)

func BenchmarkECS(b *testing.B) {
	var last *game
	hosttest.Benchmark(b, "embedded", hosttest.Embedded, nil)
	hosttest.Benchmark(b, "donburi", func(ai *noumiso.AI) hosttest.Host {
		last = newGame(ai).(*game)
		return plain{last}
	}, func() { eachWithSixGets(last.ecs.World) })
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
