package draw_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	stddraw "image/draw"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/internal/testkit/grids"
	"github.com/noumiso/noumiso/nav"
)

func TestBlendingMatchesTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	random := func() color.NRGBA {
		return color.NRGBA{R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32()), A: uint8(r.Uint32())}
	}
	for range 2000 {
		p, c := draw.NewPicture(box(0, 0, 1, 1), 1, random()), random()
		want := image.NewRGBA(p.Image().Rect)
		copy(want.Pix, p.Image().Pix)
		stddraw.Draw(want, want.Rect, image.NewUniform(c), image.Point{}, stddraw.Over)
		p.Disc(xy(0, 0), 5, c)
		for i, got := range p.Image().Pix {
			if d := int(got) - int(want.Pix[i]); d < -1 || d > 1 {
				t.Fatalf("blending %v gives %v, want %v", c, p.Image().Pix, want.Pix)
			}
		}
	}
}

func TestWallsCoverTheirTilesOnceWithoutSeams(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for _, width := range []int{7, 64, 150} {
		g, err := nav.NewGrid(width, 6, nav.Layout{TileSize: 0.7, Origin: xy(-3.1, 9)})
		if err != nil {
			t.Fatal(err)
		}
		runs := 0
		for y, odds := range []float64{1, 1, 0.5, 0, 0.98, 0.02} {
			for x := range width {
				wall := r.Float64() < odds
				g.SetWalkable(nav.Tile{X: x, Y: y}, !wall)
				if wall && (x == 0 || g.Walkable(nav.Tile{X: x - 1, Y: y})) {
					runs++
				}
			}
		}
		pixels := width*23/10 | 1
		p := &boxCounter{Picture: draw.NewPicture(g.Bounds(), pixels, black)}
		draw.Walls(p, g, color.NRGBA{R: 255, A: 100})
		if p.boxes != runs {
			t.Errorf("width %d: %d boxes for %d runs", width, p.boxes, runs)
		}
		perTile := float64(pixels) / float64(width)
		for i := range len(p.Image().Pix) / 4 {
			x, y, want := i%pixels, i/pixels, uint8(100)
			if g.Walkable(nav.Tile{X: int((float64(x) + 0.5) / perTile), Y: int((float64(y) + 0.5) / perTile)}) {
				want = 0
			}
			// A pixel whose middle is exactly between two tiles may show either.
			tie := (2*x+1)*width%(2*pixels) == 0 || (2*y+1)*width%(2*pixels) == 0
			if got := p.Image().RGBAAt(x, y).R; got != want && (!tie || got != 100-want) {
				t.Fatalf("width %d: pixel (%d, %d) is %d, want %d", width, x, y, got, want)
			}
		}
	}
}

type boxCounter struct {
	*draw.Picture
	boxes int
}

func (c *boxCounter) Rect(r geom.Rect, ink color.NRGBA) {
	c.boxes++
	c.Picture.Rect(r, ink)
}

func TestClearReturnsToWhatWasKept(t *testing.T) {
	p := sheet()
	p.Rect(box(0, 0, 4, 5), white)
	p.Keep()
	p.Disc(xy(9, 9), 8, white)
	p.Clear()
	if area, _ := inked(p); area != 20 {
		t.Errorf("%v pixels are left, want 20", area)
	}
}

func TestLegendLiesBelowTheViewAndReplacesTheLast(t *testing.T) {
	var entries []draw.LegendEntry
	for i := range 5 {
		entries = append(entries, draw.LegendEntry{Label: strings.Repeat("team ", i), Color: color.NRGBA{G: uint8(100 + i), A: 255}})
	}
	render := func(captions ...string) []byte {
		p := draw.NewPicture(box(0, 0, 120, 50), 120, black)
		p.Disc(xy(60, 45), 20, white)
		view := bytes.Clone(p.Image().Pix)
		for _, caption := range captions {
			p.Legend(entries, caption)
		}
		strip, intact := bytes.CutPrefix(p.Image().Pix, view)
		if !intact {
			t.Error("the legend changed the view")
		}
		return strip
	}
	strip := render("frame 2")
	for _, e := range entries {
		if n := bytes.Count(strip, []byte{0, e.Color.G, 0, 255}); n != 100 {
			t.Errorf("the swatch of %q has %d pixels, want 100", e.Label, n)
		}
	}
	if bytes.Equal(strip, render("frame 1")) || !bytes.Equal(strip, render("frame 1", "frame 2")) {
		t.Error("the strip does not show the last caption alone")
	}
}

func TestNewPictureNamesMisuse(t *testing.T) {
	for _, c := range []struct {
		view   geom.Rect
		pixels int
		want   string
	}{
		{box(0, 0, 1, 1), 0, "1 to 8192"}, {box(0, 0, 1, 1), 8193, "1 to 8192"},
		{box(0, 0, 1, 0), 9, "finite and positive"}, {box(0, 0, math.NaN(), 1), 9, "finite and positive"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("%v at %d pixels panics with %q, want %q", c.view, c.pixels, got, c.want)
				}
			}()
			draw.NewPicture(c.view, c.pixels, black)
		}()
	}
}

func TestFencesAreBarsAndALedgePointsTheWayOver(t *testing.T) {
	g := grids.Blank(t, 4, 1)
	grids.FenceAlong(g, 1, 0, 1, 1, grids.Screen)
	grids.FenceAlong(g, 3, 0, 3, 1, grids.Ledge)
	p := draw.NewPicture(g.Bounds(), 400, black)
	draw.Walls(p, g, color.NRGBA{R: 255, A: 255})
	for x, want := range map[int]uint8{80: 0, 92: 255, 108: 255, 200: 0, 292: 0, 300: 255, 320: 255} {
		if got := p.Image().RGBAAt(x, 50).R; got != want {
			t.Errorf("pixel %d is %d, want %d", x, got, want)
		}
	}
}
