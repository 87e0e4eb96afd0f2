package avoid

const maxPlanes = maxWalls + 2*neighbours

// plane allows the velocities v with normal·v ≥ offset. The normal has length 1.
type plane struct {
	normal Vec
	offset float32
}

// anywhere returns a plane that allows every velocity.
func anywhere() plane { return plane{Vec{}, -1} }

// excess is how far v is on the forbidden side.
func (p plane) excess(v Vec) float32 { return p.offset - p.normal.dot(v) }

const (
	// tolerance, in tiles per second, keeps rounding from making equal planes conflict.
	tolerance = 1e-5
	// leeway spares a square root to the many that are at top speed, give or take rounding.
	leeway = 1.00001
)

// solve returns the allowed velocity nearest to want, no faster than speed. If there is none, it returns
// the one that meets the hard constraints and breaks the soft ones least. It adds one plane at a time: when a plane
// forbids the best velocity so far, the new best lies on its edge.
//
// The hard planes come first, and must all allow zero.
func solve(planes []plane, hard int, want Vec, speed float32) Vec {
	v := want.within(speed)
	for i, edge := range planes {
		if edge.excess(v) <= tolerance {
			continue
		}
		s := lastSpan(planes[:i+1], speed)
		switch {
		case !s.empty():
			v = s.nearest(want)
		case i < hard: // by rounding alone
			v = Vec{}
		default:
			return compromise(planes, hard, i, v, want, speed)
		}
	}
	return v
}

// point returns the point on the plane's edge that is t from the one nearest to zero.
func (p plane) point(t float32) Vec { return p.normal.scale(p.offset).add(p.normal.perp().scale(t)) }

// span is the part of a plane's edge that is allowed: the arguments of point from -back to forth.
type span struct {
	edge        plane
	back, forth float32
}

// spanOf returns the part of a plane's edge that a top speed allows.
func spanOf(edge plane, speed float32) span {
	square := float32(speed*speed) - float32(edge.offset*edge.offset)
	half := flip(sqrt(abs(square)), square)
	return span{edge, half, half}
}

// crossing returns where another plane crosses an edge: how far forth if the slope is negative, or else how far back.
func crossing(edge, o plane) (reach, slope float32) {
	slope = edge.normal.cross(o.normal)
	return (float32(edge.offset*edge.normal.dot(o.normal)) + (tolerance - o.offset)) / (abs(slope) + 1e-30), slope
}

// cut drops the part that another plane forbids.
func (s *span) cut(o plane) {
	if reach, slope := crossing(s.edge, o); slope < 0 {
		s.forth = min(s.forth, reach)
	} else {
		s.back = min(s.back, reach)
	}
}

func (s *span) empty() bool { return s.back+s.forth < 0 }

func (s *span) nearest(to Vec) Vec {
	return s.edge.point(min(max(s.edge.normal.cross(to), -s.back), s.forth))
}

// lastSpan returns the part of the last plane's edge that the others and the top speed allow.
func lastSpan(planes []plane, speed float32) span {
	s := spanOf(planes[len(planes)-1], speed)
	ends := [2]float32{s.back, s.forth}
	for _, o := range planes[:len(planes)-1] { // as cut, without its branch, which could not be predicted
		reach, slope := crossing(s.edge, o)
		end := &ends[count(slope < 0)&1]
		*end = min(*end, reach)
	}
	return span{s.edge, ends[0], ends[1]}
}

// compromise minimises the greatest excess over the soft planes, given that v meets all planes before first.
// When a plane becomes the worst, the new best goes as far along its normal as it can while it stays the worst.
// It uses the capacity of planes beyond their length.
func compromise(planes []plane, hard, first int, v, want Vec, speed float32) Vec {
	spare := planes[len(planes):]
	spare = append(spare, planes[:hard]...)
	worst := float32(0)
	for i := first; i < len(planes); i++ {
		broken := planes[i]
		if broken.excess(v) <= worst+tolerance {
			continue
		}
		limits := spare[:hard]
		for _, o := range planes[hard:i] {
			normal := o.normal.sub(broken.normal)
			if length := normal.length(); length > 1e-4 {
				k := 1 / length
				limits = append(limits, plane{normal.scale(k), float32((o.offset - broken.offset) * k)})
			}
		}
		if best, ok := farthest(broken.normal, limits, want, speed); ok {
			v = best
		}
		worst = broken.excess(v)
	}
	return v
}

// farthest returns the allowed velocity that goes farthest in a direction; among equals, the nearest to want.
func farthest(direction Vec, planes []plane, want Vec, speed float32) (Vec, bool) {
	v := direction.scale(speed)
	for i, edge := range planes {
		if edge.excess(v) <= tolerance {
			continue
		}
		s := lastSpan(planes[:i+1], speed)
		switch gain := edge.normal.cross(direction); {
		case s.empty():
			return Vec{}, false
		case gain > 1e-4:
			v = edge.point(s.forth)
		case gain < -1e-4:
			v = edge.point(-s.back)
		default:
			v = s.nearest(want)
		}
	}
	return v, true
}

// allow reports whether v meets all the planes.
func allow(planes []plane, v Vec) bool {
	for _, p := range planes {
		if p.excess(v) > tolerance {
			return false
		}
	}
	return true
}
