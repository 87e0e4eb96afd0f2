package spots

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Disc is the room that a body takes.
type Disc struct {
	At     geom.Vec
	Radius float64
}

// Bystanders are those whose room is not to be taken.
type Bystanders interface {
	// AppendDiscs appends at least those that reach into an area.
	AppendDiscs(dst []Disc, area Disc) []Disc
}

// room is the discs that have been taken. Each is listed on every tile that its box touches. Bystanders are asked for a
// page at a time, so that only the floor that is looked at costs anything.
type room struct {
	grid       *nav.Grid
	bystanders Bystanders
	heads      tiles // one more than the index of each tile's last entry
	entries    []entry
	found      []Disc
	spent      int // work units, with those of the flood that each test follows
}

// Work units.
const (
	pageWork = 300
	discWork = 12
	testWork = 8
)

type entry struct {
	Disc
	previous int32
}

func (r *room) reset(g *nav.Grid, bystanders Bystanders) {
	r.grid, r.bystanders, r.entries = g, bystanders, r.entries[:0]
	r.heads.reset(g)
}

func (r *room) head(t nav.Tile) *int32 {
	head, opened := r.heads.at(t)
	if !opened {
		return head
	}
	corner := nav.Tile{X: t.X - t.X%pageSide, Y: t.Y - t.Y%pageSide}
	middle := r.grid.FromTiles(geom.Vec{X: float64(corner.X + pageSide/2), Y: float64(corner.Y + pageSide/2)})
	r.found = r.bystanders.AppendDiscs(r.found[:0], Disc{middle, float64(0.71 * pageSide * r.grid.TileSize())})
	r.spent += pageWork + discWork*len(r.found)
	for _, d := range r.found {
		box := r.under(d)
		box.Min.X, box.Max.X = max(box.Min.X, corner.X), min(box.Max.X, corner.X+pageSide-1)
		box.Min.Y, box.Max.Y = max(box.Min.Y, corner.Y), min(box.Max.Y, corner.Y+pageSide-1)
		r.list(d, box)
	}
	return head
}

// under returns the tiles of the grid that a disc's box touches.
func (r *room) under(d Disc) nav.Area {
	at, reach := r.grid.ToTiles(d.At), d.Radius/r.grid.TileSize()
	width, height := r.grid.Size()
	within := func(v float64, size int) int { return int(min(max(v, 0), float64(size-1))) }
	return nav.Area{
		Min: nav.Tile{X: within(at.X-reach, width), Y: within(at.Y-reach, height)},
		Max: nav.Tile{X: within(at.X+reach, width), Y: within(at.Y+reach, height)},
	}
}

func (r *room) list(d Disc, box nav.Area) {
	for y := box.Min.Y; y <= box.Max.Y; y++ {
		for x := box.Min.X; x <= box.Max.X; x++ {
			head := r.head(nav.Tile{X: x, Y: y})
			r.entries = append(r.entries, entry{d, *head})
			*head = int32(len(r.entries))
		}
	}
}

func (r *room) take(d Disc) { r.list(d, r.under(d)) }

// free reports whether a disc overlaps none that has been taken.
func (r *room) free(d Disc) bool {
	r.spent += testWork
	box := r.under(d)
	for y := box.Min.Y; y <= box.Max.Y; y++ {
		for x := box.Min.X; x <= box.Max.X; x++ {
			for i := *r.head(nav.Tile{X: x, Y: y}); i != 0; i = r.entries[i-1].previous {
				other := &r.entries[i-1]
				if reach := d.Radius + other.Radius; other.At.Sub(d.At).LenSq() < reach*reach {
					return false
				}
			}
		}
	}
	return true
}
