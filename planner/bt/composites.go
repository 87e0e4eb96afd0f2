package bt

import (
	"fmt"
	"math"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
)

func (l *Library[A]) defineComposites() {
	composite := func(name, doc string, build func(*Ports, *node[A]), aliases ...string) {
		l.builtin(name, RoleComposite, doc, build, aliases...)
	}
	composite("Sequence", "Runs its children in order until one fails.", plain[A](opSequence, Success))
	composite("Selector", "Runs its children in order until one succeeds.", plain[A](opSelector, Failure), "Fallback")
	composite("ReactiveSequence", "Is a Sequence that starts from its first child on every tick.",
		plain[A](opReactive, Success))
	composite("ReactiveSelector", "Is a Selector that starts from its first child on every tick.",
		plain[A](opReactive, Failure), "ReactiveFallback")
	composite("SequenceWithMemory", "Is a Sequence that, after a failure or an abort, goes on from where it was.",
		func(_ *Ports, n *node[A]) { n.op, n.size = opRemember, 2 }, "SequenceStar")
	composite("Parallel", "Runs its children together until enough have succeeded or failed.", func(p *Ports, n *node[A]) {
		n.op, n.size = opParallel, 1+p.childWords()
		n.number = p.threshold("success_count", "-1", "How many must succeed")
		n.deviation = p.threshold("failure_count", "1", "How many failures make it fail")
	})
	composite("ParallelAll", "Runs its children together until all have ended.", func(p *Ports, n *node[A]) {
		n.op, n.size = opParallelAll, 1+p.childWords()
		n.number = p.threshold("max_failures", "1", "How many failures make it fail")
	})
	composite("SimpleParallel", "Repeats its second child in the background while its first runs.", func(p *Ports, n *node[A]) {
		n.op, n.size, p.least, p.most = opBackground, 1, 2, 2
		n.patient = p.Choice("finish", []string{"Immediate", "Delayed"},
			"Whether the background is aborted when the first child ends, or may finish its round.") == 1
	})
	composite("IfThenElse", "Runs its first child, then its second if that succeeded, or else its third.",
		func(p *Ports, n *node[A]) { n.op, p.least, p.most = opIfThenElse, 2, 3 })
	composite("WhileDoElse", "Is an IfThenElse that runs its first child on every tick.",
		func(p *Ports, n *node[A]) { n.op, n.size, p.least, p.most = opWhileDoElse, 2, 2, 3 })
	composite("Switch", "Runs the child whose case equals a key. An extra child is the default.", buildSwitch[A])
	for cases := 2; cases <= 6; cases++ {
		composite(fmt.Sprint("Switch", cases), fmt.Sprintf("Is a Switch with %d cases and a default.", cases), numberedSwitch[A](cases))
	}
	composite("RandomSelector", "Is a Selector that tries its children in a random order, by their Weight.",
		shuffled[A](Failure), "WeightedRandom")
	composite("RandomSequence", "Is a Sequence that runs its children in a random order, by their Weight.", shuffled[A](Success))
	composite("UtilitySelector", "Is a Selector that tries its children from the highest Score down.", func(p *Ports, n *node[A]) {
		n.op, n.status, n.size = opUtility, Failure, 1+p.childWords()
		n.number = p.AtLeast(0, "inertia", "0.1", "The lead that a branch needs to take over from the running one.")
	})
}

// childWords is the size of a set of the node's children.
func (p *Ports) childWords() int32 { return int32(len(p.node.children)+63) / 64 }

func (p *Ports) threshold(name, fallback, doc string) Number {
	most := float64(max(len(p.node.children), 1))
	return p.between(math.Inf(-1), most, newPort(PortNumber, name, fallback, doc+"; -1 is all, -2 all but one."))
}

func shuffled[A any](onward Status) func(*Ports, *node[A]) {
	return func(p *Ports, n *node[A]) { n.op, n.status, n.size = opRandom, onward, 1+p.childWords() }
}

func buildSwitch[A any](p *Ports, n *node[A]) {
	key := p.key(0, "variable", "The key.")
	list := p.word(newPort(PortText, "cases", Required, "A literal or a {key} for each child, with commas between."))
	n.op = opSwitch
	if list.text == "" || strings.Contains(list.text, unbound) {
		return
	}
	var sources []string
	for text := range strings.SplitSeq(list.text, ",") {
		one := *list
		n.cases = append(n.cases, p.equals(key, &one, strings.TrimSpace(text)))
		if sources = append(sources, one.text); len(sources) > len(p.node.children) {
			break
		}
	}
	p.least = strings.Count(list.text, ",") + 1
	p.most, list.text = p.least+1, strings.Join(sources, ",")
}

func numberedSwitch[A any](cases int) func(*Ports, *node[A]) {
	return func(p *Ports, n *node[A]) {
		key := p.key(0, "variable", "The key.")
		n.op, p.least, p.most = opSwitch, cases+1, cases+1
		for i := 1; i <= cases; i++ {
			r := p.declare(newPort(PortText, fmt.Sprint("case_", i), Required, fmt.Sprintf("The literal or {key} that selects child %d.", i)))
			if r.given {
				n.cases = append(n.cases, p.equals(key, r, r.written))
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
