package docs_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/fsm"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

func yard() *nav.Grid { return must(nav.NewGrid(8, 8, nav.Layout{})) }

func newAI(d *noumiso.Definitions) *noumiso.AI {
	return must(noumiso.New(d, noumiso.Config{Grid: yard(), Workers: 1}))
}

func configure(c noumiso.Config) error {
	c.Grid = yard()
	ai, err := noumiso.New(noumiso.NewDefinitions(), c)
	if err == nil {
		ai.Close()
	}
	return err
}

func define(n int, one func(d *noumiso.Definitions, name string)) error {
	d := noumiso.NewDefinitions()
	for i := range n {
		one(d, fmt.Sprint("n", i))
	}
	return d.Err()
}

var agentLimits = map[string]limit{
	"Workers": {"Workers", func(n int) error { return configure(noumiso.Config{Workers: n}) }, exact},
	"Keys": {"4096", func(n int) error {
		return define(n, func(d *noumiso.Definitions, name string) { noumiso.Key[int](d, name) })
	}, exact},
	"A game's own senses": {"24", func(n int) error {
		return define(n, func(d *noumiso.Definitions, name string) { d.Sense(name, nil) })
	}, exact},
	"Stimuli under way": {"dropped", func(n int) error {
		ai := newAI(noumiso.NewDefinitions())
		for range n {
			ai.Emit(sensors.Stimulus{Sense: sensors.Heard, Radius: 1, Delay: 9})
		}
		if ai.Step(); ai.Counters().StimuliDropped > 0 {
			return errors.New("dropped")
		}
		return nil
	}, exact},
	"Members of a squad": {"256", func(n int) error { return new(components.Squad).Enlist(make([]noumiso.Entity, n)...) }, exact},
	"Places of a smart object": {"1024", func(n int) error {
		return errOf(noumiso.NewDefinitions().Object("Stand", noumiso.ObjectType{Places: make([]noumiso.Vec, n)}))
	}, exact},
	"Levels of reduced detail": {"up to 4", func(n int) error {
		levels := make([]systems.DetailLevel, n)
		for i := range levels {
			levels[i].Beyond = float64(i + 1)
		}
		return configure(noumiso.Config{Detail: systems.DetailConfig{Levels: levels}})
	}, exact},
	"Points of focus": {"256", func(n int) error {
		newAI(noumiso.NewDefinitions()).SetFocus(make([]noumiso.Vec, n)...)
		return nil
	}, exact},
	"Bytes of a snapshot": {"limit", func(n int) error { return new(noumiso.Snapshot).ReadFile(vast("noumiso snapshot", n), "a") }, loose},
}

func compile(root bt.Node) error { return errOf(noumiso.NewDefinitions().Tree("a", root)) }

// ask runs a query of some steps, so many times in one tree.
func ask(times int, steps ...bt.Node) error {
	d := noumiso.NewDefinitions()
	tree, err := d.Tree("a", bt.Sequence(slices.Repeat([]bt.Node{queries.Best(noumiso.Key[noumiso.Vec](d, "spot"), steps...)}, times)...))
	if err != nil {
		return err
	}
	return errOf(newAI(d).Ask(&noumiso.Question{Tree: tree, At: noumiso.Vec{X: 4, Y: 4}}))
}

var here = queries.Items(queries.Self)

var treeLimits = map[string]limit{
	"Nodes of a tree": {"65536", func(n int) error { return compile(bt.Sequence(slices.Repeat([]bt.Node{bt.AlwaysSuccess()}, n-1)...)) }, exact},
	"Levels of a tree": {"256", func(n int) error {
		root := bt.AlwaysSuccess()
		for range n - 1 {
			root = bt.Inverter(root)
		}
		return compile(root)
	}, exact},
	"Bytes of ports in one load": {"4194304", func(n int) error {
		return compile(bt.Sequence(slices.Repeat([]bt.Node{bt.If("true" + strings.Repeat(" ", 4092))}, n/4096+1)...))
	}, loose},
	"Characters of an expression": {"8192", func(n int) error { return compile(bt.If("1 <" + strings.Repeat(" ", n-4) + "2")) }, exact},
	"Levels of an expression":     {"256", func(n int) error { return compile(bt.If(strings.Repeat("(", n) + "true" + strings.Repeat(")", n))) }, exact},
	"Levels of states": {"7 levels", func(n int) error {
		var inner []fsm.State[int]
		for i := range n {
			inner = []fsm.State[int]{{ID: fsm.ID(i + 1), States: inner}}
		}
		return errOf(fsm.New(fsm.State[int]{States: inner}))
	}, exact},
	"Events of a state machine": {"end at 64", func(n int) error {
		return errOf(fsm.New(fsm.State[int]{States: []fsm.State[int]{{ID: 1, Transitions: []fsm.Transition[int]{{To: 1, On: fsm.Event(n)}}}}}))
	}, exact},
	"Items of a query": {queries.TooManyItems.Error(), func(n int) error {
		return ask(1, queries.Line(queries.Point(noumiso.Vec{}), queries.Point(noumiso.Vec{X: float64(n - 1)}), 1, queries.InWalls()))
	}, exact},
	"Steps of a query":     {queries.TooManySteps.Error(), func(n int) error { return ask(1, slices.Repeat([]bt.Node{here}, n)...) }, exact},
	"Weight of a step":     {"1000", func(n int) error { return ask(1, here, queries.Near(queries.Self, 1, queries.Weight(float64(n)))) }, exact},
	"Queries in one `Ask`": {"256", func(n int) error { return ask(n, here) }, exact},
}
