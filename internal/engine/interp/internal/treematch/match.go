// Package treematch finds which nodes of an edited tree are those of an earlier version.
//
// The strongest evidence is taken first: a name, then the same place or text, then the same text but for numbers, and last the
// most words in common. At each strength a node is sought among the children of its parent's partner before it is sought
// elsewhere. Where the evidence fits several alike, it is left without a partner.
package treematch

import (
	"iter"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/rng"
)

// Match is the pairs of nodes. Its methods take and return indices in the outlines, and -1 for none.
type Match struct {
	old, now *side
	// weak is false while a node that stands unchanged somewhere else must not take a lookalike here.
	weak bool
	// left is how the present nodes look that have found no partner.
	left map[look]bool
}

// look is a shape with a name, or with any.
type look struct {
	shape   uint64
	name    string
	anyName bool
}

// mostCompared bounds the pairs of which the words are compared at a time.
const mostCompared = 1 << 14

// New matches two outlines, whose nodes must each follow their parents. rename gives the present name of a key.
func New(old, now []saved.Node, rename func(string) string) *Match {
	m := &Match{old: newSide(old, rename), now: newSide(now, func(word string) string { return word })}
	m.pinNames()
	m.alignAll()
	m.findLoneFrames()
	m.findMoves(isBranch, byExact)
	m.findMoves(isLeaf, byExact)
	m.weak = true
	m.alignAll()
	m.findMoves(isBranch, byShape)
	m.pairAlike(m.old.where(isBranch), m.now.where(isBranch), sameKind)
	m.pairAlike(m.old.where(isBranch), m.now.where(isBranch), func(_, _ *node) bool { return true })
	m.pairAncestors()
	m.findMoves(isLeaf, byExact)
	m.findMoves(isLeaf, byShape)
	m.findMoves(isLeaf, byFirstWord)
	m.left = map[look]bool{}
	for _, n := range m.now.nodes {
		if n.partner == unpaired {
			m.left[look{n.shape, n.name, false}], m.left[look{n.shape, "", true}] = true, true
		}
	}
	return m
}

// Now returns what an old node is now.
func (m *Match) Now(old int) int { return max(m.old.nodes[old+1].partner-1, -1) }

// Edited reports whether a present node is new, or has another kind or other ports than it had.
func (m *Match) Edited(now int) bool {
	n := &m.now.nodes[now+1]
	return n.partner == unpaired || m.old.nodes[n.partner].ports != n.ports
}

// Ambiguous reports whether an old node with no partner may be any of some present ones.
func (m *Match) Ambiguous(old int) bool {
	o := &m.old.nodes[old+1]
	return o.partner == unpaired && (m.left[look{o.shape, "", o.name == ""}] || m.left[look{o.shape, o.name, false}])
}

// Branch returns the old nodes from one down.
func (m *Match) Branch(old int) (first, end int) { return old, m.old.nodes[old+1].end - 1 }

func isLeaf(n *node) bool      { return len(n.children) == 0 }
func isBranch(n *node) bool    { return len(n.children) > 0 }
func sameKind(a, b *node) bool { return a.kind == b.kind }

// compatible is false of nodes that have two different names. A state cannot do without one, so its own is only a hint.
func compatible(a, b *node) bool {
	return a.name == b.name || a.name == "" || b.name == "" || a.kind == "State" && b.kind == "State"
}

// A signature sorts nodes into groups, of which 0 is none.
type signature func(s *side, i int) uint64

func byExact(s *side, i int) uint64 { return s.nodes[i].exact }
func byShape(s *side, i int) uint64 { return s.nodes[i].shape }
func byFrame(s *side, i int) uint64 { return s.nodes[i].frame }

// byFirstWord knows a task by the first key that it mentions.
func byFirstWord(s *side, i int) uint64 {
	if n := &s.nodes[i]; len(n.words) > 0 {
		return rng.Mix(xxhash.Sum64String(n.kind)) ^ xxhash.Sum64String(n.words[0])
	}
	return s.nodes[i].shape
}

func byName(s *side, i int) uint64 {
	if n := &s.nodes[i]; n.name != "" {
		return rng.Mix(xxhash.Sum64String(n.kind)) ^ xxhash.Sum64String(n.name)
	}
	return 0
}

