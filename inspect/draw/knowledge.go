package draw

import (
	"image/color"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors/influence"
	"github.com/noumiso/noumiso/systems"
)

func faded(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * max(0, min(share, 1)))
	return c
}

// Memory draws a line to each thing that an agent remembers, and a ring where that was. They fade with its confidence.
func Memory(c Canvas, ai *systems.AI, e systems.Entity, color color.NRGBA) {
	if senses := ai.Agents().Components(e).Sensors; senses != nil {
		for _, r := range senses.Records() {
			trust := 0.2 + 0.8*r.Confidence(ai.Now())
			c.Line(ai.Agents().Position(e), r.Position, faded(color, trust/2))
			c.Ring(r.Position, 0.7*ai.Grid().TileSize(), faded(color, trust))
		}
	}
}

// Search shades the tiles that an agent's Search has yet to look at.
func Search(c Canvas, ai *systems.AI, e systems.Entity, color color.NRGBA) {
	half := geom.Vec{X: 0.5, Y: 0.5}.Scale(ai.Grid().TileSize())
	for _, at := range ai.AppendUnsearched(nil, e) {
		c.Rect(geom.Rect{Min: at.Sub(half), Max: at.Add(half)}, color)
	}
}

// Influence shades each cell of a map by its share of the largest value, whatever its sign.
func Influence(c Canvas, g *nav.Grid, m *influence.Map, color color.NRGBA) {
	size, bounds, most := m.CellSize(), g.Bounds(), 0.
	for pass := range 2 {
		for y := bounds.Min.Y; y < bounds.Max.Y; y += size {
			for x := bounds.Min.X; x < bounds.Max.X; x += size {
				cell := geom.Rect{Min: geom.Vec{X: x, Y: y}, Max: geom.Vec{X: min(x+size, bounds.Max.X), Y: min(y+size, bounds.Max.Y)}}
				v := math.Abs(m.At(cell.Min.Add(cell.Max).Scale(0.5)))
				most = max(most, v)
				if pass == 1 && v > most/50 {
					c.Rect(cell, faded(color, v/most))
				}
			}
		}
	}
}

// Query draws a query's points, about size wide: from blue to yellow by score, a red cross if rejected, a white ring if
// chosen, and a violet one if a friend has claimed it. One that was not tested to the end is smaller. A nil report draws nothing.
func Query(c Canvas, r *queries.Report, size float64) {
	if r == nil {
		return
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range r.Points {
		if !p.Rejected {
			low, high = min(low, p.Score), max(high, p.Score)
		}
	}
	for _, p := range r.Points {
		if p.Rejected {
			for _, arm := range [...]geom.Vec{{X: 0.18, Y: 0.18}, {X: 0.18, Y: -0.18}} {
				c.Line(p.At.Sub(arm.Scale(size)), p.At.Add(arm.Scale(size)), color.NRGBA{R: 0xf0, G: 0x55, B: 0x45, A: 0xd0})
			}
			continue
		}
		share, radius := 1., 0.34
		if high > low {
			share = math.Round(31*(p.Score-low)/(high-low)) / 31 // few colours suit a GIF, and a browser
		}
		if p.Passed < len(r.Steps) {
			radius = 0.2
		}
		mix := func(from, to float64) uint8 { return uint8(from + (to-from)*share) }
		c.Disc(p.At, radius*size, color.NRGBA{R: mix(0x34, 0xfd), G: mix(0x4c, 0xe7), B: mix(0xa8, 0x45), A: 0xe0})
		if p.Chosen {
			c.Ring(p.At, 0.6*size, color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
		} else if p.Claimed {
			c.Ring(p.At, 0.5*size, color.NRGBA{R: 0xd4, G: 0x9b, B: 0xf5, A: 0xff})
		}
	}
}
