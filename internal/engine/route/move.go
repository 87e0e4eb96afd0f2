package route

import "github.com/noumiso/noumiso/nav"

// Renumber follows a move of the grid, which has added some numbers to each tile's, and closed all streams. A search must begin again.
// A walker whose field is gone, or whose path now leaves the grid, walks on while it seeks another. Call [Route.Notice] next.
func (r *Route) Renumber(g *nav.Grid, by nav.Tile, fieldKept bool) {
	shifted := func(p point) point { return point{p.x + float32(by.X), p.y + float32(by.Y)} }
	r.ahead, r.end, r.planned = shifted(r.ahead), shifted(r.end), shifted(r.planned)
	r.stream, r.riding, r.search = 0, false, min(r.search, searchAsked)
	if r.cause != nav.NoCause { // it has no path and its mark is a blocker, but the new tiles may give it a way
		r.recheck = true
		return
	}
	if !r.progress.Active() {
		return
	}
	r.setChecked(shifted(r.checked()))
	width, height := g.Size()
	lost := r.short || r.field != 0 && !fieldKept
	for i := range r.path {
		w := &r.path[i]
		t := nav.Tile{X: w.tile().X + by.X, Y: w.tile().Y + by.Y}
		if !g.Contains(t) && i == int(r.next) && r.leaping {
			r.Replan()
			break
		}
		lost = lost || !g.Contains(t) && i >= int(r.next)
		moved := newWaypoint(nav.Tile{X: min(max(t.X, 0), width-1), Y: min(max(t.Y, 0), height-1)}, w.x&onCorner != 0)
		w.x, w.y = moved.x, moved.y
	}
	if !fieldKept {
		r.field = 0
	}
	if lost {
		r.cut, r.recheck = true, true
	}
}
