package flow

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errDamaged = errors.New("a saved flow field is damaged, or was made on another grid")

// Goals is a set of tiles. The zero value is empty. A field ignores those on which its mover may not stand.
type Goals struct{ places []place } // in order

// Set replaces the goals with those of some tiles that are on g, and reuses its memory.
func (s *Goals) Set(g *nav.Grid, tiles ...nav.Tile) {
	s.places = s.places[:0]
	for _, t := range tiles {
		if g.Contains(t) {
			s.places = append(s.places, placeOf(t))
		}
	}
	slices.Sort(s.places)
	s.places = slices.Compact(s.places)
}

// equal reports whether two sets have the same tiles.
func (s *Goals) equal(other *Goals) bool { return slices.Equal(s.places, other.places) }

// code saves or restores the goals.
func (s *Goals) code(c *wire.Coder, g *nav.Grid) {
	wire.Resize(c, &s.places)
	for i := range s.places {
		wire.Int(c, &s.places[i])
		if !g.Contains(s.places[i].tile()) {
			c.Fail(errDamaged)
			s.places = s.places[:0]
			return
		}
	}
}
