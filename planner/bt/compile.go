package bt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/suggest"
)

// compiler turns one definition, which has been measured, into a program.
type compiler struct {
	*loader
	job          *job
	nodes        []interp.Node
	parallelSafe bool
	parts        map[int]Error // by node, where a mistake in a part of a machine is reported
	kinds        map[int]*kind // by node
	hash         *xxhash.Digest
	ancestors    []string
	path         []string
	outline      saved.Compiled
	callName     string // that of the call of a subtree, which its root takes
}

func (ld *loader) compile(j *job) *interp.Source {
	c := &compiler{loader: ld, job: j, hash: xxhash.New(), nodes: make([]interp.Node, 0, j.nodes), parallelSafe: true, parts: map[int]Error{}}
	c.kinds = map[int]*kind{}
	under := interp.OpSequence
	if j.detached {
		under = interp.OpUnknown
	}
	c.add(j.Root, "", rootScope(j.Definition, ld.library.Schema(), j.detached), under)
	if !c.stopped {
		interp.AssembleMachines(c.nodes, j.detached, c.refusePart)
	}
	if len(ld.faults) > 0 || j.detached {
		return nil
	}
	return &interp.Source{Nodes: c.nodes, Outline: c.outline, Fingerprint: c.hash.Sum64(), ParallelSafe: c.parallelSafe}
}

func (c *compiler) report(e Error) {
	e.Tree, e.Path = c.job.Name, strings.Join(c.path, " > ")
	c.refuse(e)
}

// add appends a node and its descendants.
func (c *compiler) add(d Node, ordinal string, s *scope, under interp.Op) {
	if c.stopped {
		return
	}
	if d.label != "" {
		ordinal = fmt.Sprintf(" %q", d.label)
	}
	c.path = append(c.path, d.name()+ordinal)
	p := &Ports{
		node: d, tree: c.job.Name, schema: c.library.Schema(), scope: s, ancestors: c.ancestors, under: under,
		detached: c.job.detached, report: c.report,
	}
	first := len(c.nodes)
	c.nodes = append(c.nodes, wrappers(p)...)
	last := len(c.nodes)
	for _, n := range c.nodes[first:] {
		c.describe(saved.Node{Kind: n.Shown.Kind}, saved.Source{}, []*reading{p.declared(n.Shown.Kind)})
	}
	switch k, callee := c.resolve(d); {
	case callee != nil:
		if last > first {
			c.outline.Sources[last-1].EndsCall = true
		}
		c.inline(p, callee)
	case k == nil:
		p.Refuse(fmt.Sprintf("unknown node %q%s", d.kind, suggest.Hint(d.kind, c.names(true))))
		c.addChildren(d.children, d.kind, s, interp.OpUnknown)
	case k.role == RoleSubtree:
		if name, _ := p.subtree(); name.text != "" {
			p.check(name, fmt.Errorf("unknown tree %q%s", name.text, suggest.Hint(name.text, c.names(false))))
		}
	default:
		last = c.build(p, k) + 1
	}
	for i := first; i < last; i++ {
		c.nodes[i].End = int32(len(c.nodes))
	}
	c.path = c.path[:len(c.path)-1]
}

// names lists the definitions, and if asked the kinds before them.
func (c *compiler) names(kinds bool) (names []string) {
	if kinds {
		for _, k := range c.library.ordered {
			names = append(names, k.names()...)
		}
	}
	return append(names, slices.Sorted(maps.Keys(c.definitions))...)
}

func (c *compiler) inline(p *Ports, d *Definition) {
	if len(p.readings) > 0 { // its conditions, if any; the call itself leaves no trace
		c.record(p, "")
	}
	if !sameName(p.node.name(), subtreeKind) {
		p.node = p.node.With(subtreePort, d.Name)
	}
	_, autoremap := p.subtree()
	p.checkChildren()
	s := p.bind(d, autoremap)
	bytes := 0
	for _, a := range s.arguments {
		bytes += growthCost * max(len(a.term)-len(a.text), 0)
	}
	c.charge(c.job, bytes)
	c.path[len(c.path)-1] = fmt.Sprintf("%s %q", subtreeKind, d.Name)
	if !slices.ContainsFunc(d.Params, func(param Param) bool { return param.Name == labelPort }) {
		c.callName = cmp.Or(c.callName, p.node.identity())
	}
	root := len(c.nodes)
	c.add(d.Root, "", s, p.under)
	if root < len(c.nodes) && c.nodes[root].Shown != nil {
		c.nodes[root].Shown.Subtree = d.Name
	}
}

