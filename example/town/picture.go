package town

import (
	"image/color"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect/draw"
)

// Legend gives the name and the colour of each activity, in order.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		Patrolling:    {Label: "patrolling", Color: color.NRGBA{R: 0x5b, G: 0x8f, B: 0xd9, A: 0xff}},
		Investigating: {Label: "investigating", Color: color.NRGBA{R: 0xf2, G: 0xc9, B: 0x4c, A: 0xff}},
		Chasing:       {Label: "chasing", Color: color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xff}},
		TakingCover:   {Label: "taking cover", Color: color.NRGBA{R: 0x4c, G: 0xd1, B: 0x8a, A: 0xff}},
		Sneaking:      {Label: "intruder sneaking", Color: color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}},
		Fleeing:       {Label: "intruder fleeing", Color: color.NRGBA{R: 0xe8, G: 0x6b, B: 0xf0, A: 0xff}},
	}
}

// Draw draws every agent in the colour of its activity. Sight cones and routes would bury a crowd, so only
// some agents show theirs.
func (s *Scene) Draw(c draw.Canvas) {
	const detailed = 16
	legend, agents := Legend(), s.AI.Agents()
	colorOf := func(e noumiso.Entity) color.NRGBA {
		return legend[min(max(s.Activity(agents.Components(e).Blackboard), Patrolling), Fleeing)].Color
	}
	every := uint64(agents.Len()/detailed | 1)
	for e := range agents.All() {
		if faint := colorOf(e); e.Serial()%every == 0 {
			faint.A = 0x1c
			draw.Sight(c, s.AI, e, faint)
			faint.A = 0xa0
			draw.Route(c, s.AI, e, faint)
		}
	}
	for e := range agents.All() {
		draw.Agent(c, s.AI, e, colorOf(e))
	}
}
