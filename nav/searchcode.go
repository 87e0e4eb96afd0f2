package nav

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
)

var errDamagedSearch = errors.New("the saved search is damaged, or was made on another grid")

// Code saves the search, or restores it on g, which must be restored first. It then continues exactly as the
// original does. An unfinished search takes about 20 bytes for each node that it has met.
func (s *Search) Code(c *wire.Coder, g *Grid) {
	wire.Int(c, &s.status)
	s.request.Code(c)
	sound := s.status <= TooFar
	switch s.status {
	case Searching:
		sound = g != nil && s.codeProgress(c, g)
	case Found, Partial:
		sound = g != nil && s.codePath(c, g)
	}
	if c.Reading() && (c.Err() != nil || !sound) {
		c.Fail(errDamagedSearch)
		s.status = BadStart
	}
}

func codeTile(c *wire.Coder, t *Tile) {
	wire.Int(c, &t.X)
	wire.Int(c, &t.Y)
}

// codePath, like the other parts, reports whether what it has read makes sense.
func (s *Search) codePath(c *wire.Coder, g *Grid) bool {
	c.Bool(&s.stepwise)
	wire.Int(c, &s.cost)
	wire.Resize(c, &s.path)
	sound := len(s.path) > 0
	for i := range s.path {
		codeTile(c, &s.path[i].To)
		wire.Int(c, &s.path[i].Link)
		sound = sound && g.Contains(s.path[i].To)
	}
	return sound
}

// codeProgress codes what the search's phase depends on. The nodes cannot be left out and found again, since they may
// stem from tiles and holds that have changed since.
func (s *Search) codeProgress(c *wire.Coder, g *Grid) bool {
	edited := !c.Reading() && s.disturbed()
	c.Bool(&edited)
	wire.Int(c, &s.phase)
	wire.Int(c, &s.restarts)
	if c.Reading() {
		s.layer, s.version, s.edited = g.Layer(s.request.Mover), g.Version(), edited
	}
	if s.phase == beginning {
		return s.restarts >= 0 && !edited
	}
	codeTile(c, &s.target)
	wire.Int(c, &s.cursor)
	wasOnCorners := s.layer.lattice == corners
	bySubgoals := s.bySubgoals && s.phase >= exploring
	wire.Flags(c, &s.doubtful, &wasOnCorners, &bySubgoals)
	s.bySubgoals = bySubgoals
	if s.restarts < 0 || s.cursor < 0 || s.phase > retracing || !g.Contains(s.target) {
		return false
	}
	sound := s.phase < exploring || s.codeExploration(c, g)
	if wasOnCorners != (s.layer.lattice == corners) { // version 1 had every mover on centres
		s.phase, s.edited = beginning, false
	}
	return sound
}

func (s *Search) codeExploration(c *wire.Coder, g *Grid) bool {
	for i := range s.seen {
		wire.Int(c, &s.seen[i])
	}
	sound := s.codePath(c, g)
	if s.stepwise {
		c.Word(&s.premise)
	}
	for i := 0; s.bySubgoals && i < len(s.remote); i++ {
		wire.Int(c, &s.remote[i])
	}
	return sound && s.codeNodes(c, g)
}

func (s *Search) codeNodes(c *wire.Coder, g *Grid) bool {
	count := uint32(c.Len(s.set.len()))
	if c.Reading() {
		s.set.reset()
	}
	for i := range count {
		var n node
		if !c.Reading() {
			n = *s.set.at(i)
		}
		wire.Int(c, &n.cost)
		wire.Int(c, &n.tile)
		wire.Int(c, &n.link)
		if !c.Reading() {
			continue
		}
		if !g.Contains(n.at()) || n.parent() >= count {
			return false
		}
		if index, _ := s.set.offer(n); index != i {
			return false
		}
	}
	wire.Int(c, &s.current)
	wire.Int(c, &s.nearest)
	sound := s.current < count && s.nearest < count
	wire.Resize(c, (*[]int64)(&s.open))
	for i := range s.open {
		wire.Int(c, &s.open[i])
		sound = sound && entryIndex(s.open[i]) < count
	}
	return sound
}
