package crowd

import "github.com/noumiso/noumiso/nav"

// shortStride, in tiles, is a step that an agent may take however many are around it.
const shortStride = 0.1

// steering is one worker's memory for moving an agent.
type steering struct {
	grid     *nav.Grid
	index    *index
	dt, rate float32 // rate is 1/dt
	window   window

	alert      float32 // the gap within which a neighbour may need more than a soft constraint
	manners    manners
	program    program
	walls      [maxWalls]contact
	candidates candidates // last and mostly unused, so it keeps workers off each other's cache lines
}

// move returns an agent's next position and velocity.
func (s *steering) move(me *body, slot int) (position, velocity Vec) {
	radius, speed, stride := atLeast(me.radius, minWallRadius), me.speed, float32(me.speed*s.dt)
	s.program.reset()
	s.manners = manners{}
	if me.radius > 0 {
		// Each of a pair may use half of the gap between them, so one that is two strides off cannot be hit.
		s.alert = atLeast(stride+stride, elbowRoom)
		near, more := s.index.nearest(&s.candidates, slot, atLeast(s.alert, lookout))
		for _, other := range near {
			s.avoid(me, &s.index.bodies[other])
		}
		if more && stride > shortStride {
			// Those that it does not heed are no nearer than the last that it does.
			last := &s.index.bodies[near[neighbours-1]]
			gap := last.at.sub(me.at).length() - (me.radius + last.radius)
			speed = min(speed, atLeast(gap/2, shortStride)*s.rate)
		}
	}
	want := s.manners.temper(me.want)

	walled := !s.window.isOpen(s.grid, me.at, radius+stride+skin)
	if walled {
		walls, onFloor := findWalls(s.grid, me.at, radius, stride, s.walls[:0])
		if !onFloor {
			return s.leaveWall(me)
		}
		want = keepOffWalls(&s.program, walls, want, s.rate)
	}

	velocity = s.program.solve(want, speed)
	position = me.at.add(velocity.scale(s.dt))
	if s.manners.waits(velocity, me.want) || walled && crossesWall(s.grid, me.at, position) {
		return me.at, Vec{}
	}
	return position, velocity
}
