package watcher_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/internal/watcher"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

var trees = flag.Uint64("trees", 300, "how many random trees to explain")

const (
	decorators = `If If If Precondition _skipIf _while Inverter ForceSuccess ForceFailure Repeat Retry KeepRunningUntilFailure RunOnce
		Delay Cooldown TimeLimit Chance Slot`
	composites = `Sequence Sequence Selector Selector Selector ReactiveSequence ReactiveSelector SequenceWithMemory Parallel ParallelAll
		SimpleParallel IfThenElse WhileDoElse Switch RandomSelector RandomSequence UtilitySelector StateMachine`
)

type planter struct {
	*rand.Rand
	planted int
}

func (g *planter) pick(choices string) string {
	fields := strings.Fields(choices)
	return fields[g.IntN(len(fields))]
}

func (g *planter) node(kind, script string, children ...*model) *model {
	g.planted++
	return &model{kind: kind, name: fmt.Sprint("x", g.planted), key: g.IntN(3), count: g.IntN(4), script: script, children: children}
}

func (g *planter) plant(depth int) *model {
	switch roll := g.IntN(10); {
	case depth <= 0 || roll == 0:
		return g.node(g.pick("Leaf Leaf Leaf Leaf Leaf Leaf If If Slot"), g.pick("S F RS RF RRRS RRSRRF SSF FRRS R"))
	case roll < 5:
		return g.node(g.pick(decorators), g.pick("None Self"), g.plant(depth-1))
	}
	m := g.node(g.pick(composites), "")
	for i := range 2 + g.IntN(2) {
		switch c := g.plant(depth - 1); {
		case m.kind == "SimpleParallel" && i == 2:
		case m.kind == "Selector" && g.IntN(2) == 0:
			m.children = append(m.children, g.node("If", g.pick("LowerPriority Both"), c))
		case strings.HasPrefix(m.kind, "Random") || m.kind == "UtilitySelector":
			m.children = append(m.children, g.node("Weight", "", c))
		case m.kind == "StateMachine":
			m.children = append(m.children, g.node("State", g.pick("Never Never Never Success Failure"), c, g.plant(0)))
		default:
			m.children = append(m.children, c)
		}
	}
	for _, state := range m.children {
		for i := 0; i < 2 && state.kind == "State"; i++ {
			t := g.node("Transition", g.pick("Always Success Failure"))
			t.target, state.children = m.children[g.IntN(len(m.children))], append(state.children, t)
		}
	}
	if m.kind == "Parallel" {
		m.count = 1 + m.count%2
	}
	return m
}

// describe returns the real node. A _skipIf or a _while has no label, and is known by the number in its condition.
func (m *model) describe() bt.Node {
	key := fmt.Sprint("k", m.key)
	n, test := bt.Use(m.kind).Label(m.name), key+" > 0"
	switch m.kind {
	case "Leaf":
		n = n.With("script", m.script)
	case "If":
		if n = n.With("condition", test); m.children != nil {
			n = n.With("abort", m.script)
		}
	case "Precondition":
		n = n.With("if", test)
	case "_skipIf", "_while":
		return bt.Use("Pass").With(m.kind, fmt.Sprintf("%s && %s < 99%s", test, key, m.name[1:])).Then(m.children[0].describe())
	case "Delay", "Cooldown", "TimeLimit":
		n = n.WithNumber("seconds", m.seconds())
	case "Repeat", "Retry":
		n = n.WithNumber("count", float64(m.count))
	case "Chance":
		n = n.WithNumber("probability", float64(min(m.count, 1)))
	case "Slot":
		n = n.With("slot", "hole")
	case "Parallel":
		n = n.WithNumber("success_count", float64(m.count))
	case "Switch":
		n = n.With("variable", key).With("cases", "0,1,2"[:2*len(m.children)-1])
	case "State":
		n = bt.State(m.name).With("ends", m.script)
	case "Transition":
		n = n.With("to", m.target.name).With("if", test).With("when", m.script).WithNumber("after", m.seconds())
	}
	var children []bt.Node
	for i, c := range m.children {
		switch child := c.describe(); {
		case m.kind == "UtilitySelector":
			children = append(children, child.With("weight", fmt.Sprint("k", c.key)))
		case c.kind == "Weight":
			children = append(children, child.With("weight", map[bool]string{true: "1", false: "0"}[i == m.count%len(m.children)]))
		default:
			children = append(children, child)
		}
	}
	return n.Then(children...)
}

var mentions = regexp.MustCompile("`(?:x|State x|_[^`]* < 99)(\\d+)")

// named returns the nodes that a text mentions.
func named(text string) (names []string) {
	for _, match := range mentions.FindAllStringSubmatch(text, -1) {
		names = append(names, "x"+match[1])
	}
	return names
}

