package crowd

import (
	"math"

	"github.com/noumiso/noumiso/internal/rng"
)

const (
	horizon  = 0.55 // seconds that an agent looks ahead
	recovery = 0.1  // seconds in which two that overlap would like to part
	slack    = 0.12 // the deepest overlap that walking can cause, over the smaller radius

	foresight = 0.4   // how far the course of an agent at top speed leans from its velocity to what it wants
	handed    = 0.035 // radians by which every course is turned, so that two who meet head on pass
)

// plotCourse returns the velocity by which an agent and its neighbours choose the side to pass each other on.
// Leaning towards want picks the side that leads somewhere. A slow agent leans less, or neighbours that it has
// yet to reach would hem it in.
func plotCourse(velocity, want Vec, speed float32) Vec {
	lean := foresight * velocity.dot(velocity) / (float32(speed*speed) + 1e-9)
	course := velocity.add(want.sub(velocity).scale(lean))
	return course.add(course.perp().scale(handed))
}

// avoid adds the constraints that a neighbour puts on an agent.
func (s *steering) avoid(me, o *body) {
	away := me.at.sub(o.at)
	distance, radii := away.length(), me.radius+o.radius
	inverse := 1 / distance
	away = away.scale(inverse)

	// The pair must close no faster than brings them into touch at the horizon. Each sees to its share of that,
	// taking the velocity that they have in common as given.
	common, share := me.velocity.add(o.velocity).scale(0.5), float32(0.5)
	if o.speed == 0 {
		common, share = o.velocity, 1
	}
	graze, rate := radii*inverse, float32(share*(1/horizon))
	if gap := distance - radii; gap < s.alert {
		if distance < 1e-6 {
			away = apart(me.id, o.id)
		}
		if gap <= 0 || distance < 1e-6 {
			graze, rate = 1, share*min(1/recovery, s.rate)
		}
		if room := float32((gap + float32(slack*min(me.radius, o.radius))) * share * s.rate); room < me.speed {
			s.program.require(away, -atLeast(room, 0))
		}
		if gap < elbowRoom {
			common = s.manners.meet(me, o, away, gap, common)
		}
	}

	// Relative velocities that collide form a cone with a round tip. The normal is that of its edge nearest to
	// the pair's course, as an angle from away. On the cone's straight sides, the cosine is graze.
	course := me.course.sub(o.course)
	fromTip := Vec{course.dot(away) + float32(distance*(1/horizon)), away.cross(course)}
	cos := atLeast(fromTip.X/sqrt(fromTip.dot(fromTip)+1e-20), graze)
	sin := sqrt(atLeast(1-float32(cos*cos), 0))
	sin = math.Float32frombits(math.Float32bits(sin) | math.Float32bits(fromTip.Y)&(1<<31))
	normal := away.scale(cos).add(away.perp().scale(sin))
	s.program.prefer(normal, normal.dot(common)+float32((radii-float32(cos*distance))*rate))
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
