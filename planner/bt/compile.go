package bt

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Limits on one tree.
const (
	MaxNodes = 1 << 16
	MaxDepth = 256
)

// Compile checks a description and turns it into a tree. The error lists every mistake, with its place.
func (l *Library[A]) Compile(name string, root Node) (*Tree, error) {
	if slices.ContainsFunc(l.trees, func(t *Tree) bool { return t.name == name }) {
		return nil, fmt.Errorf("tree %q is defined already", name)
	}
	c := compiler[A]{library: l, name: name, parallelSafe: true, hash: xxhash.New(), faults: slices.Clone(l.faults)}
	c.add(root, "", false)
	if len(c.faults) > 0 {
		return nil, errors.Join(c.faults...)
	}
	t := &Tree{
		name: name, index: len(l.trees), fingerprint: c.hash.Sum64(), parallelSafe: c.parallelSafe,
		schema: l.schema, words: c.layOut(), program: &c.program,
	}
	l.trees = append(l.trees, t)
	return t, nil
}

type compiler[A any] struct {
	program[A]
	library      *Library[A]
	name         string
	parallelSafe bool
	hash         *xxhash.Digest
	ancestors    []string
	path         []string
	faults       []error
	tooLarge     bool
}

func (c *compiler[A]) refuse(message string) {
	c.faults = append(c.faults, fmt.Errorf("tree %q, at %s: %s", c.name, strings.Join(c.path, " > "), message))
}

// add appends a node and its descendants. headsBranch is true if only decorators lie between it and a Selector.
func (c *compiler[A]) add(d Node, ordinal string, headsBranch bool) {
	if c.tooLarge {
		return
	}
	if c.tooLarge = len(c.nodes) == MaxNodes || len(c.path) == MaxDepth; c.tooLarge {
		c.faults = append(c.faults, fmt.Errorf("tree %q has over %d nodes or %d levels", c.name, MaxNodes, MaxDepth))
		return
	}
	c.path = append(c.path, d.kind+ordinal)
	n, name := c.build(&d, headsBranch)
	fmt.Fprintf(c.hash, "%q%q%d,%d;", name, d.ports, len(d.children), n.size)

	i := len(c.nodes)
	c.nodes = append(c.nodes, n)
	c.ancestors = append(c.ancestors, name)
	for k, child := range d.children {
		ordinal := ""
		if len(d.children) > 1 {
			ordinal = fmt.Sprintf(" (child %d)", k+1)
		}
		c.add(child, ordinal, n.op == opSelector || n.decorates() && headsBranch)
	}
	c.ancestors, c.path = c.ancestors[:len(c.ancestors)-1], c.path[:len(c.path)-1]
	c.nodes[i].end = int32(len(c.nodes))
}

// build makes one node, and wraps d's children in a Sequence if it takes a single child.
func (c *compiler[A]) build(d *Node, headsBranch bool) (n node[A], name string) {
	k, err := c.library.find(d.kind)
	if err != nil {
		c.refuse(err.Error())
		n.op = opSelector // allows its children the most, so they raise no errors of this one's making
		return n, d.kind
	}
	c.parallelSafe = c.parallelSafe && k.parallelSafe
	p := &Ports{
		given: d.ports, scope: c.library.schema.Lookup, ancestors: c.ancestors,
		parallelSafe: k.parallelSafe, report: c.refuse,
	}
	before := len(c.faults)
	k.build(p, &n)

	switch k.role {
	case roleCondition:
		if len(d.children) == 0 {
			n.op = opTest
			p.refuseObserving()
			break
		}
		n.observe(p, k.traits, headsBranch, len(c.faults) == before)
	case roleService:
		n.op, n.size = opService, 1
		n.number = p.AtLeast(0, "interval", "0.5", "Seconds between calls.")
		n.deviation = p.AtLeast(0, "deviation", "0", "The most that is added or taken at random.")
		c.services = append(c.services, int32(len(c.nodes)))
	}
	p.refuseUndeclared()

	gathers := n.hooks != nil && n.hooks.gather != nil
	switch count := len(d.children); {
	case k.role == roleTask && !gathers && count > 0:
		c.refuse("a task takes no children")
	case count == 0 && (gathers || k.role >= roleService):
		c.refuse("it needs a child")
	case count > 1 && k.role != roleComposite:
		d.children = []Node{Sequence(d.children...)}
	}
	return n, k.name
}

func (p *Ports) refuseObserving() {
	if p.Choice("abort", abortNames, "") != int(None) {
		p.Refuse("only a condition with children can abort; give it its branch with Then")
	}
}

// observe makes n a guard. sound is false if its ports were refused, which leaves its reads unknown.
func (n *node[A]) observe(p *Ports, t traits, headsBranch, sound bool) {
	n.op, n.poll, n.reads = opGuard, t.poll, slices.Concat(p.reads, t.reads)
	n.abort = Abort(p.Choice("abort", abortNames, "Which running branches a change interrupts."))
	n.onValue = p.Choice("notify", []string{"result", "value"}, "What counts as a change.") == 1
	for _, key := range n.reads {
		n.watch |= key.Mask()
	}
	switch {
	case n.abort == None:
		return
	case n.abort&LowerPriority != 0 && !headsBranch:
		p.Refuse(fmt.Sprintf("abort %v needs the condition to head a branch of a Selector; here only None and Self are legal", n.abort))
	case sound && n.watch == 0 && n.poll == 0:
		p.Refuse("an observed condition must read a key; define it with bt.Reads or bt.Polled")
	}
	n.size = 1
	if n.onValue {
		n.size = 2
	}
}
