package influence

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// maxSpread is the furthest that [Map.Spread] goes, in tiles. A larger radius still sets the slope.
const maxSpread = 64

// Stamp adds a cone of influence, through walls: strength in the cell of the point, falling evenly to nothing at
// the radius. It ignores a point that is NaN or infinite.
func (m *Map) Stamp(at geom.Vec, radius, strength float64) (units int) {
	if !at.IsFinite() || !(radius >= 0) {
		return 1
	}
	p, reach, own := m.grid.ToTiles(at), radius/m.grid.TileSize(), -1
	if t := m.grid.TileAt(at); m.grid.Contains(t) {
		own = m.index(t)
	}
	span := func(middle float64, cells int) (from, to int) {
		bound := func(v float64) int { return int(max(0, min(math.Floor(v/float64(m.cell)), float64(cells-1)))) }
		return bound(middle - reach), bound(middle + reach)
	}
	left, right := span(p.X+float64(m.lead.X), m.width)
	top, bottom := span(p.Y+float64(m.lead.Y), m.height)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if i := y*m.width + x; i == own {
				m.deposit(i, strength, 1)
			} else if d := m.centre(x, y).Dist(p); d < reach {
				m.deposit(i, strength, 1-d/reach)
			}
		}
	}
	return 4 + (right-left+1)*(bottom-top+1)/2
}

func (m *Map) deposit(i int, strength, share float64) {
	m.values[i] = tame(float64(m.values[i]) + float64(float64(tame(strength))*share))
}

// The lengths of a straight and a diagonal step.
const straight, diagonal = 5, 7

// flood is Dial's algorithm in a window round the source.
type flood struct {
	distance []uint16 // by tile of the window; 0 is unreached, so all are one more
	buckets  [diagonal + 1][]int32
	touched  []bool // by cell of the window
}

// Spread is like [Map.Stamp], but by walking distance, so that influence goes round walls and not through them.
// A cell takes the value of its nearest tile. It does nothing from a point off the grid.
func (m *Map) Spread(at geom.Vec, radius, strength float64) (units int) {
	source := m.grid.TileAt(at)
	if !at.IsFinite() || !m.grid.Contains(source) || !(radius >= 0) {
		return 1
	}
	reach := radius / m.grid.TileSize()
	half := int(min(reach, maxSpread)) + 1
	side, cells, limit := 2*half+1, 2*half/m.cell+2, float64(straight*min(reach, maxSpread))
	left, top := source.X-half, source.Y-half
	firstColumn, firstRow := m.cellOf(max(left, 0), max(top, 0))
	f, layer := &m.flood, m.grid.Layer(nav.Mover{Class: m.class})
	f.distance, f.touched = slices.Grow(f.distance[:0], side*side)[:side*side], slices.Grow(f.touched[:0], cells*cells)[:cells*cells]
	clear(f.distance)
	clear(f.touched)
	waiting := 0
	offer := func(i, distance int) {
		if old := int(f.distance[i]); float64(distance) < limit && (old == 0 || distance+1 < old) || distance == 0 {
			bucket := &f.buckets[distance%len(f.buckets)]
			f.distance[i], *bucket, waiting = uint16(distance+1), append(*bucket, int32(i)), waiting+1
		}
	}
	offer(half*side+half, 0)
	for distance := 0; waiting > 0; distance++ {
		bucket := &f.buckets[distance%len(f.buckets)]
		for _, i := range *bucket {
			if int(f.distance[i]) != distance+1 {
				continue
			}
			x, y := left+int(i)%side, top+int(i)/side
			column, row := m.cellOf(x, y)
			if first := &f.touched[(row-firstRow)*cells+column-firstColumn]; !*first {
				*first = true
				m.deposit(row*m.width+column, strength, 1-float64(distance)/max(straight*reach, 1))
			}
			steps(layer, x, y, func(dx, dy, length int) { offer(int(i)+dy*side+dx, distance+length) })
			units += 5
		}
		waiting, *bucket = waiting-len(*bucket), (*bucket)[:0]
	}
	return units + side*side/64
}

// steps yields the steps from a tile, which cut no corner. The tile itself may be a wall, as a building's is.
func steps(layer *nav.Layer, x, y int, yield func(dx, dy, length int)) {
	var rows [3]uint64
	for i := range rows {
		rows[i] = layer.Run(nav.Tile{X: x - 1, Y: y - 1 + i})
	}
	open := func(dx, dy int) bool { return rows[dy+1]>>(dx+1)&1 != 0 }
	if t := (nav.Tile{X: x, Y: y}); hidden.Of(layer).NearFence(t) {
		for i := range 9 {
			if layer.Fenced(t, nav.Tile{X: x + i%3 - 1, Y: y + i/3 - 1}) {
				rows[i/3] &^= 1 << (i % 3)
			}
		}
	}
	for _, d := range [...][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
		if dx, dy := d[0], d[1]; open(dx, dy) {
			yield(dx, dy, straight)
			if !layer.Grid().Layout().FourWay && open(-dy, dx) && open(dx-dy, dx+dy) {
				yield(dx-dy, dx+dy, diagonal)
			}
		}
	}
}
