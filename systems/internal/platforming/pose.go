package platforming

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Pose is what systems.AI.Pose documents.
func (s *System) Pose(who table.Entity) (nav.Pose, bool) {
	if !s.Settled(who) || s.kindOf(who.Slot()) == nil {
		return nav.Pose{}, false
	}
	k, a := s.kindOf(who.Slot()), paged.Get(&s.agents, who.Slot())
	s.observe(pilot{agent: &a, kind: k, slot: who.Slot()})
	centre, half := s.Position[who.Slot()].Add(k.Offset), geom.Vec{X: k.HalfWidth, Y: k.Physics.Height / 2}.Scale(s.Tile)
	pose := nav.Pose{Box: geom.Rect{Min: centre.Sub(half), Max: centre.Add(half)}, Gait: nav.Falling}
	switch _, located := k.Locate(&a.body); {
	case a.body.Ground && math.Abs(a.body.VX) > 0.1:
		pose.Gait = nav.Running
	case a.body.Ground:
		pose.Gait = nav.Standing
	case a.body.Climbing() || located && s.Flags[who.Slot()]&table.GameMoves != 0:
		pose.Gait = nav.Climbing
	case a.body.VY < 0:
		pose.Gait = nav.Jumping
	}
	return pose, true
}

// AppendArcs is what systems.AI.AppendArcs documents.
func (s *System) AppendArcs(dst []geom.Vec, who table.Entity) []geom.Vec {
	if !s.Settled(who) || s.kindOf(who.Slot()) == nil {
		return dst
	}
	k, a, begin := s.kindOf(who.Slot()), paged.Get(&s.agents, who.Slot()), len(dst)
	s.observe(pilot{agent: &a, kind: k, slot: who.Slot()})
	dst = a.AppendWay(dst, &k.Terrain, a.body)
	for i := begin; i < len(dst); i++ {
		dst[i] = s.fromTiles(k, dst[i])
	}
	return dst
}
