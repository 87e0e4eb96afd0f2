package route

import "github.com/noumiso/noumiso/nav"

// Notice looks at the grid's edits since a [nav.Grid.Version], and reports whether they have blocked the way that is
// left to walk, made it dearer, or taken a link from it. The next step then seeks another. A way that has merely
// been bettered elsewhere is kept.
func (r *Route) Notice(g *nav.Grid, w *Walker, since uint64) (touched bool) {
	if r.Thwarted() {
		r.recheck = true
		return false
	}
	if r.progress.Active() && !r.leaping && r.burial == onFloor && inWall(g, w) {
		r.Replan() // before any search that it has asked for begins
		return true
	}
	if r.progress != nav.Moving || r.cut || g.TileAt(w.Position).X < 0 {
		return false
	}
	last := int32(len(r.path))
	if r.field != 0 && !r.onLastLeg() { // the field itself sees to what lies beyond
		last--
	}
	box := around(g.TileAt(w.Position))
	for i := r.next; i <= last; i++ {
		box = including(box, tileUnder(r.waypoint(i)))
	}
	if !g.Layer(w.Mover(g)).Changed(box, since) {
		return false
	}
	var n ground
	n.survey(g, w, &r.order)
	for i := r.next; i <= last && !r.cut; i++ {
		r.cut = r.spoilt(&n, i, since)
	}
	r.recheck = r.recheck || r.cut
	return r.cut
}

// spoilt reports whether edits have made the leg to a waypoint impassable or dearer.
func (r *Route) spoilt(n *ground, i int32, since uint64) bool {
	if r.hopsTo(i) {
		return i > r.next && n.link(r.path[i-1].tile(), r.path[i].tile()) == 0
	}
	from, to := n.at, r.waypoint(i)
	if i > r.next {
		from = r.waypoint(i - 1)
	}
	a, b := tileUnder(from), tileUnder(to)
	switch {
	case !n.layer.Changed(including(around(a), b), since):
		return false
	case !n.grazes(from, to), i > r.next && !n.slides(from, to, n.radius):
		return true
	case len(r.path) == 0:
		return n.toll(from, to) > tollSlack
	}
	// The whole leg is priced, as it was at first, even if the walker is part of the way along it.
	return r.field == 0 && i > 0 && int(i) < len(r.path) && n.toll(r.waypoint(i-1), to) > r.tollTo(i)+tollSlack
}

// around returns a tile and its neighbours.
func around(t nav.Tile) nav.Area {
	return nav.Area{Min: nav.Tile{X: t.X - 1, Y: t.Y - 1}, Max: nav.Tile{X: t.X + 1, Y: t.Y + 1}}
}

// including widens an area to hold a tile and its neighbours.
func including(a nav.Area, t nav.Tile) nav.Area {
	a.Min.X, a.Min.Y = min(a.Min.X, t.X-1), min(a.Min.Y, t.Y-1)
	a.Max.X, a.Max.Y = max(a.Max.X, t.X+1), max(a.Max.Y, t.Y+1)
	return a
}
