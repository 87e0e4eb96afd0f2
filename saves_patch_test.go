package noumiso_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/internal/testkit/effort"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

// quest is a node of a random tree, in which every step succeeds.
type quest struct {
	kind   string
	number int
	reward *reward
	steps  []*quest
}

// reward has a key that counts how often it has been paid, and another with the amount.
type reward struct {
	id    int
	names []string // of its counter, the latest first
}

// edition is one version of a random game.
type edition struct {
	bt.Rand
	root      *quest
	treeNames []string
	rewards   []*reward
	side      int
	walls     map[nav.Tile]bool
}

func (e *edition) newQuest(depth int) *quest {
	q := &quest{number: 1 + e.IntN(9)}
	switch pick := e.IntN(10); {
	case pick < 4 && depth > 0:
		q.kind = []string{"Sequence", "Sequence", "Parallel", "If", "Repeat"}[e.IntN(5)]
		for range 1 + e.IntN(4) {
			q.steps = append(q.steps, e.newQuest(depth-1))
		}
	case pick < 7:
		q.kind, q.reward = []string{"RunOnce", "Cooldown"}[e.IntN(2)], &reward{len(e.rewards), []string{fmt.Sprint("paid", len(e.rewards))}}
		e.rewards = append(e.rewards, q.reward)
	default:
		q.kind = []string{"Wait", "Wait", "MoveTo"}[e.IntN(3)]
	}
	return q
}

func (q *quest) String() string {
	var steps []string
	for _, s := range q.steps {
		steps = append(steps, s.String())
	}
	list := "[" + strings.Join(steps, ", ") + "]"
	switch q.kind {
	case "Wait":
		return fmt.Sprintf("{Wait: 0.0%d}", q.number)
	case "MoveTo":
		return fmt.Sprintf("{ForceSuccess: [{MoveTo: {goal: '%d.5, 0.5'}}]}", q.number)
	case "RunOnce":
		return fmt.Sprintf("{RunOnce: true, do: [{Script: '%s += 1; gold%d += %d'}]}", q.reward.names[0], q.reward.id, q.number)
	case "Cooldown":
		return fmt.Sprintf("{ForceSuccess: [{Cooldown: %d000, do: [{Script: '%s += 1; gold%d += 5'}]}]}", q.number, q.reward.names[0], q.reward.id)
	case "If":
		return fmt.Sprintf("{If: hp > %d, abort: Self, do: %s}", q.number, list)
	case "Repeat":
		return fmt.Sprintf("{Repeat: %d, do: %s}", 1+q.number%2, list)
	}
	return fmt.Sprintf("{%s: %s}", q.kind, list)
}

func (q *quest) all() []*quest {
	found := []*quest{q}
	for _, s := range q.steps {
		found = append(found, s.all()...)
	}
	return found
}

func (e *edition) tile() nav.Tile { return nav.Tile{X: e.IntN(e.side), Y: 1 + e.IntN(e.side-1)} }

// patch makes one of a designer's edits.
func (e *edition) patch() {
	all := e.root.all()
	branches := slices.DeleteFunc(slices.Clone(all), func(q *quest) bool { return q.steps == nil })
	b := branches[e.IntN(len(branches))]
	i, j := e.IntN(len(b.steps)), e.IntN(len(b.steps))
	switch e.IntN(10) {
	case 0, 1:
		all[e.IntN(len(all))].number = 1 + e.IntN(9)
	case 2:
		b.steps = slices.Insert(b.steps, i, e.newQuest(1))
	case 3:
		if len(b.steps) > 1 {
			b.steps = slices.Delete(b.steps, i, i+1)
		}
	case 4:
		b.steps[i], b.steps[j] = b.steps[j], b.steps[i]
	case 5:
		b.steps[i] = &quest{kind: []string{"If", "Sequence"}[e.IntN(2)], number: 1, steps: []*quest{b.steps[i]}}
	case 6:
		if len(e.rewards) > 0 {
			r := e.rewards[e.IntN(len(e.rewards))]
			r.names = append([]string{r.names[0] + "x"}, r.names...)
		}
	case 7:
		e.treeNames = slices.Insert(e.treeNames, 0, e.treeNames[0]+"x")
	case 8:
		e.side += e.IntN(3)
	default:
		for range 20 {
			t := e.tile()
			e.walls[t] = !e.walls[t]
		}
	}
}

type shipped struct {
	*noumiso.AI
	*noumiso.World
	defs *noumiso.Definitions
	tree *bt.Tree
}

