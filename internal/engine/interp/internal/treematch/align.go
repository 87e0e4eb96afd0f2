package treematch

import (
	"iter"
	"slices"

	"github.com/noumiso/noumiso/internal/rng"
)

// alignment pairs the children of two partners.
type alignment struct {
	*Match
	oldParent, nowParent int
	olds, nows           []int
	// These leave out the children that stand unchanged somewhere else, until the match is weak.
	staying, arriving []int
	linked            [][2]int
}

func (m *Match) align(old, now int) {
	a := alignment{Match: m, oldParent: old, nowParent: now, olds: m.old.nodes[old].children, nows: m.now.nodes[now].children}
	if len(m.old.unpairedOf(a.olds)) == 0 || len(m.now.unpairedOf(a.nows)) == 0 {
		return
	}
	a.inOrder(a.olds, a.nows, byName)
	a.byPlace()
	a.byText()
	a.byLook()
	// Children are linked before any is aligned, since a child's own alignment looks at who is still free.
	for _, p := range a.linked {
		m.align(p[0], p[1])
	}
	m.pairAlike(m.old.unpairedOf(a.staying), m.now.unpairedOf(a.arriving), func(a, b *node) bool {
		return a.kind == b.kind && a.shape != b.shape // those of one shape have been judged by their places
	})
}

// free is groups, of the nodes that have no partner.
func (a *alignment) free(olds, nows []int, by signature) iter.Seq2[[]int, []int] {
	return a.groups(a.old.unpairedOf(olds), a.now.unpairedOf(nows), by)
}

// inOrder links the nodes of each group that is as large on both sides.
func (a *alignment) inOrder(olds, nows []int, by signature) {
	for olds, nows := range a.free(olds, nows, by) {
		if len(olds) == len(nows) {
			a.zip(olds, nows)
		}
	}
}

func (a *alignment) zip(olds, nows []int) {
	for k := range min(len(olds), len(nows)) {
		if a.link(olds[k], nows[k]) {
			a.linked = append(a.linked, [2]int{olds[k], nows[k]})
		}
	}
}

// byPlace comes before byText, since a number that has been tuned may be one that a sibling had.
func (a *alignment) byPlace() {
	for olds, nows := range a.free(a.olds, a.nows, byShape) {
		if branches := isBranch(&a.old.nodes[olds[0]]); (len(olds) == 1 || branches) && a.permuted(olds, nows, byExact) {
			a.inOrder(olds, nows, byExact)
		} else if branches && len(olds) > 1 && a.permuted(olds, nows, byFrame) {
			a.loneFrames(olds, nows)
		}
	}
	tuned := a.old.nodes[a.oldParent].shape == a.now.nodes[a.nowParent].shape
	a.staying, a.arriving = a.olds, a.nows
	if !a.weak && !tuned {
		a.staying, a.arriving = a.old.without(a.olds, a.now, a.nows), a.now.without(a.nows, a.old, a.olds)
	}
	for olds, nows := range a.free(a.staying, a.arriving, a.beside(a.beside(byShape, slices.All), slices.Backward)) {
		if a.permuted(olds, nows, byExact) {
			a.inOrder(olds, nows, byExact)
		} else if len(olds) == len(nows) && (tuned || a.sameFrames(olds, nows)) {
			a.zip(olds, nows)
		}
	}
}

func (a *alignment) byText() {
	a.inOrder(a.olds, a.nows, byExact)
	a.inOrder(a.olds, a.nows, a.beside(byExact, slices.All))
	a.inOrder(a.olds, a.nows, a.beside(byExact, slices.Backward))
	for olds, nows := range a.free(a.olds, a.nows, byExact) {
		a.zip(olds, nows) // of twins, either will do
	}
}

func (a *alignment) byLook() {
	for olds, nows := range a.groups(a.olds, a.nows, byShape) {
		if len(olds)+len(nows) == 2 {
			_, stays := slices.BinarySearch(a.staying, olds[0])
			if _, arrives := slices.BinarySearch(a.arriving, nows[0]); stays && arrives {
				a.zip(olds, nows)
			}
		} else if isBranch(&a.old.nodes[olds[0]]) {
			a.loneFrames(olds, nows)
		}
	}
	a.inOrder(a.staying, a.arriving, a.beside(byShape, slices.All))
	a.inOrder(a.staying, a.arriving, a.beside(byShape, slices.Backward))
}

// loneFrames tells branches of one shape apart by their conditions.
func (a *alignment) loneFrames(olds, nows []int) {
	for olds, nows := range a.free(olds, nows, byFrame) {
		if len(olds)+len(nows) == 2 {
			a.zip(olds, nows)
		}
	}
}

// permuted reports whether some old and some present nodes have the same signatures, in any order.
func (m *Match) permuted(olds, nows []int, by signature) bool {
	return slices.Equal(m.old.sorted(olds, by), m.now.sorted(nows, by))
}

func (m *Match) sameFrames(olds, nows []int) bool {
	return slices.EqualFunc(olds, nows, func(old, now int) bool { return m.old.nodes[old].frame == m.now.nodes[now].frame })
}

// beside adds to a signature the nearest sibling, in one direction, that has a partner.
func (a *alignment) beside(by signature, direction func([]int) iter.Seq2[int, int]) signature {
	neighbours := map[*node]uint64{}
	for s, parent := range map[*side]int{a.old: a.oldParent, a.now: a.nowParent} {
		var last uint64
		for _, c := range direction(s.nodes[parent].children) {
			neighbours[&s.nodes[c]] = last
			if s.nodes[c].partner != unpaired {
				last = a.oldIndex(s, c)
			}
		}
	}
	return func(s *side, i int) uint64 { return rng.Mix(by(s, i) + neighbours[&s.nodes[i]]) }
}
