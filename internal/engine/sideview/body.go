package sideview

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// Input is a gamepad. X and Y are from -1 to 1.
type Input struct {
	X, Y float64
	Jump bool
	// Drop asks to pass through the platform underfoot.
	Drop bool
}

// Body is a box under gravity. X and Y are the middle of its feet.
type Body struct {
	X, Y, VX, VY float64
	Ground       bool

	climbing bool
	held     bool // the jump button was, in the last step
	rising   bool // in a jump that letting go would cut
	stunned  bool // it heeds no input until it lands
	bumped   bool // its head, since it was made; only trials read it

	// Of a body that the game moves:
	due  float32 // the least speed at which it would be falling by now, if nothing held it up
	lead float32 // how far it has got ahead of what its stick has asked for
}

// Code saves or restores what the body's place and velocity do not tell.
func (b *Body) Code(c *wire.Coder) {
	watched := b.due != 0 || b.lead != 0
	wire.Flags(c, &b.Ground, &b.climbing, &b.held, &b.rising, &b.stunned, &watched)
	if watched {
		wire.Singles(c, &b.due, &b.lead)
	} else {
		b.due, b.lead = 0, 0
	}
}

// Climbing reports whether [Body.Step] has the body on a ladder.
func (b *Body) Climbing() bool { return b.climbing }

// Stun has the body keep its velocity and heed no input, until it next comes down on a floor.
func (b *Body) Stun() { b.stunned, b.climbing, b.rising, b.Ground = true, false, false, false }

// Resume guesses the rest of a body's state from its place and velocity, and whether the jump button is held.
func (b *Body) Resume(t *Terrain, jumping bool) {
	b.Observe(t)
	_, located := t.Locate(b)
	b.climbing, b.held, b.rising = located && !b.Ground && !jumping, jumping, jumping && b.VY < 0
}

// Still reports whether a step without input would leave the body as it is, if the terrain has not changed.
func (b *Body) Still() bool { return (b.Ground || b.climbing) && b.VX == 0 && b.VY == 0 && !b.held }

// Settle follows a change to a body's place, or to the tiles round it, that [Body.Step] has not made.
func (b *Body) Settle(t *Terrain) {
	b.free(t)
	b.due = 0 // the game may have moved it until now
	if b.Observe(t); b.Ground && !b.climbing {
		b.Y = math.Round(b.Y)
	}
}

// Gap returns how far a point is from the body.
func (b *Body) Gap(t *Terrain, p geom.Vec) float64 {
	return geom.Vec{X: max(math.Abs(p.X-b.X)-t.HalfWidth, 0), Y: max(p.Y-b.Y, b.Y-t.Height-p.Y, 0)}.Len()
}

// free moves a body that overlaps walls to the nearest node in which it fits, if that is close by.
func (b *Body) free(t *Terrain) {
	buried := false
	for row := floor(b.Y - t.Height + skin); row <= floor(b.Y-skin); row++ {
		buried = buried || t.under(&t.solid, b.X, row)
	}
	if !buried {
		return
	}
	column, _ := t.nearestColumns(b.X)
	from, least, row := *b, math.Inf(1), floor(b.Y-0.5)
	for y := row - t.rows - 1; y <= row+t.rows; y++ {
		for x := column - t.columns; x <= column+t.columns; x++ {
			toX, toY := t.middle(x)+clamp(from.X-t.middle(x), t.slack()), float64(y+1)
			if far := math.Abs(toX-from.X) + math.Abs(toY-from.Y); far < least && t.has(&t.fits, x, y) {
				b.X, b.Y, least = toX, toY, far
			}
		}
	}
}

