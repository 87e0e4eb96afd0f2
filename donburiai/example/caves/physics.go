package caves

import (
	"math"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/donburiai"
	"github.com/noumiso/noumiso/nav"
)

const dt = 1.0 / 60

// BodyData is a box, by its middle.
type BodyData struct {
	At, Velocity gmath.Vec
	Moves        noumiso.SideView
	// Shield is the seconds until it can be hit again.
	Shield float64

	grounded, climbing, stunned, wasJumping bool
}

// The game's own components. Those of the AI are in package donburiai.
var (
	Body   = donburi.NewComponentType[BodyData]()
	Goblin = donburi.NewTag("Goblin")
)

func (g *Game) moveBodies(*ecs.ECS) {
	for e := range Body.Iter(g.World) {
		intent := *donburiai.Intent.Get(e)
		if e.Entity() == g.Player.Entity() && !g.autopilot {
			intent = g.Keys
		}
		b, grid := Body.Get(e), g.Plugin.AI().Grid()
		if b.Shield -= dt; b.stunned {
			intent = noumiso.Intent{}
		}
		b.control(grid, intent.Move, intent.Buttons&Jump != 0)
		b.move(grid, intent.Move.Y > 0.5)
	}
}

func (b *BodyData) knock(side float64) {
	b.Velocity, b.Shield = gmath.Vec{X: math.Copysign(200, side), Y: -280}, 2
	b.stunned, b.climbing, b.grounded = true, false, false
}

func (b *BodyData) control(grid *nav.Grid, stick noumiso.Vec, jump bool) {
	m := &b.Moves
	ladderAt := func(y float64) bool { return grid.Footing(grid.TileAt(noumiso.Vec{X: b.At.X, Y: y}))&nav.Ladder != 0 }
	feet := b.At.Y + m.Height/2
	onLadder := ladderAt(b.At.Y) || ladderAt(feet-0.01) || stick.Y > 0 && ladderAt(feet+0.01)
	switch {
	case jump && !b.wasJumping && (b.grounded || b.climbing):
		b.Velocity.Y, b.climbing = -m.JumpSpeed, false
	case !jump && b.wasJumping && b.Velocity.Y < 0 && !b.climbing:
		b.Velocity.Y *= 1 - m.JumpCut
	case b.climbing && !onLadder:
		b.Velocity.Y, b.climbing = 0, false
	}
	b.wasJumping, b.climbing = jump, b.climbing || onLadder && math.Abs(stick.Y) > 0.5
	if b.climbing {
		b.Velocity = gmath.Vec(stick).Mulf(m.ClimbSpeed)
		return
	}
	if !b.stunned {
		b.Velocity.X += gmath.Clamp(stick.X*m.Speed-b.Velocity.X, -m.Acceleration*dt, m.Acceleration*dt)
	}
	b.Velocity.Y = min(b.Velocity.Y+m.Gravity*dt, m.MaxFallSpeed)
}

// move goes across and then down, and stops at the edge of the tile that it meets.
func (b *BodyData) move(grid *nav.Grid, dropping bool) {
	half := gmath.Vec{X: b.Moves.Width / 2, Y: b.Moves.Height / 2}
	meets := func(stops func(nav.Tile) bool) bool {
		first, last := grid.TileAt(noumiso.Vec(b.At.Sub(half.Mulf(0.9999)))), grid.TileAt(noumiso.Vec(b.At.Add(half.Mulf(0.9999))))
		return stops(first) || stops(last) || stops(nav.Tile{X: first.X, Y: last.Y}) || stops(nav.Tile{X: last.X, Y: first.Y})
	}
	against := func(at, half, speed float64) float64 {
		if speed > 0 {
			return math.Floor((at+half)/TileSize)*TileSize - half
		}
		return math.Ceil((at-half)/TileSize)*TileSize + half
	}
	wall := func(t nav.Tile) bool { return !grid.Walkable(t) }

	b.At.X += b.Velocity.X * dt
	if meets(wall) {
		b.At.X, b.Velocity.X = against(b.At.X, half.X, b.Velocity.X), 0
	}

	feet := b.At.Y + half.Y
	floor := func(t nav.Tile) bool {
		ladder := grid.Footing(t)&nav.Ladder != 0
		thin := grid.Footing(t)&nav.Platform != 0 || ladder && !b.climbing && grid.Footing(nav.Tile{X: t.X, Y: t.Y - 1}) == 0
		return wall(t) || thin && !dropping && feet <= float64(t.Y*TileSize)+0.01
	}
	b.At.Y += b.Velocity.Y * dt
	b.grounded = b.Velocity.Y > 0 && meets(floor)
	if b.grounded || meets(wall) {
		b.At.Y, b.Velocity.Y = against(b.At.Y, half.Y, b.Velocity.Y), 0
	}
	if b.grounded {
		b.climbing, b.stunned = false, false
	}
}
