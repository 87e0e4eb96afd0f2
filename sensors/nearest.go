package sensors

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/spatial"
)

// AppendNearest is AppendNear for the nearest n only, nearest first. In a pile, any who are within 1/64 of
// a tile may be taken for the nearest.
func (s *scannerMachinery) AppendNearest(dst []Entity, n int, center geom.Vec, radius float64, team uint8, filter Relation) []Entity {
	(*Scanner)(s).findEnough(n, center, radius, team, filter)
	before := func(a, b *Body) bool {
		da, db := a.At.Sub(center).LenSq(), b.At.Sub(center).LenSq()
		return da < db || da == db && a.Who < b.Who
	}
	for i := 1; i < len(s.near); i++ {
		for j, k := min(i, n), i; j > 0 && before(&s.near[k], &s.near[j-1]); j, k = j-1, j-1 {
			s.near[k], s.near[j-1] = s.near[j-1], s.near[k]
		}
	}
	for _, e := range s.near[:min(n, len(s.near))] {
		dst = append(dst, e.Who)
	}
	return dst
}

// findEnough is find, but in a crowd it leaves out most of those who cannot be among the nearest n.
func (s *Scanner) findEnough(n int, center geom.Vec, radius float64, team uint8, filter Relation) {
	const crowd = 128
	index := s.scene.index
	search := index.Circle(center, radius)
	if n > 0 && n <= spatial.MostNearest && index.Cost(&search) > crowd {
		var narrowed bool
		s.slots, narrowed = index.AppendNearest(s.slots[:0], &search, s.regarded(team, filter), n)
		s.fetch(&search)
		if !narrowed || len(s.near) >= n { // or else some have been removed since the index was built
			return
		}
	}
	s.find(&search, team, filter)
}
