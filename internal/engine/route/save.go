package route

import (
	"cmp"
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/nav"
)

// Export returns the route as lasting state.
func (r *Route) Export() *saved.Route {
	o, t := r.Order(), cmp.Or(r.tour, &tour{})
	s := &saved.Route{
		Progress: uint8(r.progress), Ticket: r.order.ticket, Short: r.short, Link: uint32(r.link),
		Order: exportOrder(o), Queue: r.exportQueue(),
		Tour: saved.Tour{
			Stops: slices.Clone(t.Stops), Repeat: uint8(t.Repeat), FromNearest: t.FromNearest,
			Stop: int(t.stop), Returning: t.returning, Either: t.either,
		},
	}
	if f := r.Failure(); f.Cause != nav.NoCause {
		s.Failure = &saved.RouteFailure{Cause: uint8(f.Cause), Blocker: f.Blocker, X: f.Tile.X, Y: f.Tile.Y}
	}
	if r.progress == nav.Arrived {
		s.Coast = r.timer
	}
	if r.progress == nav.Moving && r.field == 0 && r.search == searchNone && !r.cut && !r.ranged {
		s.Path = &saved.Path{Next: int(r.next), End: r.end.vec(), Planned: r.planned.vec()}
		for _, w := range r.path {
			s.Path.Corners = append(s.Path.Corners, saved.Corner{
				X: w.tile().X, Y: w.tile().Y, ByLink: w.toll == byLink, Toll: w.toll.cost(), Offset: w.x&onCorner != 0,
			})
		}
	}
	return s
}

// Import gives a new route the lasting state of one. If that is active with no path, it seeks another.
func (r *Route) Import(s *saved.Route, g *nav.Grid, w *Walker, store *Store) error {
	o, t := &s.Order, &s.Tour
	offGrid := func(c saved.Corner) bool { return !g.Contains(nav.Tile{X: c.X, Y: c.Y}) }
	if nav.Progress(s.Progress) > nav.Waiting || t.Stop >= max(len(t.Stops), 1) || t.Stop < 0 && (t.Stop != -1 || !t.Either) ||
		s.Path != nil && (uint(s.Path.Next) > uint(len(s.Path.Corners)) || !s.Path.End.IsFinite()) {
		return errors.New("its route is damaged")
	}
	r.setOrder(importOrder(o))
	if len(t.Stops) > 0 {
		r.tour = &tour{nil, nav.Tour{Stops: slices.Clone(t.Stops), Repeat: nav.Repeat(t.Repeat), FromNearest: t.FromNearest}, int32(t.Stop), t.Returning, t.Either}
	}
	r.importQueue(s.Queue)
	r.recheck = true // the map may have changed since it ended
	r.progress, r.order.ticket, r.short, r.link, r.timer = nav.Progress(s.Progress), s.Ticket, s.Short, nav.LinkID(s.Link), s.Coast
	r.radius, r.class = float32(w.Mover(g).Radius/g.TileSize()), w.Class
	if f := s.Failure; f != nil && r.progress > nav.Arrived {
		r.cause, r.mark, r.planned = nav.Cause(f.Cause), uint64(f.Blocker), pointAt(tilemath.Center(nav.Tile{X: f.X, Y: f.Y}))
	}
	if s.Path == nil || r.progress != nav.Moving || slices.ContainsFunc(s.Path.Corners, offGrid) {
		r.Replan()
		return nil
	}
	r.resize(len(s.Path.Corners), store)
	for i, c := range s.Path.Corners {
		r.path[i] = newWaypoint(nav.Tile{X: c.X, Y: c.Y}, c.Offset)
		r.path[i].toll = tollOf(float64(c.Toll))
		if c.ByLink {
			r.path[i].toll = byLink
		}
	}
	r.next, r.end, r.planned, r.recheck = int32(s.Path.Next), pointAt(s.Path.End), pointAt(s.Path.Planned), true
	r.look()
	return nil
}

func exportOrder(o nav.Order) saved.Order {
	return saved.Order{
		Goal: o.Goal, Target: o.Target, Within: o.Within, Pace: o.Pace, Coast: o.Coast, Detour: o.Detour,
		Partial: o.Partial, Wait: o.Wait, By: uint8(o.By), Fight: uint8(o.Fight),
	}
}

func importOrder(o *saved.Order) nav.Order {
	return nav.Order{
		Goal: o.Goal, Target: o.Target, Within: o.Within, Pace: o.Pace, Coast: o.Coast, Detour: o.Detour,
		Partial: o.Partial, Wait: o.Wait, By: nav.Way(o.By), Fight: nav.Fight(o.Fight),
	}
}
