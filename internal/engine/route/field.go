package route

import (
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// fieldSight is how many tiles of a field a walker looks along, to find a point that it can walk straight to.
const fieldSight = 20

// mostFooled is how often a field may turn a walker round, before that searches instead.
const mostFooled = 2

// Field is a flow field, as package flow builds them.
type Field interface {
	// Step returns the way on from a tile, which on a goal is the tile itself, if the status is Found.
	Step(t nav.Tile) (nav.Leg, nav.Status)
	// Want asks for a tile whose status is Searching.
	Want(t nav.Tile)
	// Reaches reports whether the field will lead from a tile to a goal.
	Reaches(t nav.Tile) bool
}

// Quest is what a field must lead to, to answer a route's request for a path.
type Quest struct {
	// From is the walker's tile, and Goal that of its goal if it has only one.
	From, Goal nav.Tile
	// Ranged says that the field must lead to the places in range of that goal, and Many that there are several goals.
	Ranged, Many bool
}

// Quest returns false if the route does not ask for a path, or must search.
func (r *Route) Quest(g *nav.Grid, w *Walker) (q Quest, ok bool) {
	var n ground
	n.survey(g, w, &r.order)
	if r.search != searchAsked || r.fooled >= mostFooled || n.detour > 0 || r.by() != nav.ByAuto && r.by() != nav.ByField || !n.covers(n.at) {
		return q, false
	}
	q.From, q.Many = n.start(), r.either() && len(r.tour.Stops) > 1
	if q.Many {
		return q, true
	}
	goal := n.goal
	if r.either() {
		goal = g.ToTiles(r.tour.Stops[0])
	}
	q.Goal, _ = n.berth(goal)
	q.Ranged = n.needsRange(q.From, goal)
	return q, q.Ranged && n.within <= rangeAtOnce || !q.Ranged && n.layer.Connected(q.From, q.Goal)
}

// AppendGoals appends the goals of the field that a [Route.Quest] needs. It appends none if the walker can reach none,
// or if their ranges are too large to look through at once.
func (r *Route) AppendGoals(dst []nav.Tile, g *nav.Grid, w *Walker) []nav.Tile {
	var n ground
	n.survey(g, w, &r.order)
	first, from, room := len(dst), n.start(), float64(4*rangeAtOnce*rangeAtOnce)
	goals := []geom.Vec{r.order.Goal}
	if r.either() {
		goals = r.tour.Stops
	}
	for _, goal := range goals {
		goal = g.ToTiles(goal)
		if berth, ok := n.berth(goal); ok {
			dst = append(dst, berth)
		}
		if !n.needsRange(from, goal) {
			continue
		}
		room -= float64(n.within * n.within)
		if room < 0 {
			return dst[:first]
		}
		s := n.scout(goal)
		s.all(func(t nav.Tile) bool {
			dst = append(dst, t)
			return true
		})
	}
	if !slices.ContainsFunc(dst[first:], func(goal nav.Tile) bool { return n.layer.Connected(from, goal) }) {
		return dst[:first]
	}
	return dst
}

// FollowField answers the route's request for a path with a field, which has the caller's number for it, not 0.
// For a goal that moves, the quest's may be a tile near the route's own.
func (r *Route) FollowField(id uint32, q Quest, store *Store) {
	if r.search != searchAsked {
		return
	}
	r.Replan()
	r.resize(0, store)
	r.field, r.planned = id, pointAt(tilemath.Center(q.Goal))
	if q.Ranged && !r.either() {
		r.ranged, r.end = true, r.planned // until the field's end is in view
	}
}

// leaveField turns to searches for the rest of the order, so that fields which crowd each other out are not
// built over and over.
func (r *Route) leaveField() {
	r.fooled = mostFooled
	r.Replan()
}

// trail is the next few tiles of a field.
type trail struct {
	tiles [fieldSight]nav.Tile
	count int
	exit  nav.Leg // the link from the last tile, if any
	ends  bool    // the last tile is a goal
}

func (t *trail) last() nav.Tile { return t.tiles[t.count-1] }

// trace follows a field from a tile, and returns the status there.
func (t *trail) trace(f Field, from nav.Tile) nav.Status {
	for t.count = 0; t.count < fieldSight; t.count++ {
		leg, status := f.Step(from)
		if status != nav.Found && t.count == 0 {
			return status
		}
		t.tiles[t.count] = from
		if status != nav.Found || leg.Link != 0 || leg.To == from {
			t.exit, t.ends = leg, status == nav.Found && leg.Link == 0
			t.count++
			break
		}
		from = leg.To
	}
	return nav.Found
}

// farthest returns the index of a far tile that the walker can go straight to, at no more cost than by the trail.
func (t *trail) farthest(n *ground) int {
	var costs [fieldSight]float64
	if !n.plain() {
		from, sum := n.at, 0.0
		for i, tile := range t.tiles[:t.count] {
			sum += n.cost(from, n.middle(tile))
			from, costs[i] = n.middle(tile), sum
		}
	}
	for i := t.count - 1; i > 1; i = 2 * i / 3 {
		if to := n.middle(t.tiles[i]); n.sees(to) && (n.plain() || n.cost(n.at, to) <= costs[i]+tollSlack) {
			return i
		}
	}
	if t.count > 1 && n.grazes(n.at, n.middle(t.tiles[1])) {
		return 1
	}
	return 0
}

// flow takes the next waypoint from the field, and reports whether the route needs another path.
func (r *Route) flow(n *ground, f Field, speed float64) (needs bool) {
	if !r.either() && r.goDirect(n) {
		return false
	}
	var t trail
	from := n.start()
	switch status := t.trace(f, from); {
	case status == nav.Searching && f.Reaches(from):
		f.Want(from)
		r.progress, r.path, r.next, r.recheck = nav.Planning, r.path[:0], 0, true
		return false
	case status != nav.Found:
		r.leaveField()
		return true
	case r.either():
		r.findStop(n, f, &t)
	case r.progress == nav.Moving:
		goal, _ := n.berth(n.goal)
		needs = r.strayed(n, tilemath.Center(goal))
	}
	if t.ends && r.ranged && !r.endOn(n, t.last()) && t.count <= 2 { // the goal has left the field's range
		r.leaveField()
		return true
	}
	r.progress, r.path, r.next = nav.Moving, r.path[:0], 0
	if t.ends && r.reachSq != never {
		if r.either() && r.goDirect(n) || t.count <= 2 && n.grazes(n.at, r.end.vec()) {
			return needs
		}
		if t.count == 1 && n.middle(from).Dist(n.at) <= cornerReach { // the goal has moved behind a wall
			r.leaveField()
			return true
		}
	}
	i := t.farthest(n)
	r.path = append(r.path, n.waypointOn(t.tiles[i]))
	if r.turnsBack(n) {
		r.leaveField()
		return true
	}
	if i == t.count-1 && t.exit.Link != 0 {
		r.path = append(r.path, n.waypointOn(t.exit.To))
		r.path[1].toll = byLink
	}
	if speed > 0 {
		r.timer = float32(min(max(r.waypoint(0).Dist(n.at)/(2*speed), cornerEvery), wayEvery))
	}
	return needs
}

// turnsBack reports whether the field has turned the walker round for the second time, as a gate that opens and shuts does.
// A search has it keep to a way until that is shut.
func (r *Route) turnsBack(n *ground) bool {
	was, now := r.ahead.vec().Sub(n.at), r.path[0].at().Sub(n.at)
	if r.order.Target != 0 || was.LenSq() < 1 || was.Dot(now) >= 0 {
		return false
	}
	r.fooled++
	return r.fooled >= mostFooled
}

// findStop makes the goal that of many to which the field leads, once that is near enough to matter.
func (r *Route) findStop(n *ground, f Field, t *trail) {
	at, ends := t.last(), t.ends
	for steps := 2*int(min(n.within, directReach)) - t.count; !ends && steps >= 0; steps-- {
		leg, status := f.Step(at)
		at, ends = leg.To, status == nav.Found && leg.To == at
	}
	ownsEnd := func(goal geom.Vec) bool {
		berth, _ := n.berth(goal)
		return berth == at
	}
	if ends && !r.ranged && ownsEnd(n.goal) {
		return
	}
	stop := -1
	r.ranged = false
	if ends {
		stop = slices.IndexFunc(r.tour.Stops, func(goal geom.Vec) bool { return ownsEnd(n.grid.ToTiles(goal)) })
	}
	if ends && stop < 0 {
		stop = r.nearestStop(n, func(goal geom.Vec) bool {
			_, ok := n.place(goal, at)
			return ok
		})
		r.ranged = stop >= 0
	}
	r.pickStop(n, stop)
	if r.ranged {
		r.endOn(n, at)
	}
	r.aim(n)
}
