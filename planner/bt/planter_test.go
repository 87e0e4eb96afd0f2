package bt_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/noumiso/noumiso/planner/bt"
)

// planter makes random trees.
type planter struct {
	*rand.Rand
	names int
	// wild adds the kinds that the reference lacks.
	wild bool
}

func (g *planter) pick(choices string) string {
	fields := strings.Fields(choices)
	return fields[g.IntN(len(fields))]
}

func (g *planter) plant(depth int, inSelector bool) *plan {
	g.names++
	p := &plan{name: fmt.Sprint("x", g.names), key: g.pick("n m k"), count: g.IntN(5)}
	children := 1
	switch roll := g.IntN(10); {
	case depth == 0 || roll == 0:
		p.kind = g.pick("Leaf Leaf Leaf Leaf Leaf Leaf If Test Script Wait WaitUntil WaitForEvent")
		for range 1 + g.IntN(4) {
			p.script += g.pick("S S S F F R R z z k e g")
		}
		if g.wild && g.IntN(2) == 0 {
			p.kind = g.pick("Holder Holder Plain Slot")
		}
		return p
	case roll < 3:
		p.kind, p.abort = g.pick("If If Test Polled"), bt.Abort(g.IntN(2))
		if inSelector {
			p.abort = bt.Abort(1 + g.IntN(3))
		}
		p.onValue = p.kind != "Polled" && g.IntN(3) == 0
	case roll < 6:
		p.kind = g.pick(`Bump Bump Inverter ForceSuccess ForceFailure Repeat Retry KeepRunningUntilFailure RunOnce
			Delay Cooldown TimeLimit Chance _skipIf _failureIf _while _post _onHalted`)
	default:
		p.kind = g.pick(`Sequence Sequence Sequence Selector Selector Selector Selector Selector ReactiveSequence
			ReactiveSelector SequenceWithMemory Parallel ParallelAll SimpleParallel IfThenElse WhileDoElse Switch`)
		if g.wild && g.IntN(4) == 0 {
			p.kind = g.pick("RandomSelector RandomSequence UtilitySelector UtilitySelector")
		}
		if inSelector, children = p.kind == "Selector", 2+g.IntN(2); p.kind == "SimpleParallel" {
			children = 2
		}
	}
	for range children {
		p.children = append(p.children, g.plant(depth-1, inSelector))
	}
	return p
}

func (p *plan) describe() bt.Node {
	var children []bt.Node
	for _, c := range p.children {
		child := c.describe()
		if strings.HasPrefix(p.kind, "Random") || p.kind == "UtilitySelector" {
			child = bt.Score(c.key+" % 4", -1, 3, bt.Curve(c.count), child)
		}
		children = append(children, child)
	}
	n, seconds := bt.Use(p.kind).Label(p.name), float64(p.count)/10
	test, change := p.key+" % 3 != 0", p.key+" += 1"
	switch p.kind {
	case "Leaf":
		n = n.With("script", p.script)
	case "If", "WaitUntil":
		n = n.With("condition", test)
	case "Test":
		n = n.With("key", p.key)
	case "Polled":
		n = bt.Use("Polled" + p.key)
	case "Bump":
		n = n.With("key", p.key).Every(seconds, 0)
	case "Script":
		n = bt.Script(change)
	case "WaitForEvent":
		n = n.With("event", "alarm")
	case "Wait", "Delay", "Cooldown", "TimeLimit":
		n = n.WithNumber("seconds", seconds)
	case "Repeat", "Retry":
		n = n.WithNumber("count", float64(p.count))
	case "Chance":
		n = bt.Chance(0.7)
	case "Slot":
		n = bt.Slot("hole")
	case "Parallel":
		n = bt.Parallel(2, 2)
	case "SimpleParallel":
		n = n.With("finish", []string{"Immediate", "Delayed"}[p.count%2])
	case "Switch":
		n = n.With("variable", p.key).With("cases", strings.Join([]string{"0", "1"}[:len(children)-1], ","))
	case "_skipIf", "_failureIf", "_while":
		n = bt.Use("Pass").With(p.kind, test)
	case "_post", "_onHalted":
		n = bt.Use("Pass").With(p.kind, change)
	}
	if p.abort != bt.None {
		if n = n.Aborts(p.abort); p.onValue {
			n = n.OnValueChange()
		}
	}
	return n.Then(children...)
}
