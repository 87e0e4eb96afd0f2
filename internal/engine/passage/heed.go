package passage

import (
	"math"

	"github.com/noumiso/noumiso/geom"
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
	// Through says that that was its last verdict.
	Through bool
	// Interval is the seconds until it will heed the signal again.
	Interval float64
}

func (s *Signal) heed(w *Walker) (Verdict, geom.Vec) {
	for i, p := range w.Way {
		c := s.cell(under(p))
		if c == nil {
			continue
		}
		switch mouth, inside := s.nearest(c); {
		case inside && i == 0:
			return s.heedInside(c, w)
		case inside:
			return s.heedOutside(s.entrance(mouth, w.Way[i-1]), w)
		}
	}
	return Unconcerned, geom.Vec{}
}

// entrance returns the mouth that a point is at, or else a guess. In a short passage, all are equally near to its tiles.
func (s *Signal) entrance(guess int, from geom.Vec) int {
	for m := range s.count {
		if s.mouths[m].at.Dist(from) < s.mouths[guess].at.Dist(from) {
			guess = m
		}
	}
	return guess
}

func (s *Signal) heedOutside(at int, w *Walker) (Verdict, geom.Vec) {
	m := &s.mouths[at]
	offset := w.Way[0].Sub(m.at)
	distance := offset.Len()
	aside, side := offset.Dot(m.outward.Perp()), m.outward.Perp()
	if aside < 0 {
		aside, side = -aside, side.Scale(-1)
	}
	m.tally(w)
	if s.green == at && !s.clearing {
		if distance < approach+m.reach() {
			m.want(w)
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
	m.want(w)
	switch {
	case distance < porch+w.Radius:
		return MakeRoom, w.Way[0].Add(side).Add(m.outward)
	case aside < 0.5+float64(3.5*w.Radius): // those who come out need a lane through the queue
		return MakeRoom, w.Way[0].Add(side)
	}
	return Wait, geom.Vec{}
}

func (m *mouth) crowded() bool { return m.crowd > 0.5 }

func (m *mouth) tally(w *Walker) { m.counted.Add(int64(w.Radius * w.Radius * w.Interval * (1 << 16))) }

// reach returns how far from a mouth its queue must stand still, or those behind would push the first in.
func (m *mouth) reach() float64 {
	return min(porch+1+float64(1.8*math.Sqrt(m.crowd)), farthest-approach)
}

// heedInside lets one who is going the green way go on, and has any other back out, unless there is room to pass.
func (s *Signal) heedInside(here *cell, w *Walker) (Verdict, geom.Vec) {
	next := here
	for _, p := range w.Way[1:] {
		c := s.cell(under(p))
		if c == nil {
			break
		}
		next = c
	}
	if s.wide || next.depth[s.green] >= here.depth[s.green] {
		s.taken.Store(true)
		if !w.Through {
			s.entered.Add(1)
		}
		return Through, geom.Vec{}
	}
	for m := range s.count {
		if next.depth[m] > here.depth[m] {
			s.mouths[m].want(w)
			break
		}
	}
	for _, way := range ways {
		t := beside(unpack(here.key), way)
		if c := s.cell(t); c != nil && c.depth[s.green] > here.depth[s.green] {
			return MakeRoom, w.Way[0].Add(middle(t).Sub(middle(unpack(here.key))))
		}
	}
	return Wait, geom.Vec{}
}

func (m *mouth) want(w *Walker) {
	rank := int32(w.RightOfWay) + 256
	for old := m.ranked.Load(); rank > old && !m.ranked.CompareAndSwap(old, rank); {
		old = m.ranked.Load()
	}
}
