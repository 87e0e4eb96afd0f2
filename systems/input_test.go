package systems_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func TestABrokenNumberAffectsOneAgent(t *testing.T) {
	type fault func(r *rig, e entity, c components.Set, x float64)
	// Four agents cross the yard westwards, while the faulty one keeps to the far corner.
	play := func(t *testing.T, f fault, x float64) (others string) {
		r := newRig(t)
		k := kind{Sensors: r.senses(), Tree: r.tree(noumiso.MoveTo(r.goal, 0), bt.Wait(9))}
		var sound []entity
		for i := range 4 {
			e := r.Spawn(k, xy(11.5, float64(i)+1.5))
			r.goal.Set(r.board(e), xy(2.5, float64(4-i)))
			sound = append(sound, e)
		}
		var e entity
		if f != nil {
			e = r.Spawn(k, xy(19.5, 9.5))
			r.goal.Set(r.board(e), xy(19.5, 4.5))
		}
		for frame := range 150 {
			if f != nil && frame%50 == 5 {
				f(r, e, r.Get(e), x)
			}
			r.run(1)
		}
		var saved noumiso.Snapshot
		r.Save(&saved)
		before := r.Hash()
		r.must(r.Restore(&saved))
		equal(t, "hash after a restore", r.Hash(), before)
		equal(t, "finite velocity and facing", r.Agents().Velocity(e).IsFinite() && r.Agents().Facing(e).IsFinite(), true)
		for _, e := range sound {
			others += fmt.Sprint(r.Position(e), r.Get(e).Sensors.Records())
		}
		return others
	}
	want := play(t, nil, 0)
	for name, f := range map[string]fault{
		"position": func(r *rig, e entity, _ components.Set, x float64) { r.Place(e, xy(x, 5)) },
		"velocity": func(r *rig, e entity, _ components.Set, x float64) { r.Agents().SetVelocity(e, xy(x, 5)) },
		"facing":   func(r *rig, e entity, _ components.Set, x float64) { r.Agents().Face(e, xy(x, 5)) },
		"radius":   func(_ *rig, _ entity, c components.Set, x float64) { c.Agent.Radius = x },
		"speed":    func(_ *rig, _ entity, c components.Set, x float64) { c.Agent.Speed = x },
		"move":     func(_ *rig, _ entity, c components.Set, x float64) { c.TreeCursor.Run(nil); c.Intent.Move.Y = x },
		"aim":      func(_ *rig, _ entity, c components.Set, x float64) { c.Intent.Aim.X = x },
		"goal":     func(r *rig, _ entity, c components.Set, x float64) { r.goal.Set(c.Blackboard, xy(3, x)) },
		"wall":     func(r *rig, _ entity, c components.Set, _ float64) { r.goal.Set(c.Blackboard, inWall) },
		"order": func(_ *rig, _ entity, c components.Set, x float64) {
			c.Route.Go(nav.Order{Goal: xy(19.5, 4.5), Within: x, Pace: x})
		},
		"senses": func(_ *rig, _ entity, c components.Set, x float64) {
			c.Sensors.Sight, c.Sensors.Retention.Span = sensors.Sight{Range: x, Cone: x, Interval: x}, x
		},
		"noise": func(r *rig, e entity, _ components.Set, x float64) {
			r.MakeNoise(sensors.Noise{Position: xy(x, 3), Radius: 9, Source: e})
			r.MakeNoise(sensors.Noise{Position: xy(19.5, 9.5), Radius: x, Source: e})
		},
	} {
		for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			t.Run(fmt.Sprint(name, " ", x), func(t *testing.T) { equal(t, "the others", play(t, f, x), want) })
		}
	}
}

func TestMisusePanicsNameTheRule(t *testing.T) {
	inNode := func(f func(*rig, *actor), options ...bt.Option) func(*rig) {
		return func(r *rig) {
			r.thinker(west, r.do("Misuse", func(a *actor) { f(r, a) }, options...))
			r.Step()
		}
	}
	stranger := newRig(t)
	for rule, misuse := range map[string]func(*rig){
		"0 to 1000, not -1":         func(r *rig) { r.SetTimeScale(-1) },
		"0 to 1000, not NaN":        func(r *rig) { r.SetTimeScale(math.NaN()) },
		"no system 99":              func(r *rig) { r.Run(systems.System(99)) },
		"serves one world":          func(r *rig) { noumiso.NewWorld(r.AI) },
		"Step or Run was called":    inNode(func(r *rig, _ *actor) { r.Step() }),
		"Save or Hash was called":   inNode(func(r *rig, _ *actor) { r.Hash() }),
		"Restore was called":        inNode(func(r *rig, _ *actor) { r.must(r.Restore(&noumiso.Snapshot{})) }),
		"Later needs a function":    inNode(func(_ *rig, a *actor) { a.Later(nil) }),
		"ParallelSafe used the":     inNode(func(_ *rig, a *actor) { a.Host() }, bt.ParallelSafe()),
		`"n" was declared in other`: inNode(func(_ *rig, a *actor) { stranger.count.Get(a.Blackboard()) }),
		"compiled in other Definitions": func(r *rig) {
			r.Spawn(kind{Tree: stranger.tree(bt.Wait(1))}, west)
			r.Step()
		},
	} {
		mentions(t, panicOf(func() { misuse(newRig(t)) }), rule)
	}
}
