package table

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tenancy"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Footprint is the tiles that an agent holds.
type Footprint = tenancy.Footprint

// Occupancy keeps the grid's map of held tiles: an agent that has a body and no active route holds those under it.
// Agents on their way hold none, since they will be gone by the time that another gets there.
type Occupancy struct {
	// Tracked is false until something needs the map.
	Tracked bool
	held    *tenancy.Holds // by slot; apart, so that the grid does not keep the table alive
	t       *Table
}

// init frees the tiles that the agents of an earlier table on the grid still hold.
func (o *Occupancy) init() {
	o.held = new(tenancy.Holds)
	if last := hidden.Of(o.t.Map).Tenancy().Succeed(o.held); last != nil {
		o.releaseTiles(*last)
	}
}

func (o *Occupancy) releaseTiles(held tenancy.Holds) {
	for _, f := range held {
		eachTile(f, o.t.Map.Release)
	}
	clear(held)
}

func eachTile(f Footprint, visit func(nav.Tile)) {
	for y := f.Top; y < f.Bottom; y++ {
		for x := f.Left; x < f.Right; x++ {
			visit(nav.Tile{X: int(x), Y: int(y)})
		}
	}
}

// Track starts the map, or makes room for new agents.
func (o *Occupancy) Track() {
	o.Tracked = true
	*o.held = append(*o.held, make([]Footprint, max(len(o.t.IDs)-len(*o.held), 0))...)
}

// Occupied returns the tiles that an agent holds.
func (o *Occupancy) Occupied(slot int) Footprint { return (*o.held)[slot] }

// Occupy has an agent hold some tiles in place of its last.
func (o *Occupancy) Occupy(slot int, f Footprint) {
	if held := &(*o.held)[slot]; *held != f {
		eachTile(*held, o.t.Map.Release)
		eachTile(f, o.t.Map.Hold)
		*held = f
	}
}

// Under returns the tiles that an agent would cover at a point.
func (o *Occupancy) Under(slot int, p geom.Vec) Footprint {
	grid := o.t.Map
	radius, _ := o.t.Bulk(slot)
	if radius == 0 || grid.TileAt(p).X < 0 {
		return Footprint{}
	}
	at, bulk := grid.ToTiles(p), min(max(radius/grid.TileSize()-0.5, 0), nav.MaxRadius)
	return Footprint{Left: uint16(max(at.X-bulk, 0)), Top: uint16(max(at.Y-bulk, 0)), Right: uint16(at.X+bulk) + 1, Bottom: uint16(at.Y+bulk) + 1}
}

// codeOccupancy leaves the map itself to the grid.
func (o *Occupancy) codeOccupancy(c *wire.Coder) {
	c.Bool(&o.Tracked)
	wire.Resize(c, (*[]Footprint)(o.held))
	for i := range *o.held {
		f := &(*o.held)[i]
		wire.Int(c, &f.Right)
		if f.Right == 0 {
			*f = Footprint{}
			continue
		}
		wire.Int(c, &f.Left)
		wire.Int(c, &f.Top)
		wire.Int(c, &f.Bottom)
	}
}
