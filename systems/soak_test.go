package systems_test

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/sensors"
)

var soakTicks = flag.Int("soak.ticks", 1500, "how long TestSoak runs")

// soak is havoc with smart objects, plans, squads, state machines and levels of detail, on a map and in trees that keep changing.
type soak struct{ *havoc }

func newSoak(t *testing.T) soak {
	s := soak{newHavoc(t, 11)}
	bench, err := s.defs.Object("Bench", noumiso.ObjectType{Places: []vec{{X: 1}, {X: -1}}, Within: 3, Use: s.tree(bt.Wait(0.2))})
	s.must(err)
	d := htn.Define("errand")
	d.Compound("Errand").Method("again").Do("Fetch", "Drop")
	d.Primitive("Fetch").Effects("n += 1").Run(bt.Wait(0.1))
	d.Primitive("Drop").If("n > 0").Effects("n = 0").Run(bt.Wait(0.1))
	errand, err := s.defs.Domain(d)
	s.must(err)
	anyone := s.do("Anyone", func(a *actor) {
		all := slices.Collect(s.Agents().All())
		s.target.Set(a.Blackboard(), append(all, 0)[a.Rand().IntN(len(all))])
	})
	s.reload(0)
	s.kinds = append(s.kinds, kind{Object: bench}, kind{Object: bench}, kind{Domain: errand},
		kind{Tree: s.tree(anyone, noumiso.UseObject(s.target))}, kind{Tree: s.defs.Library().Tree("fickle")},
		kind{With: components.HasSquad | components.HasRoute}, components.VirtualLeader(),
		kind{With: components.HasSquad, Tree: s.tree(anyone, bt.TimeLimit(3, noumiso.SquadGo(s.target)))},
		kind{Tree: s.tree(anyone, bt.TimeLimit(2, noumiso.Surround(s.target, 0)))},
		kind{Tree: s.tree(bt.TimeLimit(1, noumiso.Steer(group.Flocking, 1)))})
	return s
}

func (s soak) reload(version int) {
	s.must(s.defs.Library().Load(bt.Definition{Name: "fickle", Root: bt.StateMachine(
		bt.State("Out", bt.Use("Anyone"), noumiso.MoveTo(s.target, 2), bt.Transition("Home").WithNumber("after", 0.3+float64(version))),
		bt.State("Home", bt.Use("Long"), bt.Transition("Out").With("when", "Done")),
	)}))
}

func (s soak) frame() {
	random := bt.Rand(^uint64(s.Frame()))
	switch at := somewhere(&random); random.IntN(40) {
	case 0:
		s.reload(random.IntN(2))
	case 1, 2, 3:
		s.Grid().SetWall(s.Grid().TileAt(at), random.IntN(6) == 0)
	case 4:
		s.Grid().SetCost(s.Grid().TileAt(at), nav.Walking, float64(1+random.IntN(3)))
	case 5, 6:
		s.MakeNoise(sensors.Noise{Position: at, Radius: 9})
	case 7, 8, 9, 10:
		if all := slices.Collect(s.Agents().All()); len(all) < 25 {
			s.Spawn(s.kinds[random.IntN(len(s.kinds))], at)
		} else {
			s.Drop(all[random.IntN(len(all))], components.HasSmartObject|components.HasPlan|components.HasSquad)
		}
	case 11, 12, 13, 14:
		s.command(&random)
	case 15:
		// The default level begins 64 tiles away, so this one divides the yard.
		s.SetFocus([]vec{at.Add(xy(64, 0))}[:random.IntN(2)]...)
	}
	s.edit()
	s.Hash() // settles, as the saves of one of the two worlds do
	s.Step()
}

// command does something to a squad, if there is one.
func (s soak) command(random *bt.Rand) {
	all := slices.Collect(s.Agents().All())
	heads := slices.DeleteFunc(slices.Clone(all), func(e entity) bool { return s.Get(e).Squad == nil })
	if len(heads) == 0 {
		return
	}
	anyone := func() entity { return all[random.IntN(len(all))] }
	switch squad := s.Get(heads[random.IntN(len(heads))]).Squad; random.IntN(9) {
	case 0, 1, 2:
		s.must(squad.Enlist(anyone(), anyone(), anyone(), anyone()))
	case 3:
		squad.Go(somewhere(random))
	case 4:
		squad.Surround(anyone(), 0)
	case 5, 6:
		squad.Ferry(components.Ride{Vehicle: anyone(), Goal: somewhere(random), Capacity: 2, Wary: float64(random.IntN(3))})
	case 7:
		squad.Formation.Shape, squad.Apart = group.Shape(random.IntN(5)), random.IntN(3) == 0
	default:
		*squad = *s.Get(heads[0]).Squad
	}
}

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only queues the cleanup of scratch AIs
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// Two worlds get the same treatment, but one is also rolled back and loaded from files.
// Run it with the build tag noumiso_checks.
func TestSoak(t *testing.T) {
	plain, shaken := newSoak(t), newSoak(t)
	var saved noumiso.Snapshot
	var heap []uint64
	for tick := 1; tick <= *soakTicks; tick++ {
		plain.frame()
		shaken.frame()
		if tick%37 == 0 {
			shaken.Save(&saved)
			shaken.Steps(3)
			if tick%(37*9) == 0 {
				data, err := saved.MarshalBinary()
				shaken.must(err)
				shaken.must(saved.UnmarshalBinary(data))
			}
			_, err := shaken.Load(&saved)
			if shaken.must(err); shaken.Hash() != plain.Hash() {
				t.Fatalf("the worlds have parted by tick %d", tick)
			}
		}
		if tick%max(*soakTicks/10, 1) == 0 {
			heap = append(heap, liveBytes()>>10)
		}
	}
	c := plain.Counters()
	t.Log("KiB alive at each tenth:", heap, fmt.Sprintf("%+v", c))
	if c.Queries == 0 || c.Paths == 0 || c.Aborts == 0 || c.NoisesHeard == 0 || c.Plans == 0 || c.Marches == 0 {
		t.Errorf("some system had nothing to do: %+v", c)
	}
	if middle, last := heap[len(heap)/2], heap[len(heap)-1]; last > middle+middle/10 {
		t.Errorf("memory grows: %v KiB", heap)
	}
}
