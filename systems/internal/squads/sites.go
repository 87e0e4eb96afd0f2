package squads

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/engine/terrain"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// contestReach is the farthest from its goal, in tiles, that a squad looks for others who are bound there.
const contestReach = 40

// related reports whether two squads are one, or the head of either is a member of the other.
func (sq *System) related(a, b *squad.State) bool {
	return a == b || sq.Leader(a.Head) == b.Head || sq.Leader(b.Head) == a.Head
}

// contested reports whether a squad has come near others that share its goal. It must then choose its site, or
// all would march into each other first.
func (sq *System) contested(s *squad.State) bool {
	goal, own := s.Order.Goal, s.March.Extent()
	distance := s.Anchor.Dist(goal)
	if distance > contestReach*sq.Tile {
		return false
	}
	var area float64
	for _, other := range sq.all {
		extent := other.March.Extent() + other.Layout.Mover.Radius
		bound := other.Order.Verb == squad.Go && other.Order.Goal.Dist(goal) < float64((own+extent)/2)+sq.Tile
		if bound && len(other.Members) > 0 && !sq.related(s, other) && other.Anchor.Dist(goal) <= contestReach*sq.Tile {
			area += float64(extent * extent)
		}
	}
	return area > 0 && distance < math.Sqrt(area)+own+float64(4*sq.Tile) && sq.Grid.ClearFor(s.Layout.Mover, s.Anchor, goal)
}

// takeSite forms a squad up on its order's goal, or beside those that have come first.
func (sq *System) takeSite(s *squad.State) {
	face(s, sq.head(s).Facing)
	sq.places, sq.bystanders = sq.places[:0], bystanders{system: sq, squad: s}
	for i, slot := range s.Slots {
		sq.bystanders.layers |= sq.layersOf(s.Members[i].Who)
		sq.places = append(sq.places, terrain.Turned(slot.At, s.Heading))
	}
	sq.formUp(s, sq.planner.Site(sq.Grid, spots.Formation{Mover: s.Layout.Mover, Offsets: sq.places, At: s.Anchor}, s.Order.Goal, &sq.bystanders))
}

// placeTaken reports whether someone from outside a member's squad stands on its place. To go back there would push
// that one off a place of its own, and the two would take turns for ever.
func (sq *System) placeTaken(s *squad.State, m *squad.Member) bool {
	radius := sq.Radius(m.Who)
	return slices.ContainsFunc(sq.around(spots.Disc{At: m.Place, Radius: radius}), func(e table.Entity) bool {
		return e != m.Who && e != s.Head && sq.Leader(e) != s.Head && sq.layersOf(e)&sq.layersOf(m.Who) != 0 &&
			sq.Position[e.Slot()].Dist(m.Place) < radius+sq.Radius(e)
	})
}
