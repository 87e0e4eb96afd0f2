package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav/crowd"
)

// steering is the Steering system. It converts agents to the crowd's packed tile space and back.
type steering struct {
	ai     *AI
	crowd  *crowd.Crowd
	bodies []crowd.Agent // those in the crowd's present step
	slots  []int32       // of the bodies; nil if they are everyone
	level  int           // whose turn it is; the others only stand in the way
	far    farSteering

	pack, unpack func(worker, lo, hi int)
}

// manners is what the crowd remembers of an agent, and where it lies if it sleeps. It counts only with the flag mannered.
type manners struct {
	crowd.Memory
	bed crowd.Vec
}

func (s *steering) init(ai *AI) {
	s.ai, s.crowd, s.pack, s.unpack = ai, crowd.New(ai.config.Grid, ai.pool), s.packBodies, s.unpackBodies
	s.far.init(s)
}

func (s *steering) run() {
	if fit(&s.bodies, len(s.ai.table.ids)); s.ai.detail.anyReduced {
		s.far.run()
	} else {
		s.step(0, nil)
	}
	s.ai.squads.carry()
}

// step moves the agents of level 0, or gives those of another their velocities until their next turn.
func (s *steering) step(level int, slots []int32) {
	if s.level, s.slots = level, slots; slots != nil {
		s.bodies = s.bodies[:len(slots)]
	}
	s.ai.pool.For(len(s.bodies), grain, s.pack)
	if level == 0 {
		s.crowd.Step(s.bodies, float32(s.ai.dt))
	} else {
		s.crowd.Stride(s.bodies, float32(s.ai.detail.strides[level]))
	}
	s.ai.pool.For(len(s.bodies), grain, s.unpack)
}

func narrow(v geom.Vec) crowd.Vec { return crowd.Vec{X: float32(v.X), Y: float32(v.Y)} }
func widen(v crowd.Vec) geom.Vec  { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }

// slotOf returns the slot of a body. Those that are listed lie scattered, so it prefetches for a later one.
func (s *steering) slotOf(i int) int {
	if s.slots == nil {
		return i
	}
	return s.listed(i)
}

func (s *steering) listed(i int) int {
	if t := &s.ai.table; i+16 < len(s.slots) {
		far, near := s.slots[i+16], s.slots[i+8]
		prefetch.Two(&t.limbs[far], &t.build[far])
		prefetch.Two(&t.position[far], &t.velocity[far])
		prefetch.Two(t.limbs[near].intent, &t.facing[near])
	}
	return int(s.slots[i])
}

func (s *steering) packBodies(_, lo, hi int) {
	t, grid := &s.ai.table, s.ai.config.Grid
	perUnit := 1 / grid.TileSize()
	for i := lo; i < hi; i++ {
		slot, b := s.slotOf(i), &s.bodies[i]
		f, build, in, heading := t.flags[slot], &t.build[slot], t.limbs[slot].intent, t.velocity[slot]
		if t.ids[slot] == 0 || f&aboard != 0 {
			*b, t.flags[slot] = crowd.Agent{Position: narrow(nowhere), Passive: true}, f&^mannered
			continue
		}
		b.Position, b.Velocity, b.Memory = narrow(grid.ToTiles(t.position[slot])), narrow(heading.Scale(perUnit)), crowd.Memory{}
		b.Radius, b.Speed, b.Acceleration = float32(build.radius*perUnit), float32(build.speed*perUnit), build.acceleration*float32(perUnit)
		b.Class, b.Layers, b.Priority, b.Queueing = build.class, build.layers, build.rightOfWay, false
		if b.Passive = s.slots != nil && int(s.far.turns[slot]) != s.level+1; b.Passive {
			continue
		}
		var aim geom.Vec
		if in != nil {
			aim = in.Aim
		}
		if b.Passive = f&steered == 0 || in == nil; b.Passive {
			f &^= mannered
		} else {
			// A long one could overflow a float32. A route's is a unit vector but for rounding, and needs no root.
			if heading = in.Move; heading.LenSq() > 1.001 {
				heading = heading.Unit()
			}
			b.Want = narrow(heading.Scale(float64(b.Speed)))
		}
		if f&mannered != 0 {
			if b.Memory = t.manners[slot].Memory; t.manners[slot].bed != b.Position {
				b.Memory.Wake()
			}
		}
		if aim != (geom.Vec{}) && t.turn(slot, aim) {
			t.flags[slot] = f | aiming
		} else if t.flags[slot] = f &^ aiming; f&hostFaces == 0 && heading != (geom.Vec{}) {
			t.turn(slot, heading)
		}
	}
}

func (s *steering) unpackBodies(_, lo, hi int) {
	t, grid := &s.ai.table, s.ai.config.Grid
	for i := lo; i < hi; i++ {
		slot, b := s.slotOf(i), &s.bodies[i]
		if b.Passive {
			continue
		}
		f := t.flags[slot] &^ (queueing | mannered)
		if b.Queueing {
			f |= queueing
		}
		if b.Memory != (crowd.Memory{}) {
			f, t.manners[slot] = f|mannered, manners{b.Memory, b.Position}
		}
		velocity := widen(b.Velocity).Scale(grid.TileSize())
		if t.flags[slot], t.limbs[slot].intent.Velocity = f, velocity; s.level > 0 {
			t.tiers[slot].glide = s.ai.detail.glide(s.level, narrow(grid.ToTiles(t.position[slot])))
		}
		if f&gameMoves != 0 {
			continue
		}
		t.velocity[slot] = velocity
		// One that stands still keeps the very position that the game gave it.
		if s.level == 0 && b.Position != narrow(grid.ToTiles(t.position[slot])) && t.position[slot].IsFinite() {
			t.position[slot] = grid.FromTiles(widen(b.Position))
		}
	}
}

func (s *steering) codeAgent(c *wire.Coder, slot int) {
	if t := &s.ai.table; t.flags[slot]&mannered != 0 {
		m := &t.manners[slot]
		if m.Code(c); m.Asleep() {
			c.Pair(&m.bed.X, &m.bed.Y)
		}
	}
}
