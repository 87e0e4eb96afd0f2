package systems_test

import (
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// ledger checks that each started task ends once.
type ledger struct {
	open                      map[int]entity // by activation
	starts, finishes, aborted int
}

// logged defines a task that runs for some ticks, or for ever if that is 0. hook runs in each of its hooks.
func (r *rig) logged(l *ledger, name string, ticks int, hook func(a *actor, aborted bool)) bt.Node {
	type memory struct{ id, ticks int }
	if l.open == nil {
		l.open = map[int]entity{}
	}
	end := func(a *actor, m *memory, aborted bool, count *int) {
		equal(r.t, "owner of a task that ends", l.open[m.id], a.Entity())
		delete(l.open, m.id)
		*count++
		hook(a, aborted)
	}
	return noumiso.DefineTask(r.defs, name, func(*bt.Ports) bt.Task[*actor, memory] {
		return bt.Task[*actor, memory]{
			Start: func(a *actor, m *memory) bt.Status {
				l.starts++
				m.id, l.open[l.starts] = l.starts, a.Entity()
				hook(a, false)
				return bt.Running
			},
			Tick: func(a *actor, m *memory) bt.Status {
				hook(a, false)
				if m.ticks++; m.ticks == ticks {
					return bt.Success
				}
				return bt.Running
			},
			Finish: func(a *actor, m *memory, _ bt.Status) { end(a, m, false, &l.finishes) },
			Abort:  func(a *actor, m *memory) { end(a, m, true, &l.aborted) },
		}
	})
}

func noHook(*actor, bool) {}

func TestWhichChangesAbortATask(t *testing.T) {
	type change struct {
		apply          func(r *rig, e entity, mine, other components.Set)
		aborts, starts int
	}
	drop := func(p components.Parts, starts int) change {
		return change{func(r *rig, e entity, _, _ components.Set) { r.Drop(e, p) }, 1, starts}
	}
	write := func(f func(mine, other components.Set), aborts, starts int) change {
		return change{func(_ *rig, _ entity, mine, other components.Set) { f(mine, other) }, aborts, starts}
	}
	for name, c := range map[string]change{
		"remove twice":     {func(r *rig, e entity, _, _ components.Set) { r.Remove(e); r.Remove(e) }, 1, 0},
		"add":              {func(r *rig, e entity, _, _ components.Set) { r.Add(e, components.HasSensors) }, 0, 0},
		"drop what lacks":  {func(r *rig, e entity, _, _ components.Set) { r.Drop(e, components.HasSensors) }, 0, 0},
		"drop all":         drop(^components.Parts(0), 0),
		"drop cursor":      drop(components.HasTreeCursor, 0),
		"drop agent":       drop(components.HasAgent, 1),
		"drop intent":      drop(components.HasIntent, 1),
		"drop blackboard":  drop(components.HasBlackboard, 1),
		"drop route":       drop(components.HasRoute, 1),
		"drop buffer":      drop(components.HasQueryBuffer, 1),
		"run again":        write(func(m, _ components.Set) { m.TreeCursor.Run(m.TreeCursor.Tree()) }, 1, 1),
		"run nothing":      write(func(m, _ components.Set) { m.TreeCursor.Run(nil) }, 1, 0),
		"zero cursor":      write(func(m, _ components.Set) { *m.TreeCursor = components.TreeCursor{} }, 1, 0),
		"copy cursor":      write(func(m, o components.Set) { *m.TreeCursor = *o.TreeCursor }, 1, 1),
		"swap cursors":     write(func(m, o components.Set) { *m.TreeCursor, *o.TreeCursor = *o.TreeCursor, *m.TreeCursor }, 2, 2),
		"copy blackboard":  write(func(m, o components.Set) { *m.Blackboard = *o.Blackboard }, 0, 0),
		"copy route":       write(func(m, o components.Set) { *m.Route = *o.Route }, 0, 0),
		"copy queryBuffer": write(func(m, o components.Set) { *m.QueryBuffer = *o.QueryBuffer }, 0, 0),
	} {
		t.Run(name, func(t *testing.T) {
			r, l := newRig(t), &ledger{}
			k := kind{Tree: r.tree(r.logged(l, "Forever", 0, noHook))}
			e, other := r.Spawn(k, west), r.Spawn(k, east)
			r.run(2)
			c.apply(r, e, r.Get(e), r.Get(other))
			r.run(3)
			equal(t, "aborts", l.aborted, c.aborts)
			equal(t, "new starts", l.starts-2, c.starts)
		})
	}
}

func TestAChainOfAbortHooksEndsInOneSync(t *testing.T) {
	r, l := newRig(t), &ledger{}
	k := kind{Tree: r.tree(r.logged(l, "Domino", 0, func(a *actor, aborted bool) {
		if aborted {
			r.Get(r.target.Get(a.Blackboard())).TreeCursor.Run(nil)
		}
	}))}
	ring := make([]entity, 30)
	for i := range ring {
		ring[i] = r.Spawn(k, west)
	}
	for i, e := range ring {
		r.target.Set(r.board(e), ring[(i+1)%len(ring)])
	}
	r.run(1)
	r.Get(ring[0]).TreeCursor.Run(nil)
	r.run(1)
	equal(t, "aborts", l.aborted, len(ring))
}

func TestAnOldCopyOfACursorBringsItsTreeBack(t *testing.T) {
	r := newRig(t)
	e := r.thinker(west, bt.Script("n = 1"), bt.Wait(9))
	r.run(1)
	cursor := r.Get(e).TreeCursor
	old := *cursor
	cursor.Run(r.tree(bt.Script("n = 2"), bt.Wait(9)))
	r.run(1)
	equal(t, "in the new tree", r.count.Get(r.board(e)), 2)
	*cursor = old
	r.run(1)
	equal(t, "in the old tree", r.count.Get(r.board(e)), 1)
}

func TestCopiesNeverAlias(t *testing.T) {
	play := func(meddle bool) (vec, int, int) {
		r := newRig(t)
		k := r.busybody()
		e, heir := r.Spawn(k, west), r.Spawn(k, xy(-9, -9))
		r.Spawn(enemy, xy(1.5, 0.5))
		for range 60 {
			if r.run(1); !meddle {
				continue
			}
			from, to := r.Get(e), r.Get(heir)
			*to.Blackboard, *to.Sensors, *to.TreeCursor = *from.Blackboard, *from.Sensors, *from.TreeCursor
			*to.Route, *to.QueryBuffer = *from.Route, *from.QueryBuffer
			equal(t, "a copied value", r.count.Get(to.Blackboard), r.count.Get(from.Blackboard))
			r.count.Set(to.Blackboard, -1)
			r.goal.Clear(to.Blackboard)
			r.Hash()
			equal(t, "a copied route", to.Route.Progress(), nav.Idle)
			equal(t, "a copied memory", len(to.Sensors.Records()), 0)
			equal(t, "a copied cursor", to.TreeCursor.Status(), bt.Idle)
			equal(t, "a copied query", to.QueryBuffer.Busy(), false)
		}
		return r.Position(e), r.count.Get(r.board(e)), len(r.Get(e).Sensors.Records())
	}
	wantAt, wantCalls, _ := play(false)
	at, calls, records := play(true)
	equal(t, "the original's position", at, wantAt)
	equal(t, "the original's key", calls, wantCalls)
	equal(t, "the original's records", records, 1)
}

func TestAStaleEntityReadsAsGone(t *testing.T) {
	r := newRig(t)
	stale := r.thinker(west, bt.Wait(9))
	r.run(1)
	kept := r.Get(stale)
	r.Remove(stale)
	r.run(1)
	heir := r.thinker(east, r.do("Look", func(a *actor) {
		_, found := a.Locate(stale)
		equal(t, "located", found, false)
		a.Tell(stale, r.count.To(1))
	}), bt.Wait(9))
	equal(t, "slot", heir.Slot(), stale.Slot())
	r.run(1)
	before := r.Hash()
	for _, e := range []entity{stale, 0, heir + 1000} {
		r.Place(e, west)
		r.Drop(e, components.HasRoute)
		r.Remove(e)
		r.Agents().Face(e, xy(0, 1))
		r.Agents().SetVelocity(e, xy(0, 1))
		equal(t, "components", r.Add(e, components.HasSensors), components.Set{})
		equal(t, "position", r.Position(e), vec{})
		equal(t, "radius", r.Radius(e), 0)
	}
	r.count.Set(kept.Blackboard, 2)
	kept.TreeCursor.Run(nil)
	kept.Route.Go(nav.Order{Goal: west})
	equal(t, "hash", r.Hash(), before)
	equal(t, "the heir was told", r.count.IsSet(r.board(heir)), false)
}

func TestAllSurvivesFramesInItsLoop(t *testing.T) {
	r := newRig(t)
	var want, got []entity
	for range 6 {
		want = append(want, r.Spawn(kind{}, west))
	}
	for e := range r.Agents().All() {
		got = append(got, e)
		r.Remove(e)
		r.Step()
		r.Spawn(kind{}, west)
	}
	equal(t, "each agent from before the loop, once", slices.Equal(got, want), true)
}
