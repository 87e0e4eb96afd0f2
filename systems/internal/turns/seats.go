package turns

import (
	"errors"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// seating is who stands where. It follows from the table, and so is not saved.
type seating struct {
	board    tiles.Board // of slots
	bodies   []body      // by slot
	grounds  []ground
	moved    []int32 // scratch for survey
	homeless []int32 // those whose tiles are taken or shut
	unseated bool    // there has been a survey since the last seat
}

type ground struct {
	*tiles.Ground
	build uint32
}

// body is an agent as the board has it.
type body struct {
	who table.Entity
	// These are nil or zero unless it is a stepper.
	*table.Stepper
	ground *tiles.Ground
	build  uint32

	tile    nav.Tile // of its layer
	area    nav.Area // of the grid
	placed  bool     // it is on the grid, and so has those
	solid   bool     // it needs them to itself
	holding bool     // and the board says that it has them

	actor
}

func (b *body) slot() int { return b.who.Slot() }

func (b *body) left() int64 {
	if b.Stepper == nil {
		return 0
	}
	return b.Points.Left
}

// survey fills the board from the positions, if any has changed. It changes nothing that is saved.
//
// Steppers whom only the game moves come first, then those who have stayed where they were, and then the rest.
// Agents that do not step hold only what is left, or one that brushed past a stepper would displace it.
func (s *System) survey() {
	if !s.Stirred.Swap(false) && len(s.bodies) == len(s.IDs) {
		return
	}
	table.Fit(&s.bodies, len(s.IDs))
	emptied := s.board.Fit(s.Grid)
	for slot := range s.bodies {
		b := &s.bodies[slot]
		if b.holding && !emptied {
			s.board.Give(b.area, tiles.Nobody)
		}
		if b.who != s.IDs[slot] {
			*b = body{who: s.IDs[slot]}
		}
		b.holding, b.stale = false, true
	}
	s.moved, s.homeless, s.unseated = s.moved[:0], s.homeless[:0], true
	for e := range s.All {
		if b := &s.bodies[e.Slot()]; s.locate(b) && b.ground != nil && s.Agent(e.Slot()).GameMoves {
			s.hold(b)
		}
	}
	for e := range s.All {
		switch b := &s.bodies[e.Slot()]; {
		case !b.placed || b.ground != nil && s.Agent(e.Slot()).GameMoves:
		case b.ground != nil && b.Build == b.build && b.tile == b.At:
			s.claim(b)
		default:
			s.moved = append(s.moved, int32(e.Slot()))
		}
	}
	for _, slot := range s.moved {
		if b := &s.bodies[slot]; b.ground != nil {
			s.claim(b)
		}
	}
	for _, slot := range s.moved {
		if b := &s.bodies[slot]; b.ground == nil && s.board.Other(b.area, tiles.Nobody) == tiles.Nobody {
			s.hold(b)
		}
	}
}

// locate works out the tiles under an agent, and reports whether it is on the grid.
func (s *System) locate(b *body) bool {
	slot := b.slot()
	radius, _ := s.Bulk(slot)
	at, aboard := s.Position[slot], s.Flags[slot]&table.Aboard != 0
	b.solid, radius = radius > 0, radius*s.PerUnit
	if !s.steps(slot) {
		b.Stepper, b.ground, b.build, b.tile = nil, nil, 0, s.Grid.TileAt(at)
		b.solid = b.solid && s.Flags[slot]&table.Piloted == 0 // one that flies or jumps is not on the floor
		b.placed, b.area = b.tile.X >= 0 && !aboard, under(s.Grid.ToTiles(at), radius)
	} else {
		s.equip(b, tiles.SizeOf(radius))
		b.tile = b.At
		if b.Build != b.build || at != b.ground.Center(b.At) {
			b.tile = b.ground.TileAt(at)
		}
		b.placed, b.area = s.Grid.Contains(b.tile) && !aboard, b.ground.Footprint(b.tile)
	}
	if b.placed {
		b.area = tiles.Clip(b.area, s.Grid)
	}
	return b.placed
}

// steps is Steps, but also for one that a node has spawned in this frame.
func (s *System) steps(slot int) bool {
	return s.Steps(slot) || s.Flags[slot]&table.Rebound != 0 && s.StepsBy(s.Agent(slot).Movement)
}

// under returns the tiles that a body holds if it does not step. The point and the radius are in tiles.
func under(at geom.Vec, radius float64) nav.Area {
	bulk := min(max(float64(radius)-0.5, 0), nav.MaxRadius)
	return nav.Area{Min: nav.Tile{X: int(at.X - bulk), Y: int(at.Y - bulk)}, Max: nav.Tile{X: int(at.X + bulk), Y: int(at.Y + bulk)}}
}

// equip gives a stepper the ground for its class, its size and its rules.
func (s *System) equip(b *body, size int) {
	agent := s.Agent(b.slot())
	movement := agent.Movement
	if s.Steps(b.slot()) {
		movement = s.MovementOf(b.slot())
	}
	build := uint32(size) | uint32(agent.Class)<<8 | uint32(movement)<<16
	if b.build == build {
		return
	}
	b.Stepper, b.build = s.Stepper(b.slot()), build
	for _, g := range s.grounds {
		if g.build == build {
			b.ground = g.Ground
			return
		}
	}
	var rules nav.Stepping
	if movement != 0 {
		rules = nav.Stepping(*s.Vocabulary.Movement(movement).Settings.(*table.Stepping)) //nolint:forcetypeassert // it steps
	}
	b.ground = tiles.NewGround(s.Grid, agent.Class, size, rules)
	s.grounds = append(s.grounds, ground{b.ground, build})
}

func (s *System) claim(b *body) {
	if b.ground.Open(b.tile) && s.blocker(b, b.tile) == nil {
		s.hold(b)
	} else {
		s.homeless = append(s.homeless, int32(b.slot()))
	}
}

func (s *System) hold(b *body) {
	b.holding = b.solid
	if b.solid {
		s.board.Give(b.area, b.slot())
	}
}

func (s *System) release(b *body) {
	if b.holding {
		s.board.Give(b.area, tiles.Nobody)
	}
	b.holding = false
}

// blocker returns someone who keeps an agent from standing on an open tile, or nil.
func (s *System) blocker(b *body, t nav.Tile) *body {
	if other := s.board.Other(b.ground.Footprint(t), b.slot()); other != tiles.Nobody && b.solid {
		return &s.bodies[other]
	}
	return nil
}

// seat puts every stepper in the middle of tiles of its own.
func (s *System) seat() {
	s.survey()
	if !s.unseated {
		return
	}
	for _, slot := range s.homeless {
		s.rehouse(&s.bodies[slot])
	}
	for slot := range s.bodies {
		b := &s.bodies[slot]
		if b.ground == nil || !b.placed {
			continue
		}
		if b.Build != b.build || b.At != b.tile {
			b.Build, b.At, b.Waited = b.build, b.tile, 0
			b.Path.Clear()
		}
		if middle := b.ground.Center(b.tile); s.Position[slot] != middle {
			s.put(b, middle)
		}
	}
	s.unseated = false
}

// put moves an agent whose tiles the board has already.
func (s *System) put(b *body, at geom.Vec) {
	s.Position[b.slot()] = at
	s.Shifted()
}

// rehouse finds a tile for one whose own is taken or shut. If the game has moved it, or the one who has taken its tile,
// the tile that was left is the first choice.
func (s *System) rehouse(b *body) {
	to, found := b.tile, false
	if b.ground.Open(b.tile) {
		preferred := b.tile
		for _, mover := range [...]*body{s.blocker(b, b.tile), b} {
			if mover != nil && mover.ground != nil && mover.Build != 0 && mover.At != mover.tile {
				preferred = mover.At
			}
		}
		to, found = s.search.Vacancy(b.ground, &s.board, b.tile, preferred)
	}
	if !found {
		to, found = b.ground.Nearest(b.tile, nav.MaxSide, func(t nav.Tile) bool { return s.blocker(b, t) == nil })
	}
	if !found {
		b.placed = false
		s.Warn(errors.New("the grid has no free tiles for an agent that steps, so that stays where it is"))
		return
	}
	s.note(nav.Step{Who: b.who, From: s.Position[b.slot()], To: b.ground.Center(to), Kind: nav.Displaced})
	b.tile, b.area = to, b.ground.Footprint(to)
	s.hold(b)
}
