package nav

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
)

// The limits on a grid's links.
const (
	maxLinks    = 4096
	MaxLinkCost = 10000
	maxAction   = 64 // bytes
)

// Link joins two tiles whatever lies between them: a teleporter, a ladder, or a door through a wall.
// A mover can take it while it is not shut and the mover may stand on both ends. For one that stands on corners,
// any corner of an end will do.
//
// An agent first does the link's Action, if it has one. It then walks across, or is carried across in the Duration, or
// with neither is put on the far end at once.
type Link struct {
	From, To Tile
	// Cost is what taking it costs, 0 to [MaxLinkCost], where walking one plain tile costs 1.
	// It is rounded to a sixteenth.
	Cost float64
	// Classes may take it. Zero means all.
	Classes Classes
	OneWay  bool
	Shut    bool

	// Walked has agents walk straight across at their own speed.
	Walked bool
	// Duration is the seconds in which agents are carried straight across. It is no part of the Cost.
	Duration float64
	// Action, unless empty, names what the game or a tree must do before an agent crosses, such as "climb". On a link with
	// Openers it is the opening, and so is needed only while the link is shut. It has up to 64 bytes.
	Action string
	// Timeout is the seconds that an agent waits for the game or a tree to answer, or for room at the far end.
	// Zero means 15, and infinity for ever.
	Timeout float64
	// Capacity is how many may cross at once. Zero means as many as there is room for.
	Capacity int

	// Openers may take the link while it is shut, and open it as they do. Zero means none.
	Openers Classes
	// OpenCost is what they pay for that, besides the Cost. It is rounded likewise, and the sum is at most [MaxLinkCost].
	OpenCost float64
}

// CostFor returns what the link costs a class as it is now, or false if that cannot take it.
func (l Link) CostFor(class Class) (cost float64, ok bool) {
	switch {
	case l.Classes != 0 && !l.Classes.Has(class):
		return 0, false
	case l.Shut:
		return l.Cost + l.OpenCost, l.Openers.Has(class)
	}
	return l.Cost, true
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
	round := func(cost float64) float64 { return float64(float64(int(float64(cost*costScale)+0.5)) / costScale) }
	link.Cost, link.OpenCost = round(link.Cost), round(link.OpenCost)
	link.OpenCost = min(link.OpenCost, MaxLinkCost-link.Cost)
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
	if fault := link.fault(); fault != "" {
		return fmt.Errorf("the link from %v to %v %s", link.From, link.To, fault)
	}
	return nil
}

// fault says what is wrong with the way in which a link is crossed, if anything.
func (l Link) fault() string {
	switch {
	case !(l.OpenCost >= 0 && l.Cost+l.OpenCost <= MaxLinkCost):
		return fmt.Sprintf("has the OpenCost %v: it must be 0 or more, and at most %d with the Cost", l.OpenCost, MaxLinkCost)
	case !(l.Duration >= 0 && l.Duration <= math.MaxFloat64):
		return fmt.Sprintf("has the Duration %v: it must be finite, and 0 or more", l.Duration)
	case l.Walked && l.Duration > 0:
		return "is Walked and has a Duration: choose one"
	case !(l.Timeout >= 0):
		return fmt.Sprintf("has the Timeout %v: it must be 0 or more", l.Timeout)
	case l.Capacity < 0:
		return fmt.Sprintf("has the Capacity %d: it must be 0 or more", l.Capacity)
	case len(l.Action) > maxAction:
		return fmt.Sprintf("has an Action of %d bytes: the most is %d", len(l.Action), maxAction)
	}
	return ""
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
		wire.Floats(c, &l.Cost, &l.OpenCost, &l.Duration, &l.Timeout)
		wire.Bytes(c, (*uint8)(&l.Classes), (*uint8)(&l.Openers))
		wire.Flags(c, &l.OneWay, &l.Shut, &l.Walked)
		wire.Int(c, &l.Capacity)
		codeAction(c, &l.Action)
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

// codeAction allocates only to read another action than the one that is there.
func codeAction(c *wire.Coder, action *string) {
	var room [maxAction]byte
	n := c.Len(copy(room[:], *action))
	if n > maxAction {
		c.Fail(errDamagedGrid)
		return
	}
	for i := range n {
		wire.Int(c, &room[i])
	}
	if string(room[:n]) != *action {
		*action = string(room[:n])
	}
}
