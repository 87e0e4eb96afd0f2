package platforming

import (
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/sideview"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// toTiles returns where the middle of a body would be, in tiles, if its position were at a point.
func (s *System) toTiles(k *kind, position geom.Vec) geom.Vec {
	return s.Map.ToTiles(position.Add(k.Offset))
}

// fromTiles is the inverse.
func (s *System) fromTiles(k *kind, centre geom.Vec) geom.Vec {
	return s.Map.FromTiles(centre).Sub(k.Offset)
}

// aim is toTiles for a goal, which may be an agent whose position is at another point of its body. The centre of a tile
// in which the body can stand means that tile, even if the offset would lead out of it.
func (s *System) aim(k *kind, who table.Entity, goal geom.Vec) geom.Vec {
	at := s.toTiles(k, goal)
	if s.Vocabulary.Offset == (geom.Vec{}) {
		return at
	}
	if who != 0 {
		return s.Map.ToTiles(s.Workers[0].Middle(who, goal))
	}
	if tile := s.Map.TileAt(goal); goal == s.Map.Center(tile) && s.Map.TileAt(goal.Add(k.Offset)) != tile {
		if n, ok := k.Below(s.Map.ToTiles(goal)); ok && n.Y == tile.Y {
			return s.Map.ToTiles(goal)
		}
	}
	return at
}

// farthest is how many tiles from the grid's corner a body may be, and still be moved.
const farthest = 1 << 20

// observe reads an agent's body from the columns, and reports whether it is anywhere.
func (s *System) observe(p pilot) bool {
	b, at, v := &p.body, s.toTiles(p.kind, s.Position[p.slot]), s.Velocity[p.slot].Scale(s.PerUnit)
	if !(math.Abs(at.X)+math.Abs(at.Y)+math.Abs(v.X)+math.Abs(v.Y) < farthest) {
		b.X, b.Y, b.VX, b.VY, b.Ground = 0, farthest, 0, 0, false
		return false
	}
	b.X, b.Y, b.VX, b.VY = at.X, at.Y+float64(p.Physics.Height/2), v.X, v.Y
	if s.Flags[p.slot]&table.GameMoves != 0 {
		b.Observe(&p.Terrain)
	} else if p.left != s.Position[p.slot] {
		b.Settle(&p.Terrain)
	}
	return true
}

func (s *System) moveFrame(p pilot) {
	turned, in := s.Velocity[p.slot] != geom.Vec{}, s.input(p) // steering turns what moves
	if s.Flags[p.slot]&table.GameMoves == 0 {
		s.moveBody(p, in)
	} else if s.Flags[p.slot]&table.OwnsIntent != 0 {
		s.Intent(p.slot).Velocity = geom.Vec{X: in.X * p.Physics.Speed, Y: in.Y * p.Climb}.Scale(s.Tile)
	}

	// It faces left or right, even in a jump.
	if math.Abs(in.X) > 0.25 {
		p.facesLeft, turned = in.X < 0, true
	}
	if turned && s.Flags[p.slot]&(table.Aiming|table.HostFaces) == 0 {
		s.Facing[p.slot] = geom.Vec{X: 1}
		if p.facesLeft {
			s.Facing[p.slot].X = -1
		}
	}
}

func (s *System) moveBody(p pilot, in sideview.Input) {
	b := &p.body
	if !s.observe(p) || in == (sideview.Input{}) && b.Still() && p.left == s.Position[p.slot] {
		return
	}
	b.Step(&p.Terrain, &p.Physics, in, s.substep)
	p.left = s.fromTiles(p.kind, b.Centre(&p.Terrain))
	s.Position[p.slot] = p.left
	s.SetVelocity(p.slot, geom.Vec{X: b.VX, Y: b.VY}.Scale(s.Tile))
	s.Outdate()
}

// input reads an agent's Intent, whoever has filled it.
func (s *System) input(p pilot) sideview.Input {
	if s.Flags[p.slot]&table.OwnsIntent == 0 {
		return sideview.Input{}
	}
	intent := s.Intent(p.slot)
	in := sideview.Input{Jump: intent.Buttons&p.JumpButton != 0}
	if intent.Move.IsFinite() {
		in.X, in.Y = min(max(intent.Move.X, -1), 1), min(max(intent.Move.Y, -1), 1)
	}
	in.Drop = in.Y > 0.5 && intent.Buttons&p.DropButtons == p.DropButtons
	return in
}

// press fills an agent's Intent. It lets go only of the buttons that it has pressed itself.
func (s *System) press(p pilot, in sideview.Input) {
	intent := s.Make(p.slot, components.HasIntent).Intent
	intent.Buttons &^= p.pressed
	p.pressed, p.driving = 0, true
	if in.Jump {
		p.pressed = p.JumpButton
	}
	if in.Drop {
		p.pressed |= p.DropButtons
	}
	intent.Buttons |= p.pressed
	s.Drive(p.slot, geom.Vec{X: in.X, Y: in.Y})
}

// letGo leaves an agent's Intent to others.
func (s *System) letGo(a *agent, slot int) {
	if !a.driving {
		return
	}
	s.TakeBack(slot)
	if s.Flags[slot]&table.OwnsIntent != 0 {
		s.Intent(slot).Buttons &^= a.pressed
	}
	a.pressed, a.driving = 0, false
}

// KnockBack throws an agent whose body this system moves.
func (s *System) KnockBack(who table.Entity, velocity geom.Vec) {
	if !s.Settled(who) || !velocity.IsFinite() || s.kindOf(who.Slot()) == nil || s.Flags[who.Slot()]&table.GameMoves != 0 {
		return
	}
	const fastest = 200 // tiles a second
	s.SetVelocity(who.Slot(), velocity.Scale(min(1, fastest*s.Tile/velocity.Len())))
	s.pilotOf(nil, who).body.Stun()
}
