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
	for y, row := range g.sides[0].fog {
		for row != 0 {
			from := bits.TrailingZeros64(row)
			to := from + bits.TrailingZeros64(^(row >> from))
			c.Rect(geom.Rect{Min: geom.Vec{X: float64(from), Y: float64(y)}, Max: geom.Vec{X: float64(to), Y: float64(y + 1)}}, color.NRGBA{R: 0xb0, G: 0xd0, B: 0xff, A: 0x1c})
			row &= ^uint64(0) << to
		}
	}
	for _, b := range g.bases {
		c.Disc(b.mine, 0.9, legend[mineEntry].Color)
	}
	for who := range g.sides {
		for i := range g.sides[who].units {
			g.draw(c, &g.sides[who].units[i], legend[who].Color)
		}
	}
	for _, e := range s.seats[0].intel.Sightings() {
		if !e.Lost && !g.sides[0].fog.sees(e.At) {
			c.Ring(e.At, 0.5+float64(0.6*float64(g.kinds[e.Kind].size)), legend[memoryEntry].Color)
		}
	}
	if cmd, ok := s.seats[0].mind.(*commander); ok {
		for _, w := range cmd.director.Waves() {
			c.Line(w.Centre, w.Goal, legend[0].Color)
			c.Ring(w.Goal, 2.5, legend[0].Color)
		}
	}
}

// draw shows a worker as a dot, a soldier as a disc, an archer as a ring and a rider as a diamond.
func (g *game) draw(c draw.Canvas, u *unit, ink color.NRGBA) {
	dark := color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff}
	if target := g.sides[1-owner(u.ID)].find(u.Target); target != nil && u.reload > 0 {
		c.Line(u.At, target.At, ink)
	}
	switch u.Kind {
	case worker:
		c.Disc(u.At, 0.22, ink)
	case soldier:
		c.Disc(u.At, 0.4, ink)
	case archer:
		c.Disc(u.At, 0.4, ink)
		c.Disc(u.At, 0.22, dark)
	case rider:
		x, y := geom.Vec{X: 0.6}, geom.Vec{Y: 0.6}
		c.Polygon([]geom.Vec{u.At.Add(x), u.At.Add(y), u.At.Sub(x), u.At.Sub(y)}, ink)
	default:
		t := &g.kinds[u.Kind]
		half := geom.Vec{X: 0.5, Y: 0.5}.Scale(float64(t.size))
		ink.A = uint8(60 + 195*min(u.Health, t.health)/t.health)
		c.Rect(geom.Rect{Min: u.At.Sub(half), Max: u.At.Add(half)}, ink)
		if u.Kind == hall || u.Kind == tower {
			c.Disc(u.At, half.X/2, dark)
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
	if cmd, ok := s.seats[0].mind.(*commander); ok {
		for _, w := range cmd.director.Waves() {
			doing = append(doing, fmt.Sprintf("%d %v", len(w.Units), w.State))
		}
		doing = append(doing, "plan: "+cmd.manager.String())
	}
	return strings.Join(doing, "; ")
}