// Step moves the body for some seconds: across, and then up or down.
func (b *Body) Step(t *Terrain, p *Physics, in Input, dt float64) {
	pressed := in.Jump && !b.held
	b.held = in.Jump
	if b.stunned {
		in, pressed = Input{}, false
	}
	through := p.Drops && (in.Drop || p.DropsByStick && in.Y > 0.5)
	switch {
	case pressed && (b.Ground || b.climbing) && !through:
		b.VY, b.climbing, b.rising = -p.Jump, false, true
	case b.climbing || in.Y != 0 && p.Climb > 0:
		b.useLadder(t, in.Y)
	}
	if b.rising && (!in.Jump || b.VY >= 0) {
		b.VY, b.rising = max(b.VY, b.VY*p.Kept), false
	}

	switch {
	case b.climbing:
		b.VX = in.X * p.Sidle
	case !b.stunned:
		b.VX += clamp(float64(in.X*p.Speed)-b.VX, p.Acceleration*dt)
	}
	if b.VX != 0 {
		b.moveAcross(t, b.VX*dt)
		if t.ramped && b.Ground && b.VY == 0 {
			b.stepDown(t)
		}
	}

	before := b.VY
	switch {
	case b.climbing:
		b.VY = in.Y * p.Climb
		before, through = b.VY, through || t.has(&t.ladder, floor(b.X), floor(b.Y+0.5))
	case b.VY < 0:
		b.VY += float64(p.Gravity * dt)
	default:
		b.VY = min(b.VY+float64(p.FallGravity*dt), p.MaxFall)
	}
	if dy := float64((before + float64((b.VY-before)*p.Eager)) * dt); dy > 0 || dy == 0 && b.VY > 0 {
		b.moveDown(t, dy, through)
	} else {
		b.moveUp(t, dy)
	}
}

// useLadder takes hold of a ladder behind the body's middle if the stick is up or down, and lets go when there is none.
func (b *Body) useLadder(t *Terrain, stick float64) {
	column, beside := floor(b.X), false
	for row := floor(b.Y - t.Height + skin); row <= floor(b.Y-skin); row++ {
		beside = beside || t.has(&t.ladder, column, row)
	}
	if stick > 0 && b.Ground {
		beside = t.has(&t.ladder, column, floor(b.Y+0.5))
	}
	switch {
	case beside && math.Abs(stick) > 0.25:
		b.climbing, b.rising = true, false
	case !beside && b.climbing:
		b.climbing, b.VY = false, max(b.VY, 0)
	}
}

func (b *Body) moveAcross(t *Terrain, dx float64) {
	side, way := t.HalfWidth-skin, 1
	if dx < 0 {
		side, way = -side, -1
	}
	to := b.X + float64(dx)
	for column, last := floor(b.X+side), floor(to+side); column != last; {
		column += way
		blocked := t.walled && (column == -1 || column == t.width)
		for top, row := floor(b.Y-t.Height+skin), floor(b.Y-skin); row >= top; row-- {
			blocked = blocked || t.has(&t.solid, column, row) ||
				t.fenced && (t.has(&t.wall, column+(1-way)/2, row) || row > top && t.has(&t.roof, column, row))
		}
		if blocked && !b.stepUp(t, column-way, way) {
			to, b.VX = float64(column+(1-way)/2)-math.Copysign(t.HalfWidth, dx), 0
			break
		}
	}
	b.X = to
}

func (b *Body) moveDown(t *Terrain, dy float64, through bool) {
	floors, to := &t.floors, b.Y+dy
	if through {
		floors = &t.firm
	}
	for row := floor(b.Y-skin) + 1; float64(row) <= to; row++ {
		if t.under(floors, b.X, row) || t.astride(b.X, row) {
			b.Y, b.VY, b.Ground, b.climbing, b.stunned = float64(row), 0, true, false, false
			return
		}
	}
	b.Y, b.Ground = to, false
}

func (b *Body) moveUp(t *Terrain, dy float64) {
	b.Ground = false
	head := b.Y - t.Height + skin
	for row := floor(head) - 1; float64(row+1) > head+dy; row-- {
		if t.under(&t.solid, b.X, row) || t.fenced && (t.under(&t.roof, b.X, row+1) || t.astride(b.X, row)) {
			b.Y, b.VY, b.bumped = float64(row+1)+t.Height, 0, true
			return
		}
	}
	b.Y += dy
}

// Centre returns the middle of a body.
func (b *Body) Centre(t *Terrain) geom.Vec { return geom.Vec{X: b.X, Y: b.Y - float64(t.Height/2)} }
