package march

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/reuse"
)

// Matcher gives members places. The zero value is ready, and keeps its memory from one call to the next.
type Matcher struct {
	places []column
	credit []float64 // by member
	chosen []int
}

type column struct {
	price, slack float64
	holder, via  int // a member and a place, or -1
	visited      bool
}

// Match returns the index of a place for each member, valid until the next call. No two straight walks cross.
// It panics if there are fewer places than members.
//
// It finds the least sum of squared distances, by which all shuffle up rather than one walking the whole length of a
// rank, and then swaps any walks that cross.
func (m *Matcher) Match(members, places []geom.Vec) []int {
	if len(places) < len(members) {
		panic("noumiso: Matcher.Match needs a place for every member")
	}
	m.places, m.credit, m.chosen = reuse.Zeroed(m.places, len(places)), reuse.Zeroed(m.credit, len(members)), reuse.Zeroed(m.chosen, len(members))
	for p := range m.places {
		m.places[p].holder = -1
	}
	for i := range members {
		m.admit(i, members, places)
	}
	for p, c := range m.places {
		if c.holder >= 0 {
			m.chosen[c.holder] = p
		}
	}
	m.uncross(members, places)
	return m.chosen
}

// admit adds a member by the shortest augmenting path, as in the Hungarian method.
func (m *Matcher) admit(member int, members, places []geom.Vec) {
	for p := range m.places {
		m.places[p].slack, m.places[p].visited = math.Inf(1), false
	}
	last := -1
	for i := member; i >= 0; i = m.places[last].holder {
		next := -1
		for p := range m.places {
			c := &m.places[p]
			if c.visited {
				continue
			}
			if slack := effort(members[i], places[p]) - m.credit[i] - c.price; slack < c.slack {
				c.slack, c.via = slack, last
			}
			if next < 0 || c.slack < m.places[next].slack {
				next = p
			}
		}
		step := m.places[next].slack
		m.credit[member] += step
		for p := range m.places {
			if c := &m.places[p]; c.visited {
				m.credit[c.holder] += step
				c.price -= step
			} else {
				c.slack -= step
			}
		}
		m.places[next].visited, last = true, next
	}
	for ; m.places[last].via >= 0; last = m.places[last].via {
		m.places[last].holder = m.places[m.places[last].via].holder
	}
	m.places[last].holder = member
}

// effort is 0 for a member that is nowhere, which thus takes what the others leave.
func effort(from, to geom.Vec) float64 {
	if d := to.Sub(from).LenSq(); d < 1e15 {
		return d
	}
	return 0
}

// uncross ends because each swap shortens the sum of the walks. The limit is against rounding.
func (m *Matcher) uncross(members, places []geom.Vec) {
	for round, swapped := 0, true; swapped && round < 4*len(members); round++ {
		swapped = false
		for i, a := range members {
			for j, b := range members[:i] {
				if p, q := places[m.chosen[i]], places[m.chosen[j]]; parts(a, p, b, q) && parts(b, q, a, p) {
					m.chosen[i], m.chosen[j], swapped = m.chosen[j], m.chosen[i], true
				}
			}
		}
	}
}

// parts reports whether the line through a and b has c and d clearly on opposite sides.
func parts(a, b, c, d geom.Vec) bool {
	side := b.Sub(a).Perp()
	return side.Dot(c.Sub(a))*side.Dot(d.Sub(a)) < -1e-9*side.LenSq()*side.LenSq()
}
