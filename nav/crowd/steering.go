package crowd

import "github.com/noumiso/noumiso/nav"

const (
	batch    = 32 // agents
	maxPairs = batch * neighbours

	// An agent heeds those who enter a disc around it, which is shifted the way that it wants to go. Shifting it by
	// velocity would make neighbours flicker in and out as it dodged them. In tiles:
	lookout = 0.85 // from its rim to the disc's
	lead    = 0.45 // from its centre to the disc's, when it wants top speed

	shortStride = 0.1  // tiles: a step that an agent may take however many are around it
	stillness   = 1e-6 // tiles per second: any slower is standing, so that no velocity decays for ever
)

// steering is one worker's memory. It takes a batch of agents through each stage in turn: an agent has so few
// neighbours that a loop over its own would spend most of its time on mispredictions and waiting for square roots.
type steering struct {
	grid     *nav.Grid
	floor    *nav.Layer // that of the last agent moved
	class    nav.Class
	index    *index
	dt, rate float32 // rate is 1/dt
	window   window

	bodies []body // the batch
	plans  [batch]plan

	// By pair of an agent and a neighbour, in order of agent.
	pairs  int
	owners [maxPairs]uint8 // places in the batch
	soft   [maxPairs]plane
	close  [maxPairs]uint8 // a list of the pairs that need more than a soft constraint

	planes [maxPlanes]plane
	walls  [maxWalls]contact

	// The slots of the neighbours, by pair, and then room for a search. It is last and mostly unused,
	// so it keeps workers off each other's cache lines.
	others candidates
}

// plan is what is known so far about one agent's step.
type plan struct {
	first, end int     // its pairs
	alert      float32 // the gap within which a neighbour is close
	speed      float32
	manners    manners
	hards      int
	hard       [neighbours]plane
}

// prepare works out the constraints between the agents in a range of slots and their neighbours.
func (s *steering) prepare(lo, hi int) {
	s.bodies, s.pairs = s.index.bodies[lo:hi], 0
	for i := range s.bodies {
		s.pairUp(&s.bodies[i], &s.plans[i], uint8(i), lo+i)
	}
	for _, pair := range s.lookAhead() {
		owner := s.owners[pair]
		s.closeIn(&s.bodies[owner], &s.index.bodies[s.others[pair]], &s.plans[owner], &s.soft[pair])
	}
}

// pairUp starts an agent's plan and lists its neighbours.
func (s *steering) pairUp(me *body, p *plan, owner uint8, slot int) {
	// Each of a pair may use half of the gap between them, so one that is two strides off cannot be hit.
	stride := float32(me.speed * s.dt)
	p.alert, p.speed, p.manners, p.hards = atLeast(stride+stride, elbowRoom), me.speed, manners{}, 0
	p.first, p.end = s.pairs, s.pairs
	if me.radius == 0 || me.speed == 0 {
		return
	}
	ahead := me.at.add(me.want.scale(lead / me.speed))
	end, more := s.index.nearest(&s.others, s.pairs, disc{ahead, me.radius + atLeast(p.alert+lead, lookout), uint32(slot)})
	if more && stride > shortStride {
		// Those that it does not heed are no nearer than the last that it does.
		last := s.index.discs[s.others[end-1]]
		gap := last.at.sub(me.at).length() - (me.radius + last.radius)
		p.speed = min(p.speed, atLeast(gap/2, shortStride)*s.rate)
	}
	// Writing all six needs no branch. The next agent overwrites the excess.
	owners := (*[neighbours]uint8)(s.owners[s.pairs:])
	owners[0], owners[1], owners[2], owners[3], owners[4], owners[5] = owner, owner, owner, owner, owner, owner
	s.pairs, p.end = end, end
}

// move returns an agent's next position and velocity.
func (s *steering) move(me *body, p *plan) (position, velocity Vec) {
	radius, stride := atLeast(me.radius, minWallRadius), float32(me.speed*s.dt)
	want, hard := p.manners.temper(me.want), s.planes[:0]
	if s.floor == nil || me.class != s.class {
		s.floor, s.class = s.grid.Layer(nav.Mover{Class: me.class}), me.class
		s.window.forget()
	}
	walled := !s.window.isOpen(s.floor, me.at, radius+stride+skin)
	if walled {
		walls, onFloor := findWalls(s.floor, me.at, radius, stride, s.walls[:0])
		if !onFloor {
			return s.leaveWall(me)
		}
		hard, want = keepOffWalls(hard, walls, want, s.rate)
	}
	planes := s.soft[p.first:p.end]
	if len(hard)+p.hards > 0 {
		hard = append(hard, p.hard[:p.hards]...)
		planes = append(hard, planes...)
	}

	velocity = solve(planes, len(hard), want, p.speed)
	position = me.at.add(velocity.scale(s.dt))
	if velocity.dot(velocity) < stillness*stillness || p.manners.waits(velocity, me.want) ||
		walled && crossesWall(s.floor, me.at, position) {
		return me.at, Vec{}
	}
	return position, velocity
}
