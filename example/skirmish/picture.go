package skirmish

import (
	"fmt"
	"image/color"
	"math/bits"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

const mineEntry, memoryEntry = 2, 3

// Legend gives the colour of each side and each mark.
func (s *Scene) Legend() []draw.LegendEntry {
	return []draw.LegendEntry{
		{Label: s.Players[0].String(), Color: color.NRGBA{R: 0x5b, G: 0x9f, B: 0xf0, A: 0xff}},
		{Label: s.Players[1].String(), Color: color.NRGBA{R: 0xf0, G: 0x65, B: 0x55, A: 0xff}},
		mineEntry:   {Label: "mine", Color: color.NRGBA{R: 0xf2, G: 0xc9, B: 0x4c, A: 0xff}},
		memoryEntry: {Label: "remembered in the fog", Color: color.NRGBA{R: 0xe0, G: 0xe0, B: 0xe0, A: 0xff}},
	}
}

// Draw draws the whole match, with what the first side sees, what it remembers and where its waves are going.
func (s *Scene) Draw(c draw.Canvas) {
	g, legend := &s.game, s.Legend()
	s.drawSight(c)
	for _, b := range g.bases {
		c.Disc(b.mine, 0.9, legend[mineEntry].Color)
	}
	for i := range g.units {
		g.draw(c, &g.units[i], legend[g.units[i].side].Color)
	}
	for _, e := range s.players[0].Intel().Sightings() {
		if !e.Lost && s.AI.Now()-e.When > 1 {
			c.Ring(e.At, 0.5+float64(0.6*float64(g.tree.Types[e.Kind].Size)), legend[memoryEntry].Color)
		}
	}
	for _, w := range s.players[0].Director().Waves() {
		c.Line(w.Centre, w.Goal, legend[0].Color)
		c.Ring(w.Goal, 2.5, legend[0].Color)
	}
}

// drawSight lights the tiles that are in range of the first side's sight.
func (s *Scene) drawSight(c draw.Canvas) {
	var rows [span]uint64
	for _, u := range s.players[0].Units() {
		x, y := int(u.At.X), int(u.At.Y)
		for dy, half := range [...]int{9, 9, 9, 8, 8, 7, 7, 6, 4, 2} {
			row := ^uint64(0) << max(x-half, 0) & (^uint64(0) >> max(span-1-x-half, 0))
			rows[max(y-dy, 0)] |= row
			rows[min(y+dy, span-1)] |= row
		}
	}
	for y, row := range rows {
		for row != 0 {
			from := bits.TrailingZeros64(row)
			to := from + bits.TrailingZeros64(^(row >> from))
			c.Rect(geom.Rect{Min: geom.Vec{X: float64(from), Y: float64(y)}, Max: geom.Vec{X: float64(to), Y: float64(y + 1)}}, color.NRGBA{R: 0xb0, G: 0xd0, B: 0xff, A: 0x1c})
			row &= ^uint64(0) << to
		}
	}
}

// draw shows a worker as a dot, a soldier as a disc, an archer as a ring and a rider as a diamond.
func (g *game) draw(c draw.Canvas, u *unit, ink color.NRGBA) {
	dark, at := color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff}, g.at(u)
	if foe, inReach := g.ai.Foe(u.agent); inReach {
		c.Line(at, g.ai.Agents().Position(foe), ink)
	}
	switch u.kind {
	case worker:
		c.Disc(at, 0.22, ink)
	case soldier:
		c.Disc(at, 0.4, ink)
	case archer:
		c.Disc(at, 0.4, ink)
		c.Disc(at, 0.22, dark)
	case rider:
		x, y := geom.Vec{X: 0.6}, geom.Vec{Y: 0.6}
		c.Polygon([]geom.Vec{at.Add(x), at.Add(y), at.Sub(x), at.Sub(y)}, ink)
	default:
		t := &g.tree.Types[u.kind]
		half := geom.Vec{X: 0.5, Y: 0.5}.Scale(float64(t.Size))
		ink.A = uint8(60 + 195*min(u.health, t.Health)/t.Health)
		c.Rect(geom.Rect{Min: at.Sub(half), Max: at.Add(half)}, ink)
		if u.kind == hall || u.kind == tower {
			c.Disc(at, half.X/2, dark)
		}
	}
}

// Caption gives the result, or else what the first side's waves are doing.
func (s *Scene) Caption() string {
	switch winner, over := s.Winner(); {
	case winner >= 0:
		return fmt.Sprintf("the %v has won", s.Players[winner])
	case over:
		return "a draw"
	}
	var doing []string
	for _, w := range s.players[0].Director().Waves() {
		doing = append(doing, fmt.Sprintf("%d %v", len(w.Units), w.State))
	}
	doing = append(doing, "plan: "+s.players[0].Manager().String())
	return strings.Join(doing, "; ")
}
