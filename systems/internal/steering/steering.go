// Package steering is the Steering system, and the Steer node.
package steering

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/avoid"
	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// patchSide is the side in tiles of a patch, whose reduced agents take their turns together and so avoid each other mutually.
const patchSide = 64

// System moves agents by their Intents. It keeps its state in the table.
type System struct {

	// The columns that it reads and writes.
	*table.Frame
	*table.Roster
	*table.Bodies
	*table.Gamepads
	*table.Detail

	walkers *table.Walkers
	crowd   *avoid.Crowd
	turns   []uint8 // by slot: what it does in this step, with its level added to avoid.Steers
	strides [1 + table.MaxLevels]float32
	since   uint64 // the version of the grid whose edits are being noticed
	first   bool   // of the frame's substeps

	prepare, advance, notice func(worker, lo, hi int)
	standsFirm, clearsWay    func(slot, other int) bool
	bystander                func(slot, other int) bool
	cutOff                   func(slot int, from nav.Tile) bool
	anchored                 func(slot int) bool
	handling                 func(slot int) avoid.Handling
}

// New returns the system.
func New(
	frame *table.Frame, roster *table.Roster, bodies *table.Bodies, gamepads *table.Gamepads, walkers *table.Walkers, detail *table.Detail,
) *System {
	s := &System{
		Frame: frame, Roster: roster, Bodies: bodies, Gamepads: gamepads, Detail: detail,
		walkers: walkers, crowd: avoid.New(frame.Grid, frame.Pool),
	}
	s.prepare, s.advance, s.notice = s.prepareSlots, s.advanceSlots, s.noticeSlots
	s.standsFirm, s.clearsWay, s.cutOff = bodies.Resists, bodies.ClearsWay, walkers.CutOff
	s.anchored, s.handling = bodies.Anchored, s.handlingOf
	s.bystander = bodies.IsBystander
	return s
}

// Run steers those whose turn it is, and moves all who are under way, for one of the frame's slices.
func (s *System) Run() {
	var substeps int
	substeps, s.strides[0] = avoid.Substeps(float32(s.Slice))
	for level := range s.Levels {
		s.strides[level+1] = float32(s.Strides[level+1])
	}
	table.Fit(&s.turns, len(s.IDs))
	s.Each(s.prepare)
	for i := range substeps {
		s.first = i == 0
		s.Survey()
		s.crowd.Choose(avoid.Step{
			Index: &s.Index, Motion: s.Motion, Turn: s.turns, Strides: s.strides[:],
			StandsFirm: s.standsFirm, ClearsWay: s.clearsWay, Bystander: s.bystander, CutOff: s.cutOff, Anchored: s.anchored, Handling: s.handling, Now: s.Seconds,
		})
		s.Each(s.advance)
		s.Outdate()
	}
}

// prepareSlots says whose turn it is, and reads the Intents that are components.
func (s *System) prepareSlots(_, lo, hi int) {
	const unusual = table.Aboard | table.OnLink | table.Warped | table.GameMoves
	var room, otherRoom [table.Grain]int32
	clear(s.turns[lo:hi])
	for ; lo < hi; lo += table.Grain {
		awake, others := s.Pick(&room, lo, hi, table.Resting, 0), otherRoom[:0]
		for _, slot := range awake {
			switch f := s.Flags[slot]; {
			case s.IDs[slot] == 0:
			case f&(table.Steered|unusual) != table.Steered || f&table.OwnsIntent != 0 && !s.Unshown[slot]:
				others = append(others, slot)
			case f&table.Reduced == 0:
				s.turns[slot] = avoid.Steers
			default:
				s.Rouse(int(slot))
				s.turns[slot] = uint8(avoid.Steers + s.Gait(int(slot)))
			}
		}
		s.FetchIntents(others)
		for _, slot := range others {
			s.turns[slot] = s.prepareSlot(int(slot), s.Flags[slot])
		}
		if len(awake) == min(table.Grain, hi-lo) {
			continue
		}
		for _, slot := range s.Pick(&room, lo, hi, table.Resting|table.GameMoves, table.Resting|table.GameMoves) {
			s.SetVelocity(int(slot), s.Velocity[slot])
		}
	}
}

func (s *System) prepareSlot(slot int, f table.Flags) (turn uint8) {
	s.ShowMove(slot)
	if f&(table.GameMoves|table.OnLink) == table.GameMoves {
		s.SetVelocity(slot, s.Velocity[slot]) // in place of the last answer
	}
	switch {
	case f&table.Aboard != 0:
		return avoid.Rests
	case f&(table.Steered|table.OnLink) != table.Steered:
		s.Motion[slot].Memory = avoid.Memory{}
		if f&table.OnLink != 0 {
			paged.Clear(&s.Helms, slot) // it goes on the way that the link leaves it facing
		}
		s.Face(slot, s.Velocity[slot])
		return avoid.Passes
	case f&table.OwnsIntent != 0:
		// A long one could overflow a float32. A route's is a unit vector but for rounding, and needs no root.
		move := s.Intent(slot).Move
		if move.LenSq() > 1.001 {
			move = move.Unit()
		}
		s.Motion[slot].Move = avoid.Narrow(move)
	}
	if f&table.Reduced != 0 {
		s.Rouse(slot)
	}
	if s.Misplaced(slot) {
		return avoid.Rests
	}
	return uint8(avoid.Steers + s.Gait(slot))
}

