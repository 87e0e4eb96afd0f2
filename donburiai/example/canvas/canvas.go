// Package canvas draws noumiso's debug shapes with Ebitengine.
package canvas

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/noumiso/noumiso/geom"
)

// Batch is a draw.Canvas that gathers a whole frame's shapes into one call of DrawTriangles32.
type Batch struct {
	vertices []ebiten.Vertex
	indices  []uint32
	outline  []geom.Vec
	white    *ebiten.Image
}

// New returns an empty batch.
func New() *Batch {
	white := ebiten.NewImage(3, 3)
	white.Fill(color.White)
	return &Batch{white: white}
}

// Flush draws the shapes, and empties the batch.
func (b *Batch) Flush(screen *ebiten.Image) {
	screen.DrawTriangles32(b.vertices, b.indices, b.white, nil)
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}

// Polygon fills a fan from the first point. That is enough for convex shapes and for cones of sight.
func (b *Batch) Polygon(points []geom.Vec, c color.NRGBA) {
	first := uint32(len(b.vertices))
	for i, p := range points {
		b.vertices = append(b.vertices, ebiten.Vertex{
			DstX: float32(p.X), DstY: float32(p.Y), SrcX: 1, SrcY: 1,
			ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
		})
		if i >= 2 {
			b.indices = append(b.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// Rect fills a box.
func (b *Batch) Rect(r geom.Rect, c color.NRGBA) {
	b.Polygon([]geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}, c)
}

// Line draws a hairline.
func (b *Batch) Line(from, to geom.Vec, c color.NRGBA) {
	side := geom.Vec{X: from.Y - to.Y, Y: to.X - from.X}.Unit().Scale(0.5)
	b.Polygon([]geom.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, c)
}

// Disc fills a circle.
func (b *Batch) Disc(center geom.Vec, radius float64, c color.NRGBA) {
	b.Polygon(b.circle(center, radius), c)
}

// Ring draws a circle as a hairline.
func (b *Batch) Ring(center geom.Vec, radius float64, c color.NRGBA) {
	points := b.circle(center, radius)
	for i, p := range points {
		b.Line(p, points[(i+1)%len(points)], c)
	}
}

// circle returns an outline, with fewer corners for a smaller one. It is valid until the next call.
func (b *Batch) circle(center geom.Vec, radius float64) []geom.Vec {
	corners := min(4+2*int(radius), 48)
	b.outline = b.outline[:0]
	for i := range corners {
		b.outline = append(b.outline, center.Add(geom.Direction(2*math.Pi*float64(i)/float64(corners)).Scale(radius)))
	}
	return b.outline
}
