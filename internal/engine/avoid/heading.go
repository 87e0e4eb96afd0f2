package avoid

import (
	"math"

	"github.com/noumiso/noumiso/geom"
)

// Swing is how many tiles a body may run wide of its way, unless its turning radius makes it run wider.
const Swing = 0.25

// Turned returns a heading after it has turned towards a vector, by so many radians at most.
func Turned(heading, to Vec, most float32) Vec {
	to = to.unit()
	if to.isZero() {
		return heading
	}
	by := Narrow(geom.Direction(float64(min(most, math.Pi))))
	if heading.dot(to) >= by.X && abs(heading.cross(to)) <= by.Y || most >= math.Pi/2 && heading.dot(to) >= by.X {
		return to
	}
	return heading.rotate(by, heading.cross(to)).unit()
}

// rotate turns v by the angle of a unit vector, towards its perp unless side is negative.
func (v Vec) rotate(by Vec, side float32) Vec {
	return v.scale(by.X).add(v.perp().scale(flip(by.Y, side)))
}

// drive returns the velocity of a body that goes the way that it points, and turns it.
func (p *pilot) drive() Vec {
	h := p.Helm
	p.Least = min(p.Least, p.speed)
	if p.Radius > 0 {
		p.Radius = max(p.Radius, p.Least*p.Least/p.thrust)
	}
	moving := p.velocity.dot(h.Heading) > 0
	h.aloft = p.Least > 0 && (h.aloft || moving)
	switch {
	case p.want.isZero() && h.aloft:
		return p.circle()
	case p.want.isZero() && moving && p.gentle:
		return p.head(Vec{}, false)
	case p.want.isZero():
		h.side, h.tight = 0, false
		return p.slide(p.answer)
	}
	way, onTheSpot := p.want.unit(), p.Radius == 0
	if p.Routed {
		way = p.feel(way)
	}
	if !onTheSpot {
		way, onTheSpot = p.plan(way)
	}
	if way != p.want.unit() {
		p.ask(way.scale(p.aim.length()))
	}
	v := p.head(p.answer, onTheSpot)
	h.Busy = h.Busy || h.side != 0 && !p.blocked && !v.isZero()
	return v
}

// ask has the solver answer another aim.
func (p *pilot) ask(aim Vec) {
	p.aim, p.answer = aim, solve(p.planes, p.hard, aim, p.s.batch.limit[p.lane])
}

// pivotRate returns how quickly the body turns on the spot. For a vehicle, that stands for a three-point turn.
func (p *pilot) pivotRate() float32 {
	const slowest, fastest = 1.5, 3
	if p.Radius == 0 {
		return p.Rate
	}
	return min(max(p.speed/p.Radius, slowest), fastest)
}

// isClear reports whether a share of the body misses the walls between two points.
func (p *pilot) isClear(from, to Vec, share float32) bool {
	return p.s.floor.layer.Clear(Widen(from), Widen(to), float64(p.radius*share))
}

// feel bends a direction round a wall that the body would scrape, since it cannot slide along that.
func (p *pilot) feel(way Vec) Vec {
	const tries, seconds = 5, 0.4
	reach := max(1, float32(seconds*p.velocity.length()))
	if p.Within > 0 {
		reach = min(reach, p.Mark.sub(p.at).length())
	}
	open := func(way Vec) bool { return p.isClear(p.at, p.at.add(way.scale(reach)), 0.99) }
	if open(way) {
		return way
	}
	tenDegrees, side := Vec{0.9848078, 0.1736482}, way.cross(p.Helm.Heading)
	near, far := way, way
	for range tries {
		near, far = near.rotate(tenDegrees, side), far.rotate(tenDegrees, -side)
		if open(near) {
			return near
		} else if open(far) {
			return far
		}
	}
	return way
}

// head turns the body towards a velocity, and returns its own.
func (p *pilot) head(to Vec, onTheSpot bool) Vec {
	h, most := p.Helm, float32(p.thrust*p.dt)
	was, goal := max(p.velocity.dot(h.Heading), 0), p.turningSpeed(to, onTheSpot)
	if !p.gentle {
		was = min(was, max(to.length(), p.Least))
	}
	speed := min(max(goal, was-most), was+most, p.s.batch.limit[p.lane])

	turn := float32(p.pivotRate() * p.dt)
	if !onTheSpot {
		turn = speed * p.dt / p.Radius
	}
	if speed > 0 {
		turn = min(turn, most/speed)
	}
	heading := Turned(h.Heading, to, turn)
	free := p.room(heading, speed)
	if free < 0.25*speed && heading != to.unit() { // going on would not turn it
		heading = Turned(h.Heading, to, p.pivotRate()*p.dt)
		free = p.room(heading, speed)
	}
	p.blocked = free < 0.25*speed && heading == to.unit()
	if free < fidget {
		h.dither += abs(h.Heading.cross(heading))
	}
	h.Heading = heading
	p.excuse(heading.scale(free))
	return heading.scale(free)
}

// turningSpeed returns how fast the body should go while it turns towards a velocity.
func (p *pilot) turningSpeed(to Vec, onTheSpot bool) float32 {
	heading, way, speed := p.Helm.Heading, to.unit(), min(to.length(), p.Safe)
	cos, sin := heading.dot(way), abs(heading.cross(way))
	// The widest curve that keeps to the way, and that does not pass the mark.
	curve := Swing / max(1-cos, 1e-9)
	if p.Within > 0 && sin > 0 {
		curve = min(curve, 0.4*p.Mark.sub(p.at).length()/sin)
	}
	switch {
	case !onTheSpot:
		return max(min(speed, sqrt(p.thrust*max(curve, p.Radius))), p.Least)
	case cos <= 0:
		return 0
	}
	return min(speed, sqrt(p.thrust*curve), p.pivotRate()*curve)
}

// room returns how much of a speed along a heading the hard constraints allow.
func (p *pilot) room(heading Vec, speed float32) float32 {
	for _, edge := range p.planes[:p.hard] {
		if edge.excess(heading.scale(speed)) > tolerance {
			speed = edge.offset / edge.normal.dot(heading)
		}
	}
	return speed
}