func (e *edition) ship(t *testing.T) shipped {
	keys := []string{"hp: {type: float, default: 100}", "home: vec"}
	for i := range e.IntN(3) * 20 {
		keys = append(keys, fmt.Sprintf("unused%d: vec", i))
	}
	for _, r := range e.rewards {
		keys = append(keys, fmt.Sprintf("gold%d: int", r.id), fmt.Sprintf("%s: {type: int, formerly: [%s]}", r.names[0], strings.Join(r.names[1:], ", ")))
	}
	for i := range keys {
		j := e.IntN(i + 1)
		keys[i], keys[j] = keys[j], keys[i]
	}
	g := shipped{defs: noumiso.NewDefinitions()}
	text := fmt.Sprintf("version: 1\nkeys: {%s}\ntrees:\n  %s: {formerly: [%s], do: [%v]}\n",
		strings.Join(keys, ", "), e.treeNames[0], strings.Join(e.treeNames[1:], ", "), e.root)
	var err error
	g.tree, err = g.defs.LoadTree(fstest.MapFS{"quest.yaml": {Data: []byte(text)}}, "quest.yaml")
	check(t, err)
	grid, err := nav.NewGrid(e.side, e.side, nav.Layout{})
	check(t, err)
	for tile, wall := range e.walls {
		grid.SetWalkable(tile, !wall)
	}
	g.AI, err = noumiso.New(g.defs, noumiso.Config{Grid: grid, Workers: 1, Step: 0.1})
	check(t, err)
	g.World = noumiso.NewWorld(g.AI)
	return g
}

// purse lists an agent's values under names that no patch changes.
func (g shipped) purse(who noumiso.Entity, rewards []reward) (values []int) {
	for _, r := range rewards {
		for _, name := range []string{r.names[0], fmt.Sprint("gold", r.id)} {
			values = append(values, noumiso.Key[int](g.defs, name).Get(g.Get(who).Blackboard))
		}
	}
	return values
}

func (e *edition) ledger(count int) (rewards []reward) {
	for _, r := range e.rewards[:count] {
		rewards = append(rewards, *r)
	}
	return rewards
}

func TestRandomPatchesRepeatNoRewardAndChangeNoValue(t *testing.T) {
	for seed := range effort.Pick[uint64](16, 120) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { t.Parallel(); playThroughPatches(t, seed) })
	}
}

func playThroughPatches(t *testing.T, seed uint64) {
	e := &edition{Rand: bt.Rand(seed), treeNames: []string{"Quest"}, side: 12, walls: map[nav.Tile]bool{}}
	e.root = &quest{kind: "Sequence", steps: []*quest{e.newQuest(3), e.newQuest(2), e.newQuest(2), e.newQuest(0)}}
	g, dug := e.ship(t), map[nav.Tile]bool{}
	t.Log(e.root)
	var agents []noumiso.Entity
	for range 3 {
		// Each agent is at another place in the tree when the game is saved.
		for range 4 {
			agents = append(agents, g.Spawn(noumiso.Kind{Tree: g.tree, Agent: noumiso.Agent{Radius: -1, Speed: 20}}, noumiso.Vec{X: 0.5, Y: 0.5}))
			g.Steps(1 + e.IntN(5))
		}
		idler := g.Spawn(noumiso.Kind{}, g.Grid().Center(e.tile()))
		for range 5 {
			tile := e.tile()
			if _, edited := dug[tile]; !edited {
				dug[tile] = !g.Grid().Walkable(tile)
				g.Grid().SetWalkable(tile, dug[tile])
			}
		}
		before, stood := e.ledger(len(e.rewards)), g.Grid().Walkable(g.Grid().TileAt(g.Position(idler)))
		for range 1 + e.IntN(4) {
			e.patch()
		}
		next := e.ship(t)
		changes := carry(t, g.AI, next.AI)
		for _, who := range agents {
			if got, want := next.purse(who, e.ledger(len(before))), g.purse(who, before); !slices.Equal(got, want) {
				t.Fatalf("%v has %v, want %v", who, got, want)
			}
		}
		if stood && !next.Grid().Walkable(next.Grid().TileAt(next.Position(idler))) {
			t.Errorf("%v is in a wall", idler)
		}
		e.expectMap(t, next.Grid(), dug)
		t.Logf("%v\n%v", e.root, changes)
		g = next
	}
	g.Steps(1500)
	for _, who := range agents {
		for _, q := range e.root.all() {
			if q.reward != nil && g.purse(who, []reward{*q.reward})[0] != 1 {
				t.Fatalf("%v has been paid %s %d times", who, q.reward.names[0], g.purse(who, []reward{*q.reward})[0])
			}
		}
	}
}

func (e *edition) expectMap(t *testing.T, grid *nav.Grid, dug map[nav.Tile]bool) {
	for i := range e.side * e.side {
		tile := nav.Tile{X: i % e.side, Y: i / e.side}
		want, edited := dug[tile]
		if want = want || !edited && !e.walls[tile]; grid.Walkable(tile) != want {
			t.Fatalf("%v is walkable: %v; edited in play: %v", tile, !want, edited)
		}
	}
}
