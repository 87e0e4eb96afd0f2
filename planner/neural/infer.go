package neural

import "fmt"

// Infer fills outputs from inputs. Each holds whole rows, one for each case, so a batch is a longer slice; a row
// gets the same bits alone or in a batch. An input that is NaN or infinite counts as the training data's mean.
// It allocates nothing, and panics if the lengths do not fit.
func (n *Network) Infer(outputs, inputs []float32) {
	in, out := len(n.design.Inputs), len(n.design.Outputs)
	if rows := len(inputs) / in; len(inputs) != rows*in || len(outputs) != rows*out {
		panic(fmt.Sprintf("neural: a row has %d inputs and %d outputs, but Infer got %d and %d", in, out, len(inputs), len(outputs)))
	}
	if whole := len(inputs) / in / lanes * lanes; whole > 0 {
		n.inferLanes(outputs[:whole*out], inputs[:whole*in])
		outputs, inputs = outputs[whole*out:], inputs[whole*in:]
	}
	for ; len(inputs) > 0; outputs, inputs = outputs[out:], inputs[in:] {
		n.inferRow(outputs[:out], inputs[:in])
	}
}

// Choose returns the index of the highest output for one row of inputs. Ties go to the first.
func (n *Network) Choose(inputs []float32) int {
	var room [maxWidth]float32
	outputs := room[:len(n.design.Outputs)]
	n.Infer(outputs, inputs)
	return highest(outputs)
}

func highest(outputs []float32) (best int) {
	for i, v := range outputs {
		if v > outputs[best] {
			best = i
		}
	}
	return best
}

func (n *Network) standardise(i int, x float32) float32 {
	if x-x != 0 {
		return 0
	}
	return float32((x - n.mean[i]) * n.scale[i])
}

func (n *Network) inferRow(outputs, inputs []float32) {
	var room [2][maxWidth]float32
	x, y := &room[0], &room[1]
	for i, v := range inputs {
		x[i] = n.standardise(i, v)
	}
	for k, l := range n.layers {
		for unit := range l.out {
			from, to := l.row(unit)
			sum, weights := n.weights[from], n.weights[from+1:to]
			for i, v := range x[:len(weights)] {
				sum += float32(weights[i] * v)
			}
			y[unit] = sum
			if k < len(n.layers)-1 {
				y[unit] = max(sum, 0)
			}
		}
		x, y = y, x
	}
	copy(outputs, x[:])
}

// lanes is how many rows go through together. Their sums are independent, so the processor overlaps them.
const lanes = 4

func (n *Network) inferLanes(outputs, inputs []float32) {
	var room [2][maxWidth][lanes]float32
	in, out := len(n.design.Inputs), len(n.design.Outputs)
	for ; len(inputs) > 0; outputs, inputs = outputs[lanes*out:], inputs[lanes*in:] {
		x, y := &room[0], &room[1]
		for lane := range lanes {
			for i, v := range inputs[lane*in:][:in] {
				x[i][lane] = n.standardise(i, v)
			}
		}
		for k, l := range n.layers {
			for unit := range l.out {
				from, to := l.row(unit)
				a, b, c, d := weigh(n.weights[from], n.weights[from+1:to], x[:])
				if k < len(n.layers)-1 {
					a, b, c, d = max(a, 0), max(b, 0), max(c, 0), max(d, 0)
				}
				y[unit] = [lanes]float32{a, b, c, d}
			}
			x, y = y, x
		}
		for lane := range lanes {
			for i := range out {
				outputs[lane*out+i] = x[i][lane]
			}
		}
	}
}

func weigh(bias float32, weights []float32, x [][lanes]float32) (a, b, c, d float32) {
	a, b, c, d, x = bias, bias, bias, bias, x[:len(weights)]
	for i, w := range weights {
		v := &x[i]
		a, b, c, d = a+float32(w*v[0]), b+float32(w*v[1]), c+float32(w*v[2]), d+float32(w*v[3])
	}
	return a, b, c, d
}
