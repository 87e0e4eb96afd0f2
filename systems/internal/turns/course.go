package turns

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tiles"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// mostEndings is how many orders or stops of a tour may end at once.
const mostEndings = 8

// course is an agent's order, in tiles.
type course struct {
	going   bool // it has one
	there   bool // and has only to say that it has arrived
	partial bool
	target  table.Entity
	goal    tiles.Goal
	point   geom.Vec   // the order's own goal
	points  []geom.Vec // any of which will do in its place
	within  float64
	pace    float64
}

// ending tells orders apart that end one after another.
type ending struct {
	target table.Entity
	goal   nav.Tile
	ended  bool
}

func (c *course) ending() ending { return ending{c.target, c.goal.Min, true} }

// review reads an agent's order, and ends it if that is met. seconds have passed since the last review.
//
// An agent arrives only when it can act, so that a chase ends beside the target's present tile and not its last. An order
// that is given again as soon as it has ended waits for the next action, or a tree that loops would go round at no cost.
func (s *System) review(b *body, seconds float64) {
	b.stale = false
	if !b.playing || b.ground == nil {
		return
	}
	for range mostEndings {
		if !s.read(b, seconds) || !s.free(b) {
			return
		}
		seconds = 0
		switch {
		case b.ended == b.ending():
			b.going = false
			return
		case !b.placed:
			s.miss(b, nav.Stranded, 0, s.Position[b.slot()])
		case b.there:
			s.reach(b, false)
		default:
			return
		}
	}
}

// read reports whether the agent has an order under way.
func (s *System) read(b *body, seconds float64) bool {
	c, going := s.Workers[0].Course(b.who, seconds)
	if !going || c.Fresh {
		b.Path.Clear()
		b.Waited, b.Setback, b.Firm, b.Shuns, b.planned = 0, 0, false, false, false
	}
	b.going = going
	if !going {
		return false
	}
	b.target, b.point, b.points, b.within, b.pace, b.partial = c.Target, c.Goal, c.Goals, c.Within*s.PerUnit, c.Pace, c.Partial
	s.aim(b)
	return true
}

// aim works out the goal as it is now, and whether the agent is there.
func (s *System) aim(b *body) {
	if b.target != 0 && s.bodies[b.target.Slot()].placed {
		b.goal = tiles.Beside(s.bodies[b.target.Slot()].area, b.within)
		b.goal.Held = true
	} else {
		b.goal = b.ground.GoalAt(b.point, b.within)
	}
	if len(b.points) == 0 {
		b.there = b.placed && b.ground.Meets(&b.goal, b.tile)
		return
	}
	b.there = false
	for i := 0; i < len(b.points) && b.placed && b.Path.Len() == 0 && !b.there; i++ {
		if goal := b.ground.GoalAt(b.points[i], b.within); b.ground.Meets(&goal, b.tile) {
			b.there = true
			s.Walkers.Route(b.slot()).Choose(i)
		}
	}
}

func (s *System) reach(b *body, short bool) {
	if b.target != 0 {
		s.face(b, b.point.Sub(s.Position[b.slot()]))
	}
	s.Workers[0].Reach(b.who, short)
	b.end()
}

func (s *System) miss(b *body, cause nav.Cause, blocker table.Entity, where geom.Vec) {
	s.Workers[0].Miss(b.who, cause, blocker, where)
	b.end()
}

func (b *body) end() {
	b.ended, b.going, b.stale, b.held = b.ending(), false, true, false
	b.ordered = false
	b.Path.Clear()
}

func (s *System) face(b *body, along geom.Vec) {
	if s.Flags[b.slot()]&table.HostFaces == 0 {
		s.Turn(b.slot(), along)
	}
}

// moving reports whether an agent can be expected to leave its tile.
func (b *body) moving() bool { return b.going && b.mobile && !b.there && b.Waited == 0 }
