package bt

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// library is a Library without its type of agent. Its exported methods are documented there.
// The small ones are kept from inlining, which would copy them into every package that names a Library.
type library struct {
	shared      interp.Library
	shield      func(interp.Agent, Site, any)
	kinds       map[string]*kind // by each folded name and alias
	ordered     []*kind          // the built-in ones first
	definitions map[string]*Definition
	trees       []*Tree
	uses        map[string]map[string]bool // by tree, the definitions that it was compiled from
	reloads     atomic.Uint64
	faults      Errors
}

func newLibrary(schema *blackboard.Schema, agent interp.AgentType) *library {
	l := new(library)
	l.shared = interp.Library{Schema: schema, Agent: agent, KindName: l.canonical, Written: l.written}
	l.kinds, l.definitions, l.uses = map[string]*kind{}, map[string]*Definition{}, map[string]map[string]bool{}
	l.defineComposites()
	l.defineMachines()
	l.defineDecorators()
	l.defineLeaves()
	l.MarkBuiltin()
	return l
}

// kind is a type of node. Its build reads the ports of one use and fills in the compiled node.
type kind struct {
	name    string
	role    Role
	builtin bool
	build   func(p *Ports, n *interp.Node)
	traits
}

//go:noinline
func (l *library) Err() error { return slices.Clone(l.faults).orNil() }

func (l *library) Trees() []*Tree { return l.trees }

//go:noinline
func (l *library) Tree(name string) *Tree {
	if i := slices.IndexFunc(l.trees, func(t *Tree) bool { return t.Name() == name }); i >= 0 {
		return l.trees[i]
	}
	return nil
}

func (l *library) Schema() *blackboard.Schema { return l.shared.Schema }

func (l *library) Reloads() uint64 { return l.reloads.Load() }

//go:noinline
func (l *library) define(name string, r Role, options []Option, build func(*Ports, *interp.Node)) Node {
	k := &kind{name: name, role: r, build: build}
	for _, apply := range options {
		apply(&k.traits)
	}
	if k.Decorates {
		k.role = RoleDecorator
	}
	l.register(k)
	return Use(name)
}

func (l *library) refuse(message string) { l.faults = append(l.faults, &Error{Message: message}) }

// make builds one use of the kind, with the ports and the limits on children that its role adds.
func (k *kind) make(p *Ports, n *interp.Node) {
	switch k.role {
	case RoleCondition:
		p.most = Unlimited
	case RoleService, RoleDecorator, RoleComposite:
		p.least, p.most = 1, Unlimited
	}
	if k.Host != nil {
		n.SetHost(k.Host(p))
	} else {
		k.build(p, n)
	}
	switch k.role {
	case RoleCondition:
		p.observe(n, k.traits)
	case RoleDecorator:
		if k.Decorates {
			n.Op = interp.OpBeside
		}
	case RoleService:
		n.Op, n.Size = interp.OpService, 1
		n.Number = interp.Number(p.AtLeast(0, "interval", "0.5", "Seconds between calls."))
		n.Deviation = p.deviation()
	}
	n.Watch |= p.takeReads()
	p.agents.mark(n)
}

//go:noinline
func (l *library) task(name string, tick func(interp.Agent) Status, options []Option) Node {
	return l.define(name, RoleTask, options, func(p *Ports, n *interp.Node) {
		n.Op, n.Call, n.Size = interp.OpTask, tick, 1
		p.need(tick != nil)
	})
}

//go:noinline
func (l *library) condition(name string, build func(*Ports) func(interp.Agent) bool, options []Option) Node {
	return l.define(name, RoleCondition, options, func(p *Ports, n *interp.Node) {
		n.Test = build(p)
		p.need(n.Test != nil)
	})
}

//go:noinline
func (l *library) service(name string, build func(*Ports) func(interp.Agent), options []Option) Node {
	return l.define(name, RoleService, options, func(p *Ports, n *interp.Node) {
		n.Serve = build(p)
		p.need(n.Serve != nil)
	})
}
