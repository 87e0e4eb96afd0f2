package sideview

import (
	"math"

	"github.com/noumiso/noumiso/nav"
)

// Outcome is what a step of following has come to.
type Outcome uint8

// The outcomes. After any but Following there is no path.
const (
	Following Outcome = iota
	// Idle has no path, or has just landed the leap of one that was abandoned.
	Idle
	Arrived
	// Strayed has been moved off its path.
	Strayed
	// Missed has not landed a leap where it should.
	Missed
	// Stalled has made no headway.
	Stalled
)

// Pace is how a follower is to go.
type Pace struct {
	// Share is that of its speed at which it walks and climbs. It leaps at full speed.
	Share float64
	// Halts says that it is to come to rest at the end, rather than pass it.
	Halts bool
	// Patience is for how many seconds it may make no headway.
	Patience float64
}

// Steer returns the gamepad for a step.
func (f *Follower) Steer(t *Terrain, b *Body, pace Pace, dt float64) (Input, Outcome) {
	for int(f.next) < len(f.path) {
		l := &f.path[f.next]
		in, s := f.take(t, l, b, pace, dt)
		switch {
		case s == done:
			f.Misses.forgive(l)
			f.next, f.flight, f.checked, f.started, f.nearest, f.stalled = f.next+1, flight{}, false, false, math.MaxFloat32, 0
			continue
		case s == going && float64(f.stalled) <= pace.Patience:
			return in, Following
		}
		outcome := Stalled
		if f.Leaping() {
			f.Misses.note(l)
			outcome = Missed
		} else if s == astray {
			outcome = Strayed
		}
		f.Stop()
		return Input{}, outcome
	}
	outcome := Idle
	if f.whole {
		outcome = Arrived
	}
	f.Stop()
	return Input{}, outcome
}

func (f *Follower) take(t *Terrain, l *Leg, b *Body, pace Pace, dt float64) (Input, state) {
	if !f.checked {
		at, ok := t.Locate(b)
		if !ok {
			at, ok = t.holding(b)
		}
		if above, hovers := t.standing(b.X, floor(b.Y-0.5)); !ok || hovers && t.joins(above, l.From()) {
			at, ok = above, hovers
		}
		if f.checked = ok && t.joins(at, l.From()) || t.over(b, l.From()); !f.checked {
			return Input{}, astray
		}
	}
	switch {
	case l.Move == Walk:
		return f.walk(t, l, b, pace, dt)
	case l.Move == Climb:
		return f.climb(t, l, b, pace, dt)
	case l.Move == Slope:
		return f.traverse(t, l, b, pace, dt)
	case l.Move == Fall && !f.Leaping() && b.Carried(t) && t.over(b, l.To()):
		return Input{}, done
	case l.Move == Fall && !f.Leaping() && b.Carried(t) && t.over(b, l.From()) && l.way != 0: // what carries it may reach past the edge
		f.track(t.middle(int(l.from.x)+int(l.way))-b.X, pace, dt)
		return Input{X: float64(l.way) * pace.Share}, going
	case !f.started:
		if f.flight.seconds < settling && l.Move == Jump && (f.Misses.of(l) > 0 || f.next > 0 && f.path[f.next-1].Move == Climb) {
			f.flight.seconds += float32(dt)
			return Input{}, going
		}
		if in, s := f.approach(t, l, b, pace, dt); s != done {
			return in, s
		}
		f.started, f.nearest, f.flight = true, math.MaxFloat32, flight{}
	}
	c := t.courseOf(l)
	if !f.Leaping() && math.Abs(b.Y-c.from.Y) > offRow && !t.over(b, l.From()) {
		return Input{}, astray
	}
	if math.Abs(b.VX)+math.Abs(b.VY) < 0.1 || f.Leaping() && b.Ground {
		f.stalled += float32(dt)
	} else {
		f.stalled = 0
	}
	leaping := f.Leaping()
	in, s := t.fly(l, &c, &f.flight, b, dt)
	if !leaping && f.Leaping() && b.Carried(t) {
		b.due = float32(-t.carrySpeed()) // it must leave what carries it, before it can be said to have landed
	}
	if f.flight.homing && !b.Ground && b.VY > 0 && t.scrapes(b, in.X) && t.over(b, l.To()) {
		in.X = 0
	}
	return in, s
}

// scrapes reports whether a stick pushes a body at a wall that is close by. In many games that starts a slow slide.
func (t *Terrain) scrapes(b *Body, stick float64) bool {
	x := b.X + math.Copysign(0.75, stick)
	for row := floor(b.Y - t.Height + skin); row <= floor(b.Y); row++ {
		if t.under(&t.solid, x, row) {
			return true
		}
	}
	return false
}

// settling is how many seconds a body waits to jump after a climb or a miss. At the top of a ladder it may seem to be on
// the ground a step or two before its physics says so, and the press would be lost.
const settling = 0.06

// offRow is how far above or below a span a body counts as having left it.
const offRow = 0.45

// track notes how far the body is from its mark.
func (f *Follower) track(distance float64, pace Pace, dt float64) {
	if far := float32(math.Abs(distance)); far < f.nearest-0.02 || far > f.nearest+1 {
		f.nearest, f.stalled = far, 0
	} else if pace.Share > 0 {
		f.stalled += float32(dt)
	}
}

