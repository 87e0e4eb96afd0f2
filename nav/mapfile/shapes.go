package mapfile

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// paintObject visits the tiles whose centres are in an object's shape, or that its line passes through.
func (c *canvas) paintObject(o *object, visit func(nav.Tile)) error {
	points := slices.Clone(o.Points)
	if !o.drawn {
		// Anything thinner than a tile could slip between the centres.
		points = outline(o, geom.Vec{X: max(math.Abs(o.Size.X), c.cell.X), Y: max(math.Abs(o.Size.Y), c.cell.Y)})
	}
	for i, p := range points {
		p = p.Sub(c.offset)
		points[i] = geom.Vec{X: p.X/c.cell.X - float64(c.area.x), Y: p.Y/c.cell.Y - float64(c.area.y)}
	}
	if !o.drawn || o.Closed {
		return c.fill(points, visit)
	}
	for i := 1; i < len(points); i++ {
		if err := c.line(points[i-1], points[i], visit); err != nil {
			return err
		}
	}
	return nil
}

func outline(o *object, size geom.Vec) []geom.Vec {
	corners := []geom.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}
	if o.round {
		const sides = 64
		corners = corners[:0]
		for i := range sides {
			corners = append(corners, geom.Direction(geom.Degrees(float64(i)*360/sides)))
		}
	}
	for i, p := range corners {
		corners[i] = o.Position.Add(o.across.Scale(p.X * size.X / 2)).Add(o.down.Scale(p.Y * size.Y / 2))
	}
	return corners
}

// rows returns those of the grid that points reach into.
func (c *canvas) rows(points ...geom.Vec) (first, last int) {
	first, last = c.area.height, -1
	for _, p := range points {
		first, last = min(first, whole(p.Y)), max(last, whole(p.Y))
	}
	return max(first, 0), min(last, c.area.height-1)
}

func (c *canvas) run(left, right, y int, visit func(nav.Tile)) error {
	left, right = max(left, 0), min(right, c.area.width-1)
	if err := c.work.take(4 * max(right-left+1, 1)); err != nil || c.dry {
		return err
	}
	for x := left; x <= right; x++ {
		visit(nav.Tile{X: x, Y: y})
	}
	return nil
}

// crossing returns where the line through a and b, which is not level, has a Y.
func crossing(a, b geom.Vec, y float64) float64 { return a.X + float64((y-a.Y)/(b.Y-a.Y)*(b.X-a.X)) }

// fill counts a centre on the right or the lower edge as inside, so that a point on a tile's corner gets that tile.
func (c *canvas) fill(points []geom.Vec, visit func(nav.Tile)) error {
	var crossings []float64
	for y, last := c.rows(points...); y <= last; y++ {
		if err := c.work.take(len(points)); err != nil {
			return err
		}
		middle := float64(y) + 0.5
		crossings = crossings[:0]
		for i, a := range points {
			if b := points[(i+1)%len(points)]; a.Y < middle != (b.Y < middle) {
				crossings = append(crossings, crossing(a, b, middle))
			}
		}
		slices.Sort(crossings)
		for pair := range slices.Chunk(crossings, 2) {
			if err := c.run(whole(pair[0]+0.5), whole(pair[1]-0.5), y, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *canvas) line(a, b geom.Vec, visit func(nav.Tile)) error {
	for y, last := c.rows(a, b); y <= last; y++ {
		from, to := a.X, b.X
		if a.Y != b.Y {
			from, to = crossing(a, b, max(float64(y), min(a.Y, b.Y))), crossing(a, b, min(float64(y+1), max(a.Y, b.Y)))
		}
		if err := c.run(whole(min(from, to)), whole(max(from, to)), y, visit); err != nil {
			return err
		}
	}
	return nil
}
