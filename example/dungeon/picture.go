package dungeon

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
)

// Legend gives the name and the colour of each breed, and last of the hero.
func Legend() (legend []draw.LegendEntry) {
	inks := []color.NRGBA{{0xf0, 0x55, 0x45, 0xff}, {0xf2, 0xc9, 0x4c, 0xff}, {0x5f, 0xc0, 0x6a, 0xff}, {0xb0, 0x7c, 0xe8, 0xff}}
	for i, b := range breeds() {
		legend = append(legend, draw.LegendEntry{Label: b.name, Color: inks[i]})
	}
	return append(legend, draw.LegendEntry{Label: "hero", Color: color.NRGBA{0xff, 0xff, 0xff, 0xff}})
}

// Draw draws the hero's field of view, the last turn's steps, and everyone.
func (s *Scene) Draw(c draw.Canvas) {
	var view nav.FieldOfView
	grid, legend, half := s.AI.Grid(), Legend(), geom.Vec{X: 0.5, Y: 0.5}
	view.Look(grid, grid.TileAt(s.World.Position(s.Hero)), sightRange)
	for _, t := range view.AppendTiles(nil) {
		c.Rect(geom.Rect{Min: grid.Center(t).Sub(half), Max: grid.Center(t).Add(half)}, color.NRGBA{0xff, 0xe0, 0x90, 0x38})
	}
	for _, step := range s.AI.StepsTaken() {
		c.Line(step.From, step.To, color.NRGBA{0xff, 0xff, 0xff, 0x70})
	}
	for e := range s.AI.Agents().All() {
		ink := legend[len(legend)-1].Color
		if e != s.Hero {
			ink = legend[s.breedOf(s.World.Get(e).Blackboard)].Color
		}
		draw.Agent(c, s.AI, e, ink)
	}
}
