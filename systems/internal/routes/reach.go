package routes

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// A route arrives before everyone takes the frame's step, and its tree hears of that after. By then a runner is out of
// reach again. So MoveTo judges a moving goal itself, at the moment when the next node will start.

// reach returns how near a goal is near enough. MoveTo reads its port "within" only through this.
func (m *moveTo) reach(w *table.Worker, goal geom.Vec) float64 {
	if exact(w, goal) {
		return 0
	}
	return m.within.Get(w.Blackboard())
}

// exact reports whether a goal is an answer of the agent's that holds only on the spot, as cover does.
func exact(w *table.Worker, goal geom.Vec) bool {
	answer := w.Buffer(w.Slot)
	return answer != nil && answer.Hides(goal)
}

// keptOff reports whether a route has arrived beside an exact goal, since another body stands on that.
func keptOff(w *table.Worker, r *route.Route) bool {
	goal := r.Order().Goal
	return r.FellShort() && exact(w, goal) && w.Here().Dist(route.Stand(w.Grid, w.Mover(w.Self), goal)) > route.Slack*w.Tile
}

// chase is a walker's goal as its MoveTo finds it.
type chase struct {
	*table.Worker
	route        *route.Route
	at, velocity geom.Vec
	within       float64
	moved        bool // since the route last saw it
}

// chaseOf returns false unless the goal is a living agent and a range is asked for, or is a point that has moved.
func (m *moveTo) chaseOf(w *table.Worker, r *route.Route, target table.Entity, at geom.Vec) (c chase, ok bool) {
	least, within := float64(route.LeastWithin*w.Tile), m.reach(w, at)
	c = chase{Worker: w, route: r, at: at, within: least}
	if within > least {
		c.within = within
	}
	if target != 0 {
		body, there := w.BodyOf(target)
		c.at, c.velocity, ok = body.Position, body.Velocity, there && within > least
	}
	c.moved = !table.SamePoint(c.at, r.Order().Goal)
	return c, (ok || target == 0 && c.moved) && w.Flags[w.Slot]&table.Piloted == 0
}

// lasts reports whether the goal will be in reach of a walker with some velocity when the next node starts. That is now,
// but for the next step of a plan, which starts a frame later.
func (c *chase) lasts(own geom.Vec, slack float64) bool {
	to := c.at.Sub(c.Here())
	if c.Runner.Hosted() && c.velocity != (geom.Vec{}) {
		const caution = 1.25 // for changes of speed
		if to.Add(c.velocity.Sub(own).Scale(float64(caution*c.Delta))).Len() > c.within {
			return false
		}
	}
	return to.Len() <= c.within+slack
}

// catches ends a route that is under way, if the goal is in range.
func (c *chase) catches() bool {
	r, own, coast := c.route, geom.Vec{}, 0.0
	if c.Runner.Hosted() && c.velocity != (geom.Vec{}) && r.Progress() == nav.Moving { // it keeps up for that frame
		own, coast = c.Velocity[c.Slot], max(c.Delta, c.Stride(c.Slot))
	}
	if !c.moved || !c.lasts(own, 0) || r.Leaping() || c.Flags[c.Slot]&table.OnLink != 0 ||
		!(nav.Range{Center: c.at, Radius: c.within}).Holds(c.Grid.Layer(c.Mover(c.Self)), c.Here()) {
		return false
	}
	r.Catch(c.Grid, c.Here(), coast)
	c.EndOrder(c.Self)
	return true
}

// escaped reports whether a route that has arrived in range is so no longer.
func (c *chase) escaped() bool {
	slack := 0.0
	if !c.moved {
		slack = float64(route.RangeRounding * c.Tile)
	}
	return !c.lasts(geom.Vec{}, slack)
}

// await has the task woken by the time that a runner could be in reach. One that stands is left to the route.
func (c *chase) await() {
	if c.velocity == (geom.Vec{}) {
		return
	}
	const soon = 0.001 // a tree that asked for the very next frame would be slowed at reduced detail
	_, speed := c.Bulk(c.Slot)
	to := c.at.Sub(c.Here())
	if closing := max(speed-c.velocity.Dot(to.Unit()), speed/8); closing > 0 {
		c.Runner.Sleep(max((to.Len()-c.within)/closing-c.Delta, soon))
	}
}

// await has the task sleep until its route ends, its key changes, or it may have caught a runner.
func (m *moveTo) await(w *table.Worker, r *route.Route, target table.Entity) bt.Status {
	if target != 0 {
		if c, ok := m.chaseOf(w, r, target, geom.Vec{}); ok {
			c.await()
		}
	}
	return w.Await(m.goal.Key())
}

// press sends a walker right up to a point while that keeps moving, if it has inertia or takes long steps. It would
// otherwise slow down or stop at the edge of its range, and the point would always be a little ahead.
func (m *moveTo) press(w *table.Worker, r *route.Route, moved bool) {
	const watch = 0.15 // seconds after which the point counts as standing
	if w.Slices <= 1 && !(w.Motion[w.Slot].Acceleration > 0) || w.Flags[w.Slot]&table.Piloted != 0 {
		return
	}
	o := r.Order()
	o.Within = 0
	if moved && w.Attains(w.Slot, o) {
		w.Runner.Sleep(watch)
		r.Amend(o, nav.Once)
	}
}

// keepUp is for a route that has arrived at a runner in a later slice of a long frame. The walker would stand for the rest
// of that, and never be in reach as a frame begins. So it goes on, at the runner's velocity.
func (s *System) keepUp(slot int, r *route.Route) (move geom.Vec, ok bool) {
	target := r.Target()
	if s.skipped == 0 || target == 0 || r.Progress() != nav.Arrived || r.FellShort() {
		return move, false
	}
	_, speed := s.Bulk(slot)
	velocity := s.Velocity[target.Slot()]
	if velocity == (geom.Vec{}) || !velocity.IsFinite() {
		return move, false
	}
	r.Resume()
	return velocity.Scale(1 / max(speed, velocity.Len())), true
}
