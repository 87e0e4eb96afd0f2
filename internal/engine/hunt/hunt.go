// Package hunt works out where a quarry that is out of sight could be, and where each who seeks it should look next.
//
// A [Hunt] floods the map from where the quarry was last sensed, as far as it could have run by now. A [Survey] marks the
// tiles of that which one searcher sees to be empty, and picks the searcher's goal among the rest.
package hunt

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Lead is the last news of a quarry, in the game's units.
type Lead struct {
	Quarry       entity.ID // nobody, for a stimulus without a source
	At, Velocity geom.Vec
	Time         float64
	// Speed is how fast it is taken to run, and Range the longest walk from At that is searched.
	Speed, Range float64
}

// Code saves or restores the lead.
func (l *Lead) Code(c *wire.Coder) {
	wire.Int(c, &l.Quarry)
	wire.Floats(c, &l.At.X, &l.At.Y, &l.Velocity.X, &l.Velocity.Y, &l.Time, &l.Speed, &l.Range)
}

// Hunt is the places that a quarry could have reached, and what has been seen of them.
type Hunt struct {
	Lead
	mover nav.Mover
	area  flood
	again bool // it is on its second sweep
}

// Begin drops all that was known, for a new lead. mover is the quarry's body.
func (h *Hunt) Begin(g *nav.Grid, lead Lead, mover nav.Mover) {
	h.Lead, h.mover, h.again = lead, mover, false
	h.area.begin(g.Layer(mover), lead.At)
}

// Mover returns the quarry's body.
func (h *Hunt) Mover() nav.Mover { return h.mover }

// reach returns how many tiles the quarry could have walked by a time.
func (h *Hunt) reach(g *nav.Grid, now float64) float64 {
	return min(float64(h.Speed*max(now-h.Time, 0)), h.Range) / g.TileSize()
}

// growing reports whether time will add more places.
func (h *Hunt) growing(g *nav.Grid) bool { return h.Speed > 0 && h.area.within(h.Range/g.TileSize()) }

// sweepAgain suspects every place once more, since the quarry may have doubled back to one that had been seen empty.
// It reports false if it has done so before, so that a search comes to an end.
func (h *Hunt) sweepAgain() bool {
	if h.again {
		return false
	}
	h.again = true
	for i := range h.area.cells {
		h.area.cells[i].empty = false
	}
	return true
}

// Strike notes that a place is empty, or cannot be looked at.
func (h *Hunt) Strike(g *nav.Grid, at geom.Vec) {
	if c := h.cellAt(g, at); c != nil {
		c.empty = true
	}
}

// cellAt returns that of a place to which the quarry could have come, or nil.
func (h *Hunt) cellAt(g *nav.Grid, at geom.Vec) *cell {
	if c := h.area.find(g.Layer(h.mover).TileAt(at)); c != nil && c.settled {
		return c
	}
	return nil
}

// Suspects reports whether the quarry could be at a place.
func (h *Hunt) Suspects(g *nav.Grid, at geom.Vec) bool {
	c := h.cellAt(g, at)
	return c != nil && !c.empty
}

// AppendSuspects appends the middles of all the tiles on which the quarry could be.
func (h *Hunt) AppendSuspects(dst []geom.Vec, g *nav.Grid) []geom.Vec {
	layer := g.Layer(h.mover)
	for i := range h.area.cells {
		if c := &h.area.cells[i]; c.suspect() {
			dst = append(dst, layer.Center(c.tile()))
		}
	}
	return dst
}

// Renumber follows a move of the grid.
func (h *Hunt) Renumber(by nav.Tile) { h.area.shift(by) }

// Code saves or restores the hunt.
func (h *Hunt) Code(c *wire.Coder) {
	h.Lead.Code(c)
	h.mover.Code(c)
	h.area.code(c)
	c.Bool(&h.again)
}

// Export returns the hunt as lasting state, without its searchers.
func (h *Hunt) Export(g *nav.Grid) saved.Hunt {
	out, layer := saved.Hunt{Lead: saved.Lead(h.Lead), Class: uint8(h.mover.Class), Radius: h.mover.Radius, Again: h.again}, g.Layer(h.mover)
	for _, c := range h.area.cells {
		if c.settled {
			out.Reach = max(out.Reach, (float64(c.walk)+0.5)/straight*g.TileSize())
		}
		if c.empty {
			out.Empty = append(out.Empty, layer.Center(c.tile()))
		}
	}
	return out
}

// Import floods the map afresh, since a patch may have changed it. The saved class must be one that there is.
func (h *Hunt) Import(g *nav.Grid, from *saved.Hunt) {
	h.Begin(g, Lead(from.Lead), nav.Mover{Class: nav.Class(from.Class), Radius: from.Radius})
	for h.area.within(from.Reach / g.TileSize()) {
		h.area.settle(g.Layer(h.mover))
	}
	h.again = from.Again
	for _, at := range from.Empty {
		h.Strike(g, at)
	}
}
