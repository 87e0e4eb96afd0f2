// Package platforms is a platformer for tests: levels, and a physics that shares no code with noumiso's own.
package platforms

import (
	"cmp"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/nav"
)

// Quirks are the ways in which a game's physics may differ from what it has told noumiso.
type Quirks struct {
	// MovesFirst applies gravity after the move, rather than before.
	MovesFirst bool
	// Lag is the seconds in which it reaches full speed, if it has declared no Acceleration.
	Lag float64
	// Substeps divides each frame.
	Substeps int
	// Digital reads the stick as -1, 0 or 1.
	Digital bool
	// Gap is left between the body and what it has hit.
	Gap float64
	// Rounds tells noumiso its position in whole units.
	Rounds bool
	// Snaps to the middle of a ladder on taking hold of it.
	Snaps bool
}

// Physics moves boxes among the tiles of a grid whose origin is zero, in the game's units.
// Its View has no zero for a default but JumpHeight, Acceleration, JumpCut and the speeds of falling.
type Physics struct {
	Grid *nav.Grid
	View nav.SideView
	Quirks
	// Surface, unless nil, returns the Y of a ramp or a lift under the middle of a box, or +Inf. The grid does not show it.
	Surface func(x float64, dropping bool) float64
}

// Box is a body, by its middle.
type Box struct {
	At, Velocity            geom.Vec
	Grounded, Climbing      bool
	wasJumping, cutPossible bool
}

func (p *Physics) tile(v float64) int { return int(math.Floor(v / p.Grid.TileSize())) }

// any reports whether a test holds for a tile that a box at some place overlaps.
func (p *Physics) any(at geom.Vec, test func(nav.Tile) bool) bool {
	const shave = 1e-6
	for y := p.tile(at.Y - float64(p.View.Height/2) + shave); y <= p.tile(at.Y+float64(p.View.Height/2)-shave); y++ {
		for x := p.tile(at.X - float64(p.View.Width/2) + shave); x <= p.tile(at.X+float64(p.View.Width/2)-shave); x++ {
			if test(nav.Tile{X: x, Y: y}) {
				return true
			}
		}
	}
	return false
}

func (p *Physics) solid(t nav.Tile) bool {
	width, _ := p.Grid.Size()
	return t.X < 0 || t.X >= width || p.Grid.Contains(t) && !p.Grid.Walkable(t)
}

func (p *Physics) ladder(t nav.Tile) bool { return p.Grid.Footing(t)&nav.Ladder != 0 }

// InWall reports whether a box overlaps a solid tile.
func (p *Physics) InWall(at geom.Vec) bool { return p.any(at, p.solid) }

// Step plays a frame of so many seconds.
func (p *Physics) Step(b *Box, stick geom.Vec, jump bool, seconds float64) {
	if p.Digital {
		digit := func(v float64) float64 { return math.Round(min(max(2*v, -1), 1)) }
		stick = geom.Vec{X: digit(stick.X), Y: digit(stick.Y)}
	}
	n := max(p.Substeps, 1)
	for range n {
		grounded := b.Grounded
		p.control(b, stick, jump, seconds/float64(n))
		p.move(b, stick, seconds/float64(n))
		if p.Surface != nil {
			p.rest(b, p.Surface(b.At.X, stick.Y > 0.5), grounded)
		}
	}
}

// rest puts a box on a surface that it has just sunk into or, if it was on the ground, just left.
func (p *Physics) rest(b *Box, surface float64, grounded bool) {
	depth := b.At.Y + float64(p.View.Height/2) - surface
	if b.Velocity.Y >= 0 && depth < Tile && (depth >= 0 || grounded && !b.Grounded && depth > -Tile/4) {
		b.At.Y, b.Velocity.Y, b.Grounded = b.At.Y-depth, 0, true
	}
}

func (p *Physics) control(b *Box, stick geom.Vec, jump bool, dt float64) {
	v, column := &p.View, p.tile(b.At.X)
	touches := v.ClimbSpeed > 0 && p.any(b.At, func(t nav.Tile) bool { return t.X == column && p.ladder(t) })
	below := v.ClimbSpeed > 0 && p.ladder(nav.Tile{X: column, Y: p.tile(b.At.Y + float64(v.Height/2) + p.Gap + 1e-3)})
	switch {
	case jump && !b.wasJumping && (b.Grounded || b.Climbing):
		b.Velocity.Y, b.Climbing, b.cutPossible = -v.JumpSpeed, false, true
	case !b.Climbing && (stick.Y < -0.5 && touches || stick.Y > 0.5 && (below || touches && !b.Grounded)):
		b.Climbing, b.cutPossible = true, false
		if middle := p.Grid.Center(nav.Tile{X: column}).X; p.Snaps && !p.InWall(geom.Vec{X: middle, Y: b.At.Y}) {
			b.At.X = middle
		}
	case b.Climbing && !touches && !(below && stick.Y > 0):
		b.Climbing, b.Velocity.Y = false, 0
	}
	if b.wasJumping = jump; b.cutPossible && !jump {
		b.Velocity.Y, b.cutPossible = max(b.Velocity.Y, b.Velocity.Y*(1-v.JumpCut)), false
	}
	if b.Climbing {
		b.Velocity = stick.Scale(v.ClimbSpeed)
		return
	}
	most := cmp.Or(v.Acceleration, v.Speed/p.Lag) * dt
	b.Velocity.X += min(max(float64(stick.X*v.Speed)-b.Velocity.X, -most), most)
}

