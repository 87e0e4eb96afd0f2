package squads

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spots"
	"github.com/noumiso/noumiso/internal/engine/squad"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// widestBystander is the radius in tiles up to which all of a body that stands is noticed.
const widestBystander = 4

// bystanders is those who stand, and the places that convoys and squads have chosen. Call Survey before using it.
type bystanders System

// AppendDiscs is for spots.Bystanders.
func (b *bystanders) AppendDiscs(dst []spots.Disc, area spots.Disc) []spots.Disc {
	sq := (*System)(b)
	dst = sq.appendStanding(dst, area, 0)
	return sq.appendClaimed(dst, area, nil)
}

// appendStanding appends the bodies that are under no orders, but for those of one head's squad.
func (sq *System) appendStanding(dst []spots.Disc, area spots.Disc, head table.Entity) []spots.Disc {
	sq.near = sq.Workers[0].Scanner.AppendNear(sq.near[:0], area.At, area.Radius+float64(widestBystander*sq.Tile), 0, sensors.Anyone)
	for _, e := range sq.near {
		b := sq.Body(e)
		if head != 0 && (e == head || sq.Leader(e) == head) {
			continue
		}
		if b.Radius > 0 && sq.Flags[e.Slot()]&(table.Walking|table.Driven|table.Aboard) == 0 && b.Velocity.Len() <= sq.Tile/2 {
			dst = append(dst, spots.Disc{At: b.Position, Radius: sq.Mover(e).Radius})
		}
	}
	return dst
}

// appendClaimed appends the places in an area that convoys, and all squads but one, are taking up.
func (sq *System) appendClaimed(dst []spots.Disc, area spots.Disc, but *squad.State) []spots.Disc {
	reach := area.Radius + float64(widestBystander*sq.Tile)
	inArea := func(p geom.Vec) bool { return p.Sub(area.At).LenSq() < reach*reach }
	for i := range sq.convoys {
		v := &sq.convoys[i]
		if !v.Laid || v.Goal.Dist(area.At) > v.Reach+area.Radius {
			continue
		}
		for i := range v.Spots {
			if s := &v.Spots[i]; inArea(s.At) && sq.travelling(s) != nil {
				dst = append(dst, spots.Disc{At: s.At, Radius: sq.Mover(s.Who).Radius})
			}
		}
	}
	for _, s := range sq.all {
		if s == but || s.Stage != squad.Forming {
			continue
		}
		for _, m := range s.Members {
			if inArea(m.Place) {
				dst = append(dst, spots.Disc{At: m.Place, Radius: s.Layout.Mover.Radius})
			}
		}
	}
	return dst
}
