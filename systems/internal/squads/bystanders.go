package squads

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// widestBystander is the radius in tiles up to which all of another's body is noticed.
const widestBystander = 4

// bystanders is those whose room a convoy or a squad must leave them: the places that others have chosen, and for a convoy
// also the bodies that stand. A formation is not moved for the sake of one who could step aside.
type bystanders struct {
	system *System
	squad  *squad.State // that asks, or nil for a convoy
	layers uint16       // of those who ask
}

// layersOf returns those on which a living agent collides, which are none if it has no body.
func (sq *System) layersOf(e table.Entity) uint16 {
	if w := sq.WeightOf(e.Slot()); w.Radius > 0 {
		return w.Layers
	}
	return 0
}

// around returns the agents whose bodies may reach into an area, until the next call.
func (sq *System) around(area spots.Disc) []table.Entity {
	sq.Survey()
	sq.near = hidden.Of(sq.Workers[0].Scanner).AppendNear(sq.near[:0], area.At, area.Radius+float64(widestBystander*sq.Tile), 0, sensors.Anyone)
	return sq.near
}

// touchesAny reports whether an agent is too near another, of those that a function picks, for a third to pass between.
func (sq *System) touchesAny(who table.Entity, picks func(table.Entity) bool) bool {
	b := sq.Body(who)
	return slices.ContainsFunc(sq.around(spots.Disc{At: b.Position, Radius: b.Radius}), func(e table.Entity) bool {
		return e != who && sq.Position[e.Slot()].Dist(b.Position) < float64(3*b.Radius)+sq.Radius(e) && picks(e)
	})
}

// AppendDiscs is for spots.Bystanders.
func (b *bystanders) AppendDiscs(dst []spots.Disc, area spots.Disc) []spots.Disc {
	sq := b.system
	reach := area.Radius + float64(widestBystander*sq.Tile)
	add := func(e table.Entity, at geom.Vec) {
		if sq.layersOf(e)&b.layers != 0 {
			dst = append(dst, spots.Disc{At: at, Radius: sq.Mover(e).Radius})
		}
	}
	inArea := func(p geom.Vec) bool { return p.Sub(area.At).LenSq() < reach*reach }
	if b.squad == nil {
		for _, e := range sq.around(area) {
			if slot := e.Slot(); sq.Flags[slot]&(table.Walking|table.Driven) == 0 && sq.Velocity[slot].Len() <= sq.Tile/2 {
				add(e, sq.Position[slot])
			}
		}
	}
	for i := range sq.convoys {
		v := &sq.convoys[i]
		if !v.Laid || v.Goal.Dist(area.At) > v.Reach+area.Radius {
			continue
		}
		for i := range v.Spots {
			if s := &v.Spots[i]; inArea(s.At) && sq.travelling(s) != nil {
				add(s.Who, s.At)
			}
		}
	}
	for _, s := range sq.all {
		if s.Stage > squad.Forming || s.Anchor.Dist(area.At) > s.March.Extent()+float64(2*reach) || b.squad != nil && sq.related(s, b.squad) {
			continue
		}
		for i := range s.Members {
			if m := &s.Members[i]; inArea(m.Place) && !sq.away(s, m) {
				add(m.Who, m.Place)
			}
		}
	}
	return dst
}
