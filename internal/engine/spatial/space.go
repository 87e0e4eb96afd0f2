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
}

func spaceOf(c *Columns) space {
	below := func(side int) float64 { return float64(math.Nextafter32(float32(side), 0)) }
	return space{c.Origin, c.PerUnit, geom.Vec{X: float64(c.Width), Y: float64(c.Height)}, geom.Vec{X: below(c.Width), Y: below(c.Height)}}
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
