package neural

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/rng"
)

// Training says how to train. Its zero value is a fair start.
type Training struct {
	// Epochs is the number of passes over the examples; 30 if zero.
	Epochs int
	// Batch is the number of cases behind each step; 32 if zero.
	Batch int
	// Rate is the size of the first step, which falls evenly to zero; 0.01 if zero.
	Rate float64
	// Decay shrinks the weights by this much of each step's size, against overfitting. Try 0.01 to 0.1.
	Decay float64
	// Seed orders the cases.
	Seed uint64
	// Progress, unless it is nil, is called after each epoch, from 1, with its mean loss. It may ask the network.
	Progress func(epoch int, loss float64)
}

// Train improves the network by backpropagation, with Adam (Kingma and Ba, 2015). The first training also fixes
// how inputs are standardised, so they may be in any units. After an error the network is as it was.
func (n *Network) Train(e Examples, how Training) error {
	rows, err := n.count(e)
	if err != nil {
		return err
	}
	if how.Epochs < 0 || how.Batch < 0 || !(how.Rate >= 0) || !(how.Decay >= 0) {
		return fmt.Errorf("neural: Epochs (%d), Batch (%d), Rate (%v) and Decay (%v) cannot be negative", how.Epochs, how.Batch, how.Rate, how.Decay)
	}
	how.Epochs, how.Batch, how.Rate = cmp.Or(how.Epochs, 30), min(cmp.Or(how.Batch, 32), rows), cmp.Or(how.Rate, 0.01)
	before := *n
	n.weights = slices.Clone(n.weights)
	if !n.trained {
		n.measure(e.Inputs, rows)
	}
	t, random, order := newLearner(n, e), rng.New(how.Seed, 1), make([]int, rows)
	steps := adam{mean: make([]float64, len(n.weights)), square: make([]float64, len(n.weights))}
	total := float64(how.Epochs) * float64((rows+how.Batch-1)/how.Batch)
	for epoch := 1; epoch <= how.Epochs; epoch++ {
		for i := range order {
			j := random.IntN(i + 1)
			order[i], order[j] = order[j], i
		}
		loss := 0.0
		for batch := range slices.Chunk(order, how.Batch) {
			for _, row := range batch {
				loss += t.forward(row)
				t.backward()
			}
			steps.take(t, float64(len(batch)), float64(how.Rate*(1-steps.taken/total)), how.Decay)
		}
		if !t.publish() {
			*n = before
			return fmt.Errorf("neural: training diverged in epoch %d; lower Rate", epoch)
		}
		if how.Progress != nil {
			how.Progress(epoch, loss/float64(rows))
		}
	}
	return nil
}

// measure standardises each input to a mean of 0 and a deviation of 1. One that never varies is ignored.
func (n *Network) measure(inputs []float32, rows int) {
	in := len(n.design.Inputs)
	n.mean, n.scale, n.trained = make([]float32, in), make([]float32, in), true
	for i := range in {
		var sum, squares float64
		for row := range rows {
			sum += float64(inputs[row*in+i])
		}
		n.mean[i] = float32(sum / float64(rows))
		for row := range rows {
			d := float64(inputs[row*in+i]) - float64(n.mean[i])
			squares += float64(d * d)
		}
		if squares > 0 {
			n.scale[i] = float32(min(math.Sqrt(float64(rows)/squares), math.MaxFloat32))
		}
	}
}

// publish copies the weights to the network, and reports whether all are finite.
func (t *learner) publish() bool {
	for i, v := range t.values {
		if !(math.Abs(v) <= math.MaxFloat32) {
			return false
		}
		t.weights[i] = float32(v)
	}
	return true
}

// adam keeps running means of each weight's gradient and of its square. They start at zero, so each is divided by
// how much of it is filled.
type adam struct {
	mean, square             []float64
	meanFilled, squareFilled float64
	taken                    float64
}

func (a *adam) take(t *learner, cases, rate, decay float64) {
	const meanShare, squareShare, floor = 0.1, 0.001, 1e-8
	a.taken++
	a.meanFilled += float64(meanShare * (1 - a.meanFilled))
	a.squareFilled += float64(squareShare * (1 - a.squareFilled))
	for i, g := range t.gradient {
		g /= cases
		a.mean[i] += float64(meanShare * (g - a.mean[i]))
		a.square[i] += float64(squareShare * (float64(g*g) - a.square[i]))
		direction := a.mean[i] / a.meanFilled / (math.Sqrt(a.square[i]/a.squareFilled) + floor)
		t.values[i] -= float64(rate * (direction + float64(decay*t.values[i])))
	}
	clear(t.gradient)
}
