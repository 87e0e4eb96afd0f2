package donburiai_test

import (
	"strings"
	"testing"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/planner/bt"
)

type shapeData struct{ at *gmath.Vec }

var shape = donburi.NewComponentType[shapeData]()

func behindAPointer() donburiai.Option {
	return donburiai.Position(shape, func(s *shapeData) gmath.Vec { return *s.at }, func(s *shapeData, at gmath.Vec) { *s.at = at })
}

// warned is a level that keeps its warnings, with a kind that walks to (300, 300).
type warned struct {
	level
	goer     noumiso.Kind
	warnings []string
}

func newWarned(t *testing.T, options ...donburiai.Option) *warned {
	defs, w := noumiso.NewDefinitions(), new(warned)
	defs.OnWarning(func(fault error) { w.warnings = append(w.warnings, fault.Error()) })
	w.goer = thinker(t, defs, bt.Use("MoveTo").With("goal", "300, 300").With("within", "48"))
	w.level = newLevel(t, defs, options...)
	return w
}

func (w *warned) create(types ...donburi.IComponentType) *donburi.Entry {
	return w.ecs.World.Entry(w.ecs.Create(0, types...))
}

func (w *warned) expect(t *testing.T, sayings ...string) {
	t.Helper()
	if len(w.warnings) != len(sayings) {
		t.Fatalf("the warnings are %q; want %q", w.warnings, sayings)
	}
	for i, saying := range sayings {
		if !strings.Contains(w.warnings[i], saying) {
			t.Errorf("the warning is %q; want one that says %q", w.warnings[i], saying)
		}
	}
}

func (w *warned) allArrive(t *testing.T, entries ...*donburi.Entry) {
	t.Helper()
	w.run(400)
	for _, entry := range entries {
		if at := w.Position(entry); !(at.DistanceTo(vec(300, 300)) < 64) {
			t.Errorf("%v is at %v", entry, at)
		}
	}
}

func TestAttachWhereverTheGameMakesEntities(t *testing.T) {
	w := newWarned(t)
	var entries []*donburi.Entry
	add := func(types ...donburi.IComponentType) *donburi.Entry {
		entry := w.create(append(types, transform.Transform)...)
		transform.SetWorldPosition(entry, dmath.Vec2{X: float64(100 + 30*len(entries)), Y: 100})
		entries = append(entries, entry)
		return entry
	}
	first := add(health)
	if e := w.Attach(first, w.goer); e != w.Entity(first) || w.AI().Agents().Position(e) != (noumiso.Vec{X: 100, Y: 100}) {
		t.Errorf("%v is at %v", e, w.AI().Agents().Position(e))
	}
	w.ecs.World.Remove(w.ecs.World.Create(first.Archetype().ComponentTypes()...)) // donburi's panic
	for range 5 {
		add(health)
	}
	add(health, donburiai.Blackboard)
	add(health).AddComponent(donburiai.Route)
	health.Each(w.ecs.World, func(entry *donburi.Entry) { w.Attach(entry, w.goer) })
	w.ecs.World.OnCreate(func(world donburi.World, e donburi.Entity) { w.Attach(world.Entry(e), w.goer) })
	add(body)
	w.allArrive(t, entries...)
	if w.expect(t); w.AI().Agents().Len() != len(entries) {
		t.Errorf("%d agents; want %d", w.AI().Agents().Len(), len(entries))
	}
	first.Remove()
	panics(t, "has not been removed", func() { w.Attach(first, w.goer) })
}

func TestAttachKeepsWhatTheKindLeavesOut(t *testing.T) {
	defs := noumiso.NewDefinitions()
	hp := noumiso.Key[int](defs, "hp")
	kind := thinker(t, defs, bt.Wait(1))
	l := newLevel(t, defs)
	shared := &components.Agent{Team: 3}
	a, b := l.Spawn(kind, vec(50, 50)), l.Spawn(noumiso.Kind{}, vec(90, 50))
	donburiai.Agent.Set(a, shared)
	donburiai.Agent.Set(b, shared)
	hp.Set(donburiai.Blackboard.Get(a), 7)
	l.run(1)
	handle := l.Entity(a)
	if l.Attach(a, noumiso.Kind{Agent: components.Agent{Team: 4}}) != handle {
		t.Error("the handle has changed")
	}
	l.Attach(b, kind)
	l.run(1)
	if donburiai.Agent.Get(a).Team != 4 || donburiai.Agent.Get(b).Team != 3 || hp.Get(donburiai.Blackboard.Get(a)) != 7 {
		t.Error("a team or a key is wrong")
	}
	if donburiai.TreeCursor.Get(a).Status() != bt.Running || donburiai.TreeCursor.Get(b).Status() != bt.Running {
		t.Error("a tree is not running")
	}
}

