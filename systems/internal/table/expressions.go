package table

import (
	"cmp"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/sensors"
)

// visitor is "self" in a question that the game asks with no agent.
const visitor = ^Entity(0)

// Owner returns the agent in a slot.
func (t *Table) Owner(slot int) Entity {
	if slot+1 == t.visited {
		return visitor
	}
	return t.IDs[slot]
}

func (t *Table) slotOf(e Entity) (slot int, ok bool) {
	if e == visitor {
		return t.visited - 1, t.visited > 0
	}
	return e.Slot(), t.Alive(e)
}

// BodyOf returns false for an agent that is gone, or has not been placed. It reads only columns that no tree changes.
func (t *Table) BodyOf(e Entity) (boards.Body, bool) {
	slot, ok := t.slotOf(e)
	if !ok {
		return boards.Body{}, false
	}
	b := boards.Body{Position: t.Position[slot], Velocity: t.Velocity[slot], Facing: t.Facing[slot], Team: t.Team[slot]}
	return b, b.Position.IsFinite() && b.Velocity.IsFinite()
}

// Rise returns how far one agent is above another. It is 0 unless both are there and one is in the air.
func (t *Table) Rise(from, to Entity) float64 {
	a, here := t.slotOf(from)
	b, there := t.slotOf(to)
	if !here || !there || t.ProfileOf(a).Altitude == 0 && t.ProfileOf(b).Altitude == 0 {
		return 0
	}
	level := func(slot int) float64 {
		floor, _ := t.Map.Heights(t.Map.TileAt(t.Position[slot]))
		return floor + t.Profile[slot].Altitude
	}
	return level(b) - level(a)
}

// Sees reports whether a viewer's last look saw a target. Of one that it does not look for, it reports whether no wall
// is between them.
func (t *Table) Sees(viewer, target Entity) bool {
	from, here := t.BodyOf(viewer)
	to, there := t.BodyOf(target)
	if !here || !there {
		return false
	}
	slot, _ := t.slotOf(viewer)
	if memory := t.MemoryOf(slot); memory != nil && viewer != target {
		sight := &t.Settings[slot].Sight
		if sight.Range > 0 && cmp.Or(sight.Of, sensors.Hostile)&t.Scene.Relations.Of(from.Team, to.Team) != 0 {
			return memory.Recall(sensors.Filter{Who: target, InView: true}, t.Seconds) != nil
		}
	}
	return t.InLine(viewer, from.Position, target, to.Position)
}

// InLine reports whether nothing on the map is between the eyes of a viewer and of a target, at two places.
// If the target is nobody, the line ends as high above the floor as it starts.
func (t *Table) InLine(viewer Entity, from geom.Vec, target Entity, at geom.Vec) bool {
	from, at = t.Middle(viewer, from), t.Middle(target, at)
	if !t.Map.HasHeights() && t.Map.Visible(from, at) {
		return true
	}
	a, b := t.Eye(viewer, from), t.Eye(cmp.Or(target, viewer), at)
	if target == 0 {
		b.Radius = tilemath.NoBody
	}
	return t.Map.HasHeights() && t.Map.VisibleOver(from, a.Level(t.Map), at, b.Level(t.Map)) || tilemath.VisibleFromWalls(t.Map, a, b)
}

// Eye returns an agent's end of a line of sight, if it were at a place.
func (b *Bodies) Eye(e Entity, at geom.Vec) tilemath.Eye {
	slot, _ := b.t.slotOf(e)
	p := b.ProfileOf(slot)
	return tilemath.Eye{At: at, Height: positive(p.Height) + p.Altitude, Radius: p.Radius}
}
