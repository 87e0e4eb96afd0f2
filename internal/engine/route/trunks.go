package route

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// Far is the tiles from which a way is long enough to share.
const Far = 128

const (
	// A request may join a trunk that it lies beside by this share of its way, counting both ends. The path is then a draft,
	// unless the share is the close one: a walker loses at most twice that by going to the trunk.
	besideShare, closeShare = 1. / 8, 1. / 72

	trunkFrames  = 120  // for which one is kept after its last use
	mostCorners  = 4096 // of a trunk
	spliceUnits  = 60_000
	tollUnits    = 1.5 // to price a tile of a path
	handingUnits = 100 // to find a trunk, and to set a walker off
	spliceMargin = 8   // tiles
)

// Trunks is the long paths that have lately been found. Others who go the same way search only for the ways on and off.
type Trunks struct {
	trunks [8]trunk
}

type trunk struct {
	answer
	request nav.Request
	draft   bool
	until   int // the frame after its last
	on, off ramps

	// These follow from the path, since an edit beside that drops the trunk.
	length, cost float64
	tolls        []toll // by corner
}

func (t *trunk) measure(g *nav.Grid) {
	n := groundFor(g, t.request.Mover)
	t.length, t.tolls = lengthOf(t.path), t.tolls[:0]
	t.cost = t.length
	for i := range t.path {
		t.tolls = append(t.tolls, n.tollOfLeg(t.path, i))
		t.cost += float64(t.tolls[i].cost())
	}
}

// Tolls is those of some corners of a path, which need not be worked out again.
type Tolls struct {
	first int
	known []toll
}

// TollsOf returns those that a finder's path has in common with a trunk, and the units that [Route.Follow] takes with them.
// Workers may call it.
func (ts *Trunks) TollsOf(f *Finder, frame int) (tolls Tolls, units int) {
	l := f.zones.Grid.Layer(f.asked.Mover)
	if f.attempt < joining {
		return tolls, 0
	}
	units = handingUnits + len(f.Path)/2
	if l.Uniform() {
		return tolls, units
	}
	unknown := lengthOf(f.Path)
	if o := ts.overlapOf(l, f.Path, frame); o.trunk != nil {
		tolls, unknown = Tolls{o.first + 1, o.trunk.tolls[o.first+1+o.shift : o.last+1+o.shift]}, unknown-lengthOf(f.Path[o.first:o.last+1])
	}
	return tolls, units + int(tollUnits*unknown)
}

// Add keeps the path that a finder has led to, if that is long, in place of the trunk that has been idle longest.
func (ts *Trunks) Add(f *Finder, frame int) {
	if len(f.Path) > mostCorners || lengthOf(f.Path) < Far {
		return
	}
	t := &ts.trunks[0]
	for i := range ts.trunks {
		if ts.trunks[i].until < t.until {
			t = &ts.trunks[i]
		}
	}
	t.answer, t.request = answer{append(t.path[:0], f.Path...), f.Status, f.Ranged}, f.asked
	t.draft, t.until, t.on, t.off = f.Draft || f.Stale, frame+trunkFrames, t.on[:0], t.off[:0]
	t.measure(f.zones.Grid)
}

// NoticeEdits drops the trunks that edits since a [nav.Grid.Version] may have spoilt. The rest may have been bettered.
func (ts *Trunks) NoticeEdits(g *nav.Grid, since uint64, frame int) {
	for i := range ts.trunks {
		t := &ts.trunks[i]
		t.draft = true
		if t.until > frame && (t.status != nav.Found || t.ranged) {
			t.until = 0
		}
		if t.until <= frame {
			continue
		}
		l := g.Layer(t.request.Mover)
		if touched(l, t.path, since) {
			t.until = 0
		}
		t.on.dropTouched(l, since)
		t.off.dropTouched(l, since)
	}
}

// touched reports whether any edit since a version lies beside a path.
func touched(l *nav.Layer, path []nav.Leg, since uint64) bool {
	for k := 1; k < len(path); k++ {
		if l.Changed(including(around(path[k-1].To), path[k].To), since) {
			return true
		}
	}
	return false
}

