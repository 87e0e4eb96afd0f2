package march

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

const (
	// mostExact is the most members that are matched exactly, which takes up to their cube in steps.
	mostExact = 32
	// tradeRounds bounds the passes over all pairs. Later ones gain next to nothing.
	tradeRounds = 8
)

// point is a member or a place.
type point struct {
	at    geom.Vec
	index int
	along float64
	// absent is set for a member that is nowhere, and for one that stands in for a place which will be left free.
	absent bool
}

// matchMany halves the members and the places across their longest axis until they are in pairs, and then lets members trade.
func (m *Matcher) matchMany(members, places []geom.Vec) {
	m.from, m.to = m.from[:0], m.to[:0]
	for i, at := range places {
		m.from, m.to = append(m.from, point{index: i, absent: true}), append(m.to, point{at: at, index: i})
		if i < len(members) && members[i].Sub(at).LenSq() < farthestSq {
			m.from[i].at, m.from[i].absent = members[i], false
		}
	}
	m.halve(m.from, m.to)
	for round := 0; round < tradeRounds && m.trade(); {
		round++
	}
	for i, member := range m.from {
		if member.index < len(members) {
			m.chosen[member.index] = m.to[i].index
		}
	}
}

// halve orders two lists so that those with the same index are a good match. If either is in a line, none is better.
func (m *Matcher) halve(from, to []point) {
	if len(from) < 2 {
		return
	}
	var s spread
	fromMiddle, toMiddle := s.add(from), s.add(to)
	axis := s.longestAxis()
	sortAlong(from, fromMiddle, axis)
	sortAlong(to, toMiddle, axis)
	m.Steps += 32 * len(from)
	half := len(from) / 2
	m.halve(from[:half], to[:half])
	m.halve(from[half:], to[half:])
}

func sortAlong(points []point, middle, axis geom.Vec) {
	for i := range points {
		if p := &points[i]; !p.absent {
			p.along = p.at.Sub(middle).Dot(axis)
		}
	}
	slices.SortFunc(points, func(a, b point) int {
		if a.along == b.along {
			return a.index - b.index
		}
		return cmp.Compare(a.along, b.along)
	})
}

// spread is a sum of covariances.
type spread struct{ xx, xy, yy float64 }

// add counts some points in, and returns their middle.
func (s *spread) add(points []point) (middle geom.Vec) {
	present := 0
	for _, p := range points {
		if !p.absent {
			middle, present = middle.Add(p.at), present+1
		}
	}
	middle = middle.Scale(1 / float64(max(present, 1)))
	for _, p := range points {
		if d := p.at.Sub(middle); !p.absent {
			s.xx, s.xy, s.yy = s.xx+float64(d.X*d.X), s.xy+float64(d.X*d.Y), s.yy+float64(d.Y*d.Y)
		}
	}
	return middle
}

// longestAxis returns the eigenvector with the greater value, at any length.
func (s *spread) longestAxis() geom.Vec {
	lead := float64((s.xx - s.yy) / 2)
	most := math.Abs(lead) + geom.Vec{X: lead, Y: s.xy}.Len()
	switch {
	case most == 0:
		return geom.Vec{X: 1}
	case lead < 0:
		return geom.Vec{X: s.xy, Y: most}
	}
	return geom.Vec{X: most, Y: s.xy}
}

// trade exchanges the places of each pair whose squared walks that shortens, and reports whether there were any.
func (m *Matcher) trade() (traded bool) {
	to := m.to[:len(m.from)]
	for i := range m.from {
		a, p := &m.from[i], &to[i]
		for j := range m.from[:i] {
			b, q := &m.from[j], &to[j]
			from, other := a.at, b.at
			if a.absent || b.absent { // it gains nothing, as one midway between the places would
				from, other = a.or(p.at.Add(q.at).Scale(0.5)), b.or(p.at.Add(q.at).Scale(0.5))
			}
			if from.Sub(other).Dot(p.at.Sub(q.at)) < 0 {
				*p, *q, traded = *q, *p, true
			}
		}
		m.Steps += i
	}
	return traded
}

func (p *point) or(other geom.Vec) geom.Vec {
	if p.absent {
		return other
	}
	return p.at
}
