package fliers

import (
	"image/color"

	"github.com/noumiso/noumiso/inspect/draw"
)

// Legend gives the name and the colour of each kind of thing.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		sparrowTeam: {Label: "sparrow", Color: color.NRGBA{R: 0x5b, G: 0xb4, B: 0xf0, A: 0xff}},
		hawkTeam:    {Label: "hawk", Color: color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xff}},
		{Label: "taller", Color: color.NRGBA{R: 0xe8, G: 0xd8, B: 0xb0, A: 0xff}},
	}
}

// Draw shades the buildings by their heights, and draws everyone with the way that each hawk is going.
func (s *Scene) Draw(c draw.Canvas) {
	legend := Legend()
	draw.Heights(c, s.AI.Grid(), 2*ceiling, legend[hawkTeam+1].Color)
	for team := range uint8(hawkTeam + 1) {
		for e := range s.AI.Agents().Team(team) {
			if team == hawkTeam {
				draw.Route(c, s.AI, e, legend[team].Color)
			}
			draw.Agent(c, s.AI, e, legend[team].Color)
		}
	}
}
