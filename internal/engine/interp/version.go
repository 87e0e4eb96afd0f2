package interp

import (
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/trace"
	"github.com/noumiso/noumiso/planner/fsm"
)

// version is one compilation of a tree. It never changes.
type version struct {
	tree         *Tree
	agentType    unsafe.Pointer
	nodes        []Node // in preorder
	words        int    // how many a cursor needs
	setWords     int    // how many of a cursor's words hold the bits of running nodes
	direct       bool   // whether any node is
	parallelSafe bool
	services     []*Node
	holes        []*hole
	slots        []string          // the name of each hole; "" for a lane of a Host
	hosts        []int             // the node of each hole
	guests       []func(int) *Tree // for each Host
	fingerprint  uint64
	// described holds a *description. A reload that changes only labels or lines replaces it.
	described atomic.Value
}

// description is a version as the inspector and a save file see it.
type description struct {
	outline *trace.Tree
	saved   *saved.Compiled
}

func (v *version) outline() *trace.Tree   { return v.described.Load().(*description).outline }
func (v *version) saved() *saved.Compiled { return v.described.Load().(*description).saved }

// Source is a tree as the compiler has built it, free of mistakes.
type Source struct {
	// Nodes are in preorder, and not yet linked.
	Nodes        []Node
	Outline      saved.Compiled
	Fingerprint  uint64
	ParallelSafe bool
}

func newVersion(t *Tree, s *Source) *version {
	v := &version{tree: t, agentType: t.library.Agent.id, nodes: s.Nodes, parallelSafe: s.ParallelSafe, fingerprint: s.Fingerprint}
	v.words = v.layOut()
	for _, h := range v.holes {
		v.slots = append(v.slots, h.text)
	}
	for i := range v.nodes {
		if host := v.nodes[i].Host; host != nil {
			v.guests = append(v.guests, host.Guest)
			v.hosts = append(v.hosts, slices.Repeat([]int{i}, host.Lanes)...)
		} else if v.nodes[i].Op == OpSlot {
			v.hosts = append(v.hosts, i)
		}
	}
	outline := s.Outline
	outline.Name = t.name
	v.relate(&outline)
	v.described.Store(&description{v.describe(), &outline})
	return v
}

// relate records each node's parent and branches, and completes the outline.
func (v *version) relate(o *saved.Compiled) {
	o.Nodes[0].Parent, v.nodes[0].parent = -1, -1
	for i := range v.nodes {
		n := &v.nodes[i]
		for c := i + 1; c < int(n.End); c = int(v.nodes[c].End) {
			o.Nodes[c].Parent, v.nodes[c].parent = i, i
			if n.child != nil && !n.gathers() && n.Op != OpTransition {
				n.branches = append(n.branches, c)
			}
		}
		if n.chart != nil {
			for id, path := range n.chart.paths[1:] {
				path[len(path)-1].state = fsm.ID(id + 1)
			}
		}
	}
	o.Digest = saved.DigestOf(o.Nodes)
}

// describe joins the nodes' descriptions.
func (v *version) describe() *trace.Tree {
	t := &trace.Tree{Name: v.tree.name, Fingerprint: v.fingerprint, Nodes: make([]trace.Node, len(v.nodes))}
	for i := range v.nodes {
		n := &v.nodes[i]
		t.Nodes[i], n.Shown = *n.Shown, nil
		t.Nodes[i].Parent, t.Nodes[i].Observes = n.parent, n.AbortsLower
		t.Nodes[i].Op, t.Nodes[i].Result = uint8(n.Op), trace.Status(n.Status)
		switch {
		case n.Op == OpTransition:
			t.Nodes[i].Awaits = n.Part.awaits()
		case n.Op <= OpHolds && int(n.End) > i+1: // its test has taken its place
			t.Nodes[i].Op = uint8(OpInvert)
		}
	}
	return t
}
