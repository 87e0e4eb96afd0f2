package crowd

import (
	"sync/atomic"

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

	grid   *nav.Grid
	index  *index
	floor  *nav.Layer // that of the class of the last agent moved
	class  nav.Class
	window window

	planes [maxPlanes]plane
	walls  [maxWalls]contact
}

func newSteering(grid *nav.Grid, ix *index) *steering {
	s := &steering{grid: grid, index: ix, floor: grid.Layer(nav.Mover{})}
	s.batch.vector, s.search.runs = hasAVX2(), make([]run, 0, maxRuns)
	return s
}

// steerRow reads only the index's copy of other agents, so it may write results in place.
func (s *steering) steerRow(r *row) {
	if r.awake == 0 {
		return
	}
	b, n := &s.batch, 0
	b.timing, b.bodies = s.index.timing, s.index.bodies
	s.window.forget()
	for slot := r.lo; slot < r.hi; slot++ {
		b.slot[n] = int32(slot)
		if n += count(b.bodies[slot].traits&skipped == 0); n == lanes {
			s.steerBatch(n)
			n = 0
		}
	}
	if n > 0 {
		for lane := n; lane < lanes; lane++ {
			b.slot[lane] = b.slot[n-1]
		}
		s.steerBatch(n)
	}
}

func (s *steering) steerBatch(used int) {
	b, agents := &s.batch, s.index.agents
	b.used = used
	s.search.find(s.index, b, b.begin())
	for _, slot := range s.search.sleepers[:s.search.woken] {
		atomic.StoreUint32(&agents[b.bodies[slot].id].Memory.nap, 0) // another worker may be waking it too
	}

	var near [neighbours]laneSet
	for i := range b.pairs {
		near[i] = b.lookAhead(&b.pairs[i])
	}
	for i := range b.pairs {
		if near[i] != 0 {
			b.closeIn(&b.pairs[i])
		}
	}
	failed := b.choose()

	for lane := range min(used, lanes) {
		me, notes := &b.bodies[b.slot[lane]], b.notes[lane]
		if me.traits&passive != 0 {
			continue
		}
		if class := me.class(); class != s.class {
			s.floor, s.class = s.grid.Layer(nav.Mover{Class: class}), class
			s.window.forget()
		}
		walled := !s.window.isOpen(s.floor, me.at, me.radius+minWallRadius+float32(me.speed*b.dt)+skin)
		if unsolved := failed>>lane&1 != 0; walled || unsolved {
			s.amend(me, lane, walled, unsolved)
		}
		a := &agents[me.id]
		a.Position, a.Velocity = b.position.get(lane), b.result.get(lane)
		a.Queueing, a.Memory.nap = notes&traffic != 0, 0
		switch around := me.traits | notes; {
		case around&(contending|retreating) != 0:
			s.giveWay(me, lane, a)
		case around&stirring == 0 && a.Velocity.isZero():
			a.Memory.nap = nap + uint32(me.at.Y)/smallRow%8*(nap/16)
		}
	}
}

// amend finishes what choose leaves to one agent at a time: walls, and constraints that conflict.
func (s *steering) amend(me *body, lane int, walled, unsolved bool) {
	b := &s.batch
	aim, planes := b.aim.get(lane), s.planes[:0]
	if walled {
		walls, onFloor := findWalls(s.floor, me.at, max(me.radius, minWallRadius), float32(me.speed*b.dt), s.walls[:0])
		if !onFloor {
			position, velocity := s.leaveWall(me)
			b.position.set(lane, position)
			b.result.set(lane, velocity)
			return
		}
		planes, aim = keepOffWalls(planes, walls, aim, b.rate)
		unsolved = unsolved || aim != b.aim.get(lane) || !allow(planes, b.result.get(lane))
	}
	if unsolved {
		b.move(lane, s.solveFully(lane, planes, aim))
	}
	if walled && crossesWall(s.floor, me.at, b.position.get(lane)) {
		b.move(lane, Vec{})
	}
}

// solveFully returns an agent's velocity, given the planes of its walls.
func (s *steering) solveFully(lane int, planes []plane, aim Vec) Vec {
	b := &s.batch
	for i := range b.pairs {
		if p := b.pairs[i].hard.get(lane); p != anywhere() {
			planes = append(planes, p)
		}
	}
	hard := planes
	for i := 0; i < neighbours && b.pairs[i].key[lane] != nobody; i++ {
		planes = append(planes, b.pairs[i].soft.get(lane))
	}
	v := b.ease(lane, solve(planes, len(hard), aim, b.limit[lane]))
	if b.acceleration[lane] > 0 {
		return solve(hard, len(hard), v, b.limit[lane])
	}
	return v
}
