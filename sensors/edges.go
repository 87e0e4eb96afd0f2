package sensors

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
)

// inset is the share of its radius at which a body's edges are tried, so that one which rests on a wall is not in that.
const inset = 0.98

// Measure finds the widest body, by which every look must search farther. [Scene.Update] does so for a scene that is used alone.
func (s *sceneMachinery) Measure() {
	s.widest = 0
	for i := range s.bodies.Profile {
		if p := &s.bodies.Profile[i]; p.Radius > s.widest && (*Scene)(s).wide(p) && s.bodies.Who[i] != 0 {
			s.widest = p.Radius
		}
	}
}

func (s *Scene) wide(p *Profile) bool {
	return p.Radius > 0 && 2*p.Radius > s.grid.TileSize() && p.Radius <= math.MaxFloat32
}

// shown returns a point of a wide body that is in plain view: its centre, or else its near edge or one at its side.
// within is the main cone's range.
func (s *Scene) shown(v *view, at geom.Vec, p *Profile, within float64) (point geom.Vec, seen bool, rays int) {
	to := at.Sub(v.eye)
	out := to.Unit().Scale(min(float64(inset*p.Radius), to.Len()))
	side := geom.Vec{X: -out.Y, Y: out.X}
	for _, point := range [...]geom.Vec{at, at.Sub(out), at.Add(side), at.Sub(side)} {
		if v.covers(point, s.riseSq(v.viewer, at, p.Altitude), within, p.Stealth) {
			rays++
			target := p.eyeAt(point)
			if point != at {
				target.Radius = tilemath.NoBody
			}
			if s.visible(v.viewer, v.eye, target) {
				return point, true, rays
			}
		}
	}
	return at, false, rays
}

// rangeFor returns how far, within its main cone, a viewer sees an agent.
func (v *view) rangeFor(m *Memory, who Entity) float64 {
	if v.lose > v.Range && m.sees(who) {
		return v.lose
	}
	return v.Range
}
