package links

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Room is sought in square rings round a link's end, which are a body's radius apart.
const (
	nearRings = 4  // are tried in every frame
	farRings  = 32 // of which one more is, going outwards as the wait goes on
	ringEvery = 0.05
)

// radius returns that of an agent's body, in tiles.
func (s *System) radius(slot int) float64 {
	if r := float64(s.Motion[slot].Radius); r > 0 && r <= math.MaxFloat32 {
		return min(r, nav.MaxRadius)
	}
	return 0
}

func (s *System) floor(slot int) *nav.Layer {
	return s.Grid.Layer(nav.Mover{Class: s.Motion[slot].Class})
}

// onFloor reports whether an agent's centre is on a tile where its class may be.
func (s *System) onFloor(slot int) bool { return s.floor(slot).Open(s.Grid.TileAt(s.Position[slot])) }

// gap returns the tiles between the rims of an agent, if it were at a point, and of another.
func (s *System) gap(slot int, at geom.Vec, other int) float64 {
	return float64(s.Position[other].Dist(at)*s.PerUnit) - s.radius(slot) - s.radius(other)
}

// touching returns the oldest of those who would be within a gap of an agent if it were at a point, and pass a test, which
// may be nil; or 0.
func (s *System) touching(slot int, at geom.Vec, gap float64, test func(other int) bool) (oldest table.Entity) {
	if s.radius(slot) == 0 {
		return 0
	}
	if !s.surveyed {
		s.Survey()
		s.surveyed = true
	}
	var everyone spatial.Teams
	everyone.Invert()
	search := s.Index.Circle(at, (s.radius(slot)+gap+s.widest())*s.Tile)
	s.found = append(s.Index.Append(s.found[:0], &search, &everyone), s.landed...)
	layers := s.WeightOf(slot).Layers
	for _, found := range s.found {
		other := int(found)
		e := s.IDs[other]
		if e != 0 && other != slot && (oldest == 0 || e < oldest) && s.radius(other) > 0 && s.WeightOf(other).Layers&layers != 0 &&
			s.gap(slot, at, other) < gap && (test == nil || test(other)) {
			oldest = e
		}
	}
	return oldest
}

// widest returns a radius, in tiles, that no body in the index is above.
func (s *System) widest() float64 {
	has := func(size spatial.Size) bool { return s.Index.Bands[size].Top <= s.Index.Bands[size].Bottom }
	switch {
	case has(spatial.Giant):
		return nav.MaxRadius
	case has(spatial.Large):
		return spatial.LargeRadius
	}
	return spatial.SmallRadius
}

// put teleports an agent. The index is not built again for it, so later searches of this frame look at it besides.
func (s *System) put(slot int, to geom.Vec) {
	s.Warp(slot, to)
	s.landed = append(s.landed, uint32(slot))
}

// room returns free floor for an agent at or near a link's end, after a wait of so many seconds.
func (s *System) room(slot int, end, onward geom.Vec, waited float64) (geom.Vec, bool) {
	for ring := range nearRings {
		if at, ok := s.roomInRing(slot, end, onward, ring); ok {
			return at, true
		}
	}
	if beat := int(waited / ringEvery); beat != int((waited+s.Slice)/ringEvery) {
		return s.roomInRing(slot, end, onward, nearRings+min(beat, int(waited/s.Slice))%(farRings-nearRings))
	}
	return geom.Vec{}, false
}

// roomInRing returns the free point of a ring that lies the most onward, of those that the agent could walk straight to.
func (s *System) roomInRing(slot int, end, onward geom.Vec, ring int) (best geom.Vec, ok bool) {
	const margin = 0.05 // tiles between rims
	radius, floor, middle := s.radius(slot), s.floor(slot), s.Grid.ToTiles(end)
	step, aim, least := max(radius, 0.25)+margin, onward.Unit(), math.Inf(1)
	for i := range max(8*ring, 1) {
		offset := onRing(ring, i)
		score, p := offset.Dist(aim), middle.Add(offset.Scale(step))
		if score >= least || ring > 0 && !floor.Clear(middle, p, radius) {
			continue
		}
		if at := end.Add(offset.Scale(step * s.Tile)); s.touching(slot, at, margin, nil) == 0 {
			best, least, ok = at, score, true
		}
	}
	return best, ok
}

// onRing returns one of the 8×ring points of a square round the origin.
func onRing(ring, i int) geom.Vec {
	if ring == 0 {
		return geom.Vec{}
	}
	p := geom.Vec{X: float64(ring), Y: float64(i%(2*ring) - ring)}
	for range i / (2 * ring) {
		p = p.Perp()
	}
	return p
}
