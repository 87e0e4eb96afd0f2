package draw_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	stddraw "image/draw"
	"image/gif"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

var (
	night = color.NRGBA{R: 22, G: 25, B: 33, A: 255}
	teams = []color.NRGBA{{R: 235, G: 87, B: 75, A: 255}, {R: 70, G: 150, B: 240, A: 255}, {R: 240, G: 200, B: 80, A: 255}}
)

// crowd returns what draws a frame of walkers, each a disc, a line and a translucent cone.
func crowd(p *draw.Picture, walkers int, size float64) func(frame int) {
	r, view := rand.New(rand.NewPCG(7, 7)), p.Image().Rect.Max
	starts, headings := make([]geom.Vec, walkers), make([]geom.Vec, walkers)
	for i := range walkers {
		starts[i], headings[i] = xy(r.Float64()*float64(view.X), r.Float64()*float64(view.Y)), geom.Direction(r.Float64()*7)
	}
	cone := make([]geom.Vec, 4)
	return func(frame int) {
		p.Clear()
		for i, u := range headings {
			at, side, c := starts[i].Add(u.Scale(float64(frame))), xy(-u.Y, u.X).Scale(4*size), teams[i%len(teams)]
			tip := at.Add(u.Scale(8 * size))
			cone[0], cone[1], cone[2], cone[3] = at, tip.Add(side), at.Add(u.Scale(6*size)), tip.Sub(side)
			p.Polygon(cone, color.NRGBA{R: c.R, G: c.G, B: c.B, A: 60})
			p.Line(at, tip, c)
			p.Disc(at, size*(1+float64(i%4)), c)
		}
	}
}

// play decodes an animation as a viewer would.
func play(t *testing.T, g *draw.GIF) (file *gif.GIF, screens []*image.RGBA, size int) {
	t.Helper()
	var data bytes.Buffer
	if err := g.Encode(&data); err != nil {
		t.Fatal(err)
	}
	size = data.Len()
	file, err := gif.DecodeAll(&data)
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, file.Config.Width, file.Config.Height))
	for i, frame := range file.Image {
		if file.Disposal[i] != gif.DisposalNone {
			t.Fatalf("frame %d has disposal %d", i, file.Disposal[i])
		}
		stddraw.Draw(screen, frame.Rect, frame, frame.Rect.Min, stddraw.Over)
		screens = append(screens, snapshot(screen))
	}
	return file, screens, size
}

func snapshot(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: bytes.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
}

func TestGIFKeepsFlatColorsAndStaysClose(t *testing.T) {
	p, g := draw.NewPicture(box(0, 0, 200, 150), 200, night), draw.NewGIF(time.Second/25)
	render := crowd(p, 40, 3)
	var frames []*image.RGBA
	for i := range 12 {
		render(i)
		g.Add(p)
		frames = append(frames, snapshot(p.Image()))
	}
	_, screens, _ := play(t, g)
	for i, want := range frames {
		worst, total, colors := 0, 0, map[color.RGBA]bool{}
		for j, v := range want.Pix {
			d := int(v) - int(screens[i].Pix[j])
			worst, total = max(worst, d, -d), total+max(d, -d)
		}
		for j := range 200 * 150 {
			x, y := j%200, j/200
			c := want.RGBAAt(x, y)
			colors[c] = true
			flat := c == want.RGBAAt(x+1, y) && c == want.RGBAAt(x, y+1) && c == want.RGBAAt(x+1, y+1)
			if got := screens[i].RGBAAt(x, y); flat && got != c {
				t.Fatalf("frame %d: the flat pixel (%d, %d) is %v, want %v", i, x, y, got, c)
			}
		}
		mean := float64(total) / (3 * 200 * 150)
		t.Logf("frame %d: %d colours; channels are off by %.2f, and at worst %d", i, len(colors), mean, worst)
		if len(colors) < 1000 || worst > 24 || mean > 1 {
			t.Errorf("frame %d is too plain a test, or too far off", i)
		}
	}
}

func TestGIFIsExactUpTo255Colors(t *testing.T) {
	p, g := draw.NewPicture(box(0, 0, 255, 1), 255, black), draw.NewGIF(0)
	for x := range 255 {
		p.Rect(box(float64(x), 0, float64(x+1), 1), color.NRGBA{G: uint8(x), A: 255})
	}
	g.Add(p)
	if _, screens, _ := play(t, g); !bytes.Equal(screens[0].Pix, p.Image().Pix) {
		t.Error("the frame differs")
	}
}

func TestGIFStoresOnlyChanges(t *testing.T) {
	p, g := draw.NewPicture(box(0, 0, 200, 150), 200, night), draw.NewGIF(time.Second/30)
	crowd(p, 20, 2)(0)
	g.Add(p)
	_, _, first := play(t, g)
	g.Add(p)
	p.Rect(box(10, 20, 15, 24), white)
	g.Add(p)
	file, _, size := play(t, g)
	if size-first > 100 || file.Image[2].Rect != image.Rect(10, 20, 15, 24) {
		t.Errorf("two more frames take %d bytes, and the last covers %v", size-first, file.Image[2].Rect)
	}
	if !slices.Equal(file.Delay, []int{3, 4, 3}) || file.LoopCount != 0 {
		t.Errorf("delays %v and loop count %d, want a tenth of a second for ever", file.Delay, file.LoopCount)
	}
}

func TestGIFGrowsWithItsFrames(t *testing.T) {
	p, g := sheet(), draw.NewGIF(time.Second)
	g.Add(p)
	p.Legend(nil, "hi")
	g.Add(p)
	if _, screens, _ := play(t, g); !bytes.Equal(screens[1].Pix, p.Image().Pix) {
		t.Error("the taller frame differs")
	}
}

func TestGIFErrors(t *testing.T) {
	g := draw.NewGIF(time.Second)
	if g.Encode(io.Discard) == nil {
		t.Error("an empty GIF was encoded")
	}
	g.Add(sheet())
	r, w := io.Pipe()
	r.CloseWithError(io.ErrShortWrite)
	if err := g.Encode(w); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestDrawingDoesNotAllocate(t *testing.T) {
	p := sheet()
	render := crowd(p, 50, 2)
	if n := testing.AllocsPerRun(5, func() { render(0); p.Ring(xy(9, 9), 5, white); p.Rect(box(1, 1, 5, 5), white) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkCrowd has 10,000 each of discs, lines and polygons on 1000 by 750 pixels.
func BenchmarkCrowd(b *testing.B) {
	p := draw.NewPicture(box(0, 0, 1000, 750), 1000, night)
	render := crowd(p, 10_000, 1)
	b.Run("draw", func(b *testing.B) {
		for b.Loop() {
			render(0)
		}
	})
	b.Run("GIF", func(b *testing.B) {
		g := draw.NewGIF(0)
		for frame := 0; b.Loop(); frame++ {
			b.StopTimer()
			render(frame % 50)
			b.StartTimer()
			g.Add(p)
		}
	})
}
