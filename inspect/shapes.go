package inspect

import (
	"encoding/binary"
	"image/color"
	"math"
	"net/http"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/inspect/watch"
)

// The kinds of shapes, as page/map.js knows them.
const (
	shapeRect = iota
	shapeDisc
	shapeRing
	shapeLine
	shapePolygon
	shapeLabel
)

// mostShapeBytes is room for half a million shapes. The rest are left out.
const mostShapeBytes = 12 << 20

// tape is a draw.Canvas that records what lies in a view. A shape is 32-bit words: its kind below a count of floats,
// its colour, and the floats.
type tape struct {
	view  geom.Rect
	pixel float64
	bytes []byte
}

type shapesRequest struct {
	View   geom.Rect
	Pixel  float64
	Layers string
	// Listed says that the page lists a query's points, which are then the ones to draw.
	Listed bool
}

func (in *Inspector) shapes(r shapesRequest) (reply, error) {
	const ground = watch.Grid | watch.Zones | watch.Influence | watch.Congestion
	layers, err := watch.ParseLayers(r.Layers)
	if err != nil {
		return nil, err
	}
	t := &tape{view: r.View, pixel: r.Pixel}
	in.Watcher().Draw(t, layers&ground, r.View)
	if layers&watch.Queries != 0 {
		report := in.report()
		if r.Listed {
			report = in.reportOnPage()
		}
		draw.Query(t, report, in.ai.Grid().TileSize())
	}
	if layers&watch.Agents != 0 && in.options.Draw != nil {
		if in.watcher.Try("Options.Draw", func() { in.options.Draw(t) }) == nil { // or else plain agents stand in
			layers &^= watch.Agents
		}
	}
	in.Watcher().Draw(t, layers&^(ground|watch.Queries), r.View)
	return t, nil
}

func (t *tape) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/octet-stream")
	_, _ = w.Write(t.bytes) // fails only if the browser has gone
}

// begin starts a shape, unless the box with those corners is out of view.
func (t *tape) begin(kind, floats int, c color.NRGBA, a, b geom.Vec) bool {
	v := &t.view
	seen := max(a.X, b.X) >= v.Min.X && min(a.X, b.X) <= v.Max.X && max(a.Y, b.Y) >= v.Min.Y && min(a.Y, b.Y) <= v.Max.Y
	seen = seen && len(t.bytes) < mostShapeBytes
	if seen {
		t.bytes = append(binary.LittleEndian.AppendUint32(t.bytes, uint32(kind|floats<<8)), c.A, c.B, c.G, c.R)
	}
	return seen
}

func (t *tape) put(floats ...float64) {
	for _, v := range floats {
		t.bytes = binary.LittleEndian.AppendUint32(t.bytes, math.Float32bits(float32(v)))
	}
}

func (t *tape) Rect(r geom.Rect, c color.NRGBA) {
	if t.begin(shapeRect, 4, c, r.Min, r.Max) {
		t.put(r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
	}
}

func (t *tape) Line(a, b geom.Vec, c color.NRGBA) {
	if a.Sub(b).LenSq() >= 9*t.pixel*t.pixel && t.begin(shapeLine, 4, c, a, b) {
		t.put(a.X, a.Y, b.X, b.Y)
	}
}

func (t *tape) circle(kind int, center geom.Vec, radius float64, c color.NRGBA) {
	if corner := (geom.Vec{X: radius, Y: radius}); radius >= 0 && t.begin(kind, 3, c, center.Sub(corner), center.Add(corner)) {
		t.put(center.X, center.Y, radius)
	}
}

func (t *tape) Disc(center geom.Vec, radius float64, c color.NRGBA) {
	t.circle(shapeDisc, center, radius, c)
}
func (t *tape) Ring(center geom.Vec, radius float64, c color.NRGBA) {
	t.circle(shapeRing, center, radius, c)
}

func (t *tape) Polygon(points []geom.Vec, c color.NRGBA) {
	if len(points) >= 3 && t.begin(shapePolygon, 2*len(points), c, t.view.Min, t.view.Max) {
		for _, p := range points {
			t.put(p.X, p.Y)
		}
	}
}

// Label has a float for each rune.
func (t *tape) Label(at geom.Vec, text string, c color.NRGBA) {
	if runes := []rune(text); t.begin(shapeLabel, 2+len(runes), c, at, at) {
		t.put(at.X, at.Y)
		for _, r := range runes {
			t.put(float64(r))
		}
	}
}
