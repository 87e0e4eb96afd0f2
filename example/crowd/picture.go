package crowd

import (
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

// congestion is the legend's entry for the ground that crowds are led round.
func congestion() draw.LegendEntry {
	return draw.LegendEntry{Label: "congestion", Color: color.NRGBA{R: 0xd0, G: 0x38, B: 0x48, A: 0xb0}}
}

// Legend gives the name and the colour of each role, and then of congestion.
func Legend() []draw.LegendEntry {
	ink := func(label string, r, g, b uint8) draw.LegendEntry {
		return draw.LegendEntry{Label: label, Color: color.NRGBA{R: r, G: g, B: b, A: 0xff}}
	}
	return []draw.LegendEntry{
		eastbound: ink("east first", 0x5b, 0xb4, 0xf0), westbound: ink("west first", 0xf2, 0xc9, 0x4c),
		soldier: ink("squads", 0x5f, 0xc0, 0x6a), hunter: ink("hunters", 0xf0, 0x95, 0x45), quarry: ink("quarry", 0xc0, 0x80, 0xf0),
		bird: ink("birds", 0xff, 0xff, 0xff), boat: ink("ferry", 0xb0, 0x8a, 0x60), pirate: ink("pirate", 0xf0, 0x55, 0x45),
		congestion(),
	}
}

// Draw draws the river, the congestion and everyone.
func (s *Scene) Draw(c draw.Canvas) {
	river := geom.Rect{Min: geom.Vec{X: riverX, Y: townDepth + 1}, Max: geom.Vec{X: riverX + riverWidth, Y: height}}
	c.Rect(river, color.NRGBA{R: 0x1c, G: 0x3a, B: 0x5e, A: 0xff})
	draw.Congestion(c, s.AI, congestion().Color)
	legend := Legend()
	for e := range s.AI.Agents().All() {
		team := s.World.Get(e).Agent.Team
		if ink := legend[team].Color; s.World.Get(e).Squad != nil {
			draw.Squad(c, s.AI, e, ink)
		} else if team == boat {
			draw.Route(c, s.AI, e, ink)
		}
		if radius := s.AI.Radius(e); radius > 0 {
			c.Disc(s.World.Position(e), radius, legend[team].Color)
		}
	}
}

// Legend gives the colours of the army's picture.
func (a *Army) Legend() []draw.LegendEntry {
	return []draw.LegendEntry{{Label: "army", Color: Legend()[eastbound].Color}, {Label: "camps", Color: Legend()[westbound].Color}, congestion()}
}

// Draw draws the congestion, the camps and the army.
func (a *Army) Draw(c draw.Canvas) {
	legend := a.Legend()
	draw.Congestion(c, a.AI, congestion().Color)
	for _, camp := range a.Camps {
		c.Ring(camp, 3*a.AI.Grid().TileSize(), legend[1].Color)
	}
	for e := range a.AI.Agents().All() {
		c.Disc(a.World.Position(e), a.AI.Radius(e), legend[0].Color)
	}
}
