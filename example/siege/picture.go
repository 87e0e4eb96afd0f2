package siege

import (
	"fmt"
	"image/color"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/planner/strategy/battle"
)

const gateEntry, reserveEntry, flankEntry = 2, 3, 4

// Legend gives the colour of each side and each mark.
func Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		Attackers:    {Label: "attackers", Color: color.NRGBA{R: 0xf0, G: 0x65, B: 0x55, A: 0xff}},
		Defenders:    {Label: "defenders", Color: color.NRGBA{R: 0x5b, G: 0x9f, B: 0xf0, A: 0xff}},
		gateEntry:    {Label: "gate", Color: color.NRGBA{R: 0xd9, G: 0xa8, B: 0x5b, A: 0xff}},
		reserveEntry: {Label: "reserve, waiting", Color: color.NRGBA{R: 0xe0, G: 0xe0, B: 0xe0, A: 0xff}},
		flankEntry:   {Label: "flanking route", Color: color.NRGBA{R: 0x8a, G: 0xc9, B: 0x6b, A: 0xff}},
	}
}

// Draw draws the siege: archers as rings, riders as diamonds and rams as boxes.
func (s *Scene) Draw(c draw.Canvas) {
	legend, owner, dark := Legend(), Defenders, color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff}
	if s.Taken() {
		owner = Attackers
	}
	faint, leaves := legend[owner].Color, geom.Rect{Min: geom.Vec{X: wallX, Y: gateTop}, Max: geom.Vec{X: wallX + 1, Y: gateEnd}}
	faint.A = 0x40
	c.Disc(keepAt(), keepRadius, faint)
	if !s.Breached() {
		ink := legend[gateEntry].Color
		ink.A = uint8(80 + 175*s.state.find(s.gate).health/traitsOf(gate).health)
		c.Rect(leaves, ink)
	}
	for i := range s.state.soldiers {
		u := &s.state.soldiers[i]
		at, ink, r := s.World.Position(u.who), legend[u.side].Color, traitsOf(u.kind).radius
		if u.frame > 0 && s.AI.Frame()-u.frame < 10 {
			c.Line(at, u.struck, ink)
		}
		switch x, y := (geom.Vec{X: r}), (geom.Vec{Y: r}); u.kind {
		case gate:
		case ram:
			c.Rect(geom.Rect{Min: at.Sub(x).Sub(y.Scale(0.6)), Max: at.Add(x).Add(y.Scale(0.6))}, ink)
		case rider:
			x, y = x.Scale(1.4), y.Scale(1.4)
			c.Polygon([]geom.Vec{at.Add(x), at.Add(y), at.Sub(x), at.Sub(y)}, ink)
		default:
			c.Disc(at, r, ink)
			if u.kind == archer {
				c.Disc(at, 0.18, dark)
			}
		}
	}
	for side := range s.armies {
		for _, d := range s.Commander(side).Roster.Detachments() {
			switch {
			case d.Stance == battle.Press:
			case d.Tactic == battle.Reserve:
				c.Ring(d.Centre, 5, legend[reserveEntry].Color)
			case d.Tactic == battle.Flank:
				c.Line(d.Via, d.From, legend[flankEntry].Color)
				c.Line(d.From, d.At, legend[flankEntry].Color)
				c.Line(d.Centre, d.Post, legend[flankEntry].Color)
			}
		}
	}
}

// Caption says what the attackers' detachments are doing.
func (s *Scene) Caption() string {
	if s.Taken() {
		return "the keep is taken"
	}
	c, text := s.Commander(Attackers), fmt.Sprintf("%d against %d", s.Living(Attackers), s.Living(Defenders))
	for _, d := range c.Roster.Detachments() {
		text += fmt.Sprintf("; %v %s", d.Tactic, c.Tactics.State(&d))
	}
	return text
}
