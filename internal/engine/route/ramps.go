package route

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/tilemath"
	"github.com/noumiso/noumiso/internal/reuse"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

const (
	rampReach = 6   // tiles from a ramp's free end, within which it is taken
	mostRamps = 256 // at each end of a trunk
)

// ramp is a way on to a trunk, or off it, that one walker has found. Its neighbours search only for the few tiles to that.
type ramp struct {
	path   []nav.Leg
	free   nav.Tile // the end that is not on the trunk
	corner int      // of the trunk, which is the other
	draft  bool
}

type ramps []ramp

// near returns the ramp whose free end is nearest to a tile, and how far, if that is in reach and in sight.
func (rs ramps) near(l *nav.Layer, t nav.Tile) (best *ramp, distance float64) {
	least, m := rampReach*rampReach+1, l.Mover()
	for i := range rs {
		r := &rs[i]
		if d := (r.free.X-t.X)*(r.free.X-t.X) + (r.free.Y-t.Y)*(r.free.Y-t.Y); d < least && clearBothWays(l.Grid(), m, l.Center(t), l.Center(r.free)) {
			best, least, distance = r, d, tilemath.Center(t).Dist(tilemath.Center(r.free))
		}
	}
	return best, distance
}

func (rs *ramps) add(l *nav.Layer, r ramp) {
	if known, _ := rs.near(l, r.free); known != nil {
		return
	}
	n := len(*rs) % mostRamps // those who set off long ago make way
	*rs = reuse.Resized(*rs, n+1)
	r.path = append((*rs)[n].path[:0], r.path...)
	(*rs)[n] = r
}

// dropTouched drops the ramps that edits since a version may have spoilt. The rest may have been bettered.
func (rs *ramps) dropTouched(l *nav.Layer, since uint64) {
	all, kept := *rs, 0
	for i := range all {
		all[i].draft = true
		if !touched(l, all[i].path, since) { // swapped, to keep the memory of the others
			all[kept], all[i] = all[i], all[kept]
			kept++
		}
	}
	*rs = all[:kept]
}

// overlap is a run of corners that a path has in common with a trunk.
type overlap struct {
	trunk       *trunk
	first, last int // in the path
	shift       int // from there to the trunk
}

// overlapOf returns the longest such run that holds a path's middle corner, or else its last. It has no trunk if there is none.
func (ts *Trunks) overlapOf(l *nav.Layer, path []nav.Leg, frame int) (best overlap) {
	for i := range ts.trunks {
		t := &ts.trunks[i]
		if t.until <= frame || len(path) == 0 || l.Grid().Layer(t.request.Mover) != l {
			continue
		}
		for _, at := range [2]int{len(path) / 2, len(path) - 1} {
			o := overlap{t, at, at, slices.IndexFunc(t.path, func(leg nav.Leg) bool { return leg.To == path[at].To }) - at}
			if at+o.shift < 0 {
				continue
			}
			same := func(i int) bool { return path[i] == t.path[i+o.shift] && path[i-1].To == t.path[i+o.shift-1].To }
			for o.first > max(0, -o.shift) && same(o.first) {
				o.first--
			}
			for o.last+1 < min(len(path), len(t.path)-o.shift) && same(o.last+1) {
				o.last++
			}
			if best.trunk == nil || o.last-o.first > best.last-best.first {
				best = o
			}
			break
		}
	}
	return best
}

// AddRamps keeps the ways on to a trunk and off it that a finder has found, unless those of a neighbour are known.
func (ts *Trunks) AddRamps(f *Finder, frame int) {
	l := f.zones.Grid.Layer(f.asked.Mover)
	o := ts.overlapOf(l, f.Path, frame)
	if o.trunk == nil || f.Stale {
		return
	}
	if o.first > 0 {
		o.trunk.on.add(l, ramp{f.Path[:o.first+1], f.asked.From, o.first + o.shift, f.Draft})
	}
	if end := len(f.Path) - 1; o.last < end && f.Path[end].To == f.asked.To {
		o.trunk.off.add(l, ramp{f.Path[o.last:], f.asked.To, o.last + o.shift, f.Draft})
	}
}

// takeRamps changes the ends of the trunk that a finder has kept for any ramps that are near its own, and returns the stretch
// of that which it would share. slack is the tiles that it may go aside without making a draft of its path.
func (f *Finder) takeRamps(t *trunk, s stretch, slack float64, mayDraft bool) stretch {
	l := f.zones.Grid.Layer(f.asked.Mover)
	suits := func(r *ramp, distance, direct float64) bool {
		if r == nil || distance >= direct {
			return false
		}
		draft := r.draft || distance > slack
		if draft && !mayDraft {
			return false
		}
		f.Draft, slack = f.Draft || draft, slack-distance
		return true
	}
	end := len(t.path) - 1
	if off, distance := t.off.near(l, f.asked.To); suits(off, distance, s.out) {
		f.kept.path, end = append(f.kept.path[:off.corner+1], off.path[1:]...), off.corner
		s.off, s.out = lengthOf(f.kept.path), max(distance, 1)
		s.on, s.onBy = nearestOn(f.kept.path, tilemath.Center(f.asked.From))
	} else if s.out > 0 {
		end = cornerBefore(t.path, s.off)
	}
	if on, distance := t.on.near(l, f.asked.From); on != nil && on.corner <= end && suits(on, distance, s.onBy) {
		s.off += lengthOf(on.path) - lengthOf(t.path[:on.corner+1])
		f.kept.path = slices.Replace(f.kept.path, 0, on.corner+1, on.path...)
		s.on, s.onBy = 0, distance
	}
	return s
}

// cornerBefore returns the last corner of a path that is no farther along it than some tiles.
func cornerBefore(path []nav.Leg, along float64) (corner int) {
	for corner+1 < len(path) {
		along -= legLength(path, corner+1)
		if along < 0 {
			break
		}
		corner++
	}
	return corner
}

func (rs *ramps) code(c *wire.Coder, g *nav.Grid, corners int) {
	*rs = reuse.Resized(*rs, c.Len(len(*rs)))
	for i := range *rs {
		r := &(*rs)[i]
		codeLegs(c, &r.path, g)
		c.Int(&r.free.X)
		c.Int(&r.free.Y)
		c.Int(&r.corner)
		c.Bool(&r.draft)
		if len(r.path) == 0 || r.corner < 0 || r.corner >= corners || !g.Contains(r.free) {
			c.Fail(errors.New("a saved way to a long path is damaged"))
			*rs = (*rs)[:0]
			return
		}
	}
}