// Alike reports whether the path for one request is likely to be a trunk for another.
func Alike(g *nav.Grid, leader, r nav.Request) bool {
	from, to := tilemath.Center(r.From), tilemath.Center(r.To)
	return g.Layer(leader.Mover) == g.Layer(r.Mover) && from.Dist(to) >= Far &&
		from.Dist(tilemath.Center(leader.From))+to.Dist(tilemath.Center(leader.To)) <= besideShare*from.Dist(to)
}

// stretch is the part of a trunk that a request would share.
type stretch struct {
	on, off   float64 // how far along the trunk are its nearest points to the start and the goal
	onBy, out float64 // and how far those are from it
}

func (s stretch) beside() float64 { return (s.onBy + s.out) / max(s.off-s.on, 1e-9) }

// stretchFor returns false if the trunk does not end as a request would.
func (t *trunk) stretchFor(g *nav.Grid, r *nav.Request) (s stretch, ok bool) {
	l, own := g.Layer(r.Mover), &t.request
	switch {
	case l != g.Layer(own.Mover):
		return s, false
	case r.To == own.To && r.Range == own.Range && r.Partial == own.Partial:
		s.off = t.length
	case t.status != nav.Found || t.ranged || !l.Connected(own.To, r.To) ||
		tilemath.Center(r.To).Dist(tilemath.Center(own.To)) > besideShare*tilemath.Center(r.To).Dist(tilemath.Center(r.From)):
		return s, false
	default:
		s.off, s.out = nearestOn(t.path, tilemath.Center(r.To))
		s.out = max(s.out, 1)
	}
	s.on, s.onBy = nearestOn(t.path, tilemath.Center(r.From))
	return s, s.off-s.on >= Far/2
}

// nearestOn returns how far along a path its nearest point to p is, and how far from p.
func nearestOn(path []nav.Leg, p geom.Vec) (along, distance float64) {
	nearest, ahead := 0, 0.0
	distance = math.Inf(1)
	for i := 1; i < len(path); i++ {
		from, to := tilemath.Center(path[i-1].To), tilemath.Center(path[i].To)
		if a, b := from.Sub(p), to.Sub(p); a.X > distance && b.X > distance || a.X < -distance && b.X < -distance ||
			a.Y > distance && b.Y > distance || a.Y < -distance && b.Y < -distance {
			continue
		}
		length := legLength(path, i)
		way := to.Sub(from).Scale(1 / max(length, 1))
		foot := min(max(p.Sub(from).Dot(way), 0), length)
		if d := p.Dist(from.Add(way.Scale(foot))); d < distance {
			nearest, ahead, distance = i, foot, d
		}
	}
	return lengthOf(path[:nearest]) + ahead, distance
}

// Join has a finder begin a request by way of a trunk, and reports whether any will do. That must be a close one, or
// else cost less than a bar, and the path is then a draft.
func (ts *Trunks) Join(f *Finder, z *Zones, r nav.Request, bar float64, frame int) bool {
	var best *trunk
	var shared stretch
	least := math.Inf(1)
	for i := range ts.trunks {
		t := &ts.trunks[i]
		if t.until <= frame {
			continue
		}
		s, ok := t.stretchFor(z.Grid, &r)
		doubt := s.beside()
		if t.draft {
			doubt += closeShare * 2
		}
		if ok && doubt < least && (doubt <= closeShare || t.cost < bar && s.beside() <= besideShare) {
			best, shared, least = t, s, doubt
		}
	}
	if best == nil {
		return false
	}
	best.until = frame + trunkFrames
	f.zones, f.asked, f.Draft, f.Stale, f.Upsets = z, r, least > closeShare, false, 0
	f.kept = answer{append(f.kept.path[:0], best.path...), best.status, best.ranged}
	f.owed = 0
	f.join(f.takeRamps(best, shared, float64((closeShare-least)*(shared.off-shared.on)), best.cost < bar))
	return true
}

// Rejoin follows a search that has found a path while its walker has gone on, and begins one for the way from there to that path.
func (f *Finder) Rejoin(from nav.Tile) {
	s := stretch{off: lengthOf(f.Path)}
	s.on, s.onBy = nearestOn(f.Path, tilemath.Center(from))
	f.asked.From = from
	f.swap()
	f.join(s)
	f.longest[0], f.left = math.MaxFloat64, Endless // any way will do, since it could go back to where it was
}

