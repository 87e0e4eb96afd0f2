package passage

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/tilemath"
)

// Verdict is what a signal has a walker do.
type Verdict uint8

// The verdicts.
const (
	// Unconcerned is for one whose way does not lead through.
	Unconcerned Verdict = iota
	Go
	// Through is Go for one who is inside.
	Through
	// Funnel has it go on by way of a point.
	Funnel
	Wait
	// MakeRoom has it walk to a point.
	MakeRoom
)

// Walker is one who heeds a signal.
type Walker struct {
	// Way is where it is, and then points on its way that are at most a tile apart.
	Way        []geom.Vec
	Radius     float64
	RightOfWay int8
	// Lag is how far it falls short of the speed that it wants, from 0 to 1.
	Lag float64
	// Through says that that was its last verdict.
	Through bool
	// Interval is the seconds until it will heed the signal again.
	Interval float64
}

func (s *Signal) heed(w *Walker) (Verdict, geom.Vec) {
	enters := slices.IndexFunc(w.Way, func(p geom.Vec) bool { return s.holds(under(p)) })
	if enters < 0 {
		return Unconcerned, geom.Vec{}
	}
	first := cmp.Or(s.cell(under(w.Way[max(enters-1, 0)])), s.cell(under(w.Way[enters])))
	last := first
	for _, p := range w.Way[enters:] {
		c := s.cell(under(p))
		if c == nil {
			break
		}
		last = c
	}
	direction := s.green // one that only crosses, or keeps to a side branch, need not wait
	if last.along(s.green) < first.along(s.green) {
		direction = 1 - s.green
	}
	if enters == 0 {
		return s.heedInside(first, direction, w)
	}
	return s.heedOutside(s.entrance(w.Way[enters-1]), direction, w)
}

// entrance returns the mouth that is nearest to a point.
func (s *Signal) entrance(p geom.Vec) *mouth {
	best := &s.mouths[0]
	for i := 1; i < s.count; i++ {
		if m := &s.mouths[i]; m.at.Sub(p).LenSq() < best.at.Sub(p).LenSq() {
			best = m
		}
	}
	return best
}

func (s *Signal) heedOutside(m *mouth, direction int, w *Walker) (Verdict, geom.Vec) {
	offset := w.Way[0].Sub(m.at)
	distance := offset.Len()
	aside, side := offset.Dot(m.outward.Perp()), m.outward.Perp()
	if aside < 0 {
		aside, side = -aside, side.Scale(-1)
	}
	m.tally(w)
	if s.green == direction && !s.clearing {
		if distance < approach+m.reach() {
			s.demands[direction].want(w)
		}
		if m.holdsBack(w, distance) {
			return Wait, geom.Vec{}
		}
		// Those who came along the wall would lock each other in an arch.
		room := max(m.half-w.Radius, 0)
		if excess := aside - room; excess > 0.2 && m.crowded() && distance < m.reach() {
			return Funnel, m.at.Add(side.Scale(room)).Add(m.outward.Scale(excess / 2))
		}
		return Go, geom.Vec{}
	}
	if distance > m.reach()+w.Radius || s.wide && !m.crowded() && s.tallied { // a few can squeeze past
		return Go, geom.Vec{}
	}
	s.demands[direction].want(w)
	switch {
	case distance < porch+w.Radius:
		return MakeRoom, w.Way[0].Add(side).Add(m.outward)
	case aside < 0.5+float64(3.5*w.Radius): // those who come out need a lane through the queue
		return MakeRoom, w.Way[0].Add(side)
	}
	return Wait, geom.Vec{}
}

// holdsBack reports whether a walker must wait behind one with more right of way. Avoidance cannot open a gap in a queue
// that is pushed from behind, so the queue stops while that one is held up, and only those ahead of it go on.
func (m *mouth) holdsBack(w *Walker, distance float64) bool {
	const perTile, most = 8, 255 // a claim is a rank, and then how near the claimant's rim is
	if distance >= m.reach()+w.Radius {
		return false
	}
	near := func(distance float64) int32 { return most - int32(max(distance, 0)*perTile) }
	if w.Lag > 0.5 || distance < doorstep+w.Radius {
		m.first.raise(w.rank()<<8 | near(distance-w.Radius))
	}
	return m.first.rank>>8 > w.rank() && near(distance) < m.first.rank&most && distance > m.half+0.5
}

// crowd is the sum of squared radii from which those who wait are one.
const crowd = 0.5

func (m *mouth) crowded() bool { return m.crowd > crowd }

func (m *mouth) tally(w *Walker) { m.counted.Add(int64(w.Radius * w.Radius * w.Interval * (1 << 16))) }

// reach returns how far from a mouth its queue must stand still, or those behind would push the first in.
func (m *mouth) reach() float64 {
	return min(porch+1+float64(1.8*math.Sqrt(m.crowd)), farthest-approach)
}

// heedInside lets one who is going the green way go on, and has any other back out, unless there is room to pass.
func (s *Signal) heedInside(here *cell, direction int, w *Walker) (Verdict, geom.Vec) {
	if s.wide || direction == s.green {
		s.taken.Store(true)
		if !w.Through {
			s.entered.Add(1)
		}
		return Through, geom.Vec{}
	}
	s.demands[direction].want(w)
	verdict, to := Wait, geom.Vec{}
	for _, way := range tilemath.Sides {
		c, step := s.cell(tilemath.Add(tilemath.Unpack(here.key), way)), w.Way[0].Add(geom.Vec{X: float64(way.X), Y: float64(way.Y)})
		switch {
		case c == nil:
		case c.along(s.green) == here.along(s.green) && c.aside() > here.aside(): // a side branch is the nearest refuge
			return MakeRoom, tilemath.Center(tilemath.Unpack(c.key))
		case c.along(s.green) > here.along(s.green):
			verdict, to = MakeRoom, step
		}
	}
	return verdict, to
}

// rank is never 0.
func (w *Walker) rank() int32 { return int32(w.RightOfWay) + 256 }

func (d *demand) want(w *Walker) { d.raise(w.rank()) }

func (d *demand) raise(rank int32) {
	for old := d.ranked.Load(); rank > old && !d.ranked.CompareAndSwap(old, rank); {
		old = d.ranked.Load()
	}
}