func (p *Physics) move(b *Box, stick geom.Vec, dt float64) {
	v, size := &p.View, p.Grid.TileSize()
	fall := func() {
		gravity := v.Gravity
		if b.Velocity.Y >= 0 {
			gravity = cmp.Or(v.FallGravity, gravity)
		}
		if !b.Climbing {
			b.Velocity.Y = min(b.Velocity.Y+float64(gravity*dt), cmp.Or(v.MaxFallSpeed, math.Inf(1)))
		}
	}
	if !p.MovesFirst {
		fall()
	}
	// against returns the middle of a box of some size that has been stopped on its way to a place.
	against := func(from, to, extent float64) float64 {
		if to > from {
			return max(from, float64(float64(p.tile(to+float64(extent/2)-1e-6))*size)-float64(extent/2)-p.Gap)
		}
		return min(from, float64(float64(p.tile(to-float64(extent/2)+1e-6)+1)*size)+float64(extent/2)+p.Gap)
	}
	to := b.At.Add(geom.Vec{X: float64(b.Velocity.X * dt)})
	if p.InWall(to) {
		to.X, b.Velocity.X = against(b.At.X, to.X, v.Width), 0
	}
	b.At = to

	holds := func(t nav.Tile) bool {
		thin := p.Grid.Footing(t)&nav.Platform != 0 || p.ladder(t) && !p.ladder(nav.Tile{X: t.X, Y: t.Y - 1})
		passes := stick.Y > 0.5 && !v.NoDrop || b.Climbing && stick.Y > 0 && p.ladder(nav.Tile{X: p.tile(b.At.X), Y: t.Y})
		return p.solid(t) || thin && !passes && b.At.Y+float64(v.Height/2) <= float64(float64(t.Y)*size)+1e-3
	}
	pieces := math.Ceil(math.Abs(b.Velocity.Y) * dt / (size / 2))
	for range int(pieces) {
		to.Y += b.Velocity.Y * dt / pieces
		if b.Velocity.Y > 0 && p.any(to.Add(geom.Vec{Y: p.Gap}), holds) || p.InWall(to) {
			b.At.Y = against(b.At.Y, to.Y+max(math.Copysign(p.Gap, b.Velocity.Y), 0), v.Height)
			b.Velocity.Y = 0
			break
		}
		b.At = to
	}
	b.Grounded = b.Velocity.Y >= 0 && p.any(b.At.Add(geom.Vec{Y: p.Gap + 1e-3}), holds)
	b.Climbing = b.Climbing && !(b.Grounded && stick.Y >= 0)
	if p.MovesFirst && !b.Grounded {
		fall()
	}
}

// Explore returns the tiles in which a box can come to stand, with its middle over the tile, by trying every input in
// every few frames. The box must be no larger than a tile.
func (p *Physics) Explore(from geom.Vec, frame float64) map[nav.Tile]bool {
	type cell struct {
		x, y, vx, vy   int32
		climbing, held bool
	}
	const frames = 4
	size, reached, seen := p.Grid.TileSize(), map[nav.Tile]bool{}, map[cell]bool{}
	for queue := []Box{{At: from}}; len(queue) > 0; queue = queue[1:] {
		for input := range 18 {
			b, stick, jump := queue[0], geom.Vec{X: float64(input%3 - 1), Y: float64(input/3%3 - 1)}, input >= 9
			if stick.Y != 0 && (jump || !b.Grounded && !p.any(b.At, p.ladder)) || jump && b.Velocity.Y > 0 && !b.Climbing {
				continue
			}
			for range frames {
				p.Step(&b, stick, jump, frame)
			}
			here := p.Grid.TileAt(b.At)
			c := cell{
				int32(b.At.X / size * 6), int32(b.At.Y / size * 6), int32(b.Velocity.X / p.View.Speed * 2), int32(b.Velocity.Y / size / 2),
				b.Climbing, b.wasJumping,
			}
			if b.At.Y > p.Grid.Bounds().Max.Y || seen[c] {
				continue
			}
			seen[c], queue = true, append(queue, b)
			if b.Grounded && Standable(p.Grid, here) {
				reached[here] = true
			}
		}
	}
	return reached
}
