package sideview

import (
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

var errDamaged = errors.New("a saved side-view route is damaged")

// Move is a kind of leg.
type Move uint8

// The moves. A Jump, a Fall and a Drop are leaps.
const (
	Walk Move = iota
	Climb
	Jump
	Fall  // off a ledge, or sideways off a ladder
	Drop  // through a platform, or off the foot of a ladder
	Slope // along a ramp, to the next row
)

func (m Move) String() string { return [...]string{"walk", "climb", "jump", "fall", "drop", "walk"}[m] }

// node is a nav.Tile in a quarter of the space.
type node struct{ x, y int16 }

func pack(t nav.Tile) node    { return node{int16(t.X), int16(t.Y)} }
func (n node) tile() nav.Tile { return nav.Tile{X: int(n.x), Y: int(n.y)} }

func (n *node) code(c *wire.Coder) {
	wire.Int(c, &n.x)
	wire.Int(c, &n.y)
}

// fullJump is the rise of a jump whose button is held to the top.
const fullJump = 2 * highestJump

// Leg is one move from a node to another. In a leap the body runs from its start to its take-off, heads for via until
// it has passed the gate, and then heads for where it is to land. Distances are from the feet at its first node.
type Leg struct {
	from, to       node
	start, takeOff float32
	via, gate      float32 // an X and a Y; with a gate of 0 it heads straight for its landing
	rise           float32 // how high a jump is to go
	seconds        float32 // what a search pays for it
	Move           Move
	way            int8 // in which it runs at the take-off, or 0 if it must stand still there
}

// From returns the leg's first node.
func (l *Leg) From() nav.Tile { return l.from.tile() }

// To returns its last.
func (l *Leg) To() nav.Tile { return l.to.tile() }

func (l *Leg) code(c *wire.Coder) {
	l.from.code(c)
	l.to.code(c)
	wire.Int(c, &l.Move)
	if l.Move > Slope {
		l.Move = Walk
		c.Fail(errDamaged)
	}
	wire.Singles(c, &l.start, &l.takeOff, &l.via, &l.gate, &l.rise, &l.seconds)
	wire.Int(c, &l.way)
}

// state is how a leg is going.
type state uint8

const (
	going state = iota
	done
	astray // the body is not where the leg can take it on from
)

// flight is how far a leap has come. The zero value is at its start.
type flight struct {
	seconds  float32 // since the take-off
	begun    bool    // it has taken off
	holding  bool    // the jump button
	airborne bool    // it has left the ground
	homing   bool    // it has passed the gate
	grabbing bool    // it has pressed up on the ladder that it is bound for
}

// liftOff is how many seconds a jump may take to leave the ground.
const liftOff = 0.25

// course is what a leap's rule needs of the terrain, which is the same at each step.
type course struct {
	from, to         geom.Vec
	hangs, mustCatch bool // it begins and ends on a ladder
}

func (t *Terrain) courseOf(l *Leg) course {
	return course{t.Feet(l.From()), t.Feet(l.To()), t.dangles(l.From()), t.dangles(l.To())}
}

// fly is the rule of a leap. It reads only the body's place, its velocity and whether it is on the ground.
func (t *Terrain) fly(l *Leg, c *course, f *flight, b *Body, dt float64) (in Input, s state) {
	x, y := b.X-c.from.X, b.Y-c.from.Y
	if !f.begun {
		if way := float64(l.way); way*(x+float64(b.VX*dt)-float64(l.takeOff)) < -skin && b.Ground {
			return Input{X: way}, going
		}
		f.begun, f.holding, f.airborne = true, l.Move == Jump, c.hangs && l.Move == Fall
	} else if !b.Ground {
		f.airborne = true
	}
	f.seconds += float32(dt)
	switch {
	case f.airborne && b.Ground:
		if n, ok := t.Locate(b); ok && (t.SameSpan(n, l.To()) || b.Carried(t) && t.over(b, l.To()) ||
			c.mustCatch && n.X == int(l.to.x) && t.climbs(n.X, n.Y, int(l.to.y))) {
			return in, done
		}
		return in, astray
	case f.grabbing:
		return in, done
	case l.Move == Jump && f.seconds > liftOff && !f.airborne, !c.mustCatch && b.VY > 0 && b.Y > c.to.Y+0.2 && f.airborne && !f.holding:
		return in, astray
	}

	f.homing = f.homing || l.gate == 0 || l.gate < 0 && y <= float64(l.gate) || l.gate > 0 && y >= float64(l.gate)
	if f.homing {
		in.X = t.toward(c.to.X-b.X, dt)
	} else {
		in.X = t.toward(float64(l.via)-x, dt)
	}
	if f.holding && f.airborne && f.seconds > float32(1.5*dt) {
		kept := b.VY * t.Kept
		f.holding = b.VY <= 0 && kept*kept/(2*t.Gravity)-y < float64(l.rise)
	}
	in.Jump = f.holding
	if l.Move == Drop && (y < 0.3 || c.hangs && y < t.Height+0.2) {
		in.Y, in.Drop = 1, !c.hangs
	}
	if c.mustCatch && f.airborne {
		row := floor(b.Y - float64(t.Height/2))
		f.grabbing = math.Abs(b.X-c.to.X) < 0.3 && t.has(&t.ladder, floor(b.X), row) && t.has(&t.hangs, int(l.to.x), row) && t.climbs(int(l.to.x), row, int(l.to.y))
		if f.grabbing {
			in.Y, in.Jump = -1, false
		} else if b.VY > 0 && b.Y > c.to.Y+catchRows {
			return in, astray
		}
	}
	return in, going
}

// catchRows is how far below its node a leap may still catch a ladder.
const catchRows = 3

// trial is what has come of playing a leap.
type trial struct {
	body  Body
	steps int
	ok    bool
}

// play tries a leap with some physics, from a little ahead of its start and at a share of full speed.
// It appends the feet at each step to trace, unless that is nil.
func (t *Terrain) play(l *Leg, p *Physics, ahead, pace float64, trace *[]geom.Vec) trial {
	c := t.courseOf(l)
	b := Body{X: c.from.X + float64(l.start) + ahead, Y: c.from.Y, VX: float64(l.way) * pace * p.Speed, Ground: !c.hangs, climbing: c.hangs}
	seconds := t.airTime(t.apex(), c.from.Y-c.to.Y-catchRows) + (t.runUp+2)/max(t.Sidle, t.Speed/4) + 1
	var f flight
	for steps := range int(seconds / t.Step) {
		if trace != nil {
			*trace = append(*trace, geom.Vec{X: b.X, Y: b.Y})
		}
		in, s := t.fly(l, &c, &f, &b, t.Step)
		before := b
		b.Step(t, p, in, t.Step)
		if s != going || b == before {
			return trial{before, steps, s == done}
		}
	}
	return trial{steps: int(seconds / t.Step)}
}

// prove plays a leap with each of the model's doubles, and returns the first's trial with the steps of all.
// Where the steps of a real body fall is a matter of luck, so each double is given a step's worth of bad luck.
func (t *Terrain) prove(l *Leg) (first trial, seconds float64) {
	for i := range t.doubles {
		leap, low := *l, i == lowSlow || i == lowFast
		ahead, pace, overshoot := min(t.near, t.slack()), 0.0, float32(t.Jump*t.Step)
		if low {
			ahead, leap.rise = -ahead, l.rise-overshoot
		} else {
			leap.rise += float32(overshoot / 4)
		}
		if l.to.x < l.from.x {
			ahead = -ahead
		}
		if l.way != 0 && (i == highFast || i == lowFast) {
			pace = 1
		}
		next := t.play(&leap, &t.doubles[i], ahead, pace, nil)
		if i == 0 {
			first, seconds = next, float64(next.steps)*t.Step
		} else {
			first.steps, first.body.bumped = first.steps+next.steps, first.body.bumped || next.body.bumped
		}
		if first.ok = next.ok && (!low || t.lands(&next.body, l)); !first.ok {
			break
		}
	}
	return first, seconds
}

// lands reports whether a body that has come down from a leap would have, had it been a step to either side.
// One that steps off a ladder needs no luck.
func (t *Terrain) lands(b *Body, l *Leg) bool {
	margin, row := min(float64(t.Speed*t.Step), t.HalfWidth), int(l.to.y)+1
	return !b.Ground || l.Move == Fall && l.from.y == l.to.y || t.dangles(l.To()) ||
		t.under(&t.floors, b.X-margin, row) && t.under(&t.floors, b.X+margin, row)
}

// holds reports whether a leg can still be taken.
func (t *Terrain) holds(l *Leg) bool {
	switch from, to := l.From(), l.To(); l.Move {
	case Walk:
		return t.SameSpan(from, to)
	case Climb:
		return t.climbs(from.X, from.Y, to.Y)
	case Slope:
		next, ok := t.slope(from, int(l.way))
		return ok && next == to
	default:
		result, _ := t.prove(l)
		return t.isNode(from) && t.isNode(to) && result.ok
	}
}

// AppendTrace appends the places that the middle of the body passes through on a leg.
func (t *Terrain) AppendTrace(dst []geom.Vec, l *Leg) []geom.Vec {
	begin := len(dst)
	dst = append(dst, t.Feet(l.From()))
	if l.Move >= Jump && l.Move != Slope {
		t.play(l, &t.Physics, 0, 0, &dst)
	}
	dst = append(dst, t.Feet(l.To()))
	for i := range dst[begin:] {
		dst[begin+i].Y -= float64(t.Height / 2)
	}
	return dst
}
