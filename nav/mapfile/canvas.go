package mapfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// canvas is a grid, and where it lies in the file.
type canvas struct {
	grid         *nav.Grid
	area         area
	cell, offset geom.Vec // in the pixels that objects are measured in
	resample     bool
	dry          bool // only counts the work
	work         *quota
}

func (p *plan) canvas() *canvas {
	c := &canvas{area: p.area, cell: p.cell, work: &p.work}
	if p.orientation == isometric {
		c.cell.X = c.cell.Y
	}
	// LDtk's layers each have a grid of their own. The finest that is used loses nothing.
	layers := p.heeded
	if len(layers) == 0 {
		layers = p.layers
	}
	if p.format == ldtkFormat && len(layers) > 0 {
		finest := slices.MinFunc(layers, func(a, b *layer) int { return cmp.Compare(a.cell.X, b.cell.X) })
		c.area, c.cell, c.offset, c.resample = finest.area(), finest.cell, finest.offset, true
	}
	return c
}

// paintAll counts the work before it does any, so that too much is refused quickly.
func (c *canvas) paintAll(strokes []stroke) error {
	allowed := *c.work
	for _, dry := range []bool{true, false} {
		*c.work, c.dry = allowed, dry
		for _, s := range strokes {
			if err := c.paint(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *canvas) paint(s stroke) error {
	if s.object != nil {
		return c.paintObject(s.object, func(t nav.Tile) { s.effect.apply(c.grid, t) })
	}
	if err := c.work.take(c.area.width * c.area.height / 4); err != nil || c.dry {
		return err
	}
	l := s.layer
	// under returns the layer's column or row beneath the middle of one of the grid's.
	under := func(i int, cell, offset, layerCell, layerOffset float64) int {
		if !c.resample {
			return i
		}
		return whole((float64((float64(i)+0.5)*cell) + offset - layerOffset) / layerCell)
	}
	columns := make([]int, c.area.width)
	for x := range columns {
		columns[x] = under(c.area.x+x, c.cell.X, c.offset.X, l.cell.X, l.offset.X) - l.X
	}
	last, e := uint32(0), s.effects[0]
	for y := range c.area.height {
		var row []uint32
		if at := under(c.area.y+y, c.cell.Y, c.offset.Y, l.cell.Y, l.offset.Y) - l.Y; uint(at) < uint(l.Height) {
			row = l.Cells[at*l.Width:][:l.Width]
		}
		for x, at := range columns {
			var cell uint32
			if uint(at) < uint(len(row)) {
				cell = row[at]
			}
			if cell != last {
				last, e = cell, s.effects[cell]
			}
			if e.changes() {
				e.apply(c.grid, nav.Tile{X: x, Y: y})
			}
		}
	}
	return nil
}

// whole rounds down, to no farther than just off any grid.
func whole(v float64) int {
	if !(v > -1) {
		return -1
	}
	return int(math.Floor(min(v, nav.MaxSide)))
}
