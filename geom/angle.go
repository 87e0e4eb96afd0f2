package geom

import "math"

// Degrees converts d degrees to radians, the unit of every angle in noumiso.
func Degrees(d float64) float64 { return float64(d * (math.Pi / 180)) }

// Direction returns the unit vector at an angle: 0 points to +X and π/2 to +Y.
// Its error is below 1e-15 for angles within a million radians. NaN and infinity give the zero vector.
func Direction(angle float64) Vec {
	// π/2 in two parts. The first has 33 significant bits, so its multiples are exact.
	const (
		quarterHigh = 0x1.921fb544p0
		quarterLow  = math.Pi/2 - quarterHigh
	)
	if !(math.Abs(angle) <= 1e6) {
		if angle = math.Mod(angle, 2*math.Pi); math.IsNaN(angle) {
			return Vec{}
		}
	}
	turns := math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	x := angle - float64(turns*quarterHigh) - float64(turns*quarterLow)

	// Taylor series by Horner's rule; eight terms exhaust a float64 within ±π/4.
	xx := float64(x * x)
	sin, cos := 1.0, 1.0
	for _, k := range taylor {
		sin = 1 - float64(sin*(xx*k.sin))
		cos = 1 - float64(cos*(xx*k.cos))
	}
	sin = float64(sin * x)

	switch int64(turns) & 3 {
	case 0:
		return Vec{cos, sin}
	case 1:
		return Vec{-sin, cos}
	case 2:
		return Vec{-cos, -sin}
	}
	return Vec{sin, -cos}
}

// taylor holds the ratios of successive terms, highest first.
var taylor = [...]struct{ sin, cos float64 }{
	{1. / (16 * 17), 1. / (15 * 16)}, {1. / (14 * 15), 1. / (13 * 14)},
	{1. / (12 * 13), 1. / (11 * 12)}, {1. / (10 * 11), 1. / (9 * 10)},
	{1. / (8 * 9), 1. / (7 * 8)}, {1. / (6 * 7), 1. / (5 * 6)},
	{1. / (4 * 5), 1. / (3 * 4)}, {1. / (2 * 3), 1. / (1 * 2)},
}

// Angle returns the direction of v in [-π, π], or 0 if it has none. It is the inverse of [Direction].
func (v Vec) Angle() float64 {
	x, y := math.Abs(v.X), math.Abs(v.Y)
	if !v.IsFinite() || x+y == 0 {
		return 0
	}
	a := atan(min(x, y) / max(x, y))
	if y > x {
		a = math.Pi/2 - a
	}
	if v.X < 0 {
		a = math.Pi - a
	}
	if v.Y < 0 {
		return -a
	}
	return a
}

// atan takes t in [0, 1].
func atan(t float64) float64 {
	base := 0.0
	if t > math.Sqrt2-1 {
		base, t = math.Pi/4, (t-1)/(t+1)
	}
	// Halving the angle brings |t| under 0.2, where the series needs eleven terms.
	t /= 1 + math.Sqrt(1+float64(t*t))
	tt := float64(t * t)
	sum := 0.0
	for _, k := range [...]float64{1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1} {
		sum = k - float64(sum*tt)
	}
	half := float64(t * sum)
	return base + half + half
}
