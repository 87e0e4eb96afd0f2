package companion

import (
	"image/color"

	"github.com/noumiso/noumiso/inspect/draw"
)

const companionInk = trapTeam + 1

// Legend gives the name and the colour of each kind of thing.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		partyTeam:    {Label: "player", Color: color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}},
		enemyTeam:    {Label: "enemy", Color: color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xff}},
		plantTeam:    {Label: "plant", Color: color.NRGBA{R: 0x5f, G: 0xc0, B: 0x6a, A: 0xff}},
		trapTeam:     {Label: "trap", Color: color.NRGBA{R: 0xf2, G: 0xc9, B: 0x4c, A: 0xff}},
		companionInk: {Label: "companion", Color: color.NRGBA{R: 0x5b, G: 0xb4, B: 0xf0, A: 0xff}},
	}
}

// Draw draws everyone, the exit, and where the companion is bound.
func (s *Scene) Draw(c draw.Canvas) {
	legend := Legend()
	c.Ring(s.exit.Get(s.AI.WorldBoard()), 1.2, legend[partyTeam].Color)
	for e := range s.AI.Agents().All() {
		team := s.World.Get(e).Agent.Team
		switch ink := legend[team].Color; {
		case e == s.Companion:
			draw.Route(c, s.AI, e, legend[companionInk].Color)
			draw.Agent(c, s.AI, e, legend[companionInk].Color)
		case team <= enemyTeam:
			draw.Agent(c, s.AI, e, ink)
		case e == s.detour() && team == trapTeam:
			c.Ring(s.World.Position(e), trapReach, ink)
			fallthrough
		default:
			c.Disc(s.World.Position(e), 0.3, ink)
		}
	}
}

// Doing returns what the companion is doing.
func (s *Scene) Doing() string {
	switch object := s.World.Get(s.detour()).Agent; {
	case object == nil:
		return "leading"
	case object.Team == plantTeam:
		return "showing a plant"
	}
	return "springing a trap"
}
