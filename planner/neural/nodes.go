package neural

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Agent is what a tree's nodes take. A noumiso Actor is one.
type Agent interface{ Blackboard() *blackboard.Board }

// DefineSelector defines a service that writes the name of the network's highest output to the key in its port
// "choice". A Switch on that key, as its child, then runs the chosen branch.
//
// Each input is a port too. It takes an expression, and by default reads the key of its own name.
func DefineSelector[A Agent](l *bt.Library[A], name string, n *Network) bt.Node {
	return l.Service(name, func(p *bt.Ports) func(A) {
		key := bt.Key[blackboard.Name](p, "choice", "The key that gets the name of the highest output.")
		var names []blackboard.Name
		for _, output := range n.design.Outputs {
			names = append(names, blackboard.NameOf(output))
			if !key.IsZero() && key.Choices() != nil && !slices.Contains(key.Choices(), output) {
				p.Refuse(fmt.Sprintf("the model has the output %q, which is no choice of key %q", output, key.Name()))
			}
		}
		inputs := n.ports(p, "choice")
		return func(a A) {
			var row [maxWidth]float32
			key.Set(a.Blackboard(), names[n.Choose(read(row[:0], inputs, a.Blackboard()))])
		}
	}, bt.ParallelSafe(), bt.Doc("Chooses among "+strings.Join(n.design.Outputs, ", ")+" with a neural network."))
}

// DefineScorer defines a service that writes the output named in its port "output" to the key in its port "score",
// for a Score node or a condition to read. Its inputs are as for [DefineSelector].
func DefineScorer[A Agent](l *bt.Library[A], name string, n *Network) bt.Node {
	return l.Service(name, func(p *bt.Ports) func(A) {
		key := bt.Key[float64](p, "score", "The key that gets the output.")
		output, inputs := p.Choice("output", n.design.Outputs, "Which output."), n.ports(p, "score", "output")
		return func(a A) {
			var row, outputs [maxWidth]float32
			n.Infer(outputs[:len(n.design.Outputs)], read(row[:0], inputs, a.Blackboard()))
			key.Set(a.Blackboard(), float64(outputs[output]))
		}
	}, bt.ParallelSafe(), bt.Doc("Scores with a neural network."))
}

func (n *Network) ports(p *bt.Ports, taken ...string) (inputs []bt.Number) {
	taken = append(taken, "name", "interval", "deviation")
	for _, name := range n.design.Inputs {
		if slices.Contains(taken, strings.ToLower(name)) {
			p.Refuse(fmt.Sprintf("the model's input %q has the name of one of this node's own ports", name))
			continue
		}
		inputs = append(inputs, p.Number(name, name, "An input of the model."))
	}
	return inputs
}

func read(row []float32, inputs []bt.Number, b *blackboard.Board) []float32 {
	for _, input := range inputs {
		row = append(row, float32(input.Get(b)))
	}
	return row
}
