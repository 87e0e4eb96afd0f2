package treematch

import (
	"regexp"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/rng"
)

// side is one of the two trees. Its node 0 stands above the root, so that the root is a child like any other.
type side struct {
	nodes []node
	// free counts the nodes of each exact signature that have no partner.
	free map[uint64]int
}

type node struct {
	kind, name  string
	parent, end int
	children    []int
	// ports hashes its kind and its own ports. exact does so for all below it too, shape without the numbers, and
	// frame without those of the leaves.
	ports, exact, shape, frame uint64
	// words are the keys, the other names and the kind of leaf that it mentions.
	words   []string
	partner int // or unpaired
}

const unpaired = -1

// token matches a name, a number or any other character but a space.
var token = regexp.MustCompile(`[\pL_][\pL\p{Nd}_]*|-?\d*\.?\d+(?:[eE][-+]?\d+)?|\S`)

// newSide reads an outline. rename gives the present spelling of a word.
func newSide(outline []saved.Node, rename func(string) string) *side {
	s := &side{nodes: make([]node, 1+len(outline)), free: map[uint64]int{}}
	for i, from := range outline {
		n := &s.nodes[i+1]
		*n = node{kind: from.Kind, name: from.Name, parent: from.Parent + 1, partner: unpaired}
		s.nodes[n.parent].children = append(s.nodes[n.parent].children, i+1)
		n.readPorts(from.Ports, rename)
	}
	for i := len(outline); i >= 0; i-- {
		n := &s.nodes[i]
		n.exact, n.frame, n.end = n.ports, n.ports, i+1
		if isLeaf(n) {
			n.frame = n.shape
		}
		for _, c := range n.children {
			n.frame = rng.Mix(n.frame) + rng.Mix(s.nodes[c].frame)
			n.exact, n.shape, n.end = rng.Mix(n.exact)+s.nodes[c].exact, rng.Mix(n.shape)+s.nodes[c].shape, s.nodes[c].end
		}
		n.exact, n.shape = rng.Mix(n.exact), rng.Mix(n.shape)
		// Any branch may have these, so they say nothing of what it is for.
		if len(n.children) == 0 && n.kind != "Script" && n.kind != "If" {
			n.words = append(n.words, " "+n.kind)
		}
		s.free[n.exact]++
	}
	return s
}

func (n *node) readPorts(ports []saved.Port, rename func(string) string) {
	n.ports = xxhash.Sum64String(n.kind)
	n.shape = n.ports
	for _, p := range ports {
		exact := xxhash.Sum64String(p.Name)
		shape := exact
		for _, t := range token.FindAllString(p.Text, -1) {
			if first, _ := utf8.DecodeRuneInString(t); first == '_' || unicode.IsLetter(first) {
				t = rename(t)
				n.words = append(n.words, t)
			}
			exact = rng.Mix(exact) ^ xxhash.Sum64String(t)
			if _, err := strconv.ParseFloat(t, 64); err != nil {
				shape = rng.Mix(shape) ^ xxhash.Sum64String(t)
			}
		}
		n.ports, n.shape = n.ports+rng.Mix(exact), n.shape+rng.Mix(shape) // sums, so the order of ports does not matter
	}
}

// vocabulary returns the words of a node and all below it.
func (s *side) vocabulary(i int) map[string]bool {
	words := map[string]bool{}
	for _, n := range s.nodes[i:s.nodes[i].end] {
		for _, w := range n.words {
			words[w] = true
		}
	}
	return words
}

// unpairedOf returns those of some nodes that have no partner.
func (s *side) unpairedOf(nodes []int) []int {
	return slices.DeleteFunc(slices.Clone(nodes), func(i int) bool { return s.nodes[i].partner != unpaired })
}

// where lists the nodes with no partner that pass a test, the largest branches first.
func (s *side) where(test func(*node) bool) (found []int) {
	for i := range s.nodes {
		if n := &s.nodes[i]; n.partner == unpaired && test(n) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return s.nodes[b].end - b - (s.nodes[a].end - a) })
	return found
}

// anchor returns the nearest node above one that has a partner.
func (s *side) anchor(i int) int {
	for i = s.nodes[i].parent; s.nodes[i].partner == unpaired; {
		i = s.nodes[i].parent
	}
	return i
}

func (s *side) sorted(nodes []int, by signature) (sorted []uint64) {
	for _, i := range nodes {
		sorted = append(sorted, by(s, i))
	}
	slices.Sort(sorted)
	return sorted
}

// without drops those of some siblings that stand unchanged on the other side, but not among their counterparts.
func (s *side) without(siblings []int, other *side, counterparts []int) []int {
	near := map[uint64]int{}
	for _, i := range other.unpairedOf(counterparts) {
		near[other.nodes[i].exact]++
	}
	return slices.DeleteFunc(slices.Clone(siblings), func(i int) bool { return other.free[s.nodes[i].exact] > near[s.nodes[i].exact] })
}
