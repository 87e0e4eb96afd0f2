package avoid

import (
	"math"

	"github.com/noumiso/noumiso/internal/wire"
)

// A body with inertia first gets the answer that any other would, and then comes as near to it as it can. Walls and
// the hard constraints still stop it at once, so it is as safe as any other.

// Handling is what a body with inertia has besides its Motion, in tiles and seconds. The zero value is one that goes
// any way, and has no route.
type Handling struct {
	Helm *Helm
	// Rate is the radians a second by which it turns on the spot. A vehicle has a Radius instead, and may have a Least speed.
	Rate, Radius, Least float32

	// Routed says that it follows a route, which allows it the Safe speed, and Stalled that this makes no headway.
	Routed, Stalled bool
	Safe            float32
	// Mark is the point that it must come Within some distance of, unless that is 0. End is where the route ends.
	Mark, End Vec
	Within    float32
	// Placed says that it is being moved to a place close by, which a loop would take it away from.
	Placed bool
}

// Helm is what a body with inertia carries between steps.
type Helm struct {
	// Heading is the way that it points, if it has a Rate or a Radius, and Look the way that it turns to while it stands.
	Heading, Look Vec
	// Busy says that only its own inertia has held it back in this step. It is not saved.
	Busy bool

	side   int8    // 1 or -1 while a vehicle holds a turn
	aloft  bool    // it has set off, and so keeps to its Least speed
	tight  bool    // it has found no room for one
	dither float32 // the radians that it has lately turned without moving
	wound  float32 // the radians that it has lately spent in loops
	end    Vec     // of the route that it has spent them on
}

// Code saves or restores the helm.
func (h *Helm) Code(c *wire.Coder) {
	wire.Singles(c, &h.Heading.X, &h.Heading.Y, &h.Look.X, &h.Look.Y, &h.dither, &h.wound, &h.end.X, &h.end.Y)
	c.Bool(&h.tight)
	c.Bool(&h.aloft)
	wire.Int(c, &h.side)
}

// pilot is one step of a body with inertia.
type pilot struct {
	Handling
	body
	s       *steering
	lane    int
	planes  []plane // the hard ones first
	hard    int
	dt      float32
	thrust  float32 // its acceleration, which is finite
	aim     Vec     // what it has asked the solver for
	answer  Vec     // and been given
	gentle  bool    // nothing makes it brake harder than its thrust
	blocked bool    // a hard constraint has stopped it
}

// anyInertia reports whether some agent may have an acceleration.
func (b *batch) anyInertia() bool {
	a := &b.acceleration
	return ordinal(a[0])|ordinal(a[1])|ordinal(a[2])|ordinal(a[3])|ordinal(a[4])|ordinal(a[5])|ordinal(a[6])|ordinal(a[7]) != 0
}

// applyInertia amends the velocities of a batch that has been finished.
func (s *steering) applyInertia() {
	b := &s.batch
	for lane := range b.used {
		me := &b.bodies[b.slot[lane]]
		if a := &s.view.Motion[me.id]; me.acceleration > 0 && me.speed > 0 && a.bounces() == 0 {
			a.Velocity = s.fly(me, lane, a.Velocity)
		}
	}
}

// fly returns what a body with inertia makes of an answer.
func (s *steering) fly(me *body, lane int, answer Vec) Vec {
	const (
		mostThrust = 1e9
		settling   = 3   // radians of dither that a tile of travel makes up for
		unhindered = 0.8 // of the square of the speed that it wants
	)
	b, floor := &s.batch, s.floorOf(me)
	p := pilot{body: *me, s: s, lane: lane, dt: b.dt, thrust: min(me.acceleration, mostThrust), aim: b.aim.get(lane), answer: answer}
	walls, onFloor := s.findContacts(floor, me)
	if !onFloor {
		return answer
	}
	p.at = me.at.sub(floor.corner()) // in the grid's tiles, as its route is
	p.planes, _ = keepOffWalls(s.planes[:0], walls, p.aim, b.rate)
	p.planes, p.hard = s.addNeighbours(p.planes, lane)
	if s.view.Handling != nil {
		p.Handling = s.view.Handling(int(me.id))
	}
	if !p.Routed {
		p.Safe = me.speed
	}
	p.gentle = p.Routed && answer.dot(answer) >= unhindered*me.want.dot(me.want)

	var v Vec
	switch {
	case p.Helm != nil && p.isCrushed(len(walls) > 0):
		v = p.shuffle()
	case p.Rate > 0 || p.Radius > 0:
		v = p.drive()
	default:
		v = p.slide(answer)
	}
	if h := p.Helm; h != nil {
		h.dither = max(h.dither-float32(settling*v.length()*b.dt), 0)
	}
	if len(walls) > 0 && crossesWall(floor, me.at, me.at.add(v.scale(b.dt))) {
		return Vec{}
	}
	return v
}

// isCrushed reports whether the body has no room to turn or to gather speed in, or turns to and fro in vain.
func (p *pilot) isCrushed(atWall bool) bool {
	const mostDither = 1.5 * math.Pi
	if p.traits&retreating != 0 || p.Stalled && atWall || p.Helm.dither > mostDither {
		return true
	}
	key := p.s.batch.pairs[0].key[p.lane]
	return key != nobody && (gapOf(key) < -sunk*p.radius || p.Stalled && gapOf(key) < elbowRoom)
}

// shuffle moves a crushed body any way, and at a slow pace without inertia. Otherwise a crush would not clear.
func (p *pilot) shuffle() Vec {
	const pace = 1.5 // tiles a second
	if p.Rate > 0 || p.Radius > 0 {
		p.Helm.Heading = Turned(p.Helm.Heading, p.s.view.Motion[p.id].Move, p.pivotRate()*p.dt)
	}
	if p.velocity.dot(p.velocity) <= pace*pace {
		p.velocity = p.answer.within(pace)
	}
	v := p.slide(p.answer)
	p.Helm.Busy = false
	return v
}

// slide moves a body that can be pushed any way towards a velocity.
func (p *pilot) slide(to Vec) Vec {
	was, most := p.velocity, float32(p.thrust*p.dt)
	if !p.gentle {
		was = was.within(to.length())
	}
	goal := to.within(p.Safe)
	v, change := goal, goal.sub(was)
	if change.dot(change) > most*most {
		if p.Routed {
			change = driftFirst(was, goal, most)
		}
		v = was.add(change.within(most))
	}
	safe := solve(p.planes[:p.hard], p.hard, v, p.s.batch.limit[p.lane])
	p.blocked = safe.dot(safe) < 0.25*v.dot(v)
	p.excuse(safe)
	return safe
}

// driftFirst returns a change of velocity that stops a sideways drift before it gathers speed. So a body neither runs
// wide nor orbits.
func driftFirst(was, goal Vec, most float32) Vec {
	along := goal.unit()
	forward := was.dot(along)
	drift := was.sub(along.scale(forward))
	spare := max(0.5*drift.length(), sqrt(max(float32(most*most)-drift.dot(drift), 0)))
	return along.scale(min(goal.length(), max(forward, 0)+spare) - forward).sub(drift)
}

// excuse notes whether a velocity falls short of an answer that would have got the body on.
func (p *pilot) excuse(v Vec) {
	if p.Helm != nil {
		short := p.answer.sub(v)
		p.Helm.Busy = !p.blocked && p.answer.dot(p.aim) > 0.25*p.aim.dot(p.aim) && short.dot(short) > 0.1*p.answer.dot(p.answer)
	}
}
