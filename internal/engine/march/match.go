package march

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/reuse"
)

// Matcher gives members places. The zero value is ready, and keeps its memory from one call to the next.
type Matcher struct {
	// Steps counts the work of all calls, at about four to a work unit.
	Steps int

	places []column
	credit []float64 // by member
	chosen []int

	from, to []point // for many members

	walks   []walk // by member
	doubted []int  // the members whose walks may cross another
}

type walk struct {
	from, to geom.Vec
	doubted  bool
}

// farthestSq is the square of the longest walk that counts. A member that is farther off is nowhere.
const farthestSq = 1e15

type column struct {
	price, slack float64
	holder, via  int // a member and a place, or -1
	visited      bool
}

// Match returns the index of a place for each member, valid until the next call. No two straight walks cross.
// It panics if there are fewer places than members.
//
// It seeks the least sum of squared distances, by which all shuffle up rather than one walking the whole length of a
// rank, and then swaps any walks that cross. For up to 32 members that sum is the very least.
func (m *Matcher) Match(members, places []geom.Vec) []int {
	if len(places) < len(members) {
		panic("noumiso: Matcher.Match needs a place for every member")
	}
	m.chosen = reuse.Zeroed(m.chosen, len(members))
	if len(members) <= mostExact {
		m.matchFew(members, places)
	} else {
		m.matchMany(members, places)
	}
	m.uncross(members, places)
	return m.chosen
}

func (m *Matcher) matchFew(members, places []geom.Vec) {
	m.places, m.credit = reuse.Zeroed(m.places, len(places)), reuse.Zeroed(m.credit, len(members))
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
		m.Steps += 2 * len(places)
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
	if d := to.Sub(from).LenSq(); d < farthestSq {
		return d
	}
	return 0
}

// uncross ends because each swap shortens the sum of the walks. The limit is against rounding.
func (m *Matcher) uncross(members, places []geom.Vec) {
	m.walks, m.doubted = m.walks[:0], m.doubted[:0]
	for i, at := range members {
		m.walks, m.doubted = append(m.walks, walk{at, places[m.chosen[i]], true}), append(m.doubted, i)
	}
	for next := 0; next < min(len(m.doubted), 64*len(members)); next++ { //nolint:intrange // each swap adds to the list
		i := m.doubted[next]
		a := &m.walks[i]
		a.doubted = false
		for j := m.nextMet(a, 0); j < len(m.walks); j = m.nextMet(a, j+1) {
			if b := &m.walks[j]; parts(a.from, a.to, b.from, b.to) && parts(b.from, b.to, a.from, a.to) {
				m.chosen[i], m.chosen[j], a.to, b.to = m.chosen[j], m.chosen[i], b.to, a.to
				m.doubt(i)
				m.doubt(j)
			}
		}
		m.Steps += len(members)
	}
}

// nextMet returns the first walk from an index on that may cross another. Its one branch is seldom taken.
func (m *Matcher) nextMet(a *walk, first int) int {
	from, side := a.from, a.to.Sub(a.from).Perp()
	for j := first; j < len(m.walks); j++ {
		b := &m.walks[j]
		way, offset := b.to.Sub(b.from), b.from.Sub(from)
		turn, s, t := side.Dot(way), side.Dot(offset), way.Perp().Dot(offset)
		if int64(math.Float64bits(s*(s+turn))&math.Float64bits(t*(t+turn))) < 0 { // both are negative
			return j
		}
	}
	return len(m.walks)
}

func (m *Matcher) doubt(member int) {
	if w := &m.walks[member]; !w.doubted {
		w.doubted, m.doubted = true, append(m.doubted, member)
	}
}

// parts reports whether the line through a and b has c and d clearly on opposite sides.
func parts(a, b, c, d geom.Vec) bool {
	side := b.Sub(a).Perp()
	return side.Dot(c.Sub(a))*side.Dot(d.Sub(a)) < -1e-9*side.LenSq()*side.LenSq()
}
