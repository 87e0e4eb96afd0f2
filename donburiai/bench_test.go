package donburiai_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/internal/testkit/hostbench"
	"github.com/noumiso/noumiso/planner/bt"
)

// BenchmarkECS gives the figures of "go run ./bench ecs" for both hosts. Each metric is in ns for each entity.
func BenchmarkECS(b *testing.B) {
	var last plain
	for _, agents := range []int{1000, 10_000, 100_000} {
		for _, state := range []string{"fresh", "churned"} {
			measure := func(host string, newHost func(*noumiso.AI) hostbench.Host, baselines ...hostbench.Baseline) {
				b.Run(fmt.Sprintf("n=%d/state=%s/host=%s", agents, state, host), func(b *testing.B) {
					for b.Loop() {
						figures, err := hostbench.Measure(agents, state == "churned", newHost, baselines...)
						must(b, err)
						for _, f := range append(figures, hostbench.Figure{Name: "ns/op"}) {
							b.ReportMetric(f.Value, f.Name)
						}
					}
				})
			}
			measure("embedded", hostbench.Embedded)
			measure("donburi", func(ai *noumiso.AI) hostbench.Host {
				last = newPlain(ai).(plain)
				return last
			}, hostbench.Baseline{Name: "each_get", Run: func() float64 {
				return hostbench.Time(func() { eachWithSixGets(last.ecs.World) }) / float64(agents)
			}}, hostbench.Baseline{Name: "create", Run: bareCreate(agents)})
		}
	}
}

// BenchmarkFrame gives the frames of "go run ./bench frame" for both hosts. They take turns, so that a drift in the
// machine's speed touches both alike.
func BenchmarkFrame(b *testing.B) {
	for _, o := range []town.Options{{Agents: 10_000}, {Agents: 50_000}, {Agents: 100_000, FullShare: 0.1}, {Agents: 100_000}} {
		b.Run(fmt.Sprintf("n=%d/full=%v", o.Agents, cmp.Or(o.FullShare, 1)), func(b *testing.B) {
			const rounds, cold, timed = 20, 4, 30
			games := warmGames(b, o)
			var times [len(games)][]float64
			for range rounds {
				for host, g := range games {
					for frame := -cold; frame < timed; frame++ {
						g.Play()
						if took := hostbench.Time(g.AI.Step); frame >= 0 {
							times[host] = append(times[host], took)
						}
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for host, name := range hostNames {
				b.ReportMetric(quantile(times[host], 0.5)/1e6, name+"-p50-ms")
				b.ReportMetric(quantile(times[host], 0.99)/1e6, name+"-p99-ms")
				b.ReportMetric(slices.Max(times[host])/1e6, name+"-max-ms")
			}
			b.ReportMetric((quantile(times[1], 0.5)-quantile(times[0], 0.5))/float64(o.Agents), "added-ns/agent")
		})
	}
}

// BenchmarkRollback gives the figures of "go run ./bench snapshot" for both hosts.
func BenchmarkRollback(b *testing.B) {
	games := warmGames(b, town.Options{Agents: 10_000})
	var snapshots [len(games)]noumiso.Snapshot
	var saves, restores [len(games)][]float64
	for range 31 {
		for host, g := range games {
			save, restore, err := g.RollBack(&snapshots[host], g.Play, hostbench.Time)
			must(b, err)
			saves[host], restores[host] = append(saves[host], save), append(restores[host], restore)
		}
	}
	b.ReportMetric(0, "ns/op")
	for host, name := range hostNames {
		b.ReportMetric(quantile(saves[host], 0.5)/1e6, name+"-save-ms")
		b.ReportMetric(quantile(restores[host], 0.5)/1e6, name+"-restore-ms")
	}
}

var hostNames = [...]string{"embedded", "donburi"}

func warmGames(b *testing.B, o town.Options) (games [len(hostNames)]*hostbench.Game) {
	o.Config = noumiso.Config{Seed: 1, Workers: 2}
	for host, newHost := range [...]func(*noumiso.AI) hostbench.Host{hostbench.Embedded, newPlain} {
		g, err := hostbench.NewGame(o, newHost)
		must(b, err)
		b.Cleanup(g.AI.Close)
		g.Warm(600)
		games[host] = g
	}
	return games
}

func quantile(samples []float64, share float64) float64 {
	return slices.Sorted(slices.Values(samples))[int(share*float64(len(samples)))]
}

// bareCreate returns a function that replaces a tenth of the entities in a world with no plugin, and times each Create.
// They have the components of a guard.
func bareCreate(count int) func() float64 {
	world, random := donburi.NewWorld(), bt.Rand(1)
	types := append(typesOf(components.HasAgent|components.HasSensors|components.TreeParts), transform.Transform)
	var entities []donburi.Entity
	return func() float64 {
		if entities == nil {
			entities = world.CreateMany(count, types...)
		}
		picked := entities[:count/10]
		for i := range picked {
			j := i + random.IntN(count-i)
			entities[i], entities[j] = entities[j], entities[i]
			world.Remove(entities[i])
		}
		return hostbench.Time(func() {
			for i := range picked {
				picked[i] = world.Create(types...)
			}
		}) / float64(len(picked))
	}
}

// plain spawns as a game would, without the conformance suite's litter.
type plain struct{ *game }

func newPlain(ai *noumiso.AI) hostbench.Host { return plain{newGame(ai).(*game)} }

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