// audit compares what is said of a node with the model's trace. The gate is the lowest node above it to have had a part in the
// latest run, if it has had none itself, and the branch is the gate's child that leads to it.
func (m *model) audit(n watcher.Node, gate, branch *model) error {
	lines := strings.Split(n.Why, "\n")
	switch stale := gate != nil && m.status != watcher.Idle; {
	case n.Status != m.status || n.Stale != stale:
		return fmt.Errorf("want %v, stale %v", m.status, stale)
	case m.status == running && !strings.HasPrefix(n.Why, fmt.Sprintf("Running since %.2f s", m.time)):
		return fmt.Errorf("it began at %v", m.time)
	case gate == nil && strings.Contains(n.Why, "Not reached"):
		return fmt.Errorf("it was reached")
	case gate != nil:
		if err := gate.auditObstacle(lines[0], branch); err != nil || !stale {
			return err
		}
		lines = lines[1:]
	}
	names := named(lines[0])
	switch {
	case m.status == running:
	case m.kind != "Transition" && !strings.Contains(lines[0], fmt.Sprintf("t %.2f s: ", m.time)): // a sleeping machine tests nothing
		return fmt.Errorf("it ended at %v", m.time)
	case m.status == aborted && names[0] != m.blame.name, m.status != aborted && (names[0] != m.name || names[len(names)-1] != m.blame.name):
		return fmt.Errorf("%s is to blame", m.blame.name)
	}
	return nil
}

func (m *model) auditObstacle(text string, branch *model) error {
	names := named(text)
	_, other, busy := strings.Cut(strings.Replace(text, " is in ", " is running ", 1), " is running ")
	if busy && m.status == running {
		i := slices.IndexFunc(m.children, func(c *model) bool { return c.name == named(other)[0] })
		if i < 0 || m.children[i].status != running || strings.HasPrefix(other, "the earlier") && i > slices.Index(m.children, branch) {
			return fmt.Errorf("%s runs no such child", m.name)
		}
	}
	if branch.kind == "Transition" && m.status == running && strings.HasPrefix(text, "Not taken") {
		return nil
	}
	if len(names) == 0 || names[0] != m.name || strings.Contains(text, "has not run since") {
		return fmt.Errorf("%s has kept it from running", m.name)
	}
	return nil
}

func TestWhyAgreesWithAnIndependentTrace(t *testing.T) {
	defs, calls, seen := noumiso.NewDefinitions(), map[string]int{}, map[string]bool{}
	var keys [3]blackboard.Key[int]
	for i := range keys {
		keys[i] = noumiso.Key[int](defs, fmt.Sprint("k", i))
	}
	hidden.Of(defs.Library()).StandIn(bt.Kind{Name: "Pass", Role: bt.RoleDecorator})
	leaves := 0
	noumiso.DefineTask(defs, "Leaf", func(p *bt.Ports) bt.Task[*noumiso.Actor, struct{}] {
		leaves++
		script, name := p.Text("script", bt.Required, ""), fmt.Sprint(leaves)
		return bt.Task[*noumiso.Actor, struct{}]{Tick: func(*noumiso.Actor, *struct{}) bt.Status {
			calls[name]++
			return map[byte]bt.Status{'S': bt.Success, 'F': bt.Failure, 'R': bt.Running}[script[(calls[name]-1)%len(script)]]
		}}
	})
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(nav.NewGrid(8, 8, nav.Layout{})), Workers: 1, Step: 0.125}))
	w, agents := must(watcher.New(ai, nil)), noumiso.NewWorld(ai)
	for seed := range *trees {
		g := planter{Rand: rand.New(rand.NewPCG(seed, 25))}
		root, reference := g.plant(2+int(seed%3)), world{}
		if kinds := strings.Fields(decorators); seed%3 != 0 { // so that every kind is aborted now and then
			root = g.node("If", "Self", g.node(kinds[int(seed/3)%len(kinds)], "None", root))
		}
		w.Watch(agents.Spawn(noumiso.Kind{Tree: must(defs.Tree(fmt.Sprint("tree", seed), root.describe()))}, geom.Vec{X: 4, Y: 4}))
		for frame := range 30 {
			if i, v := g.IntN(9), g.IntN(4)%3; i < len(keys) && v != reference.keys[i] {
				keys[i].Set(agents.Get(w.Agent()).Blackboard, v)
				reference.keys[i] = v
				root.each(func(m *model) {
					m.rescore = m.rescore || slices.ContainsFunc(m.children, func(c *model) bool { return c.key == i })
				})
			}
			ai.Step()
			reference.now = ai.Now()
			reference.tick(root)
			nodes := slices.DeleteFunc(w.Now().Nodes, func(n watcher.Node) bool { return n.Kind == "Pass" })
			var walk func(m, gate, branch *model)
			walk = func(m, gate, branch *model) {
				n := nodes[0]
				nodes, seen[fmt.Sprint(m.kind, n.Status)] = nodes[1:], true
				if err := m.audit(n, gate, branch); err != nil {
					t.Fatalf("seed %d, frame %d: %s %s is %v, stale %v: %s\n%v", seed, frame, m.kind, m.name, n.Status, n.Stale, n.Why, err)
				}
				for _, c := range m.children {
					if gate == nil && !c.reached {
						walk(c, m, c)
					} else {
						walk(c, gate, branch)
					}
				}
			}
			walk(root, nil, nil)
		}
		agents.Remove(w.Agent())
	}
	for _, kind := range strings.Fields(decorators + " " + composites) {
		if !seen[fmt.Sprint(kind, aborted)] || !seen[fmt.Sprint(kind, succeeded)] && !seen[fmt.Sprint(kind, failed)] {
			t.Errorf("no %s has both ended and been aborted", kind)
		}
	}
}
