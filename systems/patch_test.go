package systems_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

func (r *rig) file(text string) *bt.Tree {
	r.t.Helper()
	name := fmt.Sprint(len(r.defs.Library().Trees()), ".yaml")
	tree, err := r.defs.LoadTree(fstest.MapFS{name: {Data: []byte("version: 1\n" + text)}}, name)
	r.must(err)
	return tree
}

// loadFrom loads a save of another game, by way of a file's bytes.
func (r *rig) loadFrom(old *rig) systems.Changes {
	r.t.Helper()
	var saved noumiso.Snapshot
	old.Save(&saved)
	data, err := saved.MarshalBinary()
	r.must(err)
	r.must(saved.UnmarshalBinary(data))
	changes, err := r.Load(&saved)
	r.must(err)
	return changes
}

func (r *rig) gold(e entity) int { return noumiso.Key[int](r.defs, "gold").Get(r.board(e)) }

// npc makes a game with a tree of some steps, in which pay is a reward, and once(...) a RunOnce of some steps.
func npc(t *testing.T, steps string) (*rig, *bt.Tree) {
	r := newRig(t)
	steps = strings.NewReplacer("pay", "{Script: gold += 100}", "once(", "{RunOnce: true, do: [", ")", "]}").Replace(steps)
	return r, r.file("keys: {gold: int, level: {type: int, default: 1}}\ntrees:\n  Npc: [" + steps + "]")
}

// Each game is saved after 2 seconds, and then played for 10 more.
func TestAPatchedTreePaysEachRewardOnce(t *testing.T) {
	t.Parallel()
	const rest = ", {Wait: 600}"
	tier := func(level, gold int) string {
		return fmt.Sprintf("{ForceSuccess: [{If: level >= %d, do: [once({Script: gold += %d})]}]}", level, gold)
	}
	states := func(first, second string) string {
		return "{StateMachine: [{State: " + first + ", do: [pay, {Transition: " + second + ", if: gold > 0}]}, {State: " + second + ", do: [{Wait: 600}]}]}"
	}
	for name, c := range map[string]struct {
		before, after   string
		gold, restarted int
	}{
		"a tuned wait":                 {"once(pay), {Wait: 600}", "once(pay), {Wait: 500}", 100, 0},
		"a tuned reward":               {"once(pay)" + rest, "once({Script: gold += 70})" + rest, 100, 0},
		"a wait tuned to another's":    {"{Wait: 1}, pay, {Wait: 2}" + rest, "{Wait: 2}, pay, {Wait: 4}" + rest, 100, 0},
		"the same, before the reward":  {"{Wait: 3}, pay, {Wait: 5}" + rest, "{Wait: 2.5}, pay, {Wait: 3}" + rest, 100, 0},
		"the same, with a step added":  {"{Wait: 1}, pay, {Wait: 2}" + rest, "{Script: n = 1}, {Wait: 2}, pay, {Wait: 4}" + rest, 100, 0},
		"a shorter wait":               {"{Wait: 600}, pay, {WaitUntil: n > 0}", "{Wait: 5}, pay, {WaitUntil: n > 0}", 100, 0},
		"a longer limit":               {"{TimeLimit: 3, do: [{Wait: 5}, pay]}" + rest, "{TimeLimit: 20, do: [{Wait: 5}, pay]}" + rest, 100, 0},
		"a shorter cooldown":           {"{Cooldown: 60, do: [pay]}", "{Cooldown: 11, do: [pay]}", 200, 0},
		"the running step removed":     {"once(pay, {Wait: 5})", "once(pay)", 100, 1},
		"the running step replaced":    {"once(pay, {Wait: 5})", "once(pay, {WaitUntil: level > 0})", 100, 1},
		"a passed step moved later":    {"once(pay, {Wait: 5})", "once({Wait: 5}, pay)", 100, 0},
		"a coming step moved earlier":  {"once({Wait: 5}, pay)", "once(pay, {Wait: 5})", 100, 0},
		"the same in a state":          {"{StateMachine: [{State: A, do: [pay, {Wait: 5}, {WaitUntil: n > 0}]}]}", "{StateMachine: [{State: A, do: [{Wait: 5}, pay, {WaitUntil: n > 0}]}]}", 100, 0},
		"a renamed state":              {states("A", "B"), states("A", "C"), 100, 0},
		"a new tier with an old sum":   {tier(1, 100), tier(1, 150) + ", " + tier(5, 100), 100, 0},
		"tiers tuned and reordered":    {tier(1, 100) + ", " + tier(5, 200), tier(5, 250) + ", " + tier(1, 150), 100, 0},
		"rewards that trade places":    {"once(pay), {Wait: 5}, once({Script: gold += 7})", "once({Script: gold += 7}), {Wait: 5}, once(pay)", 107, 0},
		"a reward added before":        {"once(pay), {Wait: 1}", "once({Script: gold += 7}), once(pay), {Wait: 1}", 107, 0},
		"a name through a total edit":  {"{RunOnce: true, name: gift, do: [pay]}", "{Wait: 1}, {RunOnce: true, name: gift, do: [{Script: 'n = 5; gold = n'}]}", 100, 0},
		"another name is another node": {"{RunOnce: true, name: gift, do: [pay]}", "{RunOnce: true, name: second gift, do: [pay]}", 200, 0},
	} {
		t.Run(name, func(t *testing.T) {
			old, tree := npc(t, c.before)
			e := old.Spawn(kind{Tree: tree}, west)
			old.run(120)
			// What the first patch has left must outlast a second, too.
			between, _ := npc(t, c.after)
			equal(t, "restarted", between.loadFrom(old).Restarted, c.restarted)
			last, _ := npc(t, c.after+", {AlwaysSuccess: {}}")
			last.loadFrom(between)
			for _, r := range []*rig{between, last} {
				r.run(600)
				equal(t, "gold", r.gold(e), c.gold)
			}
		})
	}
}

