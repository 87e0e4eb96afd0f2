package systems_test

import (
	"fmt"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

func TestASharedKeyWakesItsTeamOnly(t *testing.T) {
	r := newRig(t)
	noumiso.Key[bool](r.defs, "alert").SharedBy(blackboard.Team)
	watch := r.tree(bt.WaitUntil("alert"), bt.Script("n += 1"), bt.Wait(99))
	friend, foe := r.Spawn(kind{Tree: watch}, west), r.Spawn(kind{Tree: watch, Agent: enemy.Agent}, east)
	r.run(5)
	r.thinker(xy(5, 5), bt.Script("alert = true"), bt.Wait(99))
	r.run(2)
	equal(t, "the friend's count", r.count.Get(r.board(friend)), 1)
	equal(t, "the foe's count", r.count.Get(r.board(foe)), 0)

	r.Get(foe).Agent.Team = 0
	r.run(1)
	equal(t, "the count of the foe once it has changed sides", r.count.Get(r.board(foe)), 1)
}

func TestAgentsReadASharedKeyAsItWasWhenTheSystemBegan(t *testing.T) {
	for _, options := range [][]bt.Option{nil, {bt.ParallelSafe()}} {
		r := newRigWith(t, noumiso.Config{Workers: 3}, nav.Layout{})
		last := noumiso.Key[int](r.defs, "last").SharedBy(blackboard.World)
		sign := kind{Tree: r.tree(r.do("Sign", func(a *actor) {
			r.count.Set(a.Blackboard(), last.Get(a.Blackboard()))
			last.Set(a.Blackboard(), int(a.Entity().Serial()))
		}, options...), bt.Wait(99))}
		last.Set(r.WorldBoard(), -7)
		for range 1000 {
			r.Spawn(sign, xy(-1, -1))
		}
		r.run(1)
		for e := range r.Agents().All() {
			if b := r.board(e); r.count.Get(b) != -7 || last.Get(b) != 1000 {
				t.Fatalf("%v read %d, and now has %d", e, r.count.Get(b), last.Get(b))
			}
		}
	}
}

// The model is one number for each team and one for the world.
func TestSharedKeysFollowAModelThroughChangesAndRestores(t *testing.T) {
	r := newRig(t)
	ours := noumiso.Key[int](r.defs, "ours").SharedBy(blackboard.Team)
	all := noumiso.Key[int](r.defs, "all").SharedBy(blackboard.World)
	type model struct {
		teams [3]int
		world int
	}
	var m, savedModel model
	var saved noumiso.Snapshot
	random := bt.Rand(1)
	for step := 1; step < 2000; step++ {
		var e entity
		for other := range r.Agents().All() {
			if e == 0 || random.IntN(4) == 0 {
				e = other
			}
		}
		team := uint8(random.IntN(3))
		switch op := random.IntN(10); {
		case e == 0 || op == 0:
			born := r.Spawn(kind{Agent: components.Agent{Team: team}, With: components.HasBlackboard}, west)
			if step%2 == 0 {
				ours.Set(r.board(born), step)
				m.teams[team] = step
			}
		case op == 1:
			r.Remove(e)
		case op == 2:
			r.Get(e).Agent.Team = team
		case op == 3:
			*r.board(e) = components.Blackboard{}
		case op == 4:
			ours.Set(r.board(e), step)
			m.teams[r.Get(e).Agent.Team] = step
		case op == 5:
			all.Set(r.board(e), step)
			m.world = step
		case op == 6:
			ours.Clear(r.TeamBoard(team))
			m.teams[team] = 0
		case op == 7:
			all.Set(r.WorldBoard(), step)
			m.world = step
		case op == 8 || savedModel == (model{}):
			r.Save(&saved)
			savedModel = m
		default:
			r.must(r.Restore(&saved))
			m = savedModel
		}
		r.run(1)
		for e := range r.Agents().All() {
			if b, team := r.board(e), r.Get(e).Agent.Team; ours.Get(b) != m.teams[team] || all.Get(b) != m.world {
				t.Fatalf("step %d: %v of team %d has %d and %d; want %+v", step, e, team, ours.Get(b), all.Get(b), m)
			}
		}
	}
}

func TestTheHashHasSharedValuesButNotWhoLooked(t *testing.T) {
	r := newRig(t)
	ours := noumiso.Key[int](r.defs, "ours").SharedBy(blackboard.Team)
	before := r.Hash()
	board := r.TeamBoard(9)
	equal(t, "the hash after a look", r.Hash(), before)
	ours.Set(board, 1)
	equal(t, "the hash is as before a write", r.Hash() == before, false)
}

func TestSharingDoesNotAllocate(t *testing.T) {
	r := newRig(t)
	noumiso.Key[int](r.defs, "ours").SharedBy(blackboard.Team)
	writer := kind{Tree: r.tree(bt.Script("ours += 1"))}
	for range 50 {
		r.Spawn(writer, xy(-1, -1))
	}
	equal(t, "allocations", testing.AllocsPerRun(20, r.Step), 0)
}

func TestTheLastWritesOfARemovedAgentCount(t *testing.T) {
	r := newRig(t)
	r.count.SharedBy(blackboard.World)
	r.thinker(west, bt.Script("n += 1"), r.do("Vanish", func(a *actor) { r.Remove(a.Entity()) }))
	mourned := r.thinker(east, bt.Wait(100).With("_onHalted", "n += 10"))
	r.run(1)
	equal(t, "after a write in its last tick", r.count.Get(r.WorldBoard()), 1)
	r.Remove(mourned)
	r.run(1)
	equal(t, "after a write by its abort hook", r.count.Get(r.WorldBoard()), 11)
}

func TestAdditionsToASharedKeyAddUp(t *testing.T) {
	r := newRigWith(t, noumiso.Config{Workers: 3}, nav.Layout{})
	gold := noumiso.Key[int](r.defs, "gold").Default(7)
	fuel := noumiso.Key[float64](r.defs, "fuel").SharedBy(blackboard.World)
	drift := noumiso.Key[vec](r.defs, "drift").SharedBy(blackboard.Team)
	tip := r.do("Tip", func(a *actor) { blackboard.Add(gold, a.Blackboard(), 1) }, bt.ParallelSafe())
	miner := r.tree(bt.Script("gold += 10; gold -= 3; fuel -= 0.5; drift += vec(1, 2)"), tip, bt.Wait(99))
	gold.SharedBy(blackboard.Team)
	for i := range 900 {
		r.Spawn(kind{Tree: miner, Agent: components.Agent{Team: uint8(i % 3 / 2)}}, xy(-1, -1))
	}
	r.run(1)
	for e := range r.Agents().All() {
		members := [...]int{600, 300}[r.Get(e).Agent.Team]
		equal(t, "gold", gold.Get(r.board(e)), 7+8*members)
		equal(t, "fuel", fuel.Get(r.board(e)), -450)
		equal(t, "drift", drift.Get(r.board(e)), xy(1, 2).Scale(float64(members)))
	}
}

func TestWritesAndAdditionsCountInAgentOrder(t *testing.T) {
	for want, scripts := range map[int][]string{
		0:  {"gold += 5", "gold -= 5"},
		3:  {"gold += 5", "gold = 3"},
		8:  {"gold = 3", "gold += 5"},
		6:  {"gold += 100", "gold = 3; gold += 1", "gold += 2"},
		5:  {"gold += 100", "gold += 5; gold = 5"},
		20: {"gold += 1", "gold += 1; clear(gold)", "gold += 20"},
	} {
		r := newRig(t)
		gold := noumiso.Key[int](r.defs, "gold").SharedBy(blackboard.Team)
		for _, script := range scripts {
			r.thinker(west, bt.Script(script), bt.Wait(99))
		}
		r.run(2)
		for e := range r.Agents().All() {
			equal(t, fmt.Sprint(scripts), gold.Get(r.board(e)), want)
		}
	}
}

func TestTheEffectsOfPlansAddUp(t *testing.T) {
	r := newPlanRig(t, noumiso.Config{Workers: 1})
	wood := noumiso.Key[int](r.defs, "wood").SharedBy(blackboard.Team)
	d := r.load(`Main: {do: [Chop]}, Chop: {effects: wood += 4, run: {Op: chop}}`)
	for range 5 {
		r.once(d)
	}
	r.run(30)
	equal(t, "wood", wood.Get(r.TeamBoard(0)), 20)
}
