package crowd

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// body is an agent's input with bad values replaced.
type body struct {
	at, velocity, want Vec
	course             Vec // see plotCourse
	radius             float32
	speed              float32 // zero for one that cannot give way
	id                 uint32  // its place in the caller's slice
	class              nav.Class
}

// disc is the little of a body that a search reads.
type disc struct {
	at     Vec
	radius float32
	slot   uint32
}

func (b *body) read(a *Agent, id uint32, topSpeed float32) {
	b.at, b.radius, b.id, b.class = a.Position, cleanRadius(a.Radius), id, a.Class
	if a.Passive {
		b.speed, b.velocity = 0, a.Velocity.limit(topSpeed)
		b.want, b.course = b.velocity, b.velocity
		return
	}
	switch b.speed = a.Speed; {
	case b.speed > topSpeed:
		b.speed = topSpeed
	case !(b.speed > minSpeed):
		b.speed = 0
	}
	b.velocity, b.want = a.Velocity, a.Want
	// limit makes the same test, but is too long to be inlined.
	if most := b.speed * b.speed * leeway; !(b.velocity.dot(b.velocity) <= most && b.want.dot(b.want) <= most) {
		b.velocity, b.want = b.velocity.limit(b.speed), b.want.limit(b.speed)
	}
	b.course = plotCourse(b.velocity, b.want, b.speed)
}

func cleanRadius(r float32) float32 {
	switch {
	case r > 0 && r <= maxRadius:
		return r
	case r > maxRadius && r <= math.MaxFloat32:
		return maxRadius
	}
	return 0
}
