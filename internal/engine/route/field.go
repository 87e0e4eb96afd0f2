package route

import (
	"slices"

	"github.com/noumiso/noumiso/nav"
)

// fieldSight is how many tiles of a field a walker looks along, to find a point that it can walk straight to.
const fieldSight = 20

// Field is a flow field, as package flow builds them.
type Field interface {
	// Step returns the way on from a tile, which on a goal is the tile itself, if the status is Found.
	Step(t nav.Tile) (nav.Leg, nav.Status)
	// Want asks for a tile whose status is Searching.
	Want(t nav.Tile)
	// Reaches reports whether the field will lead from a tile to a goal.
	Reaches(t nav.Tile) bool
}

// AppendGoals appends the goals of a field that could answer the route's request for a path.
// It appends none if the route does not ask, must search, or can reach no goal.
func (r *Route) AppendGoals(dst []nav.Tile, g *nav.Grid, w *Walker) []nav.Tile {
	var n ground
	n.survey(g, w, &r.order)
	if r.search != searchAsked || r.alone || n.detour > 0 || r.by != nav.ByAuto && r.by != nav.ByField || !n.covers(n.at) {
		return dst
	}
	first := len(dst)
	if !r.either() {
		goal, _ := n.berth(n.goal)
		dst = append(dst, goal)
	} else {
		for _, stop := range r.tour.Stops {
			if goal, ok := n.berth(g.ToTiles(stop)); ok {
				dst = append(dst, goal)
			}
		}
	}
	if from := n.start(); !slices.ContainsFunc(dst[first:], func(goal nav.Tile) bool { return n.layer.Connected(from, goal) }) {
		return dst[:first]
	}
	return dst
}

// FollowField answers the route's request for a path with a field, which has the caller's number for it, not 0.
// goal is that of the field, or any of them. For a goal that moves, it may be a tile near the route's own.
func (r *Route) FollowField(id uint32, goal nav.Tile, store *Store) {
	if r.search == searchAsked {
		r.Replan()
		r.resize(0, store)
		r.field, r.planned = id, pointAt(tileMiddle(goal))
	}
}

// leaveField turns to searches for the rest of the order, so that fields which crowd each other out are not
// built over and over.
func (r *Route) leaveField() {
	r.alone = true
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
		needs = r.strayed(n, tileMiddle(goal))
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
	again := r.turned
	r.turned = true
	return again
}

// findStop makes the goal that of many to which the field leads, once that is near enough to matter.
func (r *Route) findStop(n *ground, f Field, t *trail) {
	at, ends := t.last(), t.ends
	for steps := 2*int(min(n.within, directReach)) - t.count; !ends && steps >= 0; steps-- {
		leg, status := f.Step(at)
		at, ends = leg.To, status == nav.Found && leg.To == at
	}
	if known, _ := n.berth(n.goal); ends && known == at {
		return
	}
	r.pickStop(n, -1)
	for i := 0; ends && i < len(r.tour.Stops); i++ {
		if goal, _ := n.berth(n.grid.ToTiles(r.tour.Stops[i])); goal == at {
			r.pickStop(n, i)
			break
		}
	}
	r.aim(n)
}
