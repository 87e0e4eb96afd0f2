package donburiai_test

import (
	"math"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestPositionAgreesWithTheTransform(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	cart := l.ecs.World.Entry(l.ecs.World.Create(transform.Transform))
	rider := l.walker(vec(100, 100))
	transform.AppendChild(cart, rider, true)
	l.run(10)
	transform.SetWorldPosition(cart, dmath.Vec2{X: 50, Y: 20})
	transform.SetWorldRotation(cart, 90)
	near(t, "the rider, before the next frame,", l.Position(rider), positionOf(rider))
	near(t, "the cart", l.Position(cart), vec(50, 20))
	cart.Remove()
	near(t, "the removed cart", l.Position(cart), gmath.Vec{})
	near(t, "a thing with no position", l.Position(l.ecs.World.Entry(l.ecs.World.Create(health))), gmath.Vec{})
}

func TestAnotherWorldsEntityIsNoAgent(t *testing.T) {
	defs := noumiso.NewDefinitions()
	here, there := newLevel(t, defs), newLevel(t, defs)
	native, stranger := here.walker(vec(9, 9)), there.walker(vec(9, 9))
	if native.Entity() != stranger.Entity() {
		t.Fatal("the worlds issued different ids, so this proves nothing")
	}
	here.run(5)
	if here.Entity(stranger) != 0 || here.Velocity(stranger) != (gmath.Vec{}) {
		t.Error("it was taken for the agent with its id")
	}
	panics(t, "one world", func() { here.Position(stranger) })
}

func TestAnOldHandleLeavesTheLiveEntryAlone(t *testing.T) {
	l := newLevel(t, noumiso.NewDefinitions())
	first := l.walker(vec(9, 9))
	old := l.Entity(first)
	first.Remove()
	second := l.walker(vec(50, 50))
	if _, found := l.Entry(old); found || second != first || !second.Valid() {
		t.Errorf("found: %v; the successor is %v", found, second)
	}
	if _, found := l.Entry(old + 1000); found {
		t.Error("a handle that was never issued was found")
	}
}

func TestCreatedEntitiesShareNoList(t *testing.T) {
	defs := noumiso.NewDefinitions()
	route := noumiso.Points(defs, "route")
	l := newLevel(t, defs)
	both := l.ecs.World.CreateMany(2, donburiai.Blackboard)
	a, b := donburiai.Blackboard.Get(l.ecs.World.Entry(both[0])), donburiai.Blackboard.Get(l.ecs.World.Entry(both[1]))
	route.Add(a, noumiso.Vec{X: 1})
	l.run(1)
	route.Add(b, noumiso.Vec{X: 2})
	if route.Len(a) != 1 || route.At(a, 0).X != 1 || route.Len(b) != 1 {
		t.Errorf("the lists are %v and %v", route.AppendTo(nil, a), route.AppendTo(nil, b))
	}
}

func TestTheGamesHooksMayAddAndRemove(t *testing.T) {
	defs := noumiso.NewDefinitions()
	l := newLevel(t, defs)
	l.ecs.World.OnCreate(func(w donburi.World, e donburi.Entity) { w.Entry(e).AddComponent(health) })
	leader, follower, other := l.walker(vec(50, 50)), l.walker(vec(50, 150)), l.walker(vec(50, 250))
	l.ecs.World.OnRemove(func(_ donburi.World, e donburi.Entity) {
		if e == leader.Entity() {
			follower.Remove()
		}
	})
	leader.Remove()
	l.run(60)
	if n := l.AI().Agents().Len(); n != 1 {
		t.Errorf("%d agents are left", n)
	}
	near(t, "the survivor", l.Position(other), vec(114, 250))
}

func TestAnOddTimeScaleStopsTime(t *testing.T) {
	for _, scale := range []float64{0, -1, math.NaN()} {
		l := newLevel(t, noumiso.NewDefinitions())
		walker := l.walker(vec(50, 50))
		l.ecs.Time.SetTimeScale(scale)
		l.run(10)
		near(t, "the walker", l.Position(walker), vec(50, 50))
	}
}

func TestTheFirstPublishMayReuseARemovedAgentsID(t *testing.T) {
	defs := noumiso.NewDefinitions()
	vanish := donburiai.Task(defs, "Vanish", func(e *donburi.Entry, _ *noumiso.Actor) bt.Status {
		e.Remove()
		return bt.Success
	})
	l := newLevel(t, defs, donburiai.Publish(donburiai.Events{TreeFinished: true}))
	l.Spawn(thinker(t, defs, bt.AlwaysSuccess()), vec(9, 9))
	l.Spawn(thinker(t, defs, vanish), vec(99, 99))
	l.run(100)
	if agents, entities := l.AI().Agents().Len(), l.ecs.World.Len(); agents != 1 || entities != 2 {
		t.Errorf("%d agents among %d entities; want one, and the event queue", agents, entities)
	}
}
