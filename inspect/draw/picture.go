package draw

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

const maxSide = 8192

// Picture is an antialiased [Canvas] in memory, with +X to the right and +Y down. A shape smaller than a pixel is
// enlarged to about one. Shapes are clipped to the view, and one with a NaN is left out, as is one with an infinity
// unless it is a box. Drawing does not allocate once warm. A Picture is not safe for concurrent use.
type Picture struct {
	image         *image.RGBA // the view, above the legend
	width, height int         // of the view, in pixels
	origin        geom.Vec
	scale         float64 // pixels per unit of the game
	background    color.NRGBA
	backdrop      []byte

	outline []geom.Vec // a polygon, in pixels
	cells   []float32  // see addEdge; all zero between polygons
}

// NewPicture returns a picture of view, filled with background. Its longer side has longSidePixels.
// It panics unless that is 1 to 8192, and view has a finite, positive width and height.
func NewPicture(view geom.Rect, longSidePixels int, background color.NRGBA) *Picture {
	if longSidePixels < 1 || longSidePixels > maxSide {
		panic(fmt.Sprintf("draw: a picture's long side is %d pixels: it must be 1 to %d", longSidePixels, maxSide))
	}
	size := view.Max.Sub(view.Min)
	scale := float64(longSidePixels) / max(size.X, size.Y)
	if !size.IsFinite() || size.X <= 0 || size.Y <= 0 || math.IsInf(scale, 0) {
		panic(fmt.Sprintf("draw: a picture's view is %v: its width and height must be finite and positive", view))
	}
	size = size.Scale(scale)
	p := &Picture{
		width: max(whole(size.X+0.5, maxSide), 1), height: max(whole(size.Y+0.5, maxSide), 1),
		origin: view.Min, scale: scale, background: background,
	}
	p.image = image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	p.fill(p.image.Rect, background)
	p.Keep()
	return p
}

// Image returns the picture's own pixels, not a copy. [Picture.Legend] may make the image taller.
func (p *Picture) Image() *image.RGBA { return p.image }

// Keep makes what is in the view now the backdrop that [Picture.Clear] returns to.
func (p *Picture) Keep() {
	p.backdrop = append(p.backdrop[:0], p.image.Pix[:p.height*p.image.Stride]...)
}

// Clear returns the view to its backdrop, which at first is the background. The legend stays.
func (p *Picture) Clear() { copy(p.image.Pix, p.backdrop) }

// growTo adds rows below the image until it has that many.
func (p *Picture) growTo(height int) {
	if more := height - p.image.Rect.Max.Y; more > 0 {
		p.image.Pix = slices.Concat(p.image.Pix, make([]byte, more*p.image.Stride))
		p.image.Rect.Max.Y = height
	}
}

func (p *Picture) toPixels(v geom.Vec) geom.Vec { return v.Sub(p.origin).Scale(p.scale) }

// whole rounds v down into 0 to limit. NaN gives 0. Every loop over pixels takes its bounds from here.
func whole(v float64, limit int) int {
	if v >= float64(limit) {
		return limit
	}
	if v > 0 {
		return int(v)
	}
	return 0
}

// span returns the pixels, from first to before end, that the interval from low to high touches.
func span(low, high float64, limit int) (first, end int) {
	return whole(low, limit), whole(math.Ceil(high), limit)
}

// ink is a colour ready to blend.
type ink struct {
	lanes uint64 // the colour made opaque; see spread
	alpha float64
}

func newInk(c color.NRGBA) ink {
	return ink{spread(uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | 0xff<<24), float64(c.A)}
}

const lowBytes = 0x00ff_00ff_00ff_00ff

// spread gives each channel of a pixel 16 bits, so that one product scales all four.
func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lowBytes }

// over blends the ink into the pixel at the start of pix, with an opacity of 0 to 255.
func (k ink) over(pix []byte, opacity uint64) {
	v := k.lanes*opacity + spread(binary.LittleEndian.Uint32(pix))*(255-opacity) + 0x0080_0080_0080_0080
	v = (v + v>>8&lowBytes) >> 8 & lowBytes // divides by 255
	binary.LittleEndian.PutUint32(pix, uint32(v|v>>24))
}

// opacity is the ink's on a pixel of which it covers a share. That is clamped to 0 to 1, and NaN is 0.
func (k ink) opacity(share float64) uint64 {
	if share > 0 {
		return uint64(int(float64(min(share, 1)*k.alpha) + 0.5))
	}
	return 0
}

func (p *Picture) row(y int) []byte { return p.image.Pix[y*p.image.Stride:][:p.image.Stride] }

func (p *Picture) fill(r image.Rectangle, c color.NRGBA) {
	k := newInk(c)
	r = r.Intersect(p.image.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := p.row(y)
		for x := r.Min.X; x < r.Max.X; x++ {
			k.over(row[4*x:], uint64(c.A))
		}
	}
}
