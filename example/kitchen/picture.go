package kitchen

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/htn"
)

var (
	white = color.NRGBA{R: 0xf0, G: 0xf0, B: 0xf0, A: 0xff}
	grey  = color.NRGBA{R: 0x9a, G: 0xa3, B: 0xb5, A: 0xff}
	dark  = color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff}
	fire  = color.NRGBA{R: 0xf0, G: 0x85, B: 0x55, A: 0xff}
	water = color.NRGBA{R: 0x6b, G: 0x9f, B: 0xe9, A: 0xff}
	broth = color.NRGBA{R: 0xd9, G: 0xa8, B: 0x5b, A: 0xff}
	green = color.NRGBA{R: 0x8a, G: 0xc9, B: 0x6b, A: 0xff}
	plum  = color.NRGBA{R: 0xc8, G: 0x9b, B: 0xe0, A: 0xff}
)

// Legend gives the colour of each cook and of each kind of step.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		{Label: "chef", Color: white}, {Label: "helper", Color: grey}, {Label: "Heat", Color: fire}, {Label: "Cut", Color: green},
		{Label: "Add", Color: water}, {Label: "Dissolve", Color: broth}, {Label: "Pour", Color: broth}, {Label: "Serve", Color: plum},
	}
}

// label writes on a canvas that can.
func label(c draw.Canvas, at geom.Vec, text string, ink color.NRGBA) {
	if p, ok := c.(draw.Labeller); ok {
		p.Label(at, text, ink)
	}
}

// Draw draws the kitchen, and below it the plan.
func (s *Scene) Draw(c draw.Canvas) {
	b, pot := s.board(), geom.Vec{X: 16, Y: 1.3}
	soup := water
	if s.ready.Get(b) {
		soup = broth
	}
	c.Disc(pot, 0.6, soup)
	if s.hot.Get(b) {
		c.Ring(pot, 0.75, fire)
	}
	for i, ink := range []color.NRGBA{white, green} {
		switch at := (geom.Vec{X: 8.5 + float64(15*i), Y: 1.4}); {
		case s.added[i].Get(b):
			c.Disc(pot.Add(geom.Vec{X: float64(0.25 * float64(2*i-1))}), 0.18, ink)
		case s.cut[i].Get(b):
			c.Ring(at, 0.4, ink)
		case s.stocked[i].Get(b):
			c.Disc(at, 0.4, ink)
		}
	}
	for i, name := range []string{"tofu", "pot", "leek"} {
		label(c, geom.Vec{X: 8 + float64(7.5*float64(i)), Y: 0.05}, name, grey)
	}
	label(c, geom.Vec{X: 15.3, Y: 8.2}, "hatch", grey)
	draw.Agent(c, s.AI, s.Chef, white)
	draw.Agent(c, s.AI, s.Helper, grey)
	if plan := s.Plan().Current(); plan != nil {
		s.chart(c, plan)
	}
}

// chart is a Gantt chart of the steps one after another as they are written, above the same steps as they have run and are due.
func (s *Scene) chart(c draw.Canvas, plan *htn.Plan) {
	const left, perSecond, written, scheduled, pitch = 4.5, 1.2, 10.6, 13.4, 1.4
	x := func(seconds float64) float64 { return left + float64(perSecond*seconds) }
	row := func(i int) float64 { return scheduled + float64(pitch*float64(i)) }
	bars, total := s.timeline.forecast(s.Plan(), s.AI.Now()), 0.
	first, last := s.AI.Now(), s.AI.Now()
	for _, b := range bars {
		first, last = min(first, b.start), max(last, b.end)
	}
	box := func(from, to, y float64) geom.Rect {
		return geom.Rect{Min: geom.Vec{X: x(from), Y: y}, Max: geom.Vec{X: x(to) - 0.08, Y: y + 1.1}}
	}
	for i, b := range bars {
		step, line := plan.Step(i), row(2)
		if !step.Unattended() {
			line = row(step.Agent())
		}
		drawStep(c, box(total, total+step.Seconds(), written), step, false)
		drawStep(c, box(b.start-first, b.end-first, line), step, b.progress == htn.Waiting)
		total += step.Seconds()
	}
	label(c, geom.Vec{X: 0.5, Y: written - 1}, fmt.Sprintf("Written order: %g s", total), white)
	label(c, geom.Vec{X: 0.5, Y: scheduled - 1}, fmt.Sprintf("Schedule: %.1f s", last-first), white)
	for i, name := range []string{"chef", "helper", "unattended"} {
		label(c, geom.Vec{X: 1, Y: row(i) + 0.2}, name, grey)
	}
	now := x(s.AI.Now() - first)
	c.Line(geom.Vec{X: now, Y: scheduled - 0.3}, geom.Vec{X: now, Y: row(3)}, white)
}

func drawStep(c draw.Canvas, box geom.Rect, step htn.Step, faint bool) {
	const letterWidth = 0.3
	ink, legend := grey, Legend()
	if i := slices.IndexFunc(legend, func(e draw.LegendEntry) bool { return e.Label == step.Task() }); i >= 0 {
		ink = legend[i].Color
	}
	if faint {
		ink.A = 0x90
	}
	c.Rect(box, ink)
	for _, text := range []string{step.String(), step.Task()} {
		if float64(len(text)) <= (box.Max.X-box.Min.X)/letterWidth {
			label(c, box.Min.Add(geom.Vec{X: 0.08, Y: 0.2}), text, dark)
			return
		}
	}
}