// goTo walks along the span of a node to an X, and is done there once it is no faster than some share of its speed.
// A body that is still on the node's ladder climbs to it first. One that is above the span walks on, since it may be on a ramp.
func (f *Follower) goTo(t *Terrain, n nav.Tile, x, slow float64, b *Body, pace Pace, dt float64) (Input, state) {
	below := b.Y - float64(n.Y+1)
	off := below < -offRow || below > 0.01 && !b.Ground || below > offRow
	if off && !t.passes(b, n) {
		in, s := f.scale(t, n, b, pace, dt)
		if s != done {
			return in, s
		}
	}
	distance := x - b.X
	f.track(distance, pace, dt)
	switch {
	case math.Abs(distance) > t.near:
		return Input{X: clamp(t.toward(distance, dt), pace.Share)}, going
	case math.Abs(b.VX) > slow*t.Speed, below < -offRow && !b.Ground && t.passes(b, n):
		return Input{}, going
	}
	return Input{}, done
}

// passes reports whether a body is over the span of a node, other than on that node's ladder.
func (t *Terrain) passes(b *Body, n nav.Tile) bool {
	held, onLadder := t.holding(b)
	return (!onLadder || held.X != n.X || b.Carried(t)) && t.over(b, n)
}

// scale climbs the ladder that the body is on to a node.
func (f *Follower) scale(t *Terrain, n nav.Tile, b *Body, pace Pace, dt float64) (Input, state) {
	across, down, row := t.rung(n)-b.X, t.Feet(n).Y-b.Y, floor(b.Y-skin)
	if held, ok := t.holding(b); ok && !t.climbs(n.X, row, n.Y) {
		row = held.Y
	}
	if b.Ground {
		row = floor(b.Y - 0.5)
	}
	if math.Abs(across) > 0.6 && !b.Ground || t.Climb == 0 || !t.climbs(n.X, row, n.Y) {
		return Input{}, astray
	}
	f.track(math.Abs(across)+math.Abs(down), pace, dt)
	// It stops a little above a floor that it could pass through, so that its feet are sure to clear what is beside that.
	leeway := skin
	if !t.Stands(n) {
		leeway = max(0.6*t.lift, 0.01)
	} else if !t.under(&t.firm, b.X, n.Y+1) {
		down -= max(min(t.lift, 0.07), 0.015)
		leeway = max(min(t.lift, 0.07)/2, 0.015+skin/2)
	}
	switch {
	case t.Stands(n) && b.Ground && math.Abs(down) < offRow, math.Abs(down) <= leeway && (t.Stands(n) || math.Abs(across) <= t.near):
		return Input{}, done
	case b.Ground && math.Abs(across) > 0.3:
		return Input{X: t.toward(across, dt)}, going
	}
	return Input{X: clamp(across/(t.Speed*dt), 1), Y: clamp(down/(t.Climb*dt), pace.climbing())}, going
}

// climbing returns the most that the stick is pushed up or down. A game may need a firm push to take hold of a ladder.
func (p Pace) climbing() float64 {
	if p.Share > 0 {
		return max(p.Share, 0.6)
	}
	return 0
}

func (f *Follower) walk(t *Terrain, l *Leg, b *Body, pace Pace, dt float64) (Input, state) {
	x := t.middle(int(l.to.x)) + float64(f.end)
	if !pace.Halts && b.Ground && math.Abs(x-b.X) < 0.25 && math.Abs(b.Y-float64(l.to.y+1)) < offRow {
		return Input{}, done
	}
	return f.goTo(t, l.To(), x, 0.3, b, pace, dt)
}

func (f *Follower) climb(t *Terrain, l *Leg, b *Body, pace Pace, dt float64) (Input, state) {
	if from := l.From(); !f.started && t.Stands(from) && (math.Abs(b.Y-float64(from.Y+1)) < offRow || t.passes(b, from)) {
		if in, s := f.goTo(t, from, t.rung(l.To()), 0.6, b, pace, dt); s != done {
			return in, s
		}
		f.nearest = math.MaxFloat32
	}
	f.started = true
	return f.scale(t, l.To(), b, pace, dt)
}

// approach brings the body to the start of a leap. One that comes from behind need not stop there,
// but it does at every other try of a leap that it has missed.
func (f *Follower) approach(t *Terrain, l *Leg, b *Body, pace Pace, dt float64) (Input, state) {
	from := l.From()
	if !t.Stands(from) {
		return f.scale(t, from, b, pace, dt)
	}
	start, way := t.middle(from.X)+float64(l.start), float64(l.way)
	if behind := way * (start - b.X); way != 0 && f.Misses.of(l)%2 == 0 && pace.Share > 0 && b.Ground && math.Abs(b.Y-float64(from.Y+1)) < offRow {
		switch {
		case behind > t.near:
			f.track(behind, pace, dt)
			return Input{X: way * pace.Share}, going
		case behind >= -t.near && way*b.VX >= 0:
			return Input{}, done
		}
	}
	in, s := f.goTo(t, from, start, 0.15, b, pace, dt)
	if s == done && (!b.Ground || pace.Share == 0) {
		if t.has(&t.ladder, floor(b.X), from.Y) && !b.Ground {
			in.Y = clamp((float64(from.Y+1)-b.Y)/(t.Climb*dt), 0.2)
		}
		return in, going
	}
	return in, s
}
