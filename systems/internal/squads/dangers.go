package squads

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

const (
	mostWary    = 32 // tiles
	mostDangers = 16
)

// wary returns how far a crossing keeps from enemies.
func (sq *System) wary(s *squad.State) float64 {
	if d := s.Crossing.Order.Distance; d > 0 {
		tile := sq.Tile
		return min(max(d, tile), mostWary*tile)
	}
	return 0
}

// enemies returns the nearest of the head's enemies to a point.
func (sq *System) enemies(s *squad.State, at geom.Vec, radius float64) []table.Entity {
	sq.Survey()
	sq.near = hidden.Of(sq.Workers[0].Scanner).AppendNearest(sq.near[:0], mostDangers, at, radius, sq.Team[s.Head.Slot()], sensors.Hostile)
	sq.near = slices.DeleteFunc(sq.near, func(e table.Entity) bool { return !sq.Alive(e) || sq.Radius(e) == 0 })
	return sq.near
}

// forgetDangers drops those that the enemy has left.
func (sq *System) forgetDangers(s *squad.State) {
	s.Crossing.Dangers = slices.DeleteFunc(s.Crossing.Dangers, func(at geom.Vec) bool { return len(sq.enemies(s, at, sq.wary(s)/2)) == 0 })
}

// spotDangers notes the enemies near the way that the vehicle has left, and reports whether any is news. Dangers are
// kept after the way has been changed, or it would be changed back.
func (sq *System) spotDangers(s *squad.State, r *route.Route) (news bool) {
	x, wary := &s.Crossing, sq.wary(s)
	if wary == 0 {
		return false
	}
	sq.forgetDangers(s)
	look := func(at geom.Vec) {
		for _, e := range sq.enemies(s, at, wary) {
			enemy := sq.Position[e.Slot()]
			if len(x.Dangers) < mostDangers && !slices.ContainsFunc(x.Dangers, func(known geom.Vec) bool { return known.Dist(enemy) < wary/4 }) {
				x.Dangers, news = append(x.Dangers, enemy), true
			}
		}
	}
	stops, next := r.Tour()
	from := sq.Position[x.Order.Other.Slot()]
	for _, to := range stops[min(max(next, 0), len(stops)):] {
		looks := int(min(2*from.Dist(to)/wary, 2*nav.MaxSide)) + 1
		for i := range looks {
			look(from.Add(to.Sub(from).Scale(float64(i+1) / float64(looks))))
		}
		from = to
	}
	look(x.Bound().Quay)
	return news
}