// groups yields the old and the present nodes of each signature that both sides have.
func (m *Match) groups(olds, nows []int, by signature) iter.Seq2[[]int, []int] {
	return func(yield func(_, _ []int) bool) {
		var order []uint64
		old, now := map[uint64][]int{}, map[uint64][]int{}
		for _, i := range olds {
			key := by(m.old, i)
			if key != 0 && old[key] == nil {
				order = append(order, key)
			}
			old[key] = append(old[key], i)
		}
		for _, i := range nows {
			now[by(m.now, i)] = append(now[by(m.now, i)], i)
		}
		for _, key := range order {
			if now[key] != nil && !yield(old[key], now[key]) {
				return
			}
		}
	}
}

// link makes two nodes partners, unless either has one or their names differ.
func (m *Match) link(old, now int) bool {
	o, n := &m.old.nodes[old], &m.now.nodes[now]
	if o.partner != unpaired || n.partner != unpaired || !compatible(o, n) {
		return false
	}
	o.partner, n.partner = now, old
	m.old.free[o.exact]--
	m.now.free[n.exact]--
	return true
}

// pair links two nodes, and then their children.
func (m *Match) pair(old, now int) {
	if m.link(old, now) {
		m.align(old, now)
	}
}

// pinNames links all before any is aligned, so that no lookalike takes a node that has a name.
func (m *Match) pinNames() {
	all := func(*node) bool { return true }
	for olds, nows := range m.groups(m.old.where(all), m.now.where(all), byName) {
		if len(olds) == 1 && len(nows) == 1 {
			m.link(olds[0], nows[0])
		}
	}
}

func (m *Match) alignAll() {
	for i := range m.old.nodes {
		if partner := m.old.nodes[i].partner; partner != unpaired {
			m.align(i, partner)
		}
	}
}

// findMoves pairs nodes that have left their parents. Leaves are too alike for that, unless they have only gained or
// lost nodes above them.
func (m *Match) findMoves(among func(*node) bool, by signature) {
	key := func(s *side, i int) uint64 {
		if isBranch(&s.nodes[i]) {
			return by(s, i)
		}
		return rng.Mix(by(s, i) + m.oldIndex(s, s.anchor(i)))
	}
	for olds, nows := range m.groups(m.old.where(among), m.now.where(among), key) {
		olds, nows = m.old.unpairedOf(olds), m.now.unpairedOf(nows)
		for k := 0; len(olds) == len(nows) && k < len(olds); k++ {
			o, n := &m.old.nodes[olds[k]], &m.now.nodes[nows[k]]
			direct := m.old.anchor(olds[k]) == o.parent || m.now.anchor(nows[k]) == n.parent
			if m.moved(o, n) && (isBranch(o) || direct) {
				m.pair(olds[k], nows[k])
			}
		}
	}
}

// findLoneFrames pairs the branches that have moved and been tuned, before a part of one is taken for its twin elsewhere.
func (m *Match) findLoneFrames() {
	for olds, nows := range m.groups(m.old.where(isBranch), m.now.where(isBranch), byFrame) {
		if len(olds)+len(nows) == 2 && m.moved(&m.old.nodes[olds[0]], &m.now.nodes[nows[0]]) {
			m.pair(olds[0], nows[0])
		}
	}
}

// pairAncestors pairs the branches that are left by what they hold: partners, or a leaf that mentions a key and has
// one twin.
func (m *Match) pairAncestors() {
	var seeds [][2]int
	for i, n := range m.old.nodes {
		if i > 0 && n.partner != unpaired {
			seeds = append(seeds, [2]int{i, n.partner})
		}
	}
	telling := func(n *node) bool { return isLeaf(n) && len(n.words) > 0 && n.words[0][0] != ' ' }
	for olds, nows := range m.groups(m.old.where(telling), m.now.where(telling), byShape) {
		if len(olds) == 1 && len(nows) == 1 {
			seeds = append(seeds, [2]int{olds[0], nows[0]})
		}
	}
	for _, seed := range seeds {
		from := seed[1]
		for old := m.old.nodes[seed[0]].parent; m.old.nodes[old].partner == unpaired; old = m.old.nodes[old].parent {
			for now := m.now.nodes[from].parent; m.now.nodes[now].partner == unpaired; now = m.now.nodes[now].parent {
				if sameKind(&m.old.nodes[old], &m.now.nodes[now]) && m.link(old, now) {
					from = now
					break
				}
			}
		}
	}
	m.alignAll()
}

// moved is false of the children of partners, which align has had its say on.
func (m *Match) moved(o, n *node) bool { return m.old.nodes[o.parent].partner != n.parent }

// oldIndex returns one number for a node that has a partner, and for that partner.
func (m *Match) oldIndex(s *side, i int) uint64 {
	if s == m.now {
		i = s.nodes[i].partner
	}
	return uint64(i)
}
