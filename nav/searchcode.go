package nav

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
)

var errDamagedSearch = errors.New("the saved search is damaged, or was made on another grid")

// Code saves the search, or restores it on g, which must be restored first. It then continues exactly as the
// original does. An unfinished search is saved as its request and a count of steps, which restoring takes again.
func (s *Search) Code(c *wire.Coder, g *Grid) {
	wire.Int(c, &s.status)
	codeTile(c, &s.from)
	codeTile(c, &s.to)
	steps := 0
	switch s.status {
	case Searching:
		if !c.Reading() && !s.stale() {
			steps = s.steps
		}
		wire.Int(c, &steps)
	case Found:
		wire.Resize(c, &s.path)
		for i := range s.path {
			codeTile(c, &s.path[i])
		}
	}
	if c.Reading() && (c.Err() != nil || !s.resume(g, steps)) {
		c.Fail(errDamagedSearch)
		s.status = BadStart
	}
}

func codeTile(c *wire.Coder, t *Tile) {
	wire.Int(c, &t.X)
	wire.Int(c, &t.Y)
}

// resume completes a search that has just been read, and reports whether it makes sense.
func (s *Search) resume(g *Grid, steps int) bool {
	s.grid, s.steps = g, 0
	switch {
	case s.status == Found:
		for _, t := range s.path {
			if !g.Contains(t) {
				return false
			}
		}
		return len(s.path) > 0
	case s.status != Searching:
		return s.status < Searching
	case g == nil || steps < 0 || !g.Contains(s.from) || !g.Contains(s.to):
		return false
	}
	// Edits since those steps lie outside all that they looked at, so they come out the same.
	s.version = g.Version()
	for s.steps < steps && s.status == Searching {
		s.step()
	}
	return s.status == Searching
}
