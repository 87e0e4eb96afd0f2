package systems_test

import (
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func TestTheHashNoticesEachKindOfState(t *testing.T) {
	r := newRig(t)
	var c components.Set
	e := r.Spawn(r.busybody(), west)
	other := r.Spawn(enemy, xy(1.5, 0.5))
	otherTree := r.tree(bt.Wait(1))
	r.run(20)
	var saved noumiso.Snapshot
	r.Save(&saved)
	before := r.Hash()
	for name, change := range map[string]func(){
		"clock":      r.Step,
		"spawn":      func() { r.Spawn(kind{}, east) },
		"serial":     func() { r.Remove(r.Spawn(kind{}, east)) },
		"removal":    func() { r.Remove(e) },
		"parts":      func() { r.Add(other, components.HasQueryBuffer) },
		"position":   func() { r.Place(e, r.Position(e).Add(xy(1e-12, 0))) },
		"velocity":   func() { r.Agents().SetVelocity(e, xy(1, 1)) },
		"facing":     func() { r.Agents().Face(e, xy(1, 3)) },
		"radius":     func() { c.Agent.Radius = 0.3 },
		"speed":      func() { c.Agent.Speed = 1 },
		"team":       func() { c.Agent.Team = 9 },
		"priority":   func() { c.Agent.Priority = -1 },
		"game moves": func() { c.Agent.GameMoves = true },
		"holding":    func() { c.Agent.HoldPosition = true },
		"move":       func() { c.Intent.Move.X = 7 },
		"aim":        func() { c.Intent.Aim.Y = 7 },
		"answer":     func() { c.Intent.Velocity.Y = 7 },
		"buttons":    func() { c.Intent.Buttons = 1 << 63 },
		"key set":    func() { r.count.Set(c.Blackboard, -5) },
		"key unset":  func() { r.goal.Clear(c.Blackboard) },
		"range":      func() { c.Sensors.Sight.Range = 1 },
		"cone":       func() { c.Sensors.Sight.Cone = 1 },
		"interval":   func() { c.Sensors.Sight.Interval = 1 },
		"hearing":    func() { c.Sensors.Hearing.Range = 1 },
		"records":    func() { c.Sensors.Retention.Records = 1 },
		"span":       func() { c.Sensors.Retention.Span = 1 },
		"sense key":  func() { c.Sensors.HeardAt = r.goal },
		"memory":     func() { c.Sensors.Forget() },
		"tree":       func() { c.TreeCursor.Run(otherTree) },
		"route":      func() { c.Route.Stop() },
		"query":      func() { *c.QueryBuffer = components.QueryBuffer{} },
		"noise":      func() { r.MakeNoise(sensors.Noise{Radius: 1}) },
		"walkable":   func() { r.Grid().SetWalkable(nav.Tile{X: 19, Y: 9}, false) },
		"opaque":     func() { r.Grid().SetOpaque(nav.Tile{X: 19, Y: 9}, true) },
	} {
		c = r.Get(e)
		change()
		equal(t, name+" is noticed", r.Hash() != before, true)
		r.must(r.Restore(&saved))
		equal(t, name+" is undone", r.Hash(), before)
	}
}

func TestTheHashNoticesARandomDraw(t *testing.T) {
	play := func(draws int) uint64 {
		r := newRig(t)
		r.thinker(west, r.do("Draw", func(a *actor) {
			for range draws {
				a.Rand().Uint64()
			}
		}))
		r.Step()
		return r.Hash()
	}
	equal(t, "noticed", play(1) != play(2), true)
}

// outside is a host that keeps positions of its own, and cannot revive agents.
type outside map[entity]vec

func (h outside) SyncIn(t *systems.Table) {
	for e := range t.All() {
		t.Place(e, h[e])
	}
}

func (h outside) SyncOut(t *systems.Table) {
	for e := range t.All() {
		h[e] = t.Position(e)
	}
}

func (h outside) spawn(t *systems.Table, k kind, at vec) entity {
	e, set := t.Join(), components.Set{}.Only(k.Parts())
	k.Fill(set)
	t.Bind(e, set)
	h[e] = at
	return e
}

func TestAnAbortHooksWarpSurvivesASnapshot(t *testing.T) {
	r, host := newRig(t), outside{}
	ai := r.newAI(noumiso.Config{}, nav.Layout{})
	ai.Attach(host)
	e := host.spawn(ai.Agents(), kind{Tree: r.tree(r.logged(&ledger{}, "Escape", 0, func(a *actor, aborted bool) {
		equal(t, "the embedded world", noumiso.WorldOf(a), nil)
		if aborted {
			a.Warp(east)
		}
	}))}, west)
	ai.Step()
	ai.Agents().Components(e).TreeCursor.Run(nil)
	ai.Hash()
	ai.Step()
	equal(t, "position", host[e], east)
}

func TestRestoreRefusesWhatDoesNotFit(t *testing.T) {
	r := newRig(t)
	r.Spawn(kind{}, west)
	var saved noumiso.Snapshot
	refuses := func(ai *noumiso.AI, why string) {
		t.Helper()
		before := ai.Hash()
		mentions(t, ai.Restore(&saved), why)
		equal(t, "hash after "+why, ai.Hash(), before)
	}
	refuses(r.AI, "empty")
	r.Save(&saved)
	refuses(r.newAI(noumiso.Config{}, nav.Layout{TileSize: 2}), "tile size")

	ai := r.newAI(noumiso.Config{}, nav.Layout{})
	ai.Attach(outside{})
	refuses(ai, "this host cannot undo")

	grid, err := nav.NewGrid(3, 4, nav.Layout{})
	r.must(err)
	ai, err = noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 1})
	r.must(err)
	refuses(ai, "20×10 tiles, but this one is 3×4")

	r.Keep("late", &toil{})
	refuses(r.AI, "before a call to Keep")
}
