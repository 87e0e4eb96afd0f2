package octree

import "slices"

// passes is how often each corner of a path is tightened.
const passes = 4

// tighten drops the next corner of the path, or else draws it towards the line between its neighbours.
func (s *Search) tighten() {
	i := s.cursor
	if i >= len(s.Path)-1 {
		s.cursor, s.pass = 1, s.pass+1
		if s.pass >= passes {
			s.Status = s.outcome
		}
		return
	}
	before, after := s.Path[i-1], s.Path[i+1]
	if s.clear(before, after) {
		s.Path = slices.Delete(s.Path, i, i+1)
		return
	}
	s.cursor++
	// A corner lies on an edge of an obstacle, and can slide along that.
	for _, axes := range [...]Point{{1, 1, 1}, {X: 1}, {Y: 1}, {Z: 1}} {
		at := s.Path[i]
		near, far := before.Dist(at), at.Dist(after)
		pull := before.Towards(after, near/(near+far+graze)).Sub(at)
		pull = Point{float64(pull.X * axes.X), float64(pull.Y * axes.Y), float64(pull.Z * axes.Z)}
		for tries := 0; tries < 3 && pull.Len() > 1.0/16; tries++ {
			if p := at.Add(pull); before.Dist(p)+p.Dist(after) < near+far && s.clear(before, p) && s.clear(p, after) {
				s.Path[i] = p
				break
			}
			pull = pull.Scale(0.4)
		}
	}
	if s.pass == 1 {
		s.bevel(i)
	}
}

// bevel cuts a corner off, which makes two. A way over a broad obstacle, or round one, needs a corner on each of its edges.
func (s *Search) bevel(i int) {
	const leastGain = 0.1
	at := s.Path[i]
	for _, share := range [...]float64{0.5, 0.25, 0.125} {
		a, b := at.Towards(s.Path[i-1], share), at.Towards(s.Path[i+1], share)
		if a.Dist(at)+at.Dist(b)-a.Dist(b) < leastGain {
			return
		}
		if s.clear(a, b) && s.clear(s.Path[i-1], a) && s.clear(b, s.Path[i+1]) {
			s.Path = slices.Replace(s.Path, i, i+1, a, b)
			s.cursor++
			return
		}
	}
}
