package crowd

import (
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/nav"
)

const (
	horizon  = 0.55 // seconds that an agent looks ahead
	recovery = 0.1  // seconds in which two that overlap would like to part
	slack    = 0.12 // the deepest overlap that walking can cause, over the smaller radius

	foresight = 0.4  // how far the course of an agent at top speed leans from its velocity to what it wants
	handed    = 0.02 // radians by which every course is turned, so that two who meet head on pass
)

// plotCourse returns the velocity by which an agent and its neighbours choose the side to pass each other on.
// Leaning towards want picks the side that leads somewhere. A slow agent leans less, or neighbours that it has
// yet to reach would hem it in.
func plotCourse(velocity, want Vec, speed float32) Vec {
	lean := foresight * velocity.dot(velocity) / (float32(speed*speed) + 1e-9)
	course := velocity.add(want.sub(velocity).scale(lean))
	return course.add(course.perp().scale(handed))
}

// lookAhead gives each pair its soft constraint, and returns the pairs that are close.
//
// A pair must close no faster than brings them into touch at the horizon. The relative velocities that do form a
// cone with a round tip, and the constraint is the tangent to it that is nearest to the pair's course.
func (s *steering) lookAhead() []uint8 {
	all, mine, n := s.index.bodies, s.bodies, 0
	for pair, other := range s.others[:s.pairs] {
		owner := s.owners[pair] % batch
		s.close[n] = uint8(pair)
		n += count(tangent(&mine[owner], &all[other], &s.soft[pair], s.plans[owner].alert))
	}
	return s.close[:n]
}

// tangent sets the soft constraint of a pair that does not overlap, and reports whether their gap is under alert.
func tangent(me, o *body, soft *plane, alert float32) bool {
	away, radii := me.at.sub(o.at), me.radius+o.radius
	fromTip := me.course.sub(o.course).add(away.scale(1 / horizon))
	square, tip := away.dot(away), fromTip.length()

	// Working out both normals costs less than a branch between them.
	side := flip(sqrt(square-float32(radii*radii)), away.cross(fromTip))
	normals := [2]Vec{
		away.scale(radii).add(away.perp().scale(side)).scale(1 / square),
		fromTip.scale(1 / tip),
	}
	normal := normals[count(fromTip.dot(away) > float32(radii*tip)+1e-9)]

	common, share := divide(me, o)
	*soft = plane{normal, normal.dot(common) + float32((radii-normal.dot(away))*(share*(1/horizon)))}
	return square < (radii+alert)*(radii+alert)
}

// divide returns the velocity that a pair has in common, and an agent's share of the work of avoiding the other.
func divide(me, o *body) (common Vec, share float32) {
	if o.speed == 0 {
		return o.velocity, 1
	}
	return me.velocity.add(o.velocity).scale(0.5), 0.5
}

// closeIn gives a close pair its hard constraint, and amends its soft one for overlap and for manners.
func (s *steering) closeIn(me, o *body, p *plan, soft *plane) {
	away := me.at.sub(o.at)
	distance := away.length()
	gap := distance - (me.radius + o.radius)
	if away = away.scale(1 / distance); distance < 1e-6 {
		away = apart(me.id, o.id)
	}
	common, share := divide(me, o)
	if gap < 1e-5 { // the cone has no sides, or none that rounding can tell
		*soft = plane{away, away.dot(common) - float32(gap*share*min(1/recovery, s.rate))}
	}
	room := float32((gap + float32(slack*min(me.radius, o.radius))) * share * s.rate)
	p.hard[p.hards] = plane{away, -atLeast(room, 0)}
	p.hards += count(room < me.speed)
	if gap < elbowRoom {
		soft.offset += soft.normal.dot(p.manners.meet(s.grid.Layer(nav.Mover{Class: me.class}), me, o, away, gap, common).sub(common))
	}
}

// apart returns the direction in which agent a leaves agent b when they are on the same point.
func apart(a, b uint32) Vec {
	spot := func(id uint32) Vec {
		h := rng.Mix(uint64(id) + 1)
		return Vec{float32(h >> 44), float32(h & (1<<20 - 1))}
	}
	d := spot(a).sub(spot(b))
	if d == (Vec{}) {
		return Vec{X: float32(count(a > b) - count(a < b))}
	}
	return d.scale(1 / d.length())
}
