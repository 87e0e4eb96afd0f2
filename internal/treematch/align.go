package treematch

import (
	"cmp"
	"iter"
	"slices"

	"github.com/noumiso/noumiso/internal/rng"
)

// align pairs the children of two partners.
func (m *Match) align(old, now int) {
	olds, nows := m.old.nodes[old].children, m.now.nodes[now].children
	if len(m.old.unpairedOf(olds)) == 0 || len(m.now.unpairedOf(nows)) == 0 {
		return
	}
	// Children are linked before any is aligned, since a child's own alignment looks at who is still free.
	var linked [][2]int
	inOrder := func(olds, nows []int, by signature, evenly bool) {
		for a, b := range m.groups(m.old.unpairedOf(olds), m.now.unpairedOf(nows), by) {
			for k := 0; k < min(len(a), len(b)) && (len(a) == len(b) || !evenly); k++ {
				if m.link(a[k], b[k]) {
					linked = append(linked, [2]int{a[k], b[k]})
				}
			}
		}
	}
	inOrder(olds, nows, byName, true)
	inOrder(olds, nows, byExact, true)
	inOrder(olds, nows, m.beside(old, now, byExact, slices.All), true)
	inOrder(olds, nows, m.beside(old, now, byExact, slices.Backward), true)
	inOrder(olds, nows, byExact, false) // of twins, either will do

	staying, arriving := olds, nows
	if !m.weak && m.old.nodes[old].shape != m.now.nodes[now].shape {
		staying = slices.DeleteFunc(slices.Clone(olds), func(i int) bool { return m.now.free[m.old.nodes[i].exact] > 0 })
		arriving = slices.DeleteFunc(slices.Clone(nows), func(i int) bool { return m.old.free[m.now.nodes[i].exact] > 0 })
	}
	for a, b := range m.groups(olds, nows, byShape) {
		if len(a) == 1 && len(b) == 1 && slices.Contains(staying, a[0]) && slices.Contains(arriving, b[0]) && m.link(a[0], b[0]) {
			linked = append(linked, [2]int{a[0], b[0]})
		}
	}
	inOrder(staying, arriving, m.beside(old, now, byShape, slices.All), true)
	inOrder(staying, arriving, m.beside(old, now, byShape, slices.Backward), true)
	for _, p := range linked {
		m.align(p[0], p[1])
	}
	m.pairAlike(m.old.unpairedOf(staying), m.now.unpairedOf(arriving), func(a, b *node) bool {
		return a.kind == b.kind && a.shape != b.shape // those of one shape have been judged by their places
	})
}

// beside adds to a signature the nearest sibling, in one direction, that has a partner.
func (m *Match) beside(old, now int, by signature, direction func([]int) iter.Seq2[int, int]) signature {
	neighbours := map[*node]uint64{}
	for s, parent := range map[*side]int{m.old: old, m.now: now} {
		var last uint64
		for _, c := range direction(s.nodes[parent].children) {
			neighbours[&s.nodes[c]] = last
			if s.nodes[c].partner != unpaired {
				last = m.oldIndex(s, c)
			}
		}
	}
	return func(s *side, i int) uint64 { return rng.Mix(by(s, i) + neighbours[&s.nodes[i]]) }
}

// pairAlike pairs the nodes that each have more words in common with the other than with any third.
func (m *Match) pairAlike(olds, nows []int, may func(old, now *node) bool) {
	if len(olds)*len(nows) == 0 || len(olds)*len(nows) > mostCompared {
		return
	}
	type candidate struct {
		old, now int
		score    float64
	}
	var candidates []candidate
	words := make([]map[string]bool, len(nows))
	for k, now := range nows {
		words[k] = m.now.vocabulary(now)
	}
	for _, old := range olds {
		o, own := &m.old.nodes[old], m.old.vocabulary(old)
		for k, now := range nows {
			if n := &m.now.nodes[now]; compatible(o, n) && may(o, n) && (o.shape != n.shape || m.moved(o, n)) {
				candidates = append(candidates, candidate{old, now, likeness(own, words[k])})
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.score == 0 })
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	doubted := map[*node]bool{}
	for i, c := range candidates {
		o, n := &m.old.nodes[c.old], &m.now.nodes[c.now]
		if o.partner != unpaired || n.partner != unpaired {
			continue
		}
		for k := i + 1; k < len(candidates) && candidates[k].score == c.score; k++ {
			rival := candidates[k]
			ro, rn := &m.old.nodes[rival.old], &m.now.nodes[rival.now]
			// A branch and the one node below it have the same words, and are no rivals.
			if ro == o && rn.partner == unpaired && rival.now >= n.end || rn == n && ro.partner == unpaired && rival.old >= o.end {
				doubted[o], doubted[n], doubted[ro], doubted[rn] = true, true, true, true
			}
		}
		if !doubted[o] && !doubted[n] {
			m.pair(c.old, c.now)
		}
	}
}

// likeness is Dice's coefficient, or 0 unless most of the smaller set is in the larger.
func likeness(a, b map[string]bool) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	if 2*shared <= len(a) {
		return 0
	}
	return 2 * float64(shared) / float64(len(a)+len(b))
}
