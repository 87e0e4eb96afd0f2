package watch

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/zones"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// Layers is a set of things to draw, combined with |.
type Layers uint32

// The layers, from the bottom up.
const (
	// Grid is the walls, and the links.
	Grid Layers = 1 << iota
	Zones
	Influence
	// These six are of the watched agent.
	Flow
	Sight
	Routes
	Formations
	Memories
	Queries
	Noises
	Agents
	// Everyone adds the sight, routes, formations and memories of the first 200 other agents in view.
	Everyone
)

var layerNames = [...]string{"grid", "zones", "influence", "flow", "sight", "routes", "formations", "memories", "queries", "noises", "agents", "everyone"}

// AllLayers is every layer that there is today.
const AllLayers Layers = 1<<len(layerNames) - 1

// ParseLayers reads names with commas between, as String writes them.
func ParseLayers(text string) (l Layers, err error) {
	for name := range strings.SplitSeq(text, ",") {
		if name = strings.ToLower(strings.TrimSpace(name)); name == "" {
			continue
		}
		i := slices.Index(layerNames[:], name)
		if i < 0 {
			return 0, fmt.Errorf("there is no layer %q; the layers are %v", name, AllLayers)
		}
		l |= 1 << i
	}
	return l, nil
}

func (l Layers) String() string {
	var names []string
	for i, name := range layerNames {
		if l>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ",")
}

type noise struct {
	sensors.Stimulus
	made float64
}

// age runs from 0 to 1 while a noise is shown.
func (w *Watcher) age(n noise) float64 { return (w.ai.Now() - n.made) / 0.8 }

func ink(rgb uint32, opacity float64) color.NRGBA {
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: uint8(255 * max(0, min(opacity, 1)))}
}

// Draw draws layers on a canvas. It may leave out what lies outside view; the zero view is the whole map.
func (w *Watcher) Draw(c draw.Canvas, layers Layers, view geom.Rect) {
	ai, g := w.ai, w.ai.Grid()
	if view == (geom.Rect{}) {
		view = g.Bounds()
	}
	if layers&Grid != 0 {
		draw.Walls(c, g, ink(0x3c4250, 1))
		for _, link := range g.Links() {
			c.Line(g.Center(link.From), g.Center(link.To), ink(0xc89be0, 0.8))
		}
	}
	if layers&Zones != 0 {
		w.drawZones(c)
	}
	for i, m := range w.access.Maps() {
		if layers&Influence != 0 {
			draw.Influence(c, g, m, ink([...]uint32{0xf05545, 0x5b9ff0, 0x8ac96b}[i%3], 0.55))
		}
	}
	if layers&Flow != 0 {
		draw.Field(c, ai.Field(w.agent), ink(0x6bc9c9, 0.5))
	}
	if layers&Everyone != 0 {
		w.drawOthers(c, layers, view)
	}
	w.drawAgent(c, w.agent, layers, 1)
	if layers&Queries != 0 {
		draw.Query(c, w.query, g.TileSize())
	}
	for _, n := range w.noises {
		if layers&Noises != 0 {
			c.Ring(n.Position, n.Radius*(0.15+0.85*w.age(n)), ink(0xf2c94c, 0.7*(1-w.age(n))))
		}
	}
	if layers&Agents != 0 {
		teams := [...]uint32{0x5b8fd9, 0xf06555, 0x8ac96b, 0xf2c94c, 0xc89be0, 0x6bc9c9, 0xf0f0f0, 0xf0a055}
		for e := range ai.Agents().All() {
			draw.Agent(c, ai, e, ink(teams[int(w.body(e).Team)%len(teams)], 1))
		}
	}
	if layers&^(Grid|Zones|Influence) != 0 && ai.Agents().Alive(w.agent) {
		c.Ring(ai.Agents().Position(w.agent), ai.Radius(w.agent)+0.4*g.TileSize(), ink(0xffffff, 1))
	}
}

func (w *Watcher) drawOthers(c draw.Canvas, layers Layers, view geom.Rect) {
	left := 200
	for e := range w.ai.Agents().All() {
		if at := w.ai.Agents().Position(e); e != w.agent && at.X >= view.Min.X && at.Y >= view.Min.Y && at.X <= view.Max.X && at.Y <= view.Max.Y {
			if w.drawAgent(c, e, layers, 0.4); left == 1 {
				return
			}
			left--
		}
	}
}

func (w *Watcher) drawAgent(c draw.Canvas, e systems.Entity, layers Layers, opacity float64) {
	if layers&Sight != 0 {
		draw.Sight(c, w.ai, e, ink(0xfff3c0, 0.13*opacity))
	}
	if layers&Routes != 0 {
		draw.Route(c, w.ai, e, ink(0x7fe0b0, opacity))
	}
	if layers&Formations != 0 {
		head := e
		if e == w.agent && w.ai.Leader(e) != 0 {
			head = w.ai.Leader(e)
		}
		draw.Squad(c, w.ai, head, ink(0xc89be0, opacity))
	}
	if layers&Memories != 0 {
		draw.Memory(c, w.ai, e, ink(0xff9d5c, opacity))
	}
}

func (w *Watcher) drawZones(c draw.Canvas) {
	g := w.ai.Grid()
	if w.zones == nil {
		w.zones = zones.New(g)
	}
	draw.Zones(c, g, w.zones.AppendZones(nil, nav.Mover{Class: w.body(w.agent).Class, Radius: w.ai.Radius(w.agent)}), ink(0x6b9fe9, 0.25))
}

func (w *Watcher) body(e systems.Entity) (a components.Agent) {
	if own := w.ai.Agents().Components(e).Agent; own != nil {
		a = *own
	}
	return a
}

// SenseName returns the name of one sense, as tree files write it.
func (w *Watcher) SenseName(s sensors.Sense) string { return w.access.SenseName(s) }
