package mapfile

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// canvas is a grid, and where it lies in the file.
type canvas struct {
	grid         *nav.Grid
	area         area
	cell, offset geom.Vec // in the pixels that objects are measured in
	view         view
	resample     bool
	dry          bool // only counts the work
	work         *quota
	// impassable is the first object with a one_way whose fences all run in that direction, or nil.
	impassable *stroke
	across     sides // the directions that cross the fences of the object in hand
}

func (p *plan) canvas() *canvas {
	c := &canvas{area: p.area, view: newView(p.orientation, p.cell), work: &p.work}
	c.cell = c.view.side(p.cell)
	// LDtk's layers each have a grid of their own. The finest that is used loses nothing.
	layers := p.heeded
	if len(layers) == 0 {
		layers = p.gridLayers()
	}
	if p.format == ldtkFormat && len(layers) > 0 {
		finest := slices.MinFunc(layers, func(a, b *layer) int {
			return cmp.Or(cmp.Compare(a.cell.X, b.cell.X), cmp.Compare(a.kind, b.kind)) // an IntGrid comes first
		})
		c.area, c.cell, c.offset, c.resample = finest.area(), finest.cell, finest.offset, true
	}
	return c
}

// paintAll counts the work before it does any, so that too much is refused quickly.
func (c *canvas) paintAll(strokes []stroke) error {
	allowed := *c.work
	for _, dry := range []bool{true, false} {
		*c.work, c.dry = allowed, dry
		for i := range strokes {
			if err := c.paint(&strokes[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *canvas) paint(s *stroke) error {
	switch l, o := s.layer, s.object; {
	case s.collider != nil:
		return o.place.locate(c.paintObject(s.collider.through(o.image), s))
	case o != nil:
		return o.place.locate(c.paintObject(o.body, s))
	case l.kind.placed():
		return l.place.locate(c.paintPlaced(l, s.effects))
	default:
		return l.place.locate(cmp.Or(c.paintCells(l, s.effects), c.paintParts(l, s.parts)))
	}
}

func (c *canvas) paintObject(s shape, of *stroke) error {
	e := &of.effect
	c.across = 0
	err := c.paintShape(s, e, e.takesEdges())
	if c.impassable == nil && e.bars() && e.oneWay != 0 && c.across != 0 && c.across&e.oneWay == 0 {
		c.impassable = of
	}
	return err
}

func (c *canvas) paintShape(s shape, e *effect, edges bool) error {
	if e.pens && s.form == polygon && len(s.points) > 0 {
		s.form, s.points = polyline, append(slices.Clip(s.points), s.points[0])
	}
	toTiles := shifting(c.offset.Scale(-1)).then(scaling(1/c.cell.X, 1/c.cell.Y))
	toTiles.origin = toTiles.origin.Sub(geom.Vec{X: float64(c.area.x), Y: float64(c.area.y)})
	t := tracer{clip: area{width: c.area.width, height: c.area.height}, edges: edges, work: c.work}
	if !c.dry {
		t.visit = func(at spot) {
			e.apply(c.grid, at)
			c.across |= at.side | at.side.opposite()
		}
	}
	return t.trace(s.through(toTiles))
}

func (c *canvas) paintCells(l *layer, effects map[uint32]effect) error {
	if len(effects) == 0 {
		return nil
	}
	if err := c.work.take(c.area.width * c.area.height / 4); err != nil || c.dry {
		return err
	}
	// under returns the layer's column or row beneath the middle of one of the grid's.
	under := func(i int, cell, offset, layerCell, layerOffset float64) int {
		if !c.resample {
			return i
		}
		return whole((float64((float64(i)+0.5)*cell) + offset - layerOffset) / layerCell)
	}
	columns := make([]int, c.area.width)
	for x := range columns {
		columns[x] = under(c.area.x+x, c.cell.X, c.offset.X, l.cell.X, l.offset.X) - l.X - l.shift.X
	}
	last, e := uint32(0), effects[0]
	for y := range c.area.height {
		var row []uint32
		if at := under(c.area.y+y, c.cell.Y, c.offset.Y, l.cell.Y, l.offset.Y) - l.Y - l.shift.Y; uint(at) < uint(l.Height) {
			row = l.Cells[at*l.Width:][:l.Width]
		}
		for x, at := range columns {
			var cell uint32
			if uint(at) < uint(len(row)) {
				cell = row[at]
			}
			if cell != last {
				last, e = cell, effects[cell]
			}
			if e.changes() {
				e.apply(c.grid, spot{tile: nav.Tile{X: x, Y: y}})
			}
		}
	}
	return nil
}
