package systems

import (
	"sync/atomic"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/tenancy"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// holds keeps the grid's occupancy map: an agent that has a body and no active route holds the tiles under it.
// Those on their way hold none, since they will be gone by the time that another gets there.
type holds struct {
	ai      *AI
	kept    bool           // the map is not kept until something needs it
	needed  atomic.Bool    // by a route, in this frame
	held    *tenancy.Holds // apart, so that the grid does not keep the AI alive
	due     []footprint    // by slot
	measure func(worker, lo, hi int)
}

type footprint = tenancy.Footprint

func eachTile(f footprint, visit func(nav.Tile)) {
	for y := f.Top; y < f.Bottom; y++ {
		for x := f.Left; x < f.Right; x++ {
			visit(nav.Tile{X: int(x), Y: int(y)})
		}
	}
}

// init frees the tiles that the agents of an earlier AI on the grid still hold.
func (h *holds) init(ai *AI) {
	h.ai, h.kept, h.measure, h.held = ai, ai.config.Occupancy, h.measureSlots, new(tenancy.Holds)
	if last := ai.config.Grid.Tenancy().Succeed(h.held); last != nil {
		release(ai.config.Grid, *last)
	}
}

func release(grid *nav.Grid, held tenancy.Holds) {
	for _, f := range held {
		eachTile(f, grid.Release)
	}
	clear(held)
}

func (h *holds) update() {
	if !h.kept {
		return
	}
	h.keep()
	fit(&h.due, len(h.ai.table.ids))
	h.ai.each(h.measure)
	for slot, due := range h.due {
		h.set(slot, due)
	}
}

// keep starts the map, or makes room for new agents.
func (h *holds) keep() {
	h.kept, *h.held = true, append(*h.held, make([]footprint, max(len(h.ai.table.ids)-len(*h.held), 0))...)
}

func (h *holds) set(slot int, f footprint) {
	if grid := h.ai.config.Grid; (*h.held)[slot] != f {
		eachTile((*h.held)[slot], grid.Release)
		eachTile(f, grid.Hold)
		(*h.held)[slot] = f
	}
}

func (h *holds) measureSlots(_, lo, hi int) {
	t := &h.ai.table
	for slot := lo; slot < hi; slot++ {
		switch f := t.flags[slot]; {
		case t.ids[slot] != 0 && f&attacking != 0: // it holds the place that it has reserved
			h.due[slot] = (*h.held)[slot]
		case t.ids[slot] == 0 || f&(walking|driven|aboard) != 0:
			h.due[slot] = footprint{}
		default:
			h.due[slot] = h.under(slot, t.position[slot])
		}
	}
}

// under returns the tiles that an agent would cover at a point.
func (h *holds) under(slot int, p geom.Vec) footprint {
	grid := h.ai.config.Grid
	radius, _ := size(h.ai.table.rows[slot].Agent, grid.TileSize())
	if radius == 0 || grid.TileAt(p).X < 0 {
		return footprint{}
	}
	at, bulk := grid.ToTiles(p), min(max(radius/grid.TileSize()-0.5, 0), nav.MaxRadius)
	return footprint{Left: uint16(max(at.X-bulk, 0)), Top: uint16(max(at.Y-bulk, 0)), Right: uint16(at.X+bulk) + 1, Bottom: uint16(at.Y+bulk) + 1}
}

// code leaves the map itself to the grid.
func (h *holds) code(c *wire.Coder) {
	c.Bool(&h.kept)
	wire.Resize(c, (*[]footprint)(h.held))
	for i := range *h.held {
		f := &(*h.held)[i]
		if wire.Int(c, &f.Right); f.Right == 0 {
			*f = footprint{}
			continue
		}
		wire.Int(c, &f.Left)
		wire.Int(c, &f.Top)
		wire.Int(c, &f.Bottom)
	}
}