// advanceSlots acts on the velocities that have been chosen.
func (s *System) advanceSlots(_, lo, hi int) {
	var room [table.Grain]int32
	for from := lo; from < hi; from += table.Grain {
		n := uint(0)
		for i, turn := range s.turns[from:min(from+table.Grain, hi)] {
			room[n%table.Grain] = int32(from + i)
			n += uint(uint32(avoid.Passes-int32(turn)) >> 31) // without a branch, which could not be predicted
		}
		s.FetchIntents(room[:n])
		for _, slot := range s.takeUsualAnswers(room[:n]) {
			s.takeAnswer(int(slot))
		}
	}
	if s.first && s.InUse() {
		s.glide(lo, hi)
	}
}

// takeUsualAnswers does what takeAnswer would for those who walk at full detail and top speed, and face that way.
// It returns the others. It calls nothing, so that its variables stay in registers.
func (s *System) takeUsualAnswers(slots []int32) (others []int32) {
	const unusual = table.GameMoves | table.HostFaces | table.Aiming
	motion, flags, turns, position, velocity, facing := s.Motion, s.Flags, s.turns, s.Position, s.Velocity, s.Facing
	others, tile, dt := slots[:0], s.Tile, s.strides[0]
	for _, slot := range slots {
		m, f := &motion[slot], flags[slot]
		heading, isUnit := refine(avoid.Widen(m.Move))
		if !isUnit || f&unusual != 0 || m.Acceleration > 0 || turns[slot] != avoid.Steers || !s.first || !s.Index.Has(int(slot)) {
			others = append(others, slot)
			continue
		}
		v := avoid.Widen(m.Velocity).Scale(tile)
		if f&table.OwnsIntent != 0 {
			s.ShowMove(int(slot))
			intent := s.Intent(int(slot))
			if intent.Aim != (geom.Vec{}) {
				others = append(others, slot)
				continue
			}
			intent.Velocity = v
		}
		position[slot] = position[slot].Add(avoid.Travel(m.Velocity, dt).Scale(tile))
		velocity[slot], facing[slot] = v, heading
	}
	return others
}

// refine makes a unit vector of one that is nearly so, by a step of Newton's method, which needs no root.
func refine(v geom.Vec) (unit geom.Vec, ok bool) {
	excess := v.LenSq() - 1
	return v.Scale(1 - float64(excess*0.5)), math.Abs(excess) < 1e-6
}

func (s *System) takeAnswer(slot int) {
	m, f, level := &s.Motion[slot], s.Flags[slot], int(s.turns[slot])-avoid.Steers
	s.ShowMove(slot)
	if !s.Index.Has(slot) { // it is off the map
		m.Velocity, m.Memory = avoid.Vec{}, avoid.Memory{}
	}
	velocity := avoid.Widen(m.Velocity).Scale(s.Tile)
	if f&table.OwnsIntent != 0 {
		s.Intent(slot).Velocity = velocity
	}
	if m.Acceleration > 0 {
		s.followThrough(slot, s.strides[level])
	} else if s.first {
		s.Face(slot, avoid.Widen(m.Move))
	}
	if level > 0 {
		paged.At(&s.Tiers, slot).Glide = s.untilNextTurn(slot, level)
		s.turns[slot] = avoid.Rests // for the later substeps
	}
	if f&table.GameMoves != 0 {
		return
	}
	s.Velocity[slot] = velocity
	if level == 0 {
		s.Position[slot] = s.Position[slot].Add(avoid.Travel(m.Velocity, s.strides[0]).Scale(s.Tile))
	}
}

// untilNextTurn returns for how long an agent at reduced detail keeps its velocity: until its patch's next turn.
func (s *System) untilNextTurn(slot, level int) float32 {
	at, patch := s.Grid.ToTiles(s.Position[slot]), 0
	if at.X >= 0 && at.Y >= 0 && at.X+at.Y < 2*nav.MaxSide {
		patch = int(at.X)/patchSide + int(at.Y)/patchSide*3
	}
	every := s.Every[level]
	return float32(float64(every-(s.Number+patch)%every) * s.Delta)
}

// glide moves those who have a velocity from a turn at reduced detail.
func (s *System) glide(lo, hi int) {
	dt := s.Delta
	for slot := lo; slot < hi; slot++ {
		tier := paged.At(&s.Tiers, slot)
		if tier.Glide <= 0 {
			continue
		}
		tier.Glide -= float32(dt)
		if s.Flags[slot]&(table.Steered|table.GameMoves|table.Aboard) == table.Steered {
			s.Position[slot] = s.Position[slot].Add(s.Velocity[slot].Scale(dt))
		}
	}
}

// NoticeEdits gives a turn to an agent that might otherwise glide into a wall that is newer than a version of the grid.
func (s *System) NoticeEdits(since uint64) {
	if !s.InUse() {
		return
	}
	s.since = since
	s.Each(s.notice)
}

func (s *System) noticeSlots(_, lo, hi int) {
	for slot := lo; slot < hi; slot++ {
		m, glide := &s.Motion[slot], paged.At(&s.Tiers, slot).Glide
		if glide <= 0 {
			continue
		}
		at, reach := s.Grid.TileAt(s.Position[slot]), 1+int(min(m.Radius+float32(m.Speed*glide), 32))
		around := nav.Area{Min: nav.Tile{X: at.X - reach, Y: at.Y - reach}, Max: nav.Tile{X: at.X + reach, Y: at.Y + reach}}
		if s.Grid.Layer(nav.Mover{Class: m.Class}).Changed(around, s.since) {
			s.Rouse(slot)
		}
	}
}
