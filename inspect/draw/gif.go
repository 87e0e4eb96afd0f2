package draw

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"slices"
	"time"
)

// tick is the unit of a GIF's delays.
const tick = 10 * time.Millisecond

// GIF is a looping animation. Each frame is compressed as it is added, and stores only the pixels that changed,
// in a palette of its own. If those have at most 255 colours, all are exact. Otherwise the colours of flat areas
// are, up to 192 a frame, and the rest take a near one, without dither. What is translucent in a picture is shown
// over black. A GIF is not safe for concurrent use.
type GIF struct {
	delay   time.Duration
	frames  int
	screen  image.Point
	blocks  []byte // the encoded frames
	err     error
	size    image.Point // of the last frame
	source  []rgb       // the last frame as it was given
	shown   []rgb       // and as a viewer has it
	changes []change
	palette palette
}

type change struct{ x, y, tone int32 }

// NewGIF returns an animation with no frames. The delay is held to 20 ms to 10 minutes, since browsers slow down
// anything quicker. The format counts in hundredths of a second, so frames alternate to keep the mean.
func NewGIF(frameDelay time.Duration) *GIF {
	return &GIF{delay: frameDelay}
}

// Add appends the picture as it is now. Frames should have one size; others are drawn from the top left corner.
func (g *GIF) Add(p *Picture) {
	frame := g.paint(g.compare(p.image))
	delay := min(max(g.delay, 2*tick), 10*time.Minute)
	elapsed := func(frames int) int { return int((time.Duration(frames)*delay + tick/2) / tick) }
	g.screen = image.Pt(max(g.screen.X, g.size.X), max(g.screen.Y, g.size.Y))
	// The library encodes only whole files. One of a single frame is a header, that frame and an end mark.
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image: []*image.Paletted{frame}, Delay: []int{elapsed(g.frames+1) - elapsed(g.frames)},
		Disposal: []byte{gif.DisposalNone}, Config: image.Config{Width: g.size.X, Height: g.size.Y},
	})
	g.frames++
	if err == nil {
		const headerSize = 13
		g.blocks = append(g.blocks, file.Bytes()[headerSize:file.Len()-1]...)
	} else if g.err == nil {
		g.err = fmt.Errorf("frame %d of the GIF: %w", g.frames, err)
	}
}

// compare lists the pixels to store, counts their colours, and returns the box around them.
func (g *GIF) compare(img *image.RGBA) image.Rectangle {
	if size := img.Rect.Size(); size != g.size {
		g.size, g.source = size, slices.Repeat([]rgb{noColor}, size.X*size.Y)
		g.shown = slices.Clone(g.source)
	}
	g.changes = g.changes[:0]
	g.palette.reset()
	var box image.Rectangle
	for y := range g.size.Y {
		before := len(g.changes)
		row, shown, source := img.Pix[y*img.Stride:], g.shown[y*g.size.X:], g.source[y*g.size.X:][:g.size.X]
		for x, old := range source {
			c := rgbAt(row, 4*x)
			source[x] = c
			if c == shown[x] {
				continue
			}
			// A pixel that was approximated on an edge is stored again once it lies in a flat area.
			if flat := isFlat(img, x, y); flat || c != old {
				g.changes = append(g.changes, change{int32(x), int32(y), g.palette.count(c, flat)})
			}
		}
		if added := g.changes[before:]; len(added) > 0 {
			box = box.Union(image.Rect(int(added[0].x), y, int(added[len(added)-1].x)+1, y+1))
		}
	}
	return box
}

// isFlat reports whether a pixel has its own colour both beside it and above or below it.
func isFlat(img *image.RGBA, x, y int) bool {
	i := y*img.Stride + 4*x
	c := rgbAt(img.Pix, i)
	return (x > 0 && rgbAt(img.Pix, i-4) == c || x+1 < img.Rect.Max.X && rgbAt(img.Pix, i+4) == c) &&
		(y > 0 && rgbAt(img.Pix, i-img.Stride) == c || y+1 < img.Rect.Max.Y && rgbAt(img.Pix, i+img.Stride) == c)
}

// paint returns the changes as a frame that is transparent elsewhere.
func (g *GIF) paint(box image.Rectangle) *image.Paletted {
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1) // the format has no empty frame
	}
	frame := image.NewPaletted(box, g.palette.choose())
	for _, c := range g.changes {
		x, y, index := int(c.x), int(c.y), g.palette.tones[c.tone].index
		if shown := &g.shown[y*g.size.X+x]; *shown != g.palette.chosen[index] {
			*shown = g.palette.chosen[index]
			frame.Pix[frame.PixOffset(x, y)] = index
		}
	}
	return frame
}

// Encode writes the frames so far as a file. More may be added afterwards. It is an error to have none.
func (g *GIF) Encode(w io.Writer) error {
	if g.err != nil {
		return g.err
	}
	if g.frames == 0 {
		return errors.New("the GIF has no frames")
	}
	const noGlobalPalette, loopForever, endMark = "\x00\x00\x00", "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00", ";"
	header := binary.LittleEndian.AppendUint16([]byte("GIF89a"), uint16(g.screen.X))
	header = binary.LittleEndian.AppendUint16(header, uint16(g.screen.Y))
	for _, part := range [][]byte{header, []byte(noGlobalPalette + loopForever), g.blocks, []byte(endMark)} {
		if _, err := w.Write(part); err != nil {
			return fmt.Errorf("writing the GIF: %w", err)
		}
	}
	return nil
}
