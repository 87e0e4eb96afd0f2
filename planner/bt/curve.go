package bt

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/interp"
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

// At returns the curve's value. It clamps x, and counts NaN as 0.
func (c Curve) At(x float64) float64 {
	if !(x > 0) {
		return 0
	}
	x = min(x, 1)
	switch c {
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

func (p *Ports) weight(fallback string) interp.Number {
	if p.under != interp.OpRandom && p.under != interp.OpUtility && p.under != interp.OpUnknown {
		p.Refuse(p.node.kind + " must head a branch of a RandomSelector, a RandomSequence or a UtilitySelector")
	}
	return interp.Number(p.Number("weight", fallback, "The factor."))
}

func buildScore(p *Ports, n *interp.Node) {
	value := p.Number("value", Required, "The input of the curve.")
	from := p.Number("from", "0", "The value at the start of the curve.")
	to := p.Number("to", "1", "The value at its end; it may be less than from.")
	curve := Curve(p.Choice("curve", curveNames, "The response."))
	weight := p.weight("1")
	first, firstFixed := from.Fixed()
	if last, lastFixed := to.Fixed(); firstFixed && lastFixed && first == last {
		p.Refuse(`the ports "from" and "to" must differ`)
	}
	n.Op, n.Number = interp.OpScore, interp.Computed(func(b *blackboard.Board) float64 {
		start := from.Get(b)
		return weight.Get(b) * curve.At((value.Get(b)-start)/(to.Get(b)-start))
	})
}