func TestARollbackUndoesAttach(t *testing.T) {
	w := newWarned(t)
	entry := w.create(transform.Transform)
	var saved noumiso.Snapshot
	w.AI().Save(&saved)
	w.Attach(entry, w.goer)
	w.run(5)
	if must(t, w.AI().Restore(&saved)); !entry.Valid() || entry.HasComponent(donburiai.Agent) {
		t.Error("the entity is gone, or still an agent")
	}
}

func TestPositionsCoexist(t *testing.T) {
	w := newWarned(t, wholePixels(), behindAPointer())
	plain := w.create(transform.Transform)
	transform.SetWorldPosition(plain, dmath.Vec2{X: 100, Y: 200})
	w.Attach(plain, w.goer)
	rounded, pointed := w.Spawn(w.goer, vec(100, 100)), w.Spawn(w.goer, vec(200, 100), shape)
	shape.Get(pointed).at = new(gmath.Vec)
	if w.run(1); shape.Get(pointed).at.DistanceTo(vec(200, 100)) > 2 || pointed.HasComponent(body) || !rounded.HasComponent(body) {
		t.Errorf("%v is at %v", pointed, shape.Get(pointed).at)
	}
	w.allArrive(t, plain, rounded, pointed)
	w.expect(t)
}

func TestSnapshotsWithAPositionBehindAPointer(t *testing.T) {
	options := []donburiai.Option{behindAPointer(), donburiai.Velocity(shape, func(s *shapeData) gmath.Vec { return s.at.Mulf(0) })}
	w := newWarned(t, options...)
	entry := w.Spawn(w.goer, vec(100, 100))
	shape.Get(entry).at = new(gmath.Vec)
	w.run(30)
	var saved noumiso.Snapshot
	w.AI().Save(&saved)
	handle := w.Entity(entry)
	w.run(1)
	want := w.Position(entry)

	entry.Remove()
	must(t, w.AI().Restore(&saved))
	loaded := newWarned(t, options...)
	_, err := loaded.Load(&saved, nil)
	must(t, err)
	for _, w := range []*warned{w, loaded} {
		entry, _ := w.Entry(handle)
		shape.Get(entry).at = new(gmath.Vec)
		w.run(1)
		near(t, "the position", w.Position(entry), want)
		w.expect(t)
	}
}

func TestWhatWouldFreezeIsReportedOnce(t *testing.T) {
	for saying, setUp := range map[string]func(*warned){
		`node MoveTo of tree "tree0" runs in an agent that has no Route`: func(w *warned) {
			donburiai.TreeCursor.Get(w.create(transform.Transform, donburiai.TreeCursor)).Run(w.goer.Tree)
		},
		"has no Route":                    func(w *warned) { e := w.Spawn(w.goer, vec(9, 9)); w.run(1); e.RemoveComponent(donburiai.Route) },
		"{healthData} has no position":    func(w *warned) { w.Attach(w.ecs.World.Entry(w.ecs.World.Create(health)), w.goer) },
		"fill in its shapeData":           func(w *warned) { w.Spawn(w.goer, vec(9, 9), shape) },
		"cannot be reached":               func(w *warned) { w.Attach(w.create(shape), w.goer) },
		"in both bodyData and shapeData,": func(w *warned) { w.Spawn(w.goer, vec(9, 9), shape, body) },
	} {
		t.Run(saying, func(t *testing.T) {
			w := newWarned(t, wholePixels(), behindAPointer())
			for range 3 {
				setUp(w)
				w.run(2)
			}
			w.expect(t, saying)
		})
	}
	newWarned(t, wholePixels(), wholePixels()).expect(t, "two Position options are for the component bodyData")
}
