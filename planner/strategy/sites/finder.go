// Package sites finds room for a building, a little in each frame. A site keeps clear of resources, the map's edges,
// corridors and links, and never walls anything in.
package sites

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// maxTiles bounds each distance in [Rules], and each side of a building.
const maxTiles = 128

// Rules say where nothing may be built. Distances are in tiles, and zero means the default.
type Rules struct {
	// Reach is how far from the wanted place a site may be, 16 by default.
	Reach int
	// Gap is the open ground all round a building, 1 by default. Any way that crossed the site can go round by it,
	// which is why nothing is ever walled in.
	Gap int
	// Edge is the ground left along the map's edges, 2 by default.
	Edge int
	// Corridor is the widest passage that is left wholly free, 6 by default.
	Corridor int
	// Clear lists more to keep free, such as resources and the ways to them.
	Clear []Clearing
}

// Clearing is the ground within a radius of a line, or of a point if both ends are the same. It is in the game's units.
type Clearing struct {
	From, To geom.Vec
	Radius   float64
}

// Request is a building that needs a site.
type Request struct {
	// Near is where its middle would best be.
	Near geom.Vec
	// From is a place from which the site can be walked to, such as where the builder stands.
	From geom.Vec
	// Width and Height are in tiles.
	Width, Height int
}

// Status is how a search stands.
type Status uint8

// The statuses.
const (
	Idle Status = iota
	Searching
	Found
	// NoSite means that no place within reach is legal, or that the request is off the map or of no size.
	NoSite
)

// String returns its name in lower case.
func (s Status) String() string {
	return [...]string{"idle", "searching", "found", "no site", "invalid"}[min(s, NoSite+1)]
}

// Finder looks for the legal site nearest to a place, one request at a time.
type Finder struct {
	grid    *nav.Grid
	rules   Rules
	offsets []nav.Tile // nearest first

	request Request
	status  Status
	next    int // among the offsets
}

// New returns an idle finder. Buildings, and sites that are taken, must be unwalkable on the grid. Give an honest
// commander a grid with only the buildings that it knows of.
func New(grid *nav.Grid, r Rules) (*Finder, error) {
	if grid == nil {
		return nil, errors.New("sites: the grid is nil")
	}
	if min(r.Reach, r.Gap, r.Edge, r.Corridor) < 0 || max(r.Reach, r.Gap, r.Edge, r.Corridor) > maxTiles {
		return nil, fmt.Errorf("sites: Reach, Gap, Edge and Corridor are %d, %d, %d and %d, but each must be 0 to %d",
			r.Reach, r.Gap, r.Edge, r.Corridor, maxTiles)
	}
	for i, c := range r.Clear {
		if !c.From.IsFinite() || !c.To.IsFinite() || !(c.Radius >= 0) {
			return nil, fmt.Errorf("sites: clearing %d is %+v, but needs finite ends and a radius of 0 or more", i, c)
		}
	}
	r = Rules{cmp.Or(r.Reach, 16), cmp.Or(r.Gap, 1), cmp.Or(r.Edge, 2), cmp.Or(r.Corridor, 6), slices.Clone(r.Clear)}
	f := &Finder{grid: grid, rules: r}
	squared := func(t nav.Tile) int { return t.X*t.X + t.Y*t.Y }
	for y := -r.Reach; y <= r.Reach; y++ {
		for x := -r.Reach; x <= r.Reach; x++ {
			if t := (nav.Tile{X: x, Y: y}); squared(t) <= r.Reach*r.Reach {
				f.offsets = append(f.offsets, t)
			}
		}
	}
	slices.SortFunc(f.offsets, func(a, b nav.Tile) int { return cmp.Or(squared(a)-squared(b), a.Y-b.Y, a.X-b.X) })
	return f, nil
}

// Begin begins a search, in place of any that is under way.
func (f *Finder) Begin(r Request) {
	f.request, f.status, f.next = r, Searching, 0
	if !f.sound() {
		f.status = NoSite
	}
}

func (f *Finder) sound() bool {
	r := &f.request
	return min(r.Width, r.Height) >= 1 && max(r.Width, r.Height) <= maxTiles && f.grid.Contains(f.grid.TileAt(r.Near))
}

// Stop makes the finder idle.
func (f *Finder) Stop() { f.request, f.status, f.next = Request{}, Idle, 0 }

// Status says how the last search stands.
func (f *Finder) Status() Status { return f.status }

// Work searches for about grant work units, and returns how many it has spent. The grid may change between calls:
// a site is legal at the moment when it is found.
func (f *Finder) Work(grant int) (spent int) {
	for f.status == Searching && spent < grant {
		ok, units := f.legal(f.candidate())
		spent += units
		switch {
		case ok:
			f.status = Found
		case f.next == len(f.offsets)-1:
			f.status = NoSite
		default:
			f.next++
		}
	}
	return spent
}

// Site returns the first tile of the site that was found, and its middle in the game's units.
func (f *Finder) Site() (corner nav.Tile, middle geom.Vec) {
	b := f.candidate()
	return nav.Tile{X: b.left, Y: b.top}, f.grid.FromTiles(geom.Vec{X: float64(b.left + b.right), Y: float64(b.top + b.bottom)}.Scale(0.5))
}

func (f *Finder) candidate() box {
	near, r := f.grid.TileAt(f.request.Near), &f.request
	left, top := near.X+f.offsets[f.next].X-r.Width/2, near.Y+f.offsets[f.next].Y-r.Height/2
	return box{left, top, left + r.Width, top + r.Height}
}

// Code saves or restores the search.
func (f *Finder) Code(c *wire.Coder) {
	c.Vec(&f.request.Near)
	c.Vec(&f.request.From)
	c.Int(&f.request.Width)
	c.Int(&f.request.Height)
	wire.Int(c, &f.status)
	c.Int(&f.next)
	if f.next < 0 || f.next >= len(f.offsets) || f.status == Searching && !f.sound() {
		f.Stop()
		c.Fail(errors.New("a saved search for a site does not fit these rules"))
	}
}
