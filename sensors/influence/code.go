package influence

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// extent is where a map's cells lie in the world.
type extent struct {
	width, height int
	cell          float64
	origin        geom.Vec
}

// Code saves or restores the values. Those of a map of another size go to the same places in the world.
func (m *Map) Code(c *wire.Coder) {
	own := m.extent()
	from, values := own, m.values
	// Version 1 began with the number of cells and had no extent, so the width is written below zero.
	head := -own.width
	c.Int(&head)
	if head < 0 {
		from.width = -head
		c.Int(&from.height)
		c.Float(&from.cell)
		c.Vec(&from.origin)
	} else if head != len(values) {
		c.Fail(errors.New("a saved influence map has another size"))
		return
	}
	if from != own {
		if min(from.width, from.height) < 1 || max(from.width, from.height) > maxSide+1 {
			c.Fail(errors.New("a saved influence map is damaged"))
			return
		}
		values = make([]float32, from.width*from.height)
	}
	for i := 0; i < len(values); i += 2 {
		c.Pair(&values[i], &values[min(i+1, len(values)-1)])
	}
	for i := 0; c.Reading() && i < len(m.values); i++ {
		if from != own {
			m.values[i] = from.at(values, own.centre(i))
		}
		m.values[i] = tame(float64(m.values[i]))
	}
}

func (e extent) centre(cell int) geom.Vec {
	return geom.Vec{X: float64(cell%e.width) + 0.5, Y: float64(cell/e.width) + 0.5}.Scale(e.cell).Add(e.origin)
}

func (e extent) at(values []float32, p geom.Vec) float32 {
	p = p.Sub(e.origin).Scale(1 / e.cell)
	if p.X >= 0 && p.Y >= 0 && p.X < float64(e.width) && p.Y < float64(e.height) {
		return values[int(p.Y)*e.width+int(p.X)]
	}
	return 0
}
