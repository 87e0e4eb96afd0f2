package neural

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

// learner is a network in float64, in which small steps are not lost and a gradient can be checked.
type learner struct {
	*Network
	examples         Examples
	values, gradient []float64   // by weight
	active, blame    [][]float64 // by layer and unit; the inputs are layer 0
}

func newLearner(n *Network, e Examples) *learner {
	t := &learner{Network: n, examples: e, gradient: make([]float64, len(n.weights))}
	for _, w := range n.weights {
		t.values = append(t.values, float64(w))
	}
	for _, width := range slices.Concat([]int{len(n.design.Inputs)}, n.design.Hidden, []int{len(n.design.Outputs)}) {
		t.active, t.blame = append(t.active, make([]float64, width)), append(t.blame, make([]float64, width))
	}
	return t
}

// forward returns the loss on one case, and leaves its derivative by each output in the last blame.
func (t *learner) forward(row int) float64 {
	for i := range t.active[0] {
		t.active[0][i] = float64(t.standardise(i, t.examples.Inputs[row*len(t.active[0])+i]))
	}
	for k, l := range t.layers {
		for unit := range l.out {
			from, to := l.row(unit)
			sum, weights := t.values[from], t.values[from+1:to]
			for i, v := range t.active[k][:len(weights)] {
				sum += float64(weights[i] * v)
			}
			if k < len(t.layers)-1 {
				sum = max(sum, 0)
			}
			t.active[k+1][unit] = sum
		}
	}
	outputs, blame := t.active[len(t.layers)], t.blame[len(t.layers)]
	if len(t.examples.Choices) > 0 {
		return crossEntropy(blame, outputs, t.examples.Choices[row])
	}
	return squaredError(blame, outputs, t.examples.Targets[row*len(outputs):])
}

func crossEntropy(blame, outputs []float64, choice int) float64 {
	top, sum := slices.Max(outputs), 0.0
	for i, v := range outputs {
		blame[i] = geom.Exp(v - top)
		sum += blame[i]
	}
	for i := range blame {
		blame[i] /= sum
	}
	blame[choice]--
	return geom.Log(sum) + top - outputs[choice]
}

func squaredError(blame, outputs []float64, targets []float32) (loss float64) {
	for i, v := range outputs {
		blame[i] = v - float64(targets[i])
		loss += float64(blame[i] * blame[i])
	}
	return float64(loss / 2)
}

// backward adds the gradient of the case that has just gone forward.
func (t *learner) backward() {
	for k, l := range slices.Backward(t.layers) {
		before, blamed := t.active[k], t.blame[k]
		clear(blamed)
		for unit, blame := range t.blame[k+1] {
			if k < len(t.layers)-1 && t.active[k+1][unit] == 0 {
				continue
			}
			from, to := l.row(unit)
			t.gradient[from] += blame
			weights, gradient := t.values[from+1:to], t.gradient[from+1:to]
			for i, v := range before {
				gradient[i] += float64(blame * v)
				blamed[i] += float64(blame * weights[i])
			}
		}
	}
}

// CheckGradient compares backpropagation with finite differences on every weight, and returns the largest error,
// relative for slopes above 1. It should be under 1e-6. It costs two passes over the examples for each weight, so give it a few.
func (n *Network) CheckGradient(e Examples) (float64, error) {
	rows, err := n.count(e)
	if err != nil {
		return 0, err
	}
	t, base := newLearner(n, e), 0.0
	for row := range rows {
		base += t.forward(row)
		t.backward()
	}
	const step = 1e-6
	slope := func(i int, by float64) float64 {
		kept, loss := t.values[i], 0.0
		t.values[i] += by
		for row := range rows {
			loss += t.forward(row)
		}
		t.values[i] = kept
		return (loss - base) / by
	}
	worst := 0.0
	for i, g := range t.gradient {
		// The true slope lies between the two one-sided ones, also where a rectifier has its corner.
		right, left := slope(i, step), slope(i, -step)
		worst = max(worst, max(min(left, right)-g, g-max(left, right))/max(1, math.Abs(g)))
	}
	return worst, nil
}
