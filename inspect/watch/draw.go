package watch

import (
	"image/color"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

func ink(rgb uint32, opacity float64) color.NRGBA {
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(255 * max(0, min(opacity, 1)))}
}

// Draw draws layers on a canvas. It may leave out what lies outside view; the zero view is the whole map.
func (w *Watcher) Draw(c draw.Canvas, layers Layers, view geom.Rect) {
	ai, g := w.ai(), w.ai().Grid()
	if view == (geom.Rect{}) {
		view = g.Bounds()
	}
	if layers&Grid != 0 {
		draw.Walls(c, g, ink(0x3c4250, 1))
		for _, link := range g.Links() {
			opacity := 0.8
			if link.Shut {
				opacity = 0.3
			}
			c.Line(g.Center(link.From), g.Center(link.To), ink(0xc89be0, opacity))
		}
	}
	if layers&Zones != 0 {
		w.drawZones(c)
	}
	for i, m := range w.inner().InfluenceMaps() {
		if layers&Influence != 0 {
			draw.Influence(c, g, m, ink([...]uint32{0xf05545, 0x5b9ff0, 0x8ac96b}[i%3], 0.55))
		}
	}
	if layers&Congestion != 0 {
		draw.Congestion(c, ai, ink(0xf05545, 0.7))
	}
	if layers&Flow != 0 {
		draw.Field(c, ai.Field(w.Agent()), ink(0x6bc9c9, 0.5))
	}
	if layers&Everyone != 0 {
		w.drawOthers(c, layers, view)
	}
	w.drawAgent(c, w.Agent(), layers, 1)
	if layers&Queries != 0 {
		draw.Query(c, w.inner().RecordedQuery(), g.TileSize())
	}
	if layers&Noises != 0 {
		for _, n := range w.inner().Noises() {
			age := n.Age(ai.Now())
			c.Ring(n.Position, n.Radius*(0.15+0.85*age), ink(0xf2c94c, 0.7*(1-age)))
		}
	}
	if layers&Agents != 0 {
		teams := [...]uint32{0x5b8fd9, 0xf06555, 0x8ac96b, 0xf2c94c, 0xc89be0, 0x6bc9c9, 0xf0f0f0, 0xf0a055}
		for e := range ai.Agents().All() {
			draw.Agent(c, ai, e, ink(teams[int(w.body(e).Team)%len(teams)], 1))
		}
	}
	if layers&^(Grid|Zones|Influence|Congestion) != 0 && ai.Agents().Alive(w.Agent()) {
		c.Ring(ai.Agents().Position(w.Agent()), ai.Radius(w.Agent())+0.4*g.TileSize(), ink(0xffffff, 1))
	}
}

func (w *Watcher) drawOthers(c draw.Canvas, layers Layers, view geom.Rect) {
	left := 200
	for e := range w.ai().Agents().All() {
		if at := w.ai().Agents().Position(e); e != w.Agent() && at.X >= view.Min.X && at.Y >= view.Min.Y && at.X <= view.Max.X && at.Y <= view.Max.Y {
			w.drawAgent(c, e, layers, 0.4)
			if left == 1 {
				return
			}
			left--
		}
	}
}

func (w *Watcher) drawAgent(c draw.Canvas, e systems.Entity, layers Layers, opacity float64) {
	if layers&Sight != 0 {
		draw.Sight(c, w.ai(), e, ink(0xfff3c0, 0.13*opacity))
	}
	if layers&Routes != 0 {
		draw.Route(c, w.ai(), e, ink(0x7fe0b0, opacity))
		if claim := w.inner().Claim(e); claim != nil {
			c.Disc(claim.At, claim.Radius, ink(0xd49bf5, 0.12*opacity))
			c.Ring(claim.At, claim.Radius, ink(0xd49bf5, opacity))
		}
	}
	if layers&Formations != 0 {
		head := e
		if e == w.Agent() && w.ai().Leader(e) != 0 {
			head = w.ai().Leader(e)
		}
		draw.Squad(c, w.ai(), head, ink(0xc89be0, opacity))
	}
	if layers&Memories != 0 {
		draw.Memory(c, w.ai(), e, ink(0xff9d5c, opacity))
		if e == w.Agent() { // friends share theirs
			draw.Search(c, w.ai(), e, ink(0xff9d5c, opacity/5))
		}
	}
}

// drawZones outlines the zones of the watched agent's class and size.
func (w *Watcher) drawZones(c draw.Canvas) {
	g, shade := w.ai().Grid(), ink(0x6b9fe9, 0.25)
	mover := nav.Mover{Class: w.body(w.Agent()).Class, Radius: w.ai().Radius(w.Agent())}
	layer, half := g.Layer(mover), geom.Vec{X: 0.5, Y: 0.5}.Scale(g.TileSize())
	for _, z := range w.inner().Zones(mover) {
		a, b := layer.Center(z.Min).Sub(half), layer.Center(z.Max).Add(half)
		for _, corner := range [...]geom.Vec{{X: a.X, Y: b.Y}, {X: b.X, Y: a.Y}} {
			c.Line(a, corner, shade)
			c.Line(b, corner, shade)
		}
	}
}

func (w *Watcher) ai() *systems.AI { return w.inner().AI() }

func (w *Watcher) body(e systems.Entity) (a components.Agent) {
	if own := w.ai().Agents().Components(e).Agent; own != nil {
		a = *own
	}
	return a
}
