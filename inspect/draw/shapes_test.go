package draw_test

import (
	"bytes"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

var (
	black = color.NRGBA{A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
)

func xy(x, y float64) geom.Vec { return geom.Vec{X: x, Y: y} }

func box(left, top, right, bottom float64) geom.Rect {
	return geom.Rect{Min: xy(left, top), Max: xy(right, bottom)}
}

// sheet is 40 by 30 pixels of one unit each.
func sheet() *draw.Picture { return draw.NewPicture(box(0, 0, 40, 30), 40, black) }

// inked returns the area of white in pixels, and the brightest pixel from 0 to 1.
func inked(p *draw.Picture) (area, peak float64) {
	for pixel := range slices.Chunk(p.Image().Pix, 4) {
		area += float64(pixel[0]) / 255
		peak = max(peak, float64(pixel[0])/255)
	}
	return area, peak
}

// star returns a concave outline around a point.
func star(r *rand.Rand, center geom.Vec, radius float64, corners int) []geom.Vec {
	points := make([]geom.Vec, corners)
	for i := range points {
		angle := 2 * math.Pi * (float64(i) + r.Float64()/2) / float64(corners)
		points[i] = center.Add(geom.Direction(angle).Scale(radius * (0.3 + 0.7*r.Float64())))
	}
	if r.IntN(2) == 0 {
		slices.Reverse(points)
	}
	return points
}

func inPolygon(points []geom.Vec, v geom.Vec) (inside bool) {
	a := points[len(points)-1]
	for _, b := range points {
		if (a.Y > v.Y) != (b.Y > v.Y) && v.X < a.X+(v.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
		a = b
	}
	return inside
}

func TestPixelsMatchPointSampling(t *testing.T) {
	// 20 by 16 pixels of half a unit, away from the origin. Many shapes hang over its sides.
	p := draw.NewPicture(box(-3, 5, 7, 13), 20, black)
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 60 {
		check := func(shape string, tolerance float64, inside func(geom.Vec) bool) {
			t.Helper()
			const n = 12
			for i := range 20 * 16 {
				x, y, want := i%20, i/20, 0.0
				for j := range n * n {
					if inside(xy(-3+(float64(x)+(float64(j%n)+0.5)/n)/2, 5+(float64(y)+(float64(j/n)+0.5)/n)/2)) {
						want += 1.0 / (n * n)
					}
				}
				if got := float64(p.Image().RGBAAt(x, y).R) / 255; math.Abs(got-want) > tolerance {
					t.Fatalf("round %d: the %s covers %.2f of pixel (%d, %d), want %.2f", round, shape, got, x, y, want)
				}
			}
			p.Clear()
		}
		a, radius := xy(r.Float64()*14-5, r.Float64()*12+3), 1.5+6*r.Float64()
		points := star(r, a, radius, 5+r.IntN(8))
		p.Polygon(points, white)
		check("polygon", 0.07, func(v geom.Vec) bool { return inPolygon(points, v) })
		p.Disc(a, radius, white)
		check("disc", 0.1, func(v geom.Vec) bool { return v.Dist(a) < radius })
		p.Ring(a, radius, white)
		check("ring", 0.16, func(v geom.Vec) bool { return math.Abs(v.Dist(a)-radius) < 0.25 })
		along := geom.Direction(r.Float64() * 7)
		p.Line(a.Sub(along.Scale(50)), a.Add(along.Scale(50)), white)
		check("line", 0.16, func(v geom.Vec) bool { return math.Abs(v.Sub(a).Dot(xy(-along.Y, along.X))) < 0.25 })
	}
}

func TestAreasMatchGeometry(t *testing.T) {
	r, p := rand.New(rand.NewPCG(2, 2)), sheet()
	for range 300 {
		c, radius := xy(19+r.Float64(), 14+r.Float64()), 2+10*r.Float64()
		check := func(shape string, want, tolerance float64) {
			t.Helper()
			if got, _ := inked(p); math.Abs(got-want) > tolerance*want {
				t.Fatalf("a %s of size %v at %v covers %v, want %v", shape, radius, c, got, want)
			}
			p.Clear()
		}
		u := geom.Direction(r.Float64() * 7).Scale(radius)
		p.Disc(c, radius, white)
		check("disc", math.Pi*radius*radius, 0.03)
		p.Ring(c, radius, white)
		check("ring", 2*math.Pi*radius, 0.04)
		p.Line(c, c.Add(u), white)
		check("line", radius, 0.01)
		p.Polygon([]geom.Vec{c.Add(u), c.Add(xy(-u.Y, u.X)), c.Sub(u)}, white)
		check("triangle", radius*radius, 0.005)
		p.Polygon([]geom.Vec{xy(2, 2), xy(c.X, 2), c, xy(2, c.Y)}, white)
		check("upright polygon", (c.X-2)*(c.Y-2), 0.001)
	}
}

func TestSpecksStayVisible(t *testing.T) {
	r, p := rand.New(rand.NewPCG(3, 3)), sheet()
	for range 200 {
		c, size := xy(5+float64(r.IntN(8))/8, 5+float64(r.IntN(8))/8), math.Pow(10, -4*r.Float64())
		for i, shape := range []func(){
			func() { p.Rect(geom.Rect{Min: c, Max: c.Add(xy(size, size))}, white) },
			func() { p.Disc(c, size, white) },
			func() { p.Ring(c, size, white) },
			func() { p.Line(c, c.Add(xy(size, 0)), white) },
			func() { p.Polygon(star(r, c, size, 5), white) },
			func() { p.Polygon([]geom.Vec{c, c.Add(xy(3, 0)), c.Add(xy(0, size/2))}, white) },
		} {
			p.Clear()
			shape()
			if area, peak := inked(p); peak < 0.24 || area > 7 {
				t.Fatalf("shape %d of size %v at %v: area %v, brightest pixel %v", i, size, c, area, peak)
			}
		}
	}
}

func TestFarShapesAreClipped(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, far := range []float64{1e3, 1e12, 1e300} {
		p := sheet()
		for i, c := range []struct {
			shape func()
			area  float64
		}{
			{func() { p.Rect(box(-inf, -far, 10, far), white) }, 300},
			{func() { p.Rect(box(far, 0, 2*far, 9), white); p.Rect(box(-2*far, 0, -far, 9), white) }, 0},
			{func() { p.Disc(xy(5, 5), far, white) }, 1200},
			{func() { p.Ring(xy(5, 5), far, white); p.Disc(xy(far, 5), 3, white) }, 0},
			{func() { p.Line(xy(-far, 5), xy(far, 5), white) }, 40},
			{func() { p.Line(xy(-far, -far), xy(10, 10), white) }, 10 * math.Sqrt2},
			{func() { p.Polygon([]geom.Vec{xy(far, far), xy(0, far), xy(0, 0)}, white) }, 450},
			{func() { p.Polygon([]geom.Vec{xy(-far, -far), xy(far, -far), xy(0, far)}, white) }, 1200},
			{func() {
				p.Rect(box(0, nan, 9, 9), white)
				p.Disc(xy(nan, 5), 3, white)
				p.Disc(xy(5, 5), nan, white)
				p.Ring(xy(5, 5), -1, white)
				p.Line(xy(5, 5), xy(inf, 5), white)
				p.Polygon([]geom.Vec{xy(0, 0), xy(9, 0), xy(9, 9), xy(nan, 9)}, white)
			}, 0},
		} {
			p.Clear()
			c.shape()
			if got, _ := inked(p); math.Abs(got-c.area) > 0.5 {
				t.Errorf("shape %d reaching to %v covers %v, want %v", i, far, got, c.area)
			}
		}
	}
}

func TestWildShapesLeaveTheLegendAndLaterShapesAlone(t *testing.T) {
	r, p, clean := rand.New(rand.NewPCG(6, 6)), sheet(), sheet()
	wild := func() float64 {
		values := []float64{0, 5e-324, 1e-9, 0.5, 7, 30, 40, 1e10, 1e19, 1e160, math.MaxFloat64, math.Inf(1), math.NaN()}
		return values[r.IntN(len(values))] * float64(1-2*r.IntN(2))
	}
	p.Legend(nil, "a")
	clean.Legend(nil, "a")
	for range 5000 {
		a, b := xy(wild(), wild()), xy(wild(), wild())
		p.Rect(geom.Rect{Min: a, Max: b}, white)
		p.Disc(a, wild(), white)
		p.Ring(a, wild(), white)
		p.Line(a, b, white)
		p.Polygon([]geom.Vec{a, b, xy(wild(), wild())}, white)
	}
	for _, p := range []*draw.Picture{p, clean} {
		p.Clear()
		p.Polygon([]geom.Vec{xy(0, 0), xy(40, 9), xy(9, 30)}, white)
	}
	if !bytes.Equal(p.Image().Pix, clean.Image().Pix) {
		t.Error("the pictures differ")
	}
}
