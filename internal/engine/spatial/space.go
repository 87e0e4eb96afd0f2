package spatial

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// space converts the game's units to the tiles of an entry. Loops keep a copy, so that it stays in registers.
type space struct {
	origin       geom.Vec
	perUnit      float64
	size, inside geom.Vec // the map's, and the greatest float32s below that
	lastX, lastY uint32   // the bits of those
	perCell      float32
}

func spaceOf(c *Columns) space {
	below := func(side int) float64 { return float64(math.Nextafter32(float32(side), 0)) }
	s := space{origin: c.Origin, perUnit: c.PerUnit, perCell: cells / float32(c.Width+1)}
	s.size, s.inside = geom.Vec{X: float64(c.Width), Y: float64(c.Height)}, geom.Vec{X: below(c.Width), Y: below(c.Height)}
	s.lastX, s.lastY = ordinal(float32(s.inside.X)), ordinal(float32(s.inside.Y))
	return s
}

func (s *space) tiles(p geom.Vec) geom.Vec { return p.Sub(s.origin).Scale(s.perUnit) }

func (s *space) covers(p geom.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < s.size.X && p.Y < s.size.Y
}

// narrow rounds a coordinate to a float32 from 0 to most. So one that is on the map stays on it.
func narrow(v, most float64) float32 {
	if v > most {
		v = most
	}
	if v > 0 {
		return float32(v)
	}
	return 0
}

func (s *space) narrowX(p geom.Vec) float32 { return narrow(p.X, s.inside.X) }
func (s *space) narrowY(p geom.Vec) float32 { return narrow(p.Y, s.inside.Y) }

// onMap is narrow for a coordinate that is known to be on the map. It has no branch.
func onMap(v float64, last uint32) float32 {
	return math.Float32frombits(min(ordinal(float32(v)), last))
}
