package draw

import (
	"image/color"
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Polygon fills an outline that may be concave and wind either way, but does not cross itself.
// Fewer than three points draw nothing.
func (p *Picture) Polygon(points []geom.Vec, c color.NRGBA) {
	if len(points) < 3 {
		return
	}
	p.outline = p.outline[:0]
	first := p.toPixels(points[0])
	low, high, last, twiceArea := first, first, geom.Vec{}, 0.0
	for _, v := range points {
		v = p.toPixels(v)
		if !v.IsFinite() {
			return
		}
		p.outline = append(p.outline, v)
		low = geom.Vec{X: min(low.X, v.X), Y: min(low.Y, v.Y)}
		high = geom.Vec{X: max(high.X, v.X), Y: max(high.Y, v.Y)}
		v = v.Sub(first)
		twiceArea += float64(last.X*v.Y) - float64(last.Y*v.X)
		last = v
	}
	k, size := newInk(c), high.Sub(low)
	switch speck := math.Abs(twiceArea) < 2; {
	case speck && max(size.X, size.Y) <= 2:
		p.disc(low.Add(size.Scale(0.5)), 0, k)
	case speck:
		for i, v := range p.outline {
			p.line(v, p.outline[(i+1)%len(points)], k)
		}
	default:
		p.fillOutline(low, high, k)
	}
}

// fillOutline gives each pixel the exact share of it that is inside, and touches only the box from low to high.
func (p *Picture) fillOutline(low, high geom.Vec, k ink) {
	left, right := span(low.X, high.X, p.width)
	top, bottom := span(low.Y, high.Y, p.height)
	width, height := right-left, bottom-top
	if width <= 0 || height <= 0 {
		return
	}
	stride := width + 1
	if need := stride * height; need > len(p.cells) {
		p.cells = make([]float32, max(need, min(2*len(p.cells), (p.width+1)*p.height)))
	}
	corner := geom.Vec{X: float64(left), Y: float64(top)}
	a := p.outline[len(p.outline)-1]
	for _, b := range p.outline {
		addEdge(p.cells, width, height, a.Sub(corner), b.Sub(corner))
		a = b
	}
	for y := range height {
		cells, row := p.cells[y*stride:][:stride], p.row(top + y)[4*left:]
		var share float32
		var opacity uint64
		for x, change := range cells[:width] {
			if change != 0 {
				share += change
				opacity = k.opacity(math.Abs(float64(share)))
			}
			if opacity != 0 {
				k.over(row[4*x:], opacity)
			}
		}
		clear(cells)
	}
}

// addEdge adds the signed area to the right of an edge to rows of width+1 cells. A cell holds how much more of
// its pixel is covered than of the one to its left, so only the cells that the edge crosses change.
func addEdge(cells []float32, width, height int, a, b geom.Vec) {
	sign := 1.0
	if a.Y > b.Y {
		a, b, sign = b, a, -1
	}
	slope := (b.X - a.X) / (b.Y - a.Y)
	if math.IsNaN(slope) || math.IsInf(slope, 0) {
		return // level, so it bounds no area
	}
	anchor := nearer(a, b)
	top, bottom := span(a.Y, b.Y, height)
	for y := top; y < bottom; y++ {
		upper, lower := max(a.Y, float64(y)), min(b.Y, float64(y+1))
		from := anchor.X + float64((upper-anchor.Y)*slope)
		to := anchor.X + float64((lower-anchor.Y)*slope)
		addCrossing(cells[y*(width+1):][:width+1], min(from, to), max(from, to), sign*(lower-upper))
	}
}

// addCrossing adds the part of an edge that is in one row, where it spans from to to along X and drop along Y.
func addCrossing(row []float32, from, to, drop float64) {
	if to <= 0 {
		row[0] += float32(drop)
		return
	}
	const upright = 1e-6 // a least width, to divide by
	to = max(to, from+upright)
	steepness := drop / (to - from)
	if from < 0 {
		row[0] += float32(-from * steepness)
	}
	left, right := span(from, to, len(row)-1)
	for x := left; x < right; x++ {
		enter, leave := max(from-float64(x), 0), min(to-float64(x), 1)
		part := float64((leave - enter) * steepness)
		beyond := float64(part * (enter + leave) / 2)
		row[x] += float32(part - beyond)
		row[x+1] += float32(beyond)
	}
}
