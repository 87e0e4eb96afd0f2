package corridor

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errDamaged = errors.New("the saved search is damaged, or was made on another grid")

// Code saves the search, or restores it on spaces. An unfinished one is saved as what its steps depend on and their
// number, and restoring takes them again.
func (s *Search) Code(c *wire.Coder, spaces *Spaces) {
	wire.Int(c, &s.status)
	s.request.Code(c)
	steps := 0
	switch {
	case s.ready():
		s.codeResult(c)
	case s.status == nav.Searching:
		steps = s.codeProgress(c, spaces)
	}
	if c.Reading() && (c.Err() != nil || !s.resume(spaces, steps)) {
		c.Fail(errDamaged)
		s.status = nav.BadStart
	}
}

func (s *Search) codeResult(c *wire.Coder) {
	c.Float(&s.length)
	wire.Resize(c, &s.funnel.Path)
	for i := range s.funnel.Path {
		leg := &s.funnel.Path[i]
		wire.Int(c, &leg.To.X)
		wire.Int(c, &leg.To.Y)
		wire.Int(c, &leg.Link)
	}
	wire.Resize(c, &s.corridor)
	for i := range s.corridor {
		cell := &s.corridor[i]
		codePoints(c, &cell.Min, &cell.Max, &cell.From, &cell.To)
		wire.Int(c, &cell.Link)
	}
}

// codeProgress returns the number of steps that still hold.
func (s *Search) codeProgress(c *wire.Coder, spaces *Spaces) int {
	steps, restarts := s.steps, s.restarts
	if !c.Reading() && s.stale() {
		steps, restarts = 0, restarts+1
	}
	wire.Int(c, &restarts)
	if c.Reading() {
		s.restarts = restarts
	}
	wire.Int(c, &steps)
	if steps == 0 {
		return 0
	}
	codePoints(c, &s.aim.goal, &s.lure.entrances.Min, &s.lure.entrances.Max)
	c.Bool(&s.aim.reachable)
	onCorners := spaces != nil && spaces.grid.Layer(s.request.Mover).Offset() > 0
	wasOnCorners := onCorners
	wire.Flags(c, &s.lure.links, &wasOnCorners)
	wire.Int(c, &s.lure.rest)
	if wasOnCorners != onCorners { // version 1 had every mover on centres
		return 0
	}
	return steps
}

func codePoints(c *wire.Coder, points ...*Point) {
	for _, p := range points {
		wire.Int(c, &p.X)
		wire.Int(c, &p.Y)
	}
}

// resume completes a search that has just been read, and reports whether it makes sense.
func (s *Search) resume(spaces *Spaces, steps int) bool {
	s.spaces, s.steps = spaces, 0
	switch {
	case s.status != nav.Searching && !s.ready():
		return s.status <= nav.TooFar
	case spaces == nil:
		return false
	case s.ready():
		return s.fits(spaces.grid)
	}
	s.layer = spaces.grid.Layer(s.request.Mover)
	if steps == 0 {
		return true
	}
	if steps < 0 || s.lure.rest < 0 || s.lure.rest > endless || !s.layer.Open(s.request.From) {
		return false
	}
	// Edits since those steps lie outside all that they looked at, so they come out the same.
	s.attach()
	for s.steps < steps && s.status == nav.Searching {
		s.step()
	}
	return s.status == nav.Searching
}

// fits reports whether the result lies on a grid.
func (s *Search) fits(g *nav.Grid) bool {
	for _, leg := range s.funnel.Path {
		if !g.Contains(leg.To) {
			return false
		}
	}
	for _, cell := range s.corridor {
		if !g.Contains(cell.Min.Tile()) || !g.Contains(cell.Max.Tile()) {
			return false
		}
	}
	return len(s.funnel.Path) > 0 && len(s.corridor) > 0
}
