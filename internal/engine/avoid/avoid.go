package avoid

const (
	horizon  = 0.55 // seconds that an agent looks ahead
	recovery = 0.1  // seconds in which two that overlap would like to part
	slack    = 0.12 // the deepest overlap that walking can cause, over the smaller radius

	foresight = 0.4  // how far the course of an agent at top speed leans from its velocity to what it wants
	handed    = 0.02 // radians by which every course is turned, so that two who meet head on pass
	deference = 0.45 // the share of the avoiding, beyond a half, that falls to the lower priority

	// An agent heeds those who enter a disc around it, which is shifted the way that it wants to go. Shifting it by
	// velocity would make neighbours flicker in and out as it dodged them. In tiles:
	lookout = 0.85 // from its rim to the disc's
	lead    = 0.45 // from its centre to the disc's, when it wants top speed
)

// begin reads an agent into its lane, and reports whether it stirs.
//
//lanes:kernel
func begin(b *batch, lane int) bool {
	me := &b.bodies[b.slot[lane]]
	b.at.set(lane, me.at)
	b.velocity.set(lane, me.velocity)
	b.want.set(lane, me.want)
	b.course.set(lane, me.course())
	b.radius[lane], b.speed[lane], b.acceleration[lane] = me.radius, me.speed, me.acceleration
	b.priority[lane], b.layers[lane], b.queue[lane], b.id[lane] = me.priority(), me.layers, 0, me.id
	b.oncoming[lane] = 0
	b.notes[lane] = me.traits & (classBits | passive | stirring | retreating | idle)
	b.sweep[lane] = me.sweep(b.dt)
	if me.radius == 0 {
		b.layers[lane] = 0
	}

	// Each of a pair may use half of the gap between them, so one that is two strides off cannot be hit.
	speed := me.speed
	if speed == 0 {
		speed = me.want.length() + 1e-3 // it looks only for sleepers to wake
	}
	alert := max(2*float32(speed*b.dt), elbowRoom)
	view, reach := me.at.add(me.want.scale(lead/speed)), me.radius+max(alert+lead, lookout)
	b.alert[lane], b.reach[lane] = alert, reach
	b.view.set(lane, view)
	b.bounds.x.around(lane, view.X, reach)
	b.bounds.y.around(lane, view.Y, reach)
	return me.traits&stirring != 0
}

// course returns the velocity by which an agent and its neighbours choose the side to pass each other on.
// Leaning towards want picks the side that leads somewhere. A slow agent leans less, or neighbours that it has
// yet to reach would hem it in.
func (b *body) course() Vec {
	lean := foresight * b.velocity.dot(b.velocity) / (float32(b.speed*b.speed) + 1e-9)
	course := b.velocity.add(b.want.sub(b.velocity).scale(lean))
	return course.add(course.perp().scale(handed))
}

// lookAhead gives a pair its soft constraint, and reports whether the two are close.
//
//lanes:kernel
func lookAhead(b *batch, p *pair, lane int) bool {
	p.hard.set(lane, anywhere())
	if p.key[lane] == nobody {
		p.soft.set(lane, anywhere())
		return false
	}
	return foresee(b, p, &b.bodies[p.slot[lane]], lane)
}

// foresee is lookAhead for a given neighbour.
//
// A pair must close no faster than brings them into touch at the horizon. The relative velocities that do form a
// cone with a round tip, and the constraint is the tangent to it that is nearest to the pair's course.
func foresee(b *batch, p *pair, o *body, lane int) bool {
	b.notes[lane] |= o.traits & (stirring | retreating | idle)
	away, radii := b.at.get(lane).sub(o.at), b.radius[lane]+o.radius
	square := away.dot(away)
	fromTip := b.course.get(lane).sub(o.course()).add(away.scale(1 / horizon))

	normal, length := fromTip, fromTip.length()
	if !(fromTip.dot(away) > float32(radii*length)+1e-9) {
		side := flip(sqrt(square-float32(radii*radii)), away.cross(fromTip))
		normal, length = away.scale(radii).add(away.perp().scale(side)), square
	}
	normal = normal.scale(1 / length)

	common, share := divide(b, o, lane)
	if want := b.want.get(lane); want.dot(o.want) < 0 && square > float32(radii*radii) {
		ahead := min(max(-away.dot(want), 0), b.speed[lane])
		b.oncoming[lane] -= float32(want.dot(o.want) * want.cross(normal) * ahead * share)
	}
	p.soft.set(lane, plane{normal, normal.dot(common) + float32((radii-normal.dot(away))*(share*(1/horizon)))})
	return b.isClose(lane, square, radii)
}

func (b *batch) isClose(lane int, square, radii float32) bool {
	return square < (radii+b.alert[lane])*(radii+b.alert[lane])
}

// divide returns the velocity that a pair has in common, and an agent's share of the work of avoiding the other.
func divide(b *batch, o *body, lane int) (common Vec, share float32) {
	share = 0.5 + float32(deference*min(max(o.priority()-b.priority[lane], -1), 1))
	if o.speed == 0 {
		share = 1
	}
	return b.velocity.get(lane).scale(1 - share).add(o.velocity.scale(share)), share
}

// closeIn gives a close pair its hard constraint, and amends its soft one for overlap and for manners.
//
//lanes:kernel
func closeIn(b *batch, p *pair, lane int) {
	if p.key[lane] != nobody {
		approach(b, p, &b.bodies[p.slot[lane]], lane)
	}
}

// approach is closeIn for a given neighbour.
func approach(b *batch, p *pair, o *body, lane int) {
	away, radii := b.at.get(lane).sub(o.at), b.radius[lane]+o.radius
	square := away.dot(away)
	if !b.isClose(lane, square, radii) {
		return
	}
	if square < 1e-12 {
		away = spot(b.slot[lane]).sub(spot(p.slot[lane]))
	}
	gap := sqrt(square) - radii
	away = away.scale(1 / away.length())

	common, share := divide(b, o, lane)
	soft := p.soft.get(lane)
	if gap < 1e-5 { // the cone has no sides, or none that rounding can tell
		soft = plane{away, away.dot(common) - float32(gap*share*min(b.rate, 1/recovery))}
	}
	if gap < elbowRoom {
		soft.offset += soft.normal.dot(meet(b, o, lane, away, gap, common).sub(common))
	}
	p.soft.set(lane, soft)

	room := float32((gap + float32(slack*min(b.radius[lane], o.radius))) * b.rate)
	if o.speed > 0 {
		room = float32(room * 0.5)
	}
	if room < b.speed[lane] {
		p.hard.set(lane, plane{away, -max(room, 0)})
	}
}

// spot gives each slot a point of its own. Two agents that are on one point part as their spots lie.
func spot(slot int32) Vec {
	h := slot * 0x2545f491
	return Vec{float32(h >> 16), float32(h & 0xffff)}
}
