package main

import (
	"image/color"
	"slices"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// markColors tell classes of object apart.
var markColors = [...]uint32{0xffc53d, 0x4cc9f0, 0xff6b8a, 0x6ee07a, 0xc099ff, 0xff9447, 0xf2f2f2, 0x2fd4b5}

// picture is a drawing in tiles, whose legend lists only what it holds.
type picture struct {
	*draw.Picture
	legend []draw.LegendEntry
	pixel  float64 // in tiles
}

func newPicture(view geom.Rect) *picture {
	size := view.Max.Sub(view.Min)
	long := int(max(size.X, size.Y, 1) + 0.5)
	// A whole number of pixels to a tile keeps the tiles even.
	pixels := min(long*((1024+long-1)/long), 4096)
	// A thin map is padded, to leave the legend room.
	view.Max = view.Min.Add(geom.Vec{X: max(size.X, float64(long)/2), Y: max(size.Y, float64(long)/64)})
	return &picture{Picture: draw.NewPicture(view, pixels, rgb(0)), pixel: float64(long) / float64(pixels)}
}

// use adds an entry to the legend, once.
func (p *picture) use(e draw.LegendEntry) color.NRGBA {
	if !slices.Contains(p.legend, e) {
		p.legend = append(p.legend, e)
	}
	return e.Color
}

// mark returns a colour for a label. Those that come after the colours have run out share the last.
func (p *picture) mark(label string, labels *[]string) color.NRGBA {
	i := slices.Index(*labels, label)
	if last := len(markColors) - 1; i < 0 && len(*labels) == last {
		i, label = last, "others"
	} else if i < 0 {
		i, *labels = len(*labels), append(*labels, label)
	}
	return p.use(draw.LegendEntry{Label: label, Color: rgb(markColors[i])})
}

// runs draws a box for each run of like tiles along a row, unless its colour is the zero one.
func (p *picture) runs(origin geom.Vec, width, height int, at func(nav.Tile) color.NRGBA) {
	for y := range height {
		for end := 0; end < width; {
			x, c := end, at(nav.Tile{X: end, Y: y})
			for end < width && at(nav.Tile{X: end, Y: y}) == c {
				end++
			}
			if c.A != 0 {
				p.Rect(geom.Rect{Min: origin.Add(corner(x, y)), Max: origin.Add(corner(end, y+1))}, c)
			}
		}
	}
}

func drawMap(m *mapfile.Map) *picture {
	p := newPicture(m.Grid.Bounds())
	width, height := m.Grid.Size()
	var used [len(grounds)]bool
	p.runs(m.Grid.Bounds().Min, width, height, func(t nav.Tile) color.NRGBA {
		kind := groundAt(m.Grid, t)
		used[kind] = true
		return grounds[kind].Color
	})
	for kind, entry := range grounds {
		if used[kind] && ground(kind) != floor {
			p.use(entry)
		}
	}
	p.fences(m.Grid)
	return p
}

var fenceColor = rgb(0xd9dde8)

func (p *picture) fences(g *nav.Grid) {
	if g.HasFences() {
		draw.Fences(p.Picture, g, p.use(draw.LegendEntry{Label: "fence", Color: fenceColor}))
	}
}

// drawLayers shows the painted cells of a map that makes no grid.
func drawLayers(layers []mapfile.Layer) *picture {
	var view geom.Rect
	for _, l := range layers {
		low, high := corner(l.X, l.Y), corner(l.X+l.Width, l.Y+l.Height)
		if view.Min == view.Max {
			view = geom.Rect{Min: low, Max: high}
		} else if l.Width > 0 {
			view.Min = geom.Vec{X: min(view.Min.X, low.X), Y: min(view.Min.Y, low.Y)}
			view.Max = geom.Vec{X: max(view.Max.X, high.X), Y: max(view.Max.Y, high.Y)}
		}
	}
	p := newPicture(view)
	p.layers(layers)
	return p
}

func corner(x, y int) geom.Vec { return geom.Vec{X: float64(x), Y: float64(y)} }

// shade gives a tile id a dull colour, unlike those of the ids next to it.
func shade(id uint32) color.NRGBA { return rgb(0x282828 + (id*0x9e3779b1>>8)&0x3f3f3f) }

func (p *picture) layers(layers []mapfile.Layer) {
	p.use(draw.LegendEntry{Label: "tiles, shaded by id", Color: rgb(0x485058)})
	for _, l := range layers {
		p.runs(corner(l.X, l.Y), l.Width, l.Height, func(t nav.Tile) color.NRGBA {
			cell := l.Cells[t.Y*l.Width+t.X]
			if cell == 0 {
				return color.NRGBA{}
			}
			return shade(cell)
		})
	}
}

// stroke draws a line about three pixels wide, or one among many.
func (p *picture) stroke(points []geom.Vec, bold bool, c color.NRGBA) {
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		if along := b.Sub(a).Unit().Scale(1.25 * p.pixel); bold {
			across := along.Perp()
			p.Polygon([]geom.Vec{a.Add(across), b.Add(across), b.Sub(across), a.Sub(across)}, c)
		} else {
			p.Line(a, b, c)
		}
	}
}

func (p *picture) objects(objects []mapfile.Object) {
	var labels []string
	for _, o := range objects {
		label := o.Type
		if label == "" {
			label = "no class"
		}
		c := p.mark(label, &labels)
		across := geom.Direction(o.Angle)
		x, y := across.Scale(o.Size.X/2), across.Perp().Scale(o.Size.Y/2)
		start := o.Position.Sub(x).Sub(y)
		p.stroke([]geom.Vec{start, o.Position.Add(x).Sub(y), o.Position.Add(x).Add(y), o.Position.Sub(x).Add(y), start}, false, c)
		line := slices.Concat([]geom.Vec{o.Position}, o.Points)
		if o.Closed {
			line = append(line, o.Position)
		}
		p.stroke(line, true, c)
		p.Disc(o.Position, 4*p.pixel, c)
	}
}

func (p *picture) save(name, caption string) error {
	p.Legend(p.legend, caption)
	return cli.WritePNG(name, p.Picture)
}

var pathColor = rgb(0xffc53d)

// pathPicture draws a lone path boldly, and many so faintly that the busiest ways stand out.
type pathPicture struct {
	*picture
	level *mapfile.Map
	alone bool
}

func (p *pathPicture) add(a answer) {
	center := func(t nav.Tile) geom.Vec {
		return p.level.Grid.Center(nav.Tile{X: t.X - p.level.First.X, Y: t.Y - p.level.First.Y})
	}
	if len(a.points) > 0 {
		c := p.use(draw.LegendEntry{Label: "path", Color: pathColor})
		if !p.alone {
			c.A = 0x38
		}
		line, offset := make([]geom.Vec, len(a.points)), geom.Vec{X: a.offset, Y: a.offset}.Scale(p.level.Grid.TileSize())
		for i, t := range a.points {
			line[i] = center(t).Add(offset)
		}
		p.stroke(line, p.alone, c)
	}
	if p.alone || len(a.points) == 0 {
		radius := max(6*p.pixel, 0.3)
		p.Disc(center(a.From), radius, p.use(draw.LegendEntry{Label: "start", Color: rgb(0x6ee07a)}))
		p.Disc(center(a.To), radius, p.use(draw.LegendEntry{Label: "goal", Color: rgb(0xff6b8a)}))
	}
}
