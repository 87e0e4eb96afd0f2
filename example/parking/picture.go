package parking

import (
	"image/color"

	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/blackboard"
)

const burning = itemTeam + 1

// Legend gives the name and the colour of each kind of thing.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		characterTeam: {Label: "character", Color: color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}},
		carTeam:       {Label: "car", Color: color.NRGBA{R: 0x5b, G: 0x8f, B: 0xd9, A: 0xff}},
		tankTeam:      {Label: "tank", Color: color.NRGBA{R: 0x8a, G: 0x9a, B: 0x4b, A: 0xff}},
		itemTeam:      {Label: "weapon", Color: color.NRGBA{R: 0xf2, G: 0xc9, B: 0x4c, A: 0xff}},
		burning:       {Label: "burning car", Color: color.NRGBA{R: 0xf0, G: 0x65, B: 0x35, A: 0xff}},
	}
}

// Draw draws everyone, the reach of each coming explosion, and the character's route and shots.
func (s *Scene) Draw(c draw.Canvas) {
	legend, b := Legend(), s.board(s.Character)
	for e := range s.AI.Agents().All() {
		team := s.World.Get(e).Agent.Team
		switch ink := legend[team].Color; {
		case team == itemTeam:
			c.Disc(s.World.Position(e), 0.3, ink)
		case team == carTeam && s.burns(e):
			c.Ring(s.World.Position(e), carBlast, legend[burning].Color)
			draw.Agent(c, s.AI, e, legend[burning].Color)
		default:
			draw.Agent(c, s.AI, e, ink)
		}
	}
	draw.Route(c, s.AI, s.Character, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0x70})
	if w := weaponOf(s.weapon.Get(b)); s.hit.IsSet(b) && s.AI.Now() < s.ready.Get(b)-w.pause+0.15 {
		c.Line(s.World.Position(s.Character), s.hit.Get(b), legend[itemTeam].Color)
		c.Ring(s.hit.Get(b), max(w.blast, 1), legend[itemTeam].Color)
	}
}

// Doing returns what the character is doing, in the tree file's word for it.
func (s *Scene) Doing() string {
	for _, word := range s.doing.Choices() {
		if blackboard.NameOf(word) == s.doing.Get(s.board(s.Character)) {
			return word
		}
	}
	return ""
}
