package systems_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

type (
	actor  = noumiso.Actor
	entity = noumiso.Entity
	vec    = noumiso.Vec
	kind   = noumiso.Kind
)

// yard has a wall to walk round, and a closed cell at (18, 1).
const yard = `
	..........#......###
	..........#......#.#
	..........#......###
	..........#.........
	..........#.........
	..........#.........
	....................
	....................
	....................
	....................`

const allEvents = ^systems.EventKind(0)

var (
	west, east = xy(2.5, 2.5), xy(14.5, 2.5) // either side of the wall
	inWall     = xy(10.5, 2.5)
	inCell     = xy(18.5, 1.5)

	gamepad = kind{With: components.HasIntent}
	walker  = kind{With: components.HasIntent | components.HasRoute}
	enemy   = kind{Agent: components.Agent{Team: 1}}
)

func xy(x, y float64) vec { return vec{X: x, Y: y} }

// rig is an embedded world in the yard, with a few keys.
type rig struct {
	*noumiso.AI
	*noumiso.World
	t      *testing.T
	defs   *noumiso.Definitions
	events []systems.Event // all so far

	goal, seenAt, heardAt blackboard.Key[vec]
	target                blackboard.Key[entity]
	count                 blackboard.Key[int]
}

func newRig(t *testing.T) *rig { return newRigWith(t, noumiso.Config{Workers: 1}, nav.Layout{}) }

func newRigWith(t *testing.T, config noumiso.Config, layout nav.Layout) *rig {
	defs := noumiso.NewDefinitions()
	r := &rig{
		t: t, defs: defs, goal: noumiso.Key[vec](defs, "goal"), count: noumiso.Key[int](defs, "n"),
		seenAt: noumiso.Key[vec](defs, "seenAt"), heardAt: noumiso.Key[vec](defs, "heardAt"),
		target: noumiso.Key[entity](defs, "target"),
	}
	r.AI = r.newAI(config, layout)
	r.World = noumiso.NewWorld(r.AI)
	return r
}

// newAI returns another AI on the rig's definitions, with a yard of its own and no host.
func (r *rig) newAI(config noumiso.Config, layout nav.Layout) *noumiso.AI {
	var err error
	config.Grid, err = mapfile.Picture(yard, layout)
	r.must(err)
	ai, err := noumiso.New(r.defs, config)
	r.must(err)
	r.t.Cleanup(ai.Close)
	ai.Report(allEvents)
	return ai
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// tree compiles a sequence of nodes.
func (r *rig) tree(nodes ...bt.Node) *bt.Tree {
	r.t.Helper()
	tree, err := r.defs.Tree(fmt.Sprint("tree", len(r.defs.Library().Trees())), bt.Sequence(nodes...))
	r.must(err)
	return tree
}

// thinker spawns an agent that runs a sequence of nodes.
func (r *rig) thinker(at vec, nodes ...bt.Node) entity {
	r.t.Helper()
	return r.Spawn(kind{Tree: r.tree(nodes...)}, at)
}

// do defines a task that calls f and succeeds.
func (r *rig) do(name string, f func(*actor), options ...bt.Option) bt.Node {
	return r.defs.Task(name, func(a *actor) bt.Status { f(a); return bt.Success }, options...)
}

func (r *rig) senses() components.Sensors {
	return components.Sensors{
		Sight: sensors.Sight{Range: 8}, Hearing: sensors.Hearing{Range: 8},
		Seen: r.target, SeenAt: r.seenAt, HeardAt: r.heardAt,
	}
}

func (r *rig) board(e entity) *components.Blackboard { return r.Get(e).Blackboard }

func (r *rig) run(frames int) {
	for range frames {
		r.Step()
		r.events = append(r.events, r.Events()...)
	}
}

// finish runs until an agent's tree ends, for 20 seconds at most.
func (r *rig) finish(e entity) bt.Status {
	for range 1200 {
		if r.run(1); r.Get(e).TreeCursor.Status() != bt.Running {
			break
		}
	}
	return r.Get(e).TreeCursor.Status()
}

func (r *rig) happened(what systems.EventKind, who, other entity) (times int) {
	for _, e := range r.events {
		if e.Kind == what && e.Who == who && e.Other == other {
			times++
		}
	}
	return times
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func near(t *testing.T, what string, got, want vec, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Errorf("%s: got %v, want within %v of %v", what, got, within, want)
	}
}

func mentions(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("got %q, want it to mention %q", fmt.Sprint(got), want)
	}
}

func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}
