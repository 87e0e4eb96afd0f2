package crowd

import "math"

const maxPlanes = maxWalls + 2*neighbours

// plane allows the velocities v with normal·v ≥ offset. The normal has length 1.
type plane struct {
	normal Vec
	offset float32
}

// excess is how far v is on the forbidden side.
func (p plane) excess(v Vec) float32 { return p.offset - p.normal.dot(v) }

const (
	// tolerance, in tiles per second, keeps rounding from making equal planes conflict.
	tolerance = 1e-5
	// leeway spares a square root to the many that are at top speed, give or take rounding.
	leeway = 1.00001
)

// solve returns the allowed velocity nearest to want, no faster than speed. If there is none, it returns the one
// that meets the hard constraints and breaks the soft ones least. It adds one plane at a time: when a plane
// forbids the best velocity so far, the new best lies on its edge.
//
// The hard planes come first, and must all allow zero.
func solve(planes []plane, hard int, want Vec, speed float32) Vec {
	v := want
	if square := v.dot(v); square > speed*speed*leeway {
		v = v.scale(speed / sqrt(square))
	}
	for i, edge := range planes {
		if edge.excess(v) <= tolerance {
			continue
		}
		lo, hi, ok := span(edge, planes[:i], speed)
		switch {
		case ok:
			v = edge.point(min(max(edge.normal.cross(want), lo), hi))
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

// span returns the part of a plane's edge that the others and the top speed allow, as arguments of point.
func span(edge plane, others []plane, speed float32) (lo, hi float32, ok bool) {
	square := float32(speed*speed) - float32(edge.offset*edge.offset)
	if square < 0 {
		return 0, 0, false
	}
	// How far the span goes back and forth from zero. A plane's slope picks which it cuts, without a branch.
	reach := [2]float32{sqrt(square), sqrt(square)}
	for _, o := range others {
		slope := math.Float32bits(edge.normal.cross(o.normal))
		room := float32(edge.offset*edge.normal.dot(o.normal)) + (tolerance - o.offset)
		reach[slope>>31] = min(reach[slope>>31], room/(math.Float32frombits(slope&^signBit)+1e-30))
	}
	return -reach[0], reach[1], -reach[0] <= reach[1]
}

// compromise minimises the greatest excess over the soft planes, given that v meets all planes before first.
// When a plane becomes the worst, the new best goes as far along its normal as it can while it stays the worst.
func compromise(planes []plane, hard, first int, v, want Vec, speed float32) Vec {
	var spare [maxPlanes]plane
	copy(spare[:], planes[:hard])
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
		lo, hi, ok := span(edge, planes[:i], speed)
		switch gain := edge.normal.cross(direction); {
		case !ok:
			return Vec{}, false
		case gain > 1e-4:
			v = edge.point(hi)
		case gain < -1e-4:
			v = edge.point(lo)
		default:
			v = edge.point(min(max(edge.normal.cross(want), lo), hi))
		}
	}
	return v, true
}
