package avoid

import "math"

// A vehicle plans one curve ahead: towards its mark if that gets it there clear of walls, or else the other way round.
// Where neither fits it stops and turns on the spot, so that it gets through wherever its body does.

const (
	chords    = 16            // to a circle, in testing it against walls
	mostWound = 2.5 * math.Pi // radians of looping, after which it stops and turns
)

// chordAngle returns the unit vector of the turn from one chord to the next.
func chordAngle() Vec { return Vec{0.9238795, 0.3826834} }

// plan returns the way that a vehicle should steer to come round to another, or that it must turn on the spot.
func (p *pilot) plan(way Vec) (steer Vec, onTheSpot bool) {
	const unwinding = 0.125 // radians of looping that are forgotten for each radius of straight driving
	h := p.Helm
	if !p.Routed || p.End.sub(h.end).length() > 1 {
		h.wound, h.end = 0, p.End
	}
	toward, run := flip(1, h.Heading.cross(way)), p.velocity.length()*p.dt/p.Radius
	if h.Heading.dot(way) > chordAngle().X && !p.encircles(toward, holding) {
		h.side, h.tight, h.wound = 0, false, max(h.wound-float32(unwinding*run), 0)
		return way, p.isWoundUp()
	}
	side := p.pickSide(way, toward)
	h.side, h.tight = int8(side), side == 0
	if side == -toward || h.Heading.dot(way) < 0.5 {
		h.wound += run
	}
	if side == 0 || side == toward && h.Heading.dot(way) > math.Sqrt2/2 {
		return way, side == 0
	}
	return p.hardOver(side), false
}

// pickSide returns the side that a vehicle turns to, or 0 if it is to turn on the spot. It prefers the side where its way lies.
func (p *pilot) pickSide(way Vec, toward float32) float32 {
	switch h := p.Helm; {
	case p.isWoundUp() || p.Least == 0 && (p.Placed || p.Stalled):
		return 0
	case p.fits(way, toward):
		return toward
	case !h.tight && p.fits(way, -toward):
		return -toward
	}
	return 0
}

// isWoundUp reports whether a vehicle has looped for long enough. One with a least speed is slower to give that up.
func (p *pilot) isWoundUp() bool { return p.Helm.wound > mostWound*float32(1+count(p.Least > 0)) }

// hardOver returns a way that is far enough aside for the tightest turn, and near enough ahead to heed who is there.
func (p *pilot) hardOver(side float32) Vec {
	return p.Helm.Heading.rotate(Vec{math.Sqrt2 / 2, math.Sqrt2 / 2}, side)
}

func (p *pilot) centre(side float32) Vec {
	return p.at.add(p.Helm.Heading.perp().scale(side * p.Radius))
}

// How a vehicle stands to a turn. It asks more of one that it is to change to, so that it does not waver.
const (
	reversing = iota - 1 // it is holding the opposite turn
	beginning
	holding
)

// encircles reports whether the tightest turn to a side would only orbit the mark.
func (p *pilot) encircles(side float32, stance int8) bool {
	radius := p.Radius - float32(0.2*p.Within)
	switch stance {
	case holding:
		radius = p.Radius - float32(0.8*p.Within)
	case reversing:
		radius = float32(1.05 * p.Radius)
	}
	return p.Within > 0 && p.Mark.sub(p.centre(side)).length() < radius
}

// fits reports whether the tightest turn to a side comes round to a way, or to the mark, and meets no wall.
func (p *pilot) fits(way Vec, side float32) bool {
	stance, share := p.Helm.side*int8(side), float32(0.99)
	if p.encircles(side, stance) {
		return false
	}
	if stance == holding {
		share = 0.75
	}
	centre, at, heading := p.centre(side), p.at, p.Helm.Heading
	for range chords {
		if p.Within > 0 {
			way = p.Mark.sub(at).unit()
		}
		heading = heading.rotate(chordAngle(), side)
		next := centre.sub(heading.perp().scale(side * p.Radius))
		if p.Within > 0 && p.Mark.sub(at).dot(heading) > 0 && p.Mark.sub(at).length() <= next.sub(at).length()+p.Within {
			return p.isClear(at, p.Mark, 0.5)
		}
		if heading.dot(way) > chordAngle().X && heading.cross(way)*side <= 0 {
			return p.Within == 0 || p.isClear(at, at.add(p.Mark.sub(at).within(p.Radius+1)), 0.5)
		}
		if !p.isClear(at, next, share) {
			return false
		}
		at = next
	}
	return true
}

// circle keeps a vehicle that wants nothing at its least speed, on whichever side has room.
func (p *pilot) circle() Vec {
	h := p.Helm
	side := flip(1, float32(h.side))
	if behind := h.Heading.scale(-1); !p.fits(behind, side) && p.fits(behind, -side) {
		side = -side
	}
	h.side, h.tight, p.gentle = int8(side), false, true
	p.ask(p.hardOver(side).scale(p.Least))
	return p.head(p.answer, false)
}
