package main

import (
	"fmt"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems"
)

const treeAgents = 10_000

// treeStyle is one way to write the same guard, whose flags are all false so that it walks.
type treeStyle struct {
	name               string
	sequence, selector func(...bt.Node) bt.Node
	// observed makes the first condition of each branch an observer, and the walk a long Wait.
	observed bool
	// calls is how many of the game's leaves an agent's tick reaches.
	calls int
}

func treeFigures() (figures []figure, err error) {
	bytes := 0.
	for _, style := range []treeStyle{
		{"full", bt.ReactiveSequence, bt.ReactiveSelector, false, 7},
		{"running", bt.Sequence, bt.Selector, false, 1},
		{"asleep", bt.Sequence, bt.Selector, true, 0},
	} {
		ns, size, err := style.measure()
		if err != nil {
			return nil, err
		}
		figures, bytes = append(figures, figure{style.name, ns, "ns/agent"}), max(bytes, size)
	}
	return append(figures, figure{"bytes", bytes, "bytes"}), nil
}

func (s treeStyle) guard(defs *noumiso.Definitions, calls *int) bt.Node {
	flag := func(name string) bt.Node {
		key := noumiso.Key[bool](defs, name)
		return defs.Condition(name, func(a *noumiso.Actor) bool { *calls++; return key.Get(a.Blackboard()) }, bt.Reads(key), bt.ParallelSafe())
	}
	task := func(name string, status bt.Status) bt.Node {
		return defs.Task(name, func(*noumiso.Actor) bt.Status { *calls++; return status }, bt.ParallelSafe())
	}
	branch, walk := s.sequence, task("walk", bt.Running)
	if s.observed {
		branch, walk = func(nodes ...bt.Node) bt.Node { return nodes[0].Aborts(bt.Both).Then(nodes[1:]...) }, bt.Wait(1e6)
	}
	return s.selector(
		branch(flag("lowHealth"), flag("hasThreat"), task("findCover", bt.Success), task("flee", bt.Running)),
		branch(flag("seesEnemy"), s.selector(s.sequence(flag("inRange"), task("attack", bt.Running)), task("chase", bt.Running))),
		branch(flag("heardNoise"), task("goToNoise", bt.Running), task("lookAround", bt.Success)),
		branch(flag("tired"), task("rest", bt.Running)),
		s.sequence(bt.Inverter(flag("offDuty")), task("pickWaypoint", bt.Success), walk),
	)
}

// measure returns the time of the Trees system, and the heap that giving an agent the tree takes.
func (s treeStyle) measure() (ns, bytes float64, err error) {
	const frames = 301
	defs, calls := noumiso.NewDefinitions(), 0
	tree, err := defs.Tree("guard", s.guard(defs, &calls))
	if err != nil {
		return 0, 0, err
	}
	grid, _ := nav.NewGrid(1, 1, nav.Layout{})
	ai, err := noumiso.New(defs, noumiso.Config{Grid: grid, Workers: 1})
	if err != nil {
		return 0, 0, err
	}
	world := noumiso.NewWorld(ai)
	for range treeAgents {
		e := world.Spawn(noumiso.Kind{With: components.HasBlackboard | components.HasIntent}, noumiso.Vec{})
		world.Get(e) // makes its other components, which are no part of the figure
	}
	frame := func() float64 {
		ai.Run(systems.SyncIn)
		began := time.Now()
		ai.Run(systems.Trees)
		return float64(time.Since(began).Nanoseconds()) / treeAgents
	}
	frame()
	before := heapBytes()
	for e := range ai.Agents().All() {
		world.Add(e, components.HasTreeCursor).TreeCursor.Run(tree)
	}
	frame()
	bytes, calls = (heapBytes()-before)/treeAgents, 0

	times := make([]float64, frames)
	for i := range times {
		times[i] = frame()
	}
	if calls != s.calls*treeAgents*frames {
		return 0, 0, fmt.Errorf("%s called %d leaves, not %d a tick", s.name, calls, s.calls)
	}
	return quantile(times, 0.5), bytes, nil
}
