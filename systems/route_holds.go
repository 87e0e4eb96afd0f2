package systems

import (
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// holds keeps the grid's occupancy map: an agent that has a body and no active route holds the tiles under it.
// Those on their way hold none, since they will be gone by the time that another gets there.
type holds struct {
	ai        *AI
	kept      bool        // the map is not kept until something needs it
	needed    atomic.Bool // by a route, in this frame
	held, due []footprint // by slot
	measure   func(worker, lo, hi int)
}

// footprint is the tiles from left and top up to, but not including, right and bottom.
type footprint struct{ left, top, right, bottom uint16 }

func (f footprint) each(visit func(nav.Tile)) {
	for y := f.top; y < f.bottom; y++ {
		for x := f.left; x < f.right; x++ {
			visit(nav.Tile{X: int(x), Y: int(y)})
		}
	}
}

func (h *holds) init(ai *AI) { h.ai, h.kept, h.measure = ai, ai.config.Occupancy, h.measureSlots }

func (h *holds) update() {
	if !h.kept {
		return
	}
	grid, slots := h.ai.config.Grid, len(h.ai.table.ids)
	h.held = append(h.held, make([]footprint, max(slots-len(h.held), 0))...)
	fit(&h.due, slots)
	h.ai.each(h.measure)
	for slot, due := range h.due {
		if h.held[slot] != due {
			h.held[slot].each(grid.Release)
			due.each(grid.Hold)
			h.held[slot] = due
		}
	}
}

func (h *holds) measureSlots(_, lo, hi int) {
	t, grid := &h.ai.table, h.ai.config.Grid
	clear(h.due[lo:hi])
	for slot := lo; slot < hi; slot++ {
		if t.ids[slot] == 0 || t.flags[slot]&walking != 0 || grid.TileAt(t.position[slot]).X < 0 {
			continue
		}
		if radius, _ := size(t.rows[slot].Agent, grid.TileSize()); radius > 0 {
			at, bulk := grid.ToTiles(t.position[slot]), min(max(radius/grid.TileSize()-0.5, 0), nav.MaxRadius)
			h.due[slot] = footprint{uint16(max(at.X-bulk, 0)), uint16(max(at.Y-bulk, 0)), uint16(at.X+bulk) + 1, uint16(at.Y+bulk) + 1}
		}
	}
}

// code leaves the map itself to the grid.
func (h *holds) code(c *wire.Coder) {
	c.Bool(&h.kept)
	wire.Resize(c, &h.held)
	for i := range h.held {
		f := &h.held[i]
		if wire.Int(c, &f.right); f.right == 0 {
			*f = footprint{}
			continue
		}
		wire.Int(c, &f.left)
		wire.Int(c, &f.top)
		wire.Int(c, &f.bottom)
	}
}
