package spots

import (
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/nav"
)

const pageSide = 16 // tiles

// tiles is a number for each tile of a grid, at first 0. It takes memory and time only for the pages that are used.
type tiles struct {
	across int
	pageOf []int32 // for each square of the grid, one more than the index of its page, or 0
	pages  []page
}

type page struct {
	square int
	cells  [pageSide * pageSide]int32
}

func (m *tiles) reset(g *nav.Grid) {
	for i := range m.pages {
		m.pageOf[m.pages[i].square] = 0
	}
	width, height := g.Size()
	m.across, m.pages = (width+pageSide-1)/pageSide, m.pages[:0]
	if squares := m.across * ((height + pageSide - 1) / pageSide); squares != len(m.pageOf) {
		m.pageOf = reuse.Zeroed(m.pageOf, squares)
	}
}

// at returns the number of a tile of the grid, until another page is opened, and whether its own has just been.
func (m *tiles) at(t nav.Tile) (cell *int32, opened bool) {
	x, y := uint(t.X), uint(t.Y)
	square := int(y/pageSide)*m.across + int(x/pageSide)
	opened = m.pageOf[square] == 0
	if opened {
		m.pages = append(m.pages, page{square: square})
		m.pageOf[square] = int32(len(m.pages))
	}
	return &m.pages[m.pageOf[square]-1].cells[y%pageSide*pageSide+x%pageSide], opened
}
