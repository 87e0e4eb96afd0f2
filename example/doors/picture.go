package doors

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

// Legend gives the name and the colour of each team.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		{Label: "from the west", Color: color.NRGBA{R: 0x5b, G: 0xb4, B: 0xf0, A: 0xff}},
		{Label: "from the east", Color: color.NRGBA{R: 0xf2, G: 0xa9, B: 0x4c, A: 0xff}},
	}
}

// Draw draws each agent as two crossed boxes. At a few pixels that looks round, and unlike a disc it has no blended
// edge, so a GIF of the crowd is a third of the size.
func (s *Scene) Draw(c draw.Canvas) {
	const long, short = 5. / 16, 3. / 16 // whole pixels across, in a picture 640 wide
	legend, agents := Legend(), s.AI.Agents()
	for e := range agents.All() {
		at := agents.Position(e)
		for _, half := range [...]geom.Vec{{X: long, Y: short}, {X: short, Y: long}} {
			c.Rect(geom.Rect{Min: at.Sub(half), Max: at.Add(half)}, legend[agents.TeamOf(e)].Color)
		}
	}
}
