package nav

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// The limits on a grid's links.
const (
	maxLinks    = 4096
	MaxLinkCost = 10000
)

// Link joins two tiles whatever lies between them: a teleporter, a ladder, or a door through a wall.
// A mover can take it while it is not shut and the mover may stand on both ends. For one that stands on corners,
// any corner of an end will do.
type Link struct {
	From, To Tile
	// Cost is what taking it costs, 0 to [MaxLinkCost], where walking one plain tile costs 1.
	// It is rounded to a sixteenth.
	Cost float64
	// Classes may take it. Zero means all.
	Classes Classes
	OneWay  bool
	Shut    bool
}

// LinkID names a link of one grid, and never a later one. Zero is no link.
type LinkID uint32

type savedLink struct {
	id LinkID
	Link
}

type links struct {
	list  []savedLink // by id
	last  LinkID
	spare []savedLink // for restoring
}

// AddLink adds a link, or says what is wrong with it.
func (g *Grid) AddLink(link Link) (LinkID, error) {
	if err := g.checkLink(link); err != nil {
		return 0, err
	}
	if len(g.links.list) == maxLinks {
		return 0, fmt.Errorf("the grid already has %d links, which is the most", maxLinks)
	}
	link.Cost = float64(int(float64(link.Cost*costScale)+0.5)) / costScale
	g.links.last++
	g.links.list = append(g.links.list, savedLink{g.links.last, link})
	g.noteLink(link)
	return g.links.last, nil
}

func (g *Grid) checkLink(link Link) error {
	switch {
	case !g.Contains(link.From) || !g.Contains(link.To):
		return fmt.Errorf("the link from %v to %v has an end off the grid, which is %d×%d tiles", link.From, link.To, g.width, g.height)
	case link.From == link.To:
		return fmt.Errorf("the link from %v leads to the same tile", link.From)
	case !(link.Cost >= 0 && link.Cost <= MaxLinkCost):
		return fmt.Errorf("the link from %v to %v costs %v: it must be 0 to %d", link.From, link.To, link.Cost, MaxLinkCost)
	}
	return nil
}

func (g *Grid) noteLink(link Link) {
	g.edits.note(link.From)
	g.edits.note(link.To)
}

func (ls *links) find(id LinkID) (int, bool) {
	return slices.BinarySearchFunc(ls.list, id, func(l savedLink, id LinkID) int { return cmp.Compare(l.id, id) })
}

// Link returns a link, or false if it has been removed or never was.
func (g *Grid) Link(id LinkID) (Link, bool) {
	if i, ok := g.links.find(id); ok {
		return g.links.list[i].Link, true
	}
	return Link{}, false
}

// Links visits every link, shut or not, in the order that they were added.
func (g *Grid) Links() iter.Seq2[LinkID, Link] {
	return func(yield func(LinkID, Link) bool) {
		for _, l := range g.links.list {
			if !yield(l.id, l.Link) {
				return
			}
		}
	}
}

// SetLinkShut shuts or opens a link. One that does not exist is ignored.
func (g *Grid) SetLinkShut(id LinkID, shut bool) {
	if i, ok := g.links.find(id); ok && g.links.list[i].Shut != shut {
		g.links.list[i].Shut = shut
		g.noteLink(g.links.list[i].Link)
	}
}

// RemoveLink removes a link. One that does not exist is ignored.
func (g *Grid) RemoveLink(id LinkID) {
	if i, ok := g.links.find(id); ok {
		g.noteLink(g.links.list[i].Link)
		g.links.list = slices.Delete(g.links.list, i, i+1)
	}
}

// codeLinks saves the links, or checks saved ones and, if apply is set, takes them on.
func (g *Grid) codeLinks(c *wire.Coder, apply bool) {
	last, list := g.links.last, &g.links.list
	if c.Reading() {
		list = &g.links.spare
	}
	wire.Int(c, &last)
	wire.Resize(c, list)
	var previous LinkID
	for i := range *list {
		l := &(*list)[i]
		wire.Int(c, &l.id)
		codeTile(c, &l.From)
		codeTile(c, &l.To)
		c.Float(&l.Cost)
		wire.Int(c, &l.Classes)
		c.Bool(&l.OneWay)
		c.Bool(&l.Shut)
		if i == maxLinks || l.id <= previous || l.id > last || g.checkLink(l.Link) != nil {
			c.Fail(errDamagedGrid)
			return
		}
		previous = l.id
	}
	if !apply {
		return
	}
	for range 2 { // each list against the other
		for _, l := range g.links.spare {
			if same, ok := g.Link(l.id); !ok || same != l.Link {
				g.noteLink(l.Link)
			}
		}
		g.links.list, g.links.spare = g.links.spare, g.links.list
	}
	g.links.list, g.links.spare, g.links.last = g.links.spare, g.links.list, last
}
