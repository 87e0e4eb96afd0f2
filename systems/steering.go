package systems

import (
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav/crowd"
)

// steering is the Steering system. It converts agents to the crowd's packed tile space and back.
type steering struct {
	ai           *AI
	crowd        *crowd.Crowd
	bodies       []crowd.Agent        // by slot; only the Memory, and where a sleeper lies, last beyond a frame
	intents      []*components.Intent // by slot, in this frame: it spares two more visits to the rows
	pack, unpack func(worker, lo, hi int)
}

func (s *steering) init(ai *AI) {
	s.ai, s.crowd, s.pack, s.unpack = ai, crowd.New(ai.config.Grid, ai.pool), s.packSlots, s.unpackSlots
}

func (s *steering) run() {
	fit(&s.bodies, len(s.ai.table.ids))
	fit(&s.intents, len(s.bodies))
	s.ai.each(s.pack)
	s.crowd.Step(s.bodies, float32(s.ai.dt))
	s.ai.each(s.unpack)
	s.ai.squads.carry()
}

func narrow(v geom.Vec) crowd.Vec { return crowd.Vec{X: float32(v.X), Y: float32(v.Y)} }
func widen(v crowd.Vec) geom.Vec  { return geom.Vec{X: float64(v.X), Y: float64(v.Y)} }

const packBlock = 64

// packSlots waits mostly for memory. Its loops are short, so that the misses of several agents overlap.
func (s *steering) packSlots(_, lo, hi int) {
	var agents [packBlock]*components.Agent
	for ; lo < hi; lo += packBlock {
		rows := s.ai.table.rows[lo:min(lo+packBlock, hi)]
		for i := range rows {
			agents[i], s.intents[lo+i] = rows[i].Agent, rows[i].Intent
		}
		s.packSettings(lo, agents[:len(rows)])
		s.packIntents(lo, s.intents[lo:][:len(rows)])
	}
}

func (s *steering) packSettings(lo int, agents []*components.Agent) {
	tile := s.ai.config.Grid.TileSize()
	perUnit, bodies := 1/tile, s.bodies[lo:][:len(agents)]
	for i, agent := range agents {
		if b := &bodies[i]; agent != nil {
			radius, speed := size(agent, tile)
			b.Radius, b.Speed, b.Acceleration = float32(radius*perUnit), float32(speed*perUnit), float32(agent.Acceleration*perUnit)
			b.Class, b.Layers, b.Priority = agent.Class, agent.Layers, agent.RightOfWay
		}
	}
}

func (s *steering) packIntents(lo int, intents []*components.Intent) {
	t, grid := &s.ai.table, s.ai.config.Grid
	perUnit := 1 / grid.TileSize()
	var copies [packBlock]struct{ move, aim geom.Vec }
	for i, in := range intents {
		if in != nil {
			copies[i].move, copies[i].aim = in.Move, in.Aim
		}
	}
	for i, in := range intents {
		slot := lo + i
		b := &s.bodies[slot]
		if t.ids[slot] == 0 || t.flags[slot]&aboard != 0 {
			*b = crowd.Agent{Position: narrow(nowhere), Passive: true}
			continue
		}
		f, at, heading := t.flags[slot], narrow(grid.ToTiles(t.position[slot])), t.velocity[slot]
		if b.Memory.Asleep() && at != b.Position {
			b.Memory.Wake()
		}
		b.Position, b.Velocity = at, narrow(heading.Scale(perUnit))
		if b.Passive = f&steered == 0 || in == nil; b.Passive {
			b.Memory = crowd.Memory{}
		} else {
			// A long one could overflow a float32. A route's is a unit vector but for rounding, and needs no root.
			if heading = copies[i].move; heading.LenSq() > 1.001 {
				heading = heading.Unit()
			}
			b.Want = narrow(heading.Scale(float64(b.Speed)))
		}
		if aim := copies[i].aim; aim != (geom.Vec{}) && t.turn(slot, aim) {
			t.flags[slot] = f | aiming
		} else if t.flags[slot] = f &^ aiming; f&hostFaces == 0 && heading != (geom.Vec{}) {
			t.turn(slot, heading)
		}
	}
}

func (s *steering) unpackSlots(_, lo, hi int) {
	t, grid := &s.ai.table, s.ai.config.Grid
	for slot := lo; slot < hi; slot++ {
		b, f := &s.bodies[slot], t.flags[slot]&^queueing
		if b.Passive {
			continue
		}
		if b.Queueing {
			f |= queueing
		}
		velocity := widen(b.Velocity).Scale(grid.TileSize())
		if t.flags[slot], s.intents[slot].Velocity = f, velocity; f&gameMoves != 0 {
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
