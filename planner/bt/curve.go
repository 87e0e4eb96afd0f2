package bt

import (
	"math"

	"github.com/noumiso/noumiso/planner/blackboard"
)

// Curve is how a [Score] responds as its value goes from one end of its range to the other.
type Curve uint8

// The curves, over x from 0 to 1.
const (
	Linear    Curve = iota // x
	Quadratic              // x²: slow to start
	Cubic                  // x³: slower still
	Root                   // √x: quick to start
	Smooth                 // 3x² − 2x³: an S
	Bell                   // 4x(1 − x): highest in the middle
	Step                   // 0 until x reaches 1
)

var curveNames = []string{"Linear", "Quadratic", "Cubic", "Root", "Smooth", "Bell", "Step"}

func (c Curve) String() string {
	if c > Step {
		return "invalid"
	}
	return curveNames[c]
}

// at clamps x, and counts NaN as 0.
func (c Curve) at(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	switch x = min(x, 1); c {
	case Quadratic:
		return x * x
	case Cubic:
		return x * x * x
	case Root:
		return math.Sqrt(x)
	case Smooth:
		return x * x * (3 - float64(2*x))
	case Bell:
		return 4 * x * (1 - x)
	case Step:
		return math.Floor(x)
	}
	return x
}

func (p *Ports) weight(fallback string) Number {
	if p.under != opRandom && p.under != opUtility && p.under != opUnknown {
		p.Refuse(p.node.kind + " must head a branch of a RandomSelector, a RandomSequence or a UtilitySelector")
	}
	return p.Number("weight", fallback, "The factor.")
}

func buildScore[A any](p *Ports, n *node[A]) {
	value := p.Number("value", Required, "What to respond to.")
	from := p.Number("from", "0", "The value at the start of the curve.")
	to := p.Number("to", "1", "The value at its end; it may be less than from.")
	curve := Curve(p.Choice("curve", curveNames, "The response."))
	weight := p.weight("1")
	if from.value == nil && to.value == nil && from.fixed == to.fixed {
		p.Refuse(`the ports "from" and "to" must differ`)
	}
	n.op, n.number.value = opScore, func(b *blackboard.Board) float64 {
		start := from.Get(b)
		return weight.Get(b) * curve.at((value.Get(b)-start)/(to.Get(b)-start))
	}
}
