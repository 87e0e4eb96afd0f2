package flight

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/octree"
	"github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// In tiles.
const (
	leastReach = 0.25 // how near a goal counts as at it
	nearby     = 32   // how far a straight way is tried without asking the budget
)

// Route takes each flier's order, and searches within the budget.
func (s *System) Route() {
	s.present, s.widest = false, 1
	if s.spaces == nil {
		return
	}
	for _, space := range s.spaces {
		space.Refresh()
	}
	w := s.Serial()
	s.each(0, len(s.IDs), func(slot int, f *flier) {
		radius, _ := s.Bulk(slot)
		s.present, s.widest = true, max(s.widest, radius/s.Tile)
		s.fit(slot, f)
		f.notice(s.Buffer(slot))
		s.heed(w, slot, f)
		if f.search == searchAsked || !f.space.Ready() {
			s.lane.Ask(s.IDs[slot], int(s.Agent(slot).Priority))
		}
	})
	s.version = s.Grid.Version()
	s.lane.Fit(min(len(s.IDs), 4096))
	s.lane.Serve(s.Pool)
}

// heed brings a flier's course up to date with its order, its goal and the map.
func (s *System) heed(w *table.Worker, slot int, f *flier) {
	c, ordered := w.Course(s.IDs[slot], s.Delta)
	if !ordered || c.Fresh {
		s.endCourse(f)
	}
	if !ordered {
		f.height = math.NaN()
		return
	}
	if c.Fresh || c.Moved {
		f.goal, f.height = c.Goal, f.heightAt(s.Buffer(slot), c.Goal)
	}
	f.aim = s.aimOf(slot, f, c.Target, c.Goal, f.height)
	f.reach = s.reachOf(slot, c.Order)
	if !f.space.Ready() {
		f.ask()
		return
	}
	body, at := s.body(slot, f), s.place(slot, f)
	since := s.version
	if radius := s.Radius(s.IDs[slot]); radius != f.radius {
		f.radius, since = radius, 0
	}
	if since != s.Grid.Version() && body.Spoilt(f.path[max(f.next-1, 0):], since) {
		s.dropPath(f)
	}
	if len(c.Goals) > 0 && len(f.path) == 0 {
		f.ask()
		return
	}
	end, open := body.Settle(f.aim)
	if open && c.Target == 0 {
		f.aim = end
	}
	drift := f.aim.Dist(f.planned)
	switch {
	case len(f.path) > 0 && drift == 0:
	case f.inReach(at):
		s.arrive(w, slot, f, false)
	case open && at.Dist(end) <= nearby && body.Clear(at, end):
		f.planned, f.search = f.aim, searchNone
		s.follow(slot, f, []octree.Point{at, end}, octree.Found)
	case len(f.path) == 0 || drift > max(2*leastReach, at.Dist(f.aim)/8):
		f.ask()
	}
}

func (f *flier) ask() { f.search = max(f.search, searchAsked) }

// endCourse has a flier hover where it is, if it has been under way.
func (s *System) endCourse(f *flier) {
	if len(f.path) > 0 {
		f.hover = f.altitude
	}
	s.dropCourse(f)
}

// aimOf returns the point for a goal. A raised one is where the flier's eyes are to be.
func (s *System) aimOf(slot int, f *flier, target table.Entity, goal geom.Vec, height float64) octree.Point {
	switch {
	case s.Alive(target):
		return f.space.Place(goal, s.underside(target.Slot()))
	case math.IsNaN(height):
		return f.space.Place(goal, s.floor(goal)+s.cruiseOf(f, s.settings(slot)))
	}
	return f.space.Place(goal, s.floor(goal)+max(height-max(s.Agent(slot).Height, 0), 0))
}

// keepPathIfClear drops the path of a flier that cannot fly straight to its next corner.
func (s *System) keepPathIfClear(slot int, f *flier) {
	if !s.body(slot, f).Slim().Clear(s.place(slot, f), f.path[f.next]) {
		s.dropPath(f)
	}
}

// reachOf returns how near its goal a flier must come. It is at another agent once they nearly touch.
func (s *System) reachOf(slot int, order nav.Order) float64 {
	const gap = 0.1
	reach := leastReach
	if order.Within > 0 {
		reach = max(reach, order.Within/s.Tile)
	}
	if s.Alive(order.Target) {
		// It must still be in range after its next step, when the flier's tree acts.
		target := order.Target.Slot()
		step := octree.Above(s.Velocity[target].Scale(s.PerUnit), 0)
		if g := s.flier(target); g != nil {
			step.Z = g.velocity.Z
		}
		reach -= float64(step.Len() * s.Delta)
		own, other := s.Radius(s.IDs[slot])/s.Tile, s.Radius(order.Target)/s.Tile
		reach = max(reach, own+other+math.Abs(own-other)+gap) // their undersides are compared, not their middles
	}
	return reach
}

func (f *flier) inReach(at octree.Point) bool {
	distance := at.Dist(f.aim)
	return distance <= leastReach || distance <= f.reach && f.space.Sees(at, f.aim)
}

func (s *System) arrive(w *table.Worker, slot int, f *flier, short bool) {
	s.endCourse(f)
	if at, z := f.space.InGame(s.place(slot, f)); at.IsFinite() {
		f.hover = max(z-s.floor(at), 0)
	}
	w.Reach(s.IDs[slot], short)
}

func (s *System) miss(w *table.Worker, slot int, f *flier, cause nav.Cause, blocker table.Entity, where geom.Vec) {
	s.endCourse(f)
	w.Miss(s.IDs[slot], cause, blocker, where)
}

// follow gives a flier a path, and shows that on its route.
func (s *System) follow(slot int, f *flier, path []octree.Point, outcome octree.Status) {
	if len(f.path) == 0 && f.strikes == 0 {
		f.mark, f.stalled, f.nearest = path[0], 0, math.Inf(1)
	}
	s.resizePath(f, len(path))
	copy(f.path, path)
	f.next, f.outcome = 1, outcome
	w := s.Workers[0]
	w.Points = w.Points[:0]
	for _, p := range path[1:] {
		at, _ := f.space.InGame(p)
		w.Points = append(w.Points, at)
	}
	last := len(w.Points) - 1
	s.walkers.Route(slot).Show(s.Grid, w.Points[:last], w.Points[last], &s.walkers.Paths)
}

// request returns what a flier is to search for, or false if it is nowhere that it can leave.
func (s *System) request(slot int, f *flier, c route.Course) (octree.Request, bool) {
	s.goals = s.goals[:0]
	for _, goal := range c.Goals {
		s.goals = append(s.goals, s.aimOf(slot, f, 0, goal, f.heightAt(s.Buffer(slot), goal)))
	}
	if len(c.Goals) == 0 {
		s.goals = append(s.goals, f.aim)
	}
	within := f.reach
	if f.width > 1 {
		within = max(within, float64(f.width)) // it cannot be over a goal that is beside a wall
	}
	from, ok := s.body(slot, f).Exit(s.place(slot, f))
	return octree.Request{From: from, Goals: s.goals, Within: within, Partial: c.Partial}, ok
}
