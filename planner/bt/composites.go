package bt

import (
	"fmt"
	"math"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/internal/expression"
)

func (l *library) defineComposites() {
	composite := func(name, doc string, build func(*Ports, *interp.Node), aliases ...string) {
		l.builtin(name, RoleComposite, doc, build, aliases...)
	}
	composite("Sequence", "Runs its children in order until one fails.", plain(interp.OpSequence, Success))
	composite("Selector", "Runs its children in order until one succeeds.", plain(interp.OpSelector, Failure), "Fallback")
	composite("ReactiveSequence", "Works like Sequence, but starts again from its first child on every tick.",
		plain(interp.OpReactive, Success))
	composite("ReactiveSelector", "Works like Selector, but starts again from its first child on every tick.",
		plain(interp.OpReactive, Failure), "ReactiveFallback")
	composite("SequenceWithMemory", "Works like Sequence, but after a failure or an abort it resumes at the child where it stopped.",
		func(_ *Ports, n *interp.Node) { n.Op, n.Size = interp.OpRemember, 2 }, "SequenceStar")
	composite("Parallel", "Runs its children together until enough have succeeded or failed.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size = interp.OpParallel, 1+p.childWords()
		n.Number = p.threshold("success_count", "-1", "How many must succeed")
		n.Deviation = p.threshold("failure_count", "1", "How many failures make it fail")
	})
	composite("ParallelAll", "Runs its children together until all have ended.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size = interp.OpParallelAll, 1+p.childWords()
		n.Number = p.threshold("max_failures", "1", "How many failures make it fail")
	})
	composite("SimpleParallel", "Repeats its second child in the background while its first runs.", func(p *Ports, n *interp.Node) {
		n.Op, n.Size, p.least, p.most = interp.OpBackground, 1, 2, 2
		n.Patient = p.Choice("finish", []string{"Immediate", "Delayed"},
			"Whether the background is aborted when the first child ends, or may finish its round.") == 1
	})
	composite("IfThenElse", "Runs its first child as a test. If that succeeds it runs its second child, and otherwise its third.",
		func(p *Ports, n *interp.Node) { n.Op, p.least, p.most = interp.OpIfThenElse, 2, 3 })
	composite("WhileDoElse", "Works like IfThenElse, but runs its first child again on every tick.",
		func(p *Ports, n *interp.Node) { n.Op, n.Size, p.least, p.most = interp.OpWhileDoElse, 2, 2, 3 })
	composite("Switch", "Runs the child whose case equals a key. An extra child is the default.", buildSwitch)
	for cases := 2; cases <= 6; cases++ {
		composite(fmt.Sprint("Switch", cases), fmt.Sprintf("Works like Switch, with %d cases and a default.", cases), numberedSwitch(cases))
	}
	composite("RandomSelector", "Tries its children in a random order, drawn by their Weight, until one succeeds.",
		shuffled(Failure), "WeightedRandom")
	composite("RandomSequence", "Runs its children in a random order, drawn by their Weight, until one fails.", shuffled(Success))
	composite("UtilitySelector", "Tries its children from the highest Score down, until one succeeds.", func(p *Ports, n *interp.Node) {
		n.Op, n.Status, n.Size = interp.OpUtility, Failure, 1+p.childWords()
		n.Number = interp.Number(p.AtLeast(0, "inertia", "0.1", "How much higher a branch must score to take over from the running one."))
	})
}

// childWords is the size of a set of the node's children.
func (p *Ports) childWords() int32 { return int32(len(p.node.children)+63) / 64 }

func (p *Ports) threshold(name, fallback, doc string) interp.Number {
	most := float64(max(len(p.node.children), 1))
	return p.between(math.Inf(-1), most, newPort(PortNumber, name, fallback, doc+"; -1 is all, -2 all but one."))
}

func shuffled(onward Status) func(*Ports, *interp.Node) {
	return func(p *Ports, n *interp.Node) { n.Op, n.Status, n.Size = interp.OpRandom, onward, 1+p.childWords() }
}

func buildSwitch(p *Ports, n *interp.Node) {
	key := p.key(0, "variable", "The key.")
	list := p.word(newPort(PortText, "cases", Required, "A literal or a {key} for each child, with commas between."))
	n.Op = interp.OpSwitch
	if list.text == "" || strings.Contains(list.text, unbound) {
		return
	}
	var sources []string
	for text := range strings.SplitSeq(list.text, ",") {
		one := *list
		n.Cases = append(n.Cases, p.equals(key, &one, strings.TrimSpace(text)))
		sources = append(sources, one.text)
		if len(sources) > len(p.node.children) {
			break
		}
	}
	p.least = strings.Count(list.text, ",") + 1
	p.most, list.text = p.least+1, strings.Join(sources, ",")
}

func numberedSwitch(cases int) func(*Ports, *interp.Node) {
	return func(p *Ports, n *interp.Node) {
		n.Op, p.least, p.most = interp.OpSwitch, cases+1, cases+1
		variable := p.word(Port{Name: "variable", Type: PortKey, Required: true, Doc: "The key."})
		foreign := p.scope.language() != expression.Native
		var key blackboard.Slot
		if !foreign || !p.isLiteral(variable.written) {
			key = p.lookUp(variable)
		}
		for i := 1; i <= cases; i++ {
			port := newPort(PortText, fmt.Sprint("case_", i), Required, fmt.Sprintf("The literal or {key} that selects child %d.", i))
			port.Required = !foreign
			switch r := p.declare(port); {
			case foreign:
				n.Cases = append(n.Cases, p.matches(variable, key, r))
			case r.given:
				n.Cases = append(n.Cases, p.equals(key, r, r.written))
			}
		}
	}
}

// equals compiles one case of a Switch.
func (p *Ports) equals(key blackboard.Slot, r *reading, value string) predicate {
	if key.IsZero() {
		return nil
	}
	r.text = key.Name() + " == " + p.operand(key, value)
	return p.compileCondition(r)
}
