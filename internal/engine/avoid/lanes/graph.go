package main

import (
	"fmt"
	"math"
	"slices"
)

// node is a vector of eight numbers or masks, and the instruction that makes it.
type node struct {
	instruction
	home     string // where it is in memory, if it is
	constant bool
	dropped  bool // a store that a later one overwrites
}

type instruction struct {
	op    string
	fixed string   // an immediate or an address
	args  [3]*node // in the assembler's order
}

// Operations that are not one instruction.
const (
	opLoad   = "load"
	opStore  = "store"
	opHalves = "halves" // four fields of one element, and the same of another
	opReturn = "return"
)

// graph is a kernel as code without branches.
type graph struct {
	nodes     []*node
	known     map[instruction]*node
	stores    map[string]*node // the latest to each address
	constants *[]uint32
	params    []string
	gather    gather
	returns   bool
}

// gather is how each lane finds its element of a slice.
type gather struct {
	slice, index address
	size         int64
}

func newGraph(constants *[]uint32) *graph {
	return &graph{known: map[instruction]*node{}, stores: map[string]*node{}, constants: constants}
}

func (g *graph) add(op, fixed string, args ...*node) *node {
	in := instruction{op: op, fixed: fixed}
	copy(in.args[:], args)
	if g.known[in] == nil || op == opStore {
		g.known[in] = &node{instruction: in}
		g.nodes = append(g.nodes, g.known[in])
	}
	return g.known[in]
}

// binary returns a op b.
func (g *graph) binary(op string, a, b *node) *node { return g.add(op, "", b, a) }

func (g *graph) bits(x uint32) *node {
	if !slices.Contains(*g.constants, x) {
		*g.constants = append(*g.constants, x)
	}
	n := g.add(opLoad, fmt.Sprintf("k<>+%d(SB)", 32*slices.Index(*g.constants, x)))
	n.constant = true
	return n
}

func (g *graph) sign() *node       { return g.bits(1 << 31) }
func (g *graph) not(a *node) *node { return g.binary("VXORPS", a, g.bits(math.MaxUint32)) }

func (g *graph) choose(mask, yes, no *node) *node {
	switch {
	case yes == no:
		return yes
	case mask.op == "VXORPS" && mask.args[0] == g.bits(math.MaxUint32):
		return g.choose(mask.args[1], no, yes)
	case no == g.bits(0):
		return g.binary("VANDPS", mask, yes)
	case yes == g.bits(0):
		return g.binary("VANDNPS", mask, no)
	}
	return g.add("VBLENDVPS", "", mask, yes, no)
}

// extreme is Go's min or max. Of two zeros the instruction gives the second, whereas Go goes by their signs.
func (g *graph) extreme(name string, a, b *node) *node {
	op, join := "VMINPS", "VORPS"
	if name == "max" {
		op, join = "VMAXPS", "VANDPS"
	}
	if b.constant && (name == "max" || b != g.bits(0)) {
		return g.binary(op, a, b)
	}
	return g.binary(join, g.binary(op, a, b), g.binary(op, b, a))
}

func (g *graph) load(at address) *node {
	if store := g.stores[at.String()]; store != nil {
		return store.args[0]
	}
	return g.add(opLoad, at.String())
}

func (g *graph) store(at address, n *node) {
	if old := g.stores[at.String()]; old != nil {
		old.dropped = true
	}
	g.stores[at.String()] = g.add(opStore, at.String(), n)
}

// field returns a field of each lane's element. Transposing four fields at a time is quicker than gathering one.
func (g *graph) field(offset int64) *node {
	first := min(offset&^15, g.gather.size-16)
	var rows [4]*node
	for i := range rows {
		rows[i] = g.add(opHalves, fmt.Sprint(address{elements[i], first}, " ", address{elements[i+4], first}))
	}
	column := (offset - first) / 4
	op := [...]string{"VUNPCKLPS", "VUNPCKHPS"}[column/2]
	top, bottom := g.binary(op, rows[0], rows[1]), g.binary(op, rows[2], rows[3])
	return g.add("VSHUFPS", [...]string{"$0x44", "$0xee"}[column%2], bottom, top)
}

// live returns the nodes that a result depends on, in order.
func (g *graph) live() []*node {
	needed := map[*node]bool{}
	for _, n := range slices.Backward(g.nodes) {
		needed[n] = needed[n] || n.op == opReturn || n.op == opStore && !n.dropped
		if needed[n] {
			for _, arg := range n.args {
				needed[arg] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(g.nodes), func(n *node) bool { return !needed[n] })
}
