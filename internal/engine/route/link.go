package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/nav"
)

// Distances are in tiles.
const (
	linkSight  = 4   // from how far a walker joins a link's queue, with more for its size and speed
	queueSight = 128 // the same for one that is held up, perhaps by that very queue
)

// Hop is one direction of a link, as a walker of some size takes it. Its ends are in the game's units.
type Hop struct {
	Link     nav.LinkID
	From, To geom.Vec
}

// Place is what the queue for a link tells a walker.
type Place struct {
	Hop
	// Held says that it must stand, and Excused that a lack of headway is no failure.
	Held, Excused bool
}

// hopAhead returns the first link on the walker's way, if that is within so many tiles.
func (r *Route) hopAhead(n *ground, f Field, sight float64) (hop Hop, ok bool) {
	from, to, ok := r.hopOnPath(n, sight)
	if !ok && r.field != 0 && f != nil && !r.onLastLeg() {
		from, to, ok = hopOnField(n, f, int(sight))
	}
	if !ok {
		return hop, false
	}
	hop = Hop{n.link(from, to), n.layer.Center(from), n.layer.Center(to)}
	return hop, hop.Link != 0
}

func (r *Route) hopOnPath(n *ground, sight float64) (from, to nav.Tile, ok bool) {
	at := n.at
	for i := r.next; int(i)+1 < len(r.path); i++ {
		sight -= at.Dist(r.path[i].at())
		if sight < 0 {
			break
		}
		if r.hopsTo(i + 1) {
			return r.path[i].tile(), r.path[i+1].tile(), true
		}
		at = r.path[i].at()
	}
	return from, to, false
}

func hopOnField(n *ground, f Field, steps int) (from, to nav.Tile, ok bool) {
	from = n.start()
	for range steps {
		leg, status := f.Step(from)
		if status != nav.Found || leg.To == from {
			break
		}
		if leg.Link != 0 {
			return from, leg.To, true
		}
		from = leg.To
	}
	return from, to, false
}

func nearSight(n *ground, speed float64) float64 {
	return linkSight + float64(3*n.radius) + min(float64(speed*wayEvery), linkSight)
}

// LinkAhead answers [NeedsLink] with the link that the walker is bound for, if any.
func (r *Route) LinkAhead(g *nav.Grid, w *Walker) (Hop, bool) { return r.linkWithin(g, w, true) }

// NearLink reports whether that link is near enough to queue for, even if nobody else does.
func (r *Route) NearLink(g *nav.Grid, w *Walker) bool {
	_, near := r.linkWithin(g, w, false)
	return near
}

func (r *Route) linkWithin(g *nav.Grid, w *Walker, far bool) (Hop, bool) {
	if r.progress != nav.Moving || r.leaping {
		return Hop{}, false
	}
	var n ground
	n.survey(g, w, &r.order)
	if far {
		return r.hopAhead(&n, w.Field, queueSight)
	}
	return r.hopAhead(&n, w.Field, nearSight(&n, w.Speed/g.TileSize()))
}

// excuse comes before a check. Time in a queue for a link does not count against a walker.
func (r *Route) excuse(w *Walker) {
	if w.Place != nil && w.Place.Excused {
		r.stalled, r.strikes = 0, 0
	}
}

// heedLink follows a check. It keeps the walker in the queue of the link that it is bound for, and in no other.
func (r *Route) heedLink(n *ground, w *Walker, speed float64, fresh bool) {
	if r.progress != nav.Moving || r.leaping || w.Place == nil && len(n.layer.Hops()) == 0 {
		return
	}
	if fresh && r.field != 0 { // looking far along a field is dear, so those who set off together must not all check together
		const phases = 16
		t := n.start()
		r.timer = float32(r.timer * float32(1+(t.X+5*t.Y)&(phases-1)) / phases)
	}
	var joined Hop
	sight := nearSight(n, speed)
	if w.Place != nil {
		joined, r.waiting = w.Place.Hop, r.waiting || w.Place.Held
	}
	if w.Place != nil || w.Queueing && r.stalled > veerFrom || r.strikes > 0 {
		sight = queueSight
	}
	if hop, ok := r.hopAhead(n, w.Field, sight); ok && hop != joined || !ok && w.Place != nil {
		w.Needs |= NeedsLink
	}
}

// reachLink is for a walker that has come to the near end of a link. It goes no farther until [Route.Enter].
func (r *Route) reachLink(n *ground, w *Walker) {
	if n.link(r.path[r.next].tile(), r.path[r.next+1].tile()) == 0 {
		r.Replan()
		return
	}
	w.Needs |= NeedsLink
}

// Hold has a walker in a queue stand, or go on, without waiting for its next check.
func (r *Route) Hold(held bool) { r.waiting = held || r.settled }

// BoundFor reports whether the next waypoint is the near end of a hop.
func (r *Route) BoundFor(g *nav.Grid, hop Hop) bool {
	is := func(i int32, end geom.Vec) bool { return r.path[i].at().Dist(g.ToTiles(end)) < cornerReach }
	return r.progress == nav.Moving && !r.leaping && r.hopsTo(r.next+1) && is(r.next, hop.From) && is(r.next+1, hop.To)
}

// AtLink reports whether a walker that is at a point has come to that waypoint.
func (r *Route) AtLink(g *nav.Grid, hop Hop, at geom.Vec) bool {
	return r.BoundFor(g, hop) && r.path[r.next].at().Dist(g.ToTiles(at)) <= linkReach
}

// Heading returns the way from a point to where the walker is making for.
func (r *Route) Heading(g *nav.Grid, at geom.Vec) geom.Vec {
	return r.ahead.vec().Sub(g.ToTiles(at)).Unit()
}

// Enter starts a walker on the link that it is [Route.BoundFor]. It is [Route.Leaping] until [Route.Land].
func (r *Route) Enter() {
	r.leaping, r.strikes, r.stalled, r.waiting = true, 0, 0, false
	r.stream, r.riding, r.corner = 0, false, never
	r.cut, r.search = r.cut || r.search != searchNone, searchNone // a path from this side would be of no use
	r.headFor(r.next + 1)
	r.look()
}

// Land follows the crossing of a link. A route that has lost its path meanwhile, or has another order, seeks one.
func (r *Route) Land(link nav.LinkID) {
	r.link = link
	if !r.leaping {
		r.Replan()
		return
	}
	r.leaping, r.veering, r.recheck = false, false, true
}

// FailAtLink is [Route.GiveUp] for a crossing, which fails even a partial order.
func (r *Route) FailAtLink(g *nav.Grid, cause nav.Cause, blocker entity.ID, where geom.Vec) {
	r.fail(g, cause, g.ToTiles(where))
	r.mark = uint64(blocker)
}
