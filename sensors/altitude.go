package sensors

import "github.com/noumiso/noumiso/geom"

// eyes returns how far they are above the floor.
func (p Profile) eyes() float64 {
	if p.Height > 0 {
		return p.Altitude + p.Height
	}
	return p.Altitude
}

// riseSq is what height adds to the squared distance from an agent to a body at a place and an altitude.
// It is 0 unless one is in the air.
func (s *Scene) riseSq(from Entity, at geom.Vec, altitude float64) float64 {
	if s.bodies.Profile == nil {
		return 0
	}
	return s.riseSqAloft(from, at, altitude)
}

func (s *Scene) riseSqAloft(from Entity, at geom.Vec, altitude float64) float64 {
	own := s.profile(from).Altitude
	if own == 0 && altitude == 0 {
		return 0
	}
	rise := s.eyeLevel(altitude, at) - s.eyeLevel(own, s.bodies.Position[from.Slot()])
	return float64(rise * rise)
}
