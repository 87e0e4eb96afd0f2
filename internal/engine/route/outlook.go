package route

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
)

// farSight is how many tiles of its way a walker considers, in choosing a stream.
const farSight = 64

// outlook is the way ahead of a walker, as points that are about a tile apart. It stops at a link.
type outlook struct {
	points [farSight + 1]geom.Vec
	count  int
	limit  int
	ends   bool // the last point is the end, or the link
}

func (o *outlook) begin(at geom.Vec, tiles int) {
	o.points[0], o.count, o.limit, o.ends = at, 1, tiles+1, false
}

func (o *outlook) all() []geom.Vec { return o.points[:o.count] }
func (o *outlook) last() geom.Vec  { return o.points[o.count-1] }
func (o *outlook) full() bool      { return o.count == o.limit }

func (o *outlook) add(p geom.Vec) {
	o.points[o.count] = p
	o.count++
}

// addLine goes straight on, and reports whether it has reached a point.
func (o *outlook) addLine(to geom.Vec) bool {
	from := o.last()
	steps := math.Ceil(to.Dist(from))
	for i := 1.0; i <= steps; i++ {
		if o.full() {
			return false
		}
		o.add(from.Add(to.Sub(from).Scale(i / steps)))
	}
	return true
}

// foresee traces the route's own path or field. It returns false if the walker has strayed too far from that.
func (r *Route) foresee(o *outlook, n *ground, f Field, tiles int) bool {
	o.begin(n.at, tiles)
	if r.field != 0 {
		return o.traceField(n, f)
	}
	if r.riding && !n.grazes(n.at, r.waypoint(r.next)) {
		foot := r.foot(r.next, n.at)
		if !n.grazes(n.at, foot) {
			return false
		}
		o.addLine(foot)
	}
	for i := r.next; !o.ends && o.addLine(r.waypoint(i)); i++ {
		o.ends = int(i) == len(r.path) || r.hopsTo(i+1)
	}
	return true
}

func (o *outlook) traceField(n *ground, f Field) bool {
	for at := n.start(); !o.full() && !o.ends; {
		leg, status := f.Step(at)
		if status != nav.Found {
			f.Want(at)
			return false
		}
		if o.ends = leg.Link != 0 || leg.To == at; !o.ends {
			at = leg.To
		}
		o.add(n.middle(at))
	}
	return true
}

// terminus returns where the route first leaves the ground: its end, or a link.
func (r *Route) terminus(n *ground, f Field) geom.Vec {
	if r.field != 0 && (r.either() || r.ranged || len(n.layer.Hops()) > 0) {
		at := n.start()
		for range 4 * nav.MaxSide {
			leg, status := f.Step(at)
			if status != nav.Found || leg.Link != 0 || leg.To == at {
				break
			}
			at = leg.To
		}
		return n.middle(at)
	}
	i := r.next
	for int(i) < len(r.path) && !r.hopsTo(i+1) {
		i++
	}
	return r.waypoint(i)
}

// foot returns the point nearest p of the leg to a waypoint.
func (r *Route) foot(i int32, p geom.Vec) geom.Vec {
	to := r.waypoint(i)
	if i == 0 || r.hopsTo(i) {
		return to
	}
	from := r.waypoint(i - 1)
	leg := to.Sub(from)
	return from.Add(leg.Scale(clamp(p.Sub(from).Dot(leg)/leg.LenSq(), 1)))
}

// keepAbreast moves the next waypoint on, for a walker that goes beside its path rather than along it.
func (r *Route) keepAbreast(n *ground) {
	const legs = 8
	best, least := r.next, r.foot(r.next, n.at).Dist(n.at)
	for i := r.next + 1; i <= min(r.next+legs, int32(len(r.path))) && !r.hopsTo(i); i++ {
		if distance := r.foot(i, n.at).Dist(n.at); distance < least {
			best, least = i, distance
		}
	}
	if best != r.next && n.grazes(n.at, r.foot(best, n.at)) {
		r.next = best
	}
}

// traceStream follows a stream's gradient, or its tiles where that would lead into a wall or a fence, or the grid is four-way.
func (o *outlook) traceStream(st *stream.Stream, n *ground) {
	reader, tile, fourWay := stream.Reader{Stream: st}, n.start(), n.grid.Layout().FourWay
	for cell := reader.At(tile); cell.Reached() && cell.Steps() > 0 && !o.full(); {
		p := o.last().Add(cell.Way())
		next := n.tileAt(p)
		if onward := reader.At(next); fourWay || !onward.Reached() || onward.Firm() && !cell.Firm() || n.fenced(o.last(), p) {
			next = cell.Next(tile)
			p = n.middle(next)
		}
		tile, cell = next, reader.At(next)
		o.add(p)
	}
}
