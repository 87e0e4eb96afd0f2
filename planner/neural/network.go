package neural

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/rng"
)

// Limits of a network. They let inference keep its scratch on the stack.
const (
	// maxWidth applies to the inputs, the outputs and each hidden layer.
	maxWidth  = 256
	maxHidden = 8
	// maxName is the length of an input's or an output's name, in bytes.
	maxName = 255
)

// Design is the shape of a network. It has at most 256 inputs, outputs and units in a layer, and 8 hidden layers.
type Design struct {
	// Inputs and Outputs name the columns. The names are kept in the model file, and become the ports and the
	// choices of tree nodes.
	Inputs, Outputs []string
	// Hidden has the width of each layer between, whose units are rectified linear. It may be empty.
	Hidden []int
}

// Network is a fully connected network. Any number of goroutines may ask it at once, but none while it trains.
type Network struct {
	design Design
	layers []layer
	// An input is standardised as (x − mean)·scale. The first training sets both.
	mean, scale []float32
	weights     []float32
	trained     bool
}

// layer has, from weights[start], a row for each unit: its bias, and then a weight for each unit before.
type layer struct{ in, out, start int }

func (l layer) row(unit int) (from, to int) {
	from = l.start + unit*(l.in+1)
	return from, from + l.in + 1
}

// New returns an untrained network, whose weights are drawn from the seed.
func New(d Design, seed uint64) (*Network, error) {
	n, err := blank(d)
	if err != nil {
		return nil, fmt.Errorf("neural: %w", err)
	}
	random := rng.New(seed, 0)
	for _, l := range n.layers {
		limit := math.Sqrt(6 / float64(l.in)) // keeps the variance through a rectifier (He et al., 2015)
		for unit := range l.out {
			from, to := l.row(unit)
			for i := from + 1; i < to; i++ {
				n.weights[i] = float32(random.Between(-limit, limit))
			}
		}
	}
	return n, nil
}

func blank(d Design) (*Network, error) {
	if err := errors.Join(checkNames("input", d.Inputs), checkNames("output", d.Outputs), checkHidden(d.Hidden)); err != nil {
		return nil, err
	}
	n := &Network{design: d.clone(), mean: make([]float32, len(d.Inputs)), scale: slices.Repeat([]float32{1}, len(d.Inputs))}
	in, count := len(d.Inputs), 0
	for _, out := range slices.Concat(d.Hidden, []int{len(d.Outputs)}) {
		n.layers = append(n.layers, layer{in, out, count})
		in, count = out, count+out*(in+1)
	}
	n.weights = make([]float32, count)
	return n, nil
}

func checkNames(what string, names []string) error {
	if len(names) == 0 || len(names) > maxWidth {
		return fmt.Errorf("there are %d %ss, but must be 1 to %d", len(names), what, maxWidth)
	}
	for i, name := range names {
		if name == "" || len(name) > maxName {
			return fmt.Errorf("%s %d needs a name of 1 to %d bytes", what, i+1, maxName)
		}
		if slices.ContainsFunc(names[:i], func(other string) bool { return strings.EqualFold(name, other) }) {
			return fmt.Errorf("two %ss are called %q", what, name)
		}
	}
	return nil
}

func checkHidden(widths []int) error {
	if len(widths) > maxHidden {
		return fmt.Errorf("there are %d hidden layers, but the limit is %d", len(widths), maxHidden)
	}
	for i, width := range widths {
		if width < 1 || width > maxWidth {
			return fmt.Errorf("hidden layer %d has %d units, but must have 1 to %d", i+1, width, maxWidth)
		}
	}
	return nil
}

// Design returns a copy of the network's shape.
func (n *Network) Design() Design { return n.design.clone() }

func (d Design) clone() Design {
	return Design{slices.Clone(d.Inputs), slices.Clone(d.Outputs), slices.Clone(d.Hidden)}
}
