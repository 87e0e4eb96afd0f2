package guards

import (
	"image/color"
	"slices"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Legend gives the colour for each value of the key "doing".
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		{Label: "patrolling", Color: color.NRGBA{R: 0x5b, G: 0x8f, B: 0xd9, A: 0xff}},
		{Label: "investigating", Color: color.NRGBA{R: 0x6c, G: 0xd6, B: 0xe0, A: 0xff}},
		{Label: "hiding", Color: color.NRGBA{R: 0x4c, G: 0xd1, B: 0x8a, A: 0xff}},
		{Label: "shooting", Color: color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xff}},
		{Label: "searching", Color: color.NRGBA{R: 0xf2, G: 0xc9, B: 0x4c, A: 0xff}},
		{Label: "sneaking", Color: color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}},
		{Label: "attacking", Color: color.NRGBA{R: 0xff, G: 0xc8, B: 0xf0, A: 0xff}},
		{Label: "fleeing", Color: color.NRGBA{R: 0xe8, G: 0x6b, B: 0xf0, A: 0xff}},
		{Label: "down", Color: color.NRGBA{R: 0x70, G: 0x70, B: 0x70, A: 0xff}},
	}
}

// Doing returns an agent's entry in the Legend. For a value that the tree file has added, that is the first.
func (s *Scene) Doing(e noumiso.Entity, legend []draw.LegendEntry) draw.LegendEntry {
	doing := s.doing.Get(s.World.Get(e).Blackboard)
	return legend[max(slices.IndexFunc(legend, func(l draw.LegendEntry) bool { return blackboard.NameOf(l.Label) == doing }), 0)]
}

// Draw draws every agent in the colour of what it is doing, with its shots and its wounds. Sight cones and routes would bury
// a crowd, so only some agents show theirs.
func (s *Scene) Draw(c draw.Canvas) {
	const detailed, tracerSeconds = 16, 0.1
	legend, agents := Legend(), s.AI.Agents()
	every := uint64(agents.Len()/detailed | 1)
	for e := range agents.All() {
		if faint := s.Doing(e, legend).Color; e.Serial()%every == 0 {
			faint.A = 0x10
			draw.Sight(c, s.AI, e, faint)
			faint.A = 0xa0
			draw.Route(c, s.AI, e, faint)
		}
	}
	for e := range agents.All() {
		b, at, tint := s.World.Get(e).Blackboard, s.World.Position(e), s.Doing(e, legend).Color
		if s.firedAt.IsSet(b) && s.AI.Now()-s.firedAt.Get(b) < tracerSeconds {
			c.Line(at, s.aimed.Get(b), color.NRGBA{R: 0xff, G: 0xe8, B: 0xb0, A: 0xff})
		}
		if hp := s.hp.Get(b); hp > 0 && hp < 100 {
			bar := at.Add(geom.Vec{X: -0.6, Y: -0.9})
			c.Rect(geom.Rect{Min: bar, Max: bar.Add(geom.Vec{X: 1.2 * hp / 100, Y: 0.18})}, tint)
		}
		draw.Agent(c, s.AI, e, tint)
	}
}