// build appends a node of a kind with its descendants, and returns its index.
func (c *compiler) build(p *Ports, k *kind) (index int) {
	c.parallelSafe = c.parallelSafe && k.ParallelSafe
	p.parallelSafe = k.ParallelSafe
	var n interp.Node
	commons := len(p.readings)
	p.named = nil
	k.make(p, &n)
	shown := p.outline(p.node.name(), k.role, p.readings[commons:], slices.Concat(p.named, n.Reads))
	shown.Label, n.Shown = p.node.label, &shown
	if p.shown != nil {
		*p.shown = shown
	}
	site := hidden.Of(p).Site()
	n.Site = interp.Site{Tree: site.Tree, Node: site.Node, At: interp.Position(site.At)}
	if report := c.library.shield; report != nil {
		n.Shield(func(a interp.Agent, cause any) { report(a, site, cause) })
	}
	p.refuseUndeclared()
	p.checkChildren()
	c.record(p, fmt.Sprint(c.library.spell(k, k.name), len(p.node.children), n.Size))
	c.addAgentGate(p, shown)
	c.describeBuilt(p, k, &n, p.readings[commons:])
	if n.Part != nil {
		c.parts[len(c.nodes)] = Error{At: p.partAt(), Tree: c.job.Name, Path: strings.Join(c.path, " > ")}
	}
	index, c.nodes = len(c.nodes), append(c.nodes, n)
	if !k.builtin || k.Note != nil {
		c.kinds[index] = k
	}

	children, under := p.node.children, n.Op
	if len(children) > 1 && k.role != RoleComposite {
		children = []Node{Sequence(children...)}
	}
	if n.Op.Decorates() {
		under = p.under
	}
	c.addChildren(children, k.name, p.scope, under)
	c.vet(p, k, index)
	return index
}

func (c *compiler) addChildren(children []Node, parent string, s *scope, under interp.Op) {
	c.ancestors = append(c.ancestors, parent)
	for i, child := range children {
		ordinal := ""
		if len(children) > 1 {
			ordinal = fmt.Sprintf(" (child %d)", i+1)
		}
		c.add(child, ordinal, s, under)
	}
	c.ancestors = c.ancestors[:len(c.ancestors)-1]
}

// record adds a node to the fingerprint, and charges for its ports as they are with arguments filled in.
func (c *compiler) record(p *Ports, shape string) {
	bytes := 0
	for _, r := range p.readings {
		fmt.Fprintf(c.hash, "%q%q", r.Name, r.plain())
		if r.given {
			bytes += len(r.written)
			if p.scope != nil {
				bytes += growthCost * max(len(r.text)-len(r.written), 0)
			}
		}
	}
	fmt.Fprintf(c.hash, "%q;", shape)
	c.charge(c.job, bytes)
}

func (p *Ports) checkChildren() {
	var needs string
	switch count := len(p.node.children); {
	case count >= p.least && (count <= p.most || p.most == Unlimited):
		return
	case p.most == 0:
		needs = "takes no children"
	case p.most == Unlimited && p.least == 1:
		needs = "needs a child"
	case p.most == Unlimited:
		needs = fmt.Sprintf("needs at least %d children, but has %d", p.least, count)
	case p.most == p.least:
		needs = fmt.Sprintf("needs exactly %d children, but has %d", p.least, count)
	default:
		needs = fmt.Sprintf("needs %d to %d children, but has %d", p.least, p.most, count)
	}
	p.refuseAt(p.node.at, p.node.name()+" "+needs)
}
