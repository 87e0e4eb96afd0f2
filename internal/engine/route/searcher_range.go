package route

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// A search for the cheapest place in range visits tile after tile, so it is the last resort. The quick search to one tile
// stands unless it makes a detour, and some place in range has no straight way to that tile.
type stage uint8

const (
	scouting  stage = iota // for a place to stand in for a goal that cannot be reached
	heading                // for the goal, or that place
	comparing              // with the other places
	ranging                // for the cheapest of them
)

// detourFrom is by how many tiles a path must exceed the straight line, for another end to be worth looking for.
const detourFrom = 2

func (s *Searcher) scout(g *nav.Grid) scout {
	return scout{g, s.request.Mover, s.request.Range, s.ring}
}

// findStandIn looks through a ring of the range, and heads for its nearest place that can be reached.
func (s *Searcher) findStandIn() (spent int) {
	g, r := s.zones.Grid, &s.request
	layer, scout := g.Layer(r.Mover), s.scout(g)
	distance := func(t nav.Tile) float64 { return tilemath.Center(t).Sub(tilemath.Center(r.From)).LenSq() }
	spent, more := scout.next(func(t nav.Tile, _ geom.Vec) {
		if (!s.Ranged || distance(t) < distance(r.To)) && layer.Connected(r.From, t) {
			r.To, s.Ranged = t, true
		}
	})
	s.ring = scout.ring
	if s.Ranged || !more {
		s.head()
	}
	return spent
}

// doubts reports whether the path that heading has found might be bettered by one to another place in range.
func (s *Searcher) doubts() bool {
	g, r := s.zones.Grid, &s.request
	if s.Status != nav.Found || !(r.Range.Radius > 0) || r.Haste > 0 {
		return false
	}
	layer, scout, length := g.Layer(r.Mover), s.scout(g), 0.0
	for i, leg := range s.Path[1:] {
		length += tilemath.Center(leg.To).Dist(tilemath.Center(s.Path[i].To))
	}
	wide := layer != g.Layer(nav.Mover{Class: r.Mover.Class})
	return length > layer.Center(r.From).Dist(r.Range.Center)/g.TileSize()+detourFrom &&
		(s.Ranged || wide && r.Range.Radius >= screenFrom*g.TileSize() || scout.screened())
}

// findRival looks through a ring of the range for a place with no straight way to the path's end.
func (s *Searcher) findRival() (spent int, done bool) {
	g, r := s.zones.Grid, &s.request
	layer, scout, found := g.Layer(r.Mover), s.scout(g), false
	spent, more := scout.next(func(t nav.Tile, _ geom.Vec) {
		found = found || layer.Connected(r.From, t) && !g.ClearFor(r.Mover, layer.Center(t), layer.Center(r.To))
	})
	s.ring = scout.ring
	if found {
		s.seekCheapest()
	}
	return spent, !found && !more
}

func (s *Searcher) seekCheapest() {
	s.stage, s.byZones = ranging, false
	s.exact.Begin(s.zones.Grid, s.request)
}

// codeStage codes all but the search itself.
func (s *Searcher) codeStage(c *wire.Coder) {
	s.request.Code(c)
	wire.Int(c, &s.stage)
	wire.Int(c, &s.ring)
	wire.Flags(c, &s.byZones, &s.Ranged)
	codeLegs(c, &s.rough, s.zones.Grid)
	sound := s.stage <= ranging && uint(s.ring) <= 2*nav.MaxSide
	if s.smooths() {
		c.Int(&s.smoothed)
		sound = sound && uint(s.smoothed) < uint(len(s.rough))
	}
	if s.smooths() || s.stage == comparing {
		wire.Int(c, &s.Status)
		codeLegs(c, &s.Path, s.zones.Grid)
	}
	if !sound {
		c.Fail(errors.New("a saved search for a route is damaged"))
		s.stage, s.ring, s.rough = scouting, 0, s.rough[:0]
	}
}

func codeLegs(c *wire.Coder, path *[]nav.Leg, g *nav.Grid) {
	wire.Resize(c, path)
	for i := range *path {
		leg := &(*path)[i]
		wire.Int(c, &leg.To.X)
		wire.Int(c, &leg.To.Y)
		wire.Int(c, &leg.Link)
		if !g.Contains(leg.To) {
			c.Fail(errors.New("a saved path is damaged"))
		}
	}
}
