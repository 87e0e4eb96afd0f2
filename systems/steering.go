package systems

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav/crowd"
)

// steering is the Steering system. It converts agents to the crowd's packed tile space and back.
type steering struct {
	ai           *AI
	crowd        *crowd.Crowd
	bodies       []crowd.Agent // by slot; only the Memory, and where a sleeper lies, last beyond a frame
	pack, unpack func(worker, lo, hi int)
}

func (s *steering) init(ai *AI) {
	s.ai, s.crowd, s.pack, s.unpack = ai, crowd.New(ai.config.Grid, ai.pool), s.packSlots, s.unpackSlots
}

func (s *steering) run() {
	fit(&s.bodies, len(s.ai.table.ids))
	s.ai.each(s.pack)
	s.crowd.Step(s.bodies, float32(s.ai.dt))
	s.ai.each(s.unpack)
}

func narrow(v geom.Vec) crowd.Vec { return crowd.Vec{X: float32(v.X), Y: float32(v.Y)} }
func widen(v crowd.Vec) geom.Vec  { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }

func (s *steering) packSlots(_, lo, hi int) {
	t, grid := &s.ai.table, s.ai.config.Grid
	tile := grid.TileSize()
	perUnit := 1 / tile
	for slot := lo; slot < hi; slot++ {
		b := &s.bodies[slot]
		if t.ids[slot] == 0 {
			*b = crowd.Agent{Position: narrow(nowhere), Passive: true}
			continue
		}
		r, f, at := &t.rows[slot], t.flags[slot], narrow(grid.ToTiles(t.position[slot]))
		if b.Memory.Asleep() && at != b.Position {
			b.Memory.Wake()
		}
		agent, heading := r.Agent, t.velocity[slot]
		radius, speed := size(agent, tile)
		b.Position, b.Velocity = at, narrow(heading.Scale(perUnit))
		b.Radius, b.Speed, b.Acceleration = float32(radius*perUnit), float32(speed*perUnit), float32(agent.Acceleration*perUnit)
		b.Class, b.Layers, b.Priority = agent.Class, agent.Layers, agent.RightOfWay
		if b.Passive = f&steered == 0 || r.Intent == nil; b.Passive {
			b.Memory = crowd.Memory{}
		} else {
			// A long one could overflow a float32. A route's is a unit vector but for rounding, and needs no root.
			if heading = r.Intent.Move; heading.LenSq() > 1.001 {
				heading = heading.Unit()
			}
			b.Want = narrow(heading.Scale(speed * perUnit))
		}
		if r.Intent != nil && r.Intent.Aim != (geom.Vec{}) && t.turn(slot, r.Intent.Aim) {
			t.flags[slot] = f | aiming
		} else if t.flags[slot] = f &^ aiming; f&hostFaces == 0 && heading != (geom.Vec{}) {
			t.turn(slot, heading)
		}
	}
}

func (s *steering) unpackSlots(_, lo, hi int) {
	t, grid := &s.ai.table, s.ai.config.Grid
	for slot := lo; slot < hi; slot++ {
		b, r := &s.bodies[slot], &t.rows[slot]
		if b.Passive {
			continue
		}
		if t.flags[slot] &^= queueing; b.Queueing {
			t.flags[slot] |= queueing
		}
		velocity := widen(b.Velocity).Scale(grid.TileSize())
		if r.Intent.Velocity = velocity; r.Agent.GameMoves {
			continue
		}
		t.velocity[slot] = velocity
		// One that stands still keeps the very position that the game gave it.
		if b.Position != narrow(grid.ToTiles(t.position[slot])) && t.position[slot].IsFinite() {
			t.position[slot] = grid.FromTiles(widen(b.Position))
		}
	}
}

// releaseAgent leaves nothing of an agent to the next in its slot.
func (s *steering) releaseAgent(slot int) {
	if slot < len(s.bodies) {
		s.bodies[slot] = crowd.Agent{}
	}
}

func (s *steering) codeAgent(c *wire.Coder, slot int) {
	fit(&s.bodies, len(s.ai.table.ids))
	b := &s.bodies[slot]
	if b.Memory.Code(c); b.Memory.Asleep() {
		c.Pair(&b.Position.X, &b.Position.Y)
	}
}
