package zones

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/internal/corridor"
)

// Zone is one rectangle of a corridor. The mover can slide straight between the centres of any two of its tiles.
type Zone struct {
	nav.Area
	// Link, unless 0, is the way in: it leads from the tile LinkFrom of the zone before to the tile LinkTo of this one.
	// Otherwise the two zones share an edge.
	Link             nav.LinkID
	LinkFrom, LinkTo nav.Tile
}

// Portal returns the row or column of z's tiles from which the next zone of a corridor can be entered.
// For a link, that is one tile.
func (z Zone) Portal(next Zone) nav.Area {
	if next.Link != 0 {
		return nav.Area{Min: next.LinkFrom, Max: next.LinkFrom}
	}
	return corridor.BoxOf(z.Area).Facing(corridor.BoxOf(next.Area)).Area()
}

func (z Zone) holds(t nav.Tile) bool {
	return t.X >= z.Min.X && t.X <= z.Max.X && t.Y >= z.Min.Y && t.Y <= z.Max.Y
}

// Funnel pulls paths taut through a corridor, so that one search serves a group. The zero value is ready.
// It keeps its memory for the next path, and is not safe for concurrent use.
type Funnel struct{ core corridor.Funnel }

// AppendLegs appends the shortest path along a corridor between two of its tiles, both included. It suits the mover
// that the corridor was found for, and takes about 7 work units for each zone on the way.
// It appends nothing and returns false if from is in none of the zones, if to is in none from there on, or if two
// zones between them are not joined. The path stays within the zones; [nav.Grid.SmoothLegs] lets it cut their corners.
func (f *Funnel) AppendLegs(dst []nav.Leg, zones []Zone, from, to nav.Tile) (legs []nav.Leg, ok bool) {
	at := slices.IndexFunc(zones, func(z Zone) bool { return z.holds(from) })
	if at < 0 {
		return dst, false
	}
	last := len(zones) - 1
	for last >= at && !zones[last].holds(to) {
		last--
	}
	if last < at {
		return dst, false
	}
	f.core.Begin(corridor.At(from))
	for ; at < last; at++ {
		here, z := corridor.BoxOf(zones[at].Area), &zones[at+1]
		next := corridor.Cell{Box: corridor.BoxOf(z.Area), Link: z.Link, From: corridor.At(z.LinkFrom), To: corridor.At(z.LinkTo)}
		if z.Link == 0 && !here.Adjoins(next.Box) || z.Link != 0 && (!zones[at].holds(z.LinkFrom) || !z.holds(z.LinkTo)) {
			return dst, false
		}
		f.core.Cross(here, next)
	}
	f.core.End(corridor.At(to))
	return append(dst, f.core.Path...), true
}
