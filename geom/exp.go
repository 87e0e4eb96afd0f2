package geom

import "math"

// ln 2 in two parts. The first has 32 bits, so that its product with any exponent is exact.
const (
	ln2High = float64(0xb17217f7) / (1 << 32)
	ln2Low  = math.Ln2 - 0xb17217f7*1.0/(1<<32)
)

// Exp is [math.Exp] with the same bits on every target, and a relative error under 1e-15.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	k := math.Round(x / math.Ln2)
	r := x - float64(k*ln2High) - float64(k*ln2Low)
	sum := 1.0
	for n := 14.0; n > 0; n-- { // Taylor's series, from its last term
		sum = float64(sum*r)/n + 1
	}
	return math.Ldexp(sum, int(k))
}

// Log is [math.Log] with the same bits on every target, and a relative error under 1e-15.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	m, k := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, k = float64(2*m), k-1
	}
	z := (m - 1) / (m + 1) // ln m = 2(z + z³/3 + z⁵/5 + …)
	sum := 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = float64(float64(sum*z)*z) + 1/n
	}
	return float64(float64(k)*ln2High) + (float64(float64(2*z)*sum) + float64(float64(k)*ln2Low))
}