func TestANodeThatCannotBeToldFromOthersIsReported(t *testing.T) {
	old, tree := npc(t, "once(pay), {Wait: 600}")
	old.Spawn(kind{Tree: tree}, west)
	old.run(2)
	r, _ := npc(t, "once({Script: gold += 1}), once({Script: gold += 2}), once({Script: gold += 3}), {Wait: 600}")
	changes := r.loadFrom(old)
	equal(t, "restarted", changes.Restarted, 1)
	equal(t, "nodes", fmt.Sprint(changes.Nodes), "[Npc: node 2, RunOnce (true), cannot be told from others like it: give it, or the call of its subtree, a name of its own]")
}

func TestLevelsMayBeLoadedInAnyOrder(t *testing.T) {
	const rat, giver = "keys: {hunger: int, fame: {type: int, shared: world}}\ntrees:\n  Rat: [{Wait: 1}]", "keys: {gold: int}\ntrees:\n  Npc: [{RunOnce: true, do: [{Script: gold += 100}]}, {Wait: 1}]"
	old, r, last := newRig(t), newRig(t), newRig(t)
	old.file(rat)
	e := old.Spawn(kind{Tree: old.file(giver)}, west)
	noumiso.Key[int](old.defs, "hunger").Set(old.board(e), 500)
	noumiso.Key[int](old.defs, "fame").Set(old.WorldBoard(), 70)
	old.run(10)
	r.file(giver)
	equal(t, "changes", r.loadFrom(old).String(), "keys that are gone, or have another type or scope: hunger, fame")
	r.run(100)
	last.file(giver)
	last.loadFrom(r)
	last.file(rat)
	equal(t, "gold", last.gold(e), 100)
	equal(t, "hunger", noumiso.Key[int](last.defs, "hunger").Get(last.board(e)), 500)
	equal(t, "fame", noumiso.Key[int](last.defs, "fame").Get(last.WorldBoard()), 70)
}

func TestKeysThatHaveChangedAreConvertedOrReported(t *testing.T) {
	old, r := newRig(t), newRig(t)
	const tree = "\ntrees:\n  T: [{Script: \"coins = 7; half = 0.5; whole = 2; mood = 'sad'; own = 3\"}, {Wait: 600}]"
	e := old.Spawn(kind{Tree: old.file("keys: {coins: int, half: float, whole: float, mood: {values: [calm, sad]}, own: int}" + tree)}, west)
	old.run(2)
	r.file("keys: {gold: {type: int, formerly: coins}, half: int, whole: int, mood: {values: [calm, glad]}, own: {type: int, shared: team}}" +
		"\ntrees:\n  U: {formerly: T, do: [{Script: gold = 7}, {Wait: 600}]}")
	changes := r.loadFrom(old)
	equal(t, "changes", fmt.Sprint(changes.Keys, changes.Choices, changes.Restarted), "[own half] [mood: sad] 0")
	equal(t, "gold", r.gold(e), 7)
	equal(t, "whole", noumiso.Key[int](r.defs, "whole").Get(r.board(e)), 2)
	equal(t, "mood", noumiso.Key[blackboard.Name](r.defs, "mood").Get(r.board(e)), blackboard.NameOf("calm"))
}

func TestAPatrolKeepsItsStopThroughAPatch(t *testing.T) {
	old, r := newRig(t), newRig(t)
	e := old.Spawn(kind{Tree: old.file("keys: {beat: points}\ntrees:\n  T: [{MoveAlong: beat, repeat: loop}]")}, west)
	last := xy(18.5, 8.5)
	noumiso.Points(old.defs, "beat").Set(old.board(e), []vec{west, xy(2.5, 8.5), last})
	old.run(150)
	r.file("keys: {beat: points}\ntrees:\n  T: [{MoveAlong: beat, repeat: once}, {Wait: 600}]")
	equal(t, "restarted", r.loadFrom(old).Restarted, 0)
	if r.run(400); r.Position(e).Dist(last) > 0.5 {
		t.Errorf("it is at %v", r.Position(e))
	}
}

