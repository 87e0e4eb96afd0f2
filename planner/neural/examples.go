package neural

import (
	"errors"
	"fmt"
	"slices"
)

// Examples are cases with their right answers. Give either Choices or Targets.
type Examples struct {
	// Inputs has a row for each case.
	Inputs []float32
	// Choices has, for each case, the index of the output that should be highest. The loss is cross-entropy.
	Choices []int
	// Targets has a row of outputs for each case. The loss is half the squared error.
	Targets []float32
}

// count returns the number of cases.
func (n *Network) count(e Examples) (int, error) {
	in, out := len(n.design.Inputs), len(n.design.Outputs)
	rows, broken := len(e.Inputs)/in, func(x float32) bool { return x-x != 0 }
	switch {
	case rows == 0 || len(e.Inputs) != rows*in:
		return 0, fmt.Errorf("neural: Inputs has %d values, which is not one or more rows of %d", len(e.Inputs), in)
	case (len(e.Choices) == 0) == (len(e.Targets) == 0):
		return 0, errors.New("neural: examples need either Choices or Targets")
	case len(e.Choices) != rows && len(e.Targets) != rows*out:
		return 0, fmt.Errorf("neural: %d cases need %[1]d Choices or %d Targets, but there are %d", rows, rows*out, len(e.Choices)+len(e.Targets))
	}
	if i := slices.IndexFunc(e.Inputs, broken); i >= 0 {
		return 0, fmt.Errorf("neural: input %q of case %d is %v", n.design.Inputs[i%in], i/in, e.Inputs[i])
	}
	if i := slices.IndexFunc(e.Targets, broken); i >= 0 {
		return 0, fmt.Errorf("neural: target %q of case %d is %v", n.design.Outputs[i%out], i/out, e.Targets[i])
	}
	if i := slices.IndexFunc(e.Choices, func(c int) bool { return c < 0 || c >= out }); i >= 0 {
		return 0, fmt.Errorf("neural: case %d chooses output %d, but there are %d", i, e.Choices[i], out)
	}
	return rows, nil
}

// Agreement returns the share of cases in which the network's highest output is the right one.
func (n *Network) Agreement(e Examples) (float64, error) {
	rows, err := n.count(e)
	if err != nil {
		return 0, err
	}
	out, agreed := len(n.design.Outputs), 0
	outputs := make([]float32, rows*out)
	n.Infer(outputs, e.Inputs)
	for row := range rows {
		choice := highest(outputs[row*out:][:out])
		if len(e.Choices) > 0 && choice == e.Choices[row] || len(e.Targets) > 0 && choice == highest(e.Targets[row*out:][:out]) {
			agreed++
		}
	}
	return float64(agreed) / float64(rows), nil
}
