package crowd

import (
	"math"

	"github.com/noumiso/noumiso/internal/rng"
)

const (
	horizon  = 1   // seconds that an agent looks ahead
	recovery = 0.1 // seconds in which two that overlap would like to part
	slack    = 0.1 // the deepest overlap that walking can cause, over the smaller radius

	// How far the velocity that an agent is expected to keep leans from its last one to its wanted one.
	intent = 0.1
	idle   = 1 // when either of a pair wants nothing
)

// avoid adds the constraints of an agent's neighbours.
func (c *Crowd) avoid(p *program, slot int, near []uint32, want Vec) Vec {
	bodies := c.index.bodies
	me := &bodies[slot]
	var soft [neighbours]plane
	for i, other := range near {
		o := &bodies[other]
		away := me.at.sub(o.at)
		distance := away.length()
		inverse := 1 / distance
		if distance < 1e-6 {
			away, inverse = apart(c.index.ids[slot], c.index.ids[other]), 1
		}
		away = away.scale(inverse)
		radii := me.radius + o.radius
		share := float32(0.5)
		if o.speed == 0 {
			share = 1
		}
		if room := float32((distance - radii + float32(slack*min(me.radius, o.radius))) * share * c.rate); room < me.speed {
			p.require(away, -max(room, 0))
		}

		k := float32(intent)
		if me.want == (Vec{}) || o.want == (Vec{}) {
			k = idle
		}
		mine := me.velocity.add(me.want.sub(me.velocity).scale(k))
		relative := mine.sub(o.velocity.add(o.want.sub(o.velocity).scale(k)))
		normal, least := away, float32((radii-distance)/max(recovery, c.dt))
		if distance > radii {
			w := Vec{relative.dot(away) + float32(distance/horizon), away.cross(relative)}
			cos := max(w.X/(w.length()+1e-20), radii*inverse)
			sin := sqrt(max(1-float32(cos*cos), 0))
			sin = math.Float32frombits(math.Float32bits(sin) | uint32(count(w.Y < 0))<<31)
			normal = away.scale(cos).add(away.perp().scale(sin))
			least = float32((radii - float32(cos*distance)) / horizon)
		}
		soft[i] = plane{normal, normal.dot(mine) + float32(share*(least-normal.dot(relative)))}
	}
	p.n += copy(p.planes[p.n:], soft[:len(near)])
	return want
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
