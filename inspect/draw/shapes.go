package draw

import (
	"image"
	"image/color"
	"math"

	"github.com/noumiso/noumiso/geom"
)

// leastRadius, in pixels, covers at least a quarter of some pixel wherever the centre falls.
const leastRadius = 0.7

// Rect fills a box. Its sides snap to the nearest pixel edges, so that boxes that abut leave no seam.
func (p *Picture) Rect(r geom.Rect, c color.NRGBA) {
	if r.Min.X < r.Max.X && r.Min.Y < r.Max.Y {
		low, high := p.toPixels(r.Min), p.toPixels(r.Max)
		left, right := snap(low.X, high.X, p.width)
		top, bottom := snap(low.Y, high.Y, p.height)
		p.fill(image.Rect(left, top, right, bottom), c)
	}
}

func snap(low, high float64, limit int) (first, end int) {
	from, to := math.Floor(low+0.5), math.Floor(high+0.5)
	if from == to {
		from = math.Floor(low)
		to = from + 1
	}
	return whole(from, limit), whole(to, limit)
}

// Disc fills a circle. A negative radius draws nothing.
func (p *Picture) Disc(center geom.Vec, radius float64, c color.NRGBA) {
	if radius >= 0 {
		p.disc(p.toPixels(center), radius*p.scale, newInk(c))
	}
}

func (p *Picture) disc(center geom.Vec, radius float64, k ink) {
	radius = max(radius, leastRadius)
	// An edge that fades over one pixel adds π/12 to the area; this takes it back.
	p.circle(center, radius-1/float64(24*radius), true, k)
}

// Ring draws a circle as a hairline. A negative radius draws nothing.
func (p *Picture) Ring(center geom.Vec, radius float64, c color.NRGBA) {
	if radius >= 0 {
		p.circle(p.toPixels(center), max(float64(radius*p.scale), leastRadius), false, newInk(c))
	}
}

func (p *Picture) circle(center geom.Vec, radius float64, filled bool, k ink) {
	if !center.IsFinite() || math.IsInf(radius, 0) {
		return
	}
	outer, inner := radius+1, max(radius-1, 0)
	if filled {
		outer, inner = radius+0.5, radius-0.5
	}
	solid := k.opacity(1)
	// Pixels are sampled at their middles.
	center = center.Sub(geom.Vec{X: 0.5, Y: 0.5})
	top, bottom := whole(center.Y-outer+1, p.height), whole(center.Y+outer+1, p.height)
	for y := top; y < bottom; y++ {
		row, dy := p.row(y), float64(y)-center.Y
		rise := float64(dy * dy)
		left, right := p.chord(center.X, outer, rise)
		holeLeft, holeRight := p.chord(center.X, inner, rise)
		for x := left; x < right; x++ {
			if x >= holeLeft && x < holeRight {
				if filled {
					k.over(row[4*x:], solid)
				} else {
					x = holeRight - 1
				}
				continue
			}
			dx := float64(x) - center.X
			distance := math.Sqrt(float64(dx*dx) + rise)
			share := outer - distance
			if !filled {
				share = 1 - math.Abs(distance-radius)
			}
			k.over(row[4*x:], k.opacity(share))
		}
	}
}

// chord returns the pixels of a row that are inside a circle. Rise is the row's squared distance from the centre.
func (p *Picture) chord(centerX, radius, rise float64) (first, end int) {
	square := float64(radius*radius) - rise
	if square <= 0 {
		return 0, 0
	}
	half := math.Sqrt(square)
	return whole(centerX-half+1, p.width), whole(centerX+half+1, p.width)
}

// Line draws a hairline from a to b.
func (p *Picture) Line(a, b geom.Vec, c color.NRGBA) { p.line(p.toPixels(a), p.toPixels(b), newInk(c)) }

func (p *Picture) line(a, b geom.Vec, k ink) {
	d := b.Sub(a)
	if !d.IsFinite() {
		return
	}
	if d.LenSq() < 1 {
		p.disc(a.Add(d.Scale(0.5)), 0, k)
		return
	}
	// From here on X is the axis along which the line is longer.
	columns, rows, stepX, stepY := p.width, p.height, 4, p.image.Stride
	if math.Abs(d.Y) > math.Abs(d.X) {
		a, b, d = transpose(a), transpose(b), transpose(d)
		columns, rows, stepX, stepY = rows, columns, stepY, stepX
	}
	slope := d.Y / d.X
	reach := float64(math.Sqrt(1+float64(slope*slope)) / 2) // half the line's thickness along Y
	anchor := nearer(a, b)
	from, to := min(a.X, b.X), max(a.X, b.X)
	left, right := span(from, to, columns)
	for x := left; x < right; x++ {
		along := overlap(from, to, x)
		middle := anchor.Y + float64((float64(x)+0.5-anchor.X)*slope)
		top, bottom := span(middle-reach, middle+reach, rows)
		for y := top; y < bottom; y++ {
			k.over(p.image.Pix[x*stepX+y*stepY:], k.opacity(along*overlap(middle-reach, middle+reach, y)))
		}
	}
}

func transpose(v geom.Vec) geom.Vec { return geom.Vec{X: v.Y, Y: v.X} }

// nearer returns the end of a segment to measure from: a far one would swamp the pixels in rounding.
func nearer(a, b geom.Vec) geom.Vec {
	if math.Abs(a.X)+math.Abs(a.Y) <= math.Abs(b.X)+math.Abs(b.Y) {
		return a
	}
	return b
}

// overlap returns how much of a pixel's side an interval covers.
func overlap(low, high float64, pixel int) float64 {
	return min(high, float64(pixel+1)) - max(low, float64(pixel))
}