// gunner returns the memory that a task has after a patch, and how many agents have restarted.
func gunner[Old, New any](t *testing.T, saved Old) (loaded New, restarted int) {
	old, r := newRig(t), newRig(t)
	old.thinker(west, noumiso.DefineTask(old.defs, "Fire", func(*bt.Ports) noumiso.Task[Old] {
		return noumiso.Task[Old]{Tick: func(_ *actor, m *Old) bt.Status { *m = saved; return bt.Running }}
	}))
	old.run(1)
	r.tree(noumiso.DefineTask(r.defs, "Fire", func(*bt.Ports) noumiso.Task[New] {
		return noumiso.Task[New]{Tick: func(_ *actor, m *New) bt.Status { loaded = *m; return bt.Running }}
	}))
	restarted = r.loadFrom(old).Restarted
	r.run(1)
	return loaded, restarted
}

func TestATasksMemoryIsMatchedByField(t *testing.T) {
	type (
		before    struct{ Ammo, Shots int }
		reordered struct{ Shots, Ammo int }
		grown     struct {
			Heat  float64
			Shots int8
			Ammo  int
		}
		renamed  struct{ Rounds, Shots int }
		narrowed struct{ Ammo, Shots int8 }
	)
	saved := before{Ammo: 300, Shots: 2}
	equal(t, "reordered", fmt.Sprint(gunner[before, reordered](t, saved)), "{2 300} 0")
	equal(t, "grown", fmt.Sprint(gunner[before, grown](t, saved)), "{0 2 300} 0")
	equal(t, "renamed", fmt.Sprint(gunner[before, renamed](t, saved)), "{0 0} 1")
	equal(t, "narrowed", fmt.Sprint(gunner[before, narrowed](t, saved)), "{0 0} 1")
}

func TestAClaimantUsesTheObjectsNewTree(t *testing.T) {
	game := func(use string, gold int) (*rig, kind, kind) {
		r := newRig(t)
		tree := r.file(fmt.Sprintf("keys: {gold: int}\ntrees:\n  %s: [{Script: gold += %d}]", use, gold))
		chest, err := r.defs.Object("Chest", noumiso.ObjectType{Use: tree, Within: 1})
		r.must(err)
		return r, kind{Object: chest}, kind{Tree: r.file("trees:\n  Looter: [{UseObject: target}, {Wait: 600}]")}
	}
	old, chest, looter := game("Rich", 100)
	e := old.Spawn(looter, west)
	old.target.Set(old.board(e), old.Spawn(chest, east))
	old.run(20)
	r, _, _ := game("Poor", 1)
	r.loadFrom(old)
	r.run(900)
	equal(t, "gold", r.gold(e), 1)
}

func onLevel(t *testing.T, grid *nav.Grid) *rig {
	r := newRig(t)
	var err error
	r.AI, err = noumiso.New(r.defs, noumiso.Config{Grid: grid, Workers: 1})
	r.must(err)
	r.World = noumiso.NewWorld(r.AI)
	return r
}

func TestAMapIsThePatchedLevelWithTheEditsOfPlay(t *testing.T) {
	old := newRig(t)
	e := old.Spawn(walker, xy(9.9, 2.5))
	door, hole := nav.Tile{X: 10, Y: 0}, nav.Tile{X: 10, Y: 5}
	old.Grid().SetWall(hole, false)
	old.run(2)

	patched, err := mapfile.Picture(yard, nav.Layout{})
	old.must(err)
	patched.SetWall(door, false)
	for i := range 9 { // the wall grows to the west, so that the nearest open tile is beyond it
		patched.SetWall(nav.Tile{X: 7 + i%3, Y: 1 + i/3}, true)
	}
	r := onLevel(t, patched)
	changes := r.loadFrom(old)
	equal(t, "door and hole", patched.Walkable(door) && patched.Walkable(hole), true)
	equal(t, "changes", fmt.Sprint(changes.Map, changes.Moved), fmt.Sprint(true, []entity{e}))
	if at := r.Position(e); at.X > 10 || !patched.Walkable(patched.TileAt(at)) {
		t.Errorf("it has been moved to %v", at)
	}

	var saved noumiso.Snapshot
	r.Save(&saved)
	config, err := saved.Config()
	r.must(err)
	bare := onLevel(t, config.Grid)
	equal(t, "changes with the saved Config", bare.loadFrom(r).String(), "")
	equal(t, "hash with the saved Config", bare.Hash(), r.Hash())
}
