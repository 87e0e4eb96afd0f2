package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// MoveGrid slides, grows or shrinks the AI's grid, as [nav.Grid.Move] does: the origin must differ by whole tiles, and
// fill, unless it is nil, is called to set up each tile that is new. Call it between frames. After an error nothing has changed.
//
// Agents keep their positions and all their state, and no hook is called. Restoring a snapshot moves the grid to where
// it was then.
func (ai *AI) MoveGrid(origin geom.Vec, width, height int, fill func(nav.Tile)) error {
	ai.enter("MoveGrid")
	defer ai.exit()
	return ai.saving.MoveGrid(origin, width, height, fill)
}

func (g game) NoticeEdits() { g.ai.noticeEdits() }

func (g game) GridMoved(since uint64) {
	g.ai.steering.NoticeEdits(since)
	for _, w := range g.ai.t.Workers {
		w.Flushed() // or a restore would be followed by these counts
	}
	for _, m := range g.ai.maps {
		m.FollowGrid()
	}
}
