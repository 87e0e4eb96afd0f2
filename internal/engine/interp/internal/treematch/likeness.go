package treematch

import (
	"cmp"
	"slices"
)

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
