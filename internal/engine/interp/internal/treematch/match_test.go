package treematch

import (
	"fmt"
	"slices"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/rng"
)

// grow appends a random branch, made of few enough words that many nodes look alike.
func grow(r *rng.Stream, nodes []saved.Node, parent, depth int) []saved.Node {
	port := []saved.Port{{Name: "code", Text: fmt.Sprintf("key%d > %d", r.IntN(2), r.IntN(3))}}
	if depth == 0 || r.IntN(3) == 0 {
		return append(nodes, saved.Node{Parent: parent, Kind: []string{"Wait", "Script"}[r.IntN(2)], Ports: port})
	}
	own := len(nodes)
	nodes = append(nodes, saved.Node{Parent: parent, Kind: []string{"Sequence", "If"}[r.IntN(2)], Ports: port})
	for range 1 + r.IntN(4) {
		nodes = grow(r, nodes, own, depth-1)
	}
	return nodes
}

func same(word string) string { return word }

func TestEveryNodeStaysItselfThroughNewNumbers(t *testing.T) {
	for seed := range uint64(500) {
		r := rng.Stream(seed)
		old := grow(&r, nil, -1, 4)
		now := slices.Clone(old)
		for i := range now {
			if r.IntN(3) == 0 {
				now[i].Ports = []saved.Port{{Name: "code", Text: fmt.Sprint(now[i].Ports[0].Text, 1+i)}}
			}
		}
		m := New(old, now, same)
		for i := range old {
			if edited := old[i].Ports[0] != now[i].Ports[0]; m.Now(i) != i || m.Edited(i) != edited {
				t.Fatalf("seed %d: node %d is now %d, and edited: %v", seed, i, m.Now(i), m.Edited(i))
			}
		}
	}
}

func TestNoNodeHasTwoPartnersAndANameHolds(t *testing.T) {
	for seed := range uint64(500) {
		r := rng.Stream(seed)
		old, now := grow(&r, nil, -1, 3), grow(&r, nil, -1, 3)
		a, b := r.IntN(len(old)), r.IntN(len(now))
		old[a].Name, now[b].Name, now[b].Kind = "pin", "pin", old[a].Kind
		m, taken := New(old, now, same), map[int]bool{}
		for i := range old {
			if partner := m.Now(i); partner >= 0 && taken[partner] || i == a && partner != b {
				t.Fatalf("seed %d: node %d is now %d", seed, i, partner)
			}
			taken[m.Now(i)] = true
		}
	}
}
