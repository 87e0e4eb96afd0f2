package queries_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	q "github.com/noumiso/noumiso/queries"
)

type (
	vec   = noumiso.Vec
	actor = noumiso.Actor
)

// The asker stands on (3, 2). The tile (7, 2) is cut off.
const yard = `
	........
	...#..##
	......#.
	......##
	........`

func tile(x, y float64) vec { return vec{X: x + 0.5, Y: y + 0.5} }

func place(x, y float64) bt.Named { return q.Point(tile(x, y)) }

var (
	home       = tile(3, 2)
	everywhere = q.Grid(4, 1)
	nearby     = q.Near(q.Self, 20)
)

// rig is an embedded world with a few keys.
type rig struct {
	*noumiso.AI
	*noumiso.World
	t    *testing.T
	defs *noumiso.Definitions

	spot, mark blackboard.Key[vec]
	list       blackboard.Points
	target     blackboard.Key[noumiso.Entity]
	size       blackboard.Key[float64]
	question   noumiso.Question
}

func newRig(t *testing.T) *rig { return newRigWith(t, noumiso.Config{Workers: 1}) }

// newRigWith is in the yard, unless the config has a grid.
func newRigWith(t *testing.T, config noumiso.Config) *rig {
	t.Helper()
	d := noumiso.NewDefinitions()
	r := &rig{
		t: t, defs: d, spot: noumiso.Key[vec](d, "spot"), mark: noumiso.Key[vec](d, "mark"), list: noumiso.Points(d, "list"),
		target: noumiso.Key[noumiso.Entity](d, "target"), size: noumiso.Key[float64](d, "size"),
	}
	var err error
	if config.Grid == nil {
		config.Grid, err = mapfile.Picture(yard, nav.Layout{})
		r.must(err)
	}
	r.AI, err = noumiso.New(d, config)
	r.must(err)
	t.Cleanup(r.Close)
	r.World, r.question.At = noumiso.NewWorld(r.AI), home
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) tree(root bt.Node) *bt.Tree {
	r.t.Helper()
	tree, err := r.defs.Tree(fmt.Sprint("tree", len(r.defs.Library().Trees())), root)
	r.must(err)
	return tree
}

// ask runs a tree with no agent.
func (r *rig) ask(root bt.Node) ([]q.Item, error) {
	r.t.Helper()
	r.question.Tree = r.tree(root)
	items, err := r.Ask(&r.question)
	return slices.Clone(items), err
}

// all returns every item that passes, best first.
func (r *rig) all(steps ...bt.Node) []q.Item {
	r.t.Helper()
	items, _ := r.ask(q.All(r.spot, steps...))
	return items
}

// body spawns an agent that does nothing.
func (r *rig) body(at vec, agent noumiso.Agent) noumiso.Entity {
	agent.Radius = -1
	return r.Spawn(noumiso.Kind{Agent: agent, With: components.HasBlackboard}, at)
}

// thinker spawns an agent at home.
func (r *rig) thinker(root bt.Node) noumiso.Entity {
	r.t.Helper()
	return r.Spawn(noumiso.Kind{Agent: noumiso.Agent{Radius: -1}, Tree: r.tree(root)}, r.question.At)
}

func (r *rig) board(e noumiso.Entity) *blackboard.Board { return r.Get(e).Blackboard }

// finish runs until an agent's tree ends, and returns its last answer.
func (r *rig) finish(e noumiso.Entity) ([]q.Item, error) {
	r.t.Helper()
	for range 100_000 {
		switch r.Step(); r.Get(e).TreeCursor.Status() {
		case bt.Success:
			return slices.Clone(r.Get(e).QueryBuffer.Items()), nil
		case bt.Failure:
			return nil, r.Get(e).QueryBuffer.Err()
		}
	}
	r.t.Fatal("the tree does not end")
	return nil, nil
}

// expect checks the places of some items, in order.
func (r *rig) expect(what string, items []q.Item, want ...vec) {
	r.t.Helper()
	if !slices.EqualFunc(items, want, func(it q.Item, p vec) bool { return it.At.Dist(p) < 0.02 }) {
		r.t.Errorf("%s: got %v, want %v", what, items, want)
	}
}

// picture draws the yard with an o on each tile that has an item.
func (r *rig) picture(items []q.Item) string {
	rows := []byte("........ ...#..## ......#. ......## ........")
	for _, it := range items {
		t := r.Grid().TileAt(it.At)
		rows[t.Y*9+t.X] = 'o'
	}
	return string(rows)
}
