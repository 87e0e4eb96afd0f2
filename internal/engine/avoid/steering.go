package avoid

import (
	"math/bits"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/nav"
)

const (
	napUnit = 1. / 4096 // seconds
	nap     = 800       // napUnits, and up to half as many again, so that rows do not all look around at once
)

// steering is one worker's memory. The batch comes first in an allocation of many pages, which aligns its vectors.
type steering struct {
	batch  batch
	search search

	grid  *nav.Grid
	view  *view
	floor *ground // that of the class of the last agent moved
	class nav.Class

	planes [2 * maxPlanes]plane // with room for compromise
	walls  [maxWalls]contact
}

func newSteering(grid *nav.Grid, v *view) *steering {
	s := &steering{grid: grid, view: v, floor: &ground{layer: grid.Layer(nav.Mover{})}}
	s.batch.vector, s.search.runs = hasAVX2(), make([]run, 0, maxRuns)
	return s
}

func (s *steering) steerRow(r *row) {
	s.floor.use(s.floor.layer, s.view.Index)
	for turns := r.turns; turns != 0; turns &= turns - 1 {
		s.steerTurn(r, bits.TrailingZeros8(turns))
	}
}

// steerTurn steers those of a row who take strides of one length.
func (s *steering) steerTurn(r *row, turn int) {
	b, n := &s.batch, 0
	b.timing, b.bodies = s.view.timings[turn], s.view.bodies
	var room [batchRanks]uint32
	for lo := r.Lo; lo < r.Hi; lo += batchRanks {
		ranks := s.view.pick(&room, lo, r.Hi, uint8(turn))
		for ; n == 0 && len(ranks) >= lanes; ranks = ranks[lanes:] {
			for lane, rank := range (*[lanes]uint32)(ranks) {
				b.slot[lane] = int32(rank)
			}
			s.steerBatch(lanes)
		}
		for _, slot := range ranks {
			b.slot[n] = int32(slot)
			n++
			if n == lanes {
				s.steerBatch(n)
				n = 0
			}
		}
	}
	if n > 0 {
		s.steerBatch(n)
	}
}

func (s *steering) steerBatch(used int) {
	b, agents := &s.batch, s.view.Motion
	b.used = used
	for lane := used; lane < lanes; lane++ {
		b.slot[lane] = b.slot[used-1]
	}
	s.search.find(s.view, b, b.begin())
	for _, slot := range s.search.sleepers[:s.search.woken] {
		atomic.StoreUint32(&agents[b.bodies[slot].id].state, 0) // another worker may be waking it too
	}

	if s.floor.fenced {
		s.forgetFenced()
	}
	b.constrain(s.search.ranks)
	if b.anyNotes()&idle != 0 {
		s.weigh()
	}
	failed := b.choose(s.search.ranks)

	for unusual := s.finishUsual(failed); unusual != 0; unusual &= unusual - 1 {
		if lane := first(unusual); lane < used {
			s.finish(lane, failed>>lane&1 != 0)
		}
	}
	if b.anyInertia() {
		s.applyInertia()
	}
}

// finishUsual does what finish would for those that are simply walking in the open, and returns the others.
func (s *steering) finishUsual(failed laneSet) (others laneSet) {
	b, agents, usual := &s.batch, s.view.Motion, int32(s.class)<<classShift|stirring
	harmless, empty := int32(facing|traffic|idle), s.floor.isEmpty(s.search.box)
	if empty && b.radius[0] <= spatial.SmallRadius { // then all are: see mayBeInPassage
		harmless |= contending
	}
	for lane := range min(b.used, lanes) {
		notes := b.notes[lane]
		if notes&^harmless|int32(failed>>lane&1) != usual || !empty && !s.floor.isOpen(b.at.get(lane), b.sweep[lane]) {
			others |= 1 << lane
			continue
		}
		a := &agents[b.id[lane]]
		a.Velocity = b.result.get(lane)
		a.state = uint32(count(notes&traffic != 0)) * queueing
	}
	return others
}

// finish writes an agent's results.
func (s *steering) finish(lane int, unsolved bool) {
	b := &s.batch
	me, notes := &b.bodies[b.slot[lane]], b.notes[lane]
	if me.traits&passive != 0 {
		return
	}
	a := &s.view.Motion[me.id]
	floor := s.floorOf(me)
	var walls []contact
	walled := !floor.isOpen(me.at, b.sweep[lane])
	if walled {
		var onFloor bool
		walls, onFloor = s.findContacts(floor, me)
		if !onFloor {
			s.leaveWall(me, a)
			return
		}
	}
	var bounces uint32
	if walled || unsolved {
		bounces = s.amend(me, lane, walls, unsolved)
	}
	if walled && crossesWall(floor, me.at, b.position.get(lane)) {
		b.move(lane, Vec{})
	}
	a.Velocity = b.result.get(lane)
	a.state = uint32(count(notes&traffic != 0)) * queueing
	switch {
	case notes&retreating != 0 || notes&contending != 0 && s.mayBeInPassage(me):
		s.giveWay(me, lane, a)
	case notes&stirring == 0 && a.Velocity.isZero():
		a.state = napAt(me.at)
		return
	}
	a.state |= bounces
}

// floorOf makes an agent's floor the current one.
func (s *steering) floorOf(me *body) *ground {
	if me.traits&classBits != int32(s.class)<<classShift {
		class := s.view.Motion[me.id].Class
		s.floor.use(s.grid.Layer(nav.Mover{Class: class}), s.view.Index)
		s.class = class
	}
	return s.floor
}

func napAt(p Vec) uint32 { return nap + uint32(p.Y)/spatial.SmallRow%8*(nap/16) }

// amend finishes what choose leaves to one agent at a time: walls, constraints that conflict, and piles.
func (s *steering) amend(me *body, lane int, walls []contact, unsolved bool) (bounces uint32) {
	b := &s.batch
	planes, aim := s.planes[:0], b.aim.get(lane)
	if len(walls) > 0 {
		planes, aim = keepOffWalls(planes, walls, aim, b.rate)
	}
	switch a := &s.view.Motion[me.id]; {
	case b.isBuried(lane) || b.isWedged(lane) && a.bounces() != 0:
		var v Vec
		v, bounces = scatter(me, planes, a.bounces())
		b.move(lane, v)
	case unsolved || aim != b.aim.get(lane) || !allow(planes, b.result.get(lane)):
		b.move(lane, s.solveFully(lane, planes, aim))
	}
	return bounces
}

// solveFully returns an agent's velocity, given the planes of its walls.
func (s *steering) solveFully(lane int, planes []plane, aim Vec) Vec {
	planes, hard := s.addNeighbours(planes, lane)
	return s.batch.ease(lane, solve(planes, hard, aim, s.batch.limit[lane]))
}

// addNeighbours appends an agent's hard planes and then its soft ones, and returns how many come before those.
func (s *steering) addNeighbours(planes []plane, lane int) (_ []plane, hard int) {
	b := &s.batch
	n := len(planes)
	planes = planes[:n+2*neighbours]
	for i := range b.pairs[:s.search.ranks] { // without a branch, which could not be predicted
		planes[n] = b.pairs[i].hard.get(lane)
		n += count(ordinal(planes[n].normal.X)|ordinal(planes[n].normal.Y) != 0)
	}
	hard = n
	for i := range b.pairs[:s.search.ranks] {
		planes[n] = b.pairs[i].soft.get(lane)
		n += count(b.pairs[i].key[lane] != nobody)
	}
	return planes[:n], hard
}