// join cuts the kept path down to where a walker that closes on it at a slant would be on it, and begins the search for that.
func (f *Finder) join(s stretch) {
	on, off := min(s.on+float64(2*s.onBy)+spliceMargin, s.off), s.off
	if s.out > 0 {
		off = max(off-float64(2*s.out)-spliceMargin, on)
		f.kept.path, off = f.cut(f.kept.path, off, false)
	}
	f.kept.path, on = f.cut(f.kept.path, on, true)
	f.longest = [2]float64{on - s.on + float64(2*s.onBy) + spliceMargin, 0}
	if s.out > 0 {
		f.longest[1] = s.off - off + float64(2*s.out) + spliceMargin
	}
	f.connect(joining, f.asked.From, f.kept.path[0].To)
}

// cut drops what is before or after a point along a path, and returns how far along the new end was. That is a tile beside the point,
// or a corner if the rest of the leg would not be clear from there.
func (f *Finder) cut(path []nav.Leg, along float64, before bool) (rest []nav.Leg, end float64) {
	g, m := f.zones.Grid, f.asked.Mover
	for i := 1; i < len(path); i++ {
		length := legLength(path, i)
		if end+length <= along {
			end += length
			continue
		}
		from, l, corner := tilemath.Center(path[i-1].To), g.Layer(m), i-1
		if before {
			corner = i
		}
		t := tileUnder(from.Add(tilemath.Center(path[i].To).Sub(from).Scale((along - end) / length)))
		a, b := l.Center(t), l.Center(path[corner].To)
		f.owed += int(a.Dist(b) / g.TileSize())
		switch {
		case t == path[corner].To || !l.Open(t) || !clearBothWays(g, m, a, b):
			if before {
				return slices.Delete(path, 0, i), end + length
			}
			return path[:i], end
		case before:
			path[i-1] = nav.Leg{To: t}
			return slices.Delete(path, 0, i-1), along
		}
		path[i] = nav.Leg{To: t}
		return path[:i+1], along
	}
	if before {
		path = slices.Delete(path, 0, len(path)-1)
	}
	return path, end
}

func clearBothWays(g *nav.Grid, m nav.Mover, a, b geom.Vec) bool {
	return g.ClearFor(m, a, b) && (!g.HasFences() || g.ClearFor(m, b, a))
}

func (f *Finder) connect(a attempt, from, to nav.Tile) {
	r, allowance := nav.Request{From: from, To: to, Mover: f.asked.Mover}, 4*spliceUnits
	if f.Draft {
		l := f.zones.Grid.Layer(r.Mover)
		r.Haste, allowance = float64(1.5*min(l.Cost(from), l.Cost(to)))-1, spliceUnits
	}
	f.search(a, r, allowance)
}

// splice adds the way on or off that has been found. It gives up if that is a detour, as from beyond a wall.
func (f *Finder) splice(g *nav.Grid) (spent int, done bool) {
	if f.Status != nav.Found || lengthOf(f.Path) > f.longest[f.attempt-joining] {
		f.Status = nav.Searching
		return 0, true
	}
	path, seam := f.kept.path, len(f.Path)-1
	if f.attempt == joining {
		path = slices.Replace(path, 0, 1, f.Path...)
	} else {
		path, seam = append(path, f.Path[1:]...), len(path)-1
	}
	if seam > 0 && seam+1 < len(path) {
		bend := path[seam-1 : seam+2]
		spent = smoothingWork(g, bend, &f.asked)
		if len(g.SmoothLegs(bend, f.asked)) == 2 {
			path = slices.Delete(path, seam+1, seam+2)
		}
	}
	f.kept.path = path
	if f.attempt == joining && f.longest[1] > 0 {
		f.connect(leaving, path[len(path)-1].To, f.asked.To)
		return spent, false
	}
	f.swap()
	return spent, true
}

// Code saves or restores the trunks that are in use at a frame.
func (ts *Trunks) Code(c *wire.Coder, g *nav.Grid, frame int) {
	for i := range ts.trunks {
		t := &ts.trunks[i]
		c.Int(&t.until)
		if t.until > frame {
			t.request.Code(c)
			c.Bool(&t.draft)
			t.code(c, g)
			t.on.code(c, g, len(t.path))
			t.off.code(c, g, len(t.path))
			if c.Reading() && c.Err() == nil {
				t.measure(g)
			}
		}
	}
}

// Clear drops them all.
func (ts *Trunks) Clear() {
	for i := range ts.trunks {
		ts.trunks[i].until = 0
	}
}
