package saving

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// shape is a grid's size and layout.
type shape struct {
	width, height int
	layout        nav.Layout
}

func shapeOf(g *nav.Grid) shape {
	width, height := g.Size()
	return shape{width, height, g.Layout()}
}

func (s shape) export() *saved.Map {
	return &saved.Map{
		Width: s.width, Height: s.height, TileSize: s.layout.TileSize, Origin: s.layout.Origin,
		FourWay: s.layout.FourWay, OpenOutside: s.layout.OpenOutside,
	}
}

// kind returns what no move of a grid changes.
func (s shape) kind() nav.Layout {
	s.layout.Origin = geom.Vec{}
	return s.layout
}

// MoveGrid is what systems.AI.MoveGrid documents. The level is then blank, so that snapshots bring the whole map.
func (sv *System) MoveGrid(origin geom.Vec, width, height int, fill func(nav.Tile)) error {
	by, err := hidden.Of(sv.Map).ShiftTo(origin, width, height)
	if err != nil {
		return err
	}
	sv.game.NoticeEdits()
	since := sv.Grid.Version()
	sv.MoveMap(origin, width, height, by, fill)
	sv.level = &level{shape: shapeOf(sv.Map), moved: true}
	for _, system := range sv.systems {
		system.Renumber(by)
	}
	sv.game.GridMoved(since)
	return nil
}

// CheckGrid panics if the grid has been moved other than by MoveGrid.
func (sv *System) CheckGrid() {
	if shapeOf(sv.Map) != sv.level.shape {
		panic("noumiso: the grid has moved without its AI: call AI.MoveGrid rather than Grid.Move, and share such a grid with no other AI")
	}
}
