package bt

import (
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Library is the vocabulary of a game's trees, and the trees compiled from it. A is what its nodes take as their agent.
// It is not safe for concurrent use, but its trees are.
type Library[A any] struct{ library }

// NewLibrary returns a library of the built-in nodes, for trees over the keys of schema.
func NewLibrary[A any](schema *blackboard.Schema) *Library[A] {
	l := new(Library[A])
	l.init(schema, reflect.TypeFor[A]())
	return l
}

// Task defines a task with no ports and no memory. It is called each tick until it stops returning Running.
func (l *Library[A]) Task(name string, tick func(A) Status, options ...Option) Node {
	return l.task(name, erase(tick), options)
}

// Condition defines a test. build runs for each use in a tree: it reads the ports and returns the test,
// which must change nothing.
func (l *Library[A]) Condition(name string, build func(*Ports) func(A) bool, options ...Option) Node {
	return l.condition(name, func(p *Ports) func(interp.Agent) bool { return erase(build(p)) }, options)
}

// Service defines work that is done on entering a branch, and then at intervals while the branch runs.
// build runs for each use in a tree: it reads the ports and returns the work.
func (l *Library[A]) Service(name string, build func(*Ports) func(A), options ...Option) Node {
	return l.service(name, func(p *Ports) func(interp.Agent) { return eraseAction(build(p)) }, options)
}

// library is a Library without its type of agent.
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

func (l *library) init(schema *blackboard.Schema, agent reflect.Type) {
	l.shared = interp.Library{Schema: schema, KindName: l.canonical, Written: l.written}
	l.shared.SetAgentType(agent)
	l.kinds, l.definitions, l.uses = map[string]*kind{}, map[string]*Definition{}, map[string]map[string]bool{}
	l.defineComposites()
	l.defineMachines()
	l.defineDecorators()
	l.defineLeaves()
	l.MarkBuiltin()
}

// kind is a type of node. Its build reads the ports of one use and fills in the compiled node.
type kind struct {
	name    string
	role    Role
	builtin bool
	build   func(p *Ports, n *interp.Node)
	traits
}

// Err reports every definition that was refused. Compiling reports them too.
func (l *library) Err() error { return slices.Clone(l.faults).orNil() }

// Trees returns the compiled trees, oldest first. The caller must not change the slice.
func (l *library) Trees() []*Tree { return l.trees }

// Tree returns the compiled tree of that name, or nil.
func (l *library) Tree(name string) *Tree {
	if i := slices.IndexFunc(l.trees, func(t *Tree) bool { return t.Name() == name }); i >= 0 {
		return l.trees[i]
	}
	return nil
}

// Schema returns the keys that trees are compiled against.
func (l *library) Schema() *blackboard.Schema { return l.shared.Schema }

// Reloads counts the calls of [Library.Load] that replaced something. When it changes, tick every sleeping cursor.
// It is safe for concurrent use.
func (l *library) Reloads() uint64 { return l.reloads.Load() }

func (l *library) define(name string, r Role, options []Option, build func(*Ports, *interp.Node)) Node {
	k := &kind{name: name, role: r, build: build}
	for _, apply := range options {
		apply(&k.traits)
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
	case RoleService:
		n.Op, n.Size = interp.OpService, 1
		n.Number = interp.Number(p.AtLeast(0, "interval", "0.5", "Seconds between calls."))
		n.Deviation = p.deviation()
	}
	n.Watch |= p.takeReads()
}

func (l *library) task(name string, tick func(interp.Agent) Status, options []Option) Node {
	return l.define(name, RoleTask, options, func(p *Ports, n *interp.Node) {
		n.Op, n.Call, n.Size = interp.OpTask, tick, 1
		p.need(tick != nil)
	})
}

func (l *library) condition(name string, build func(*Ports) func(interp.Agent) bool, options []Option) Node {
	return l.define(name, RoleCondition, options, func(p *Ports, n *interp.Node) {
		n.Test = build(p)
		p.need(n.Test != nil)
	})
}

func (l *library) service(name string, build func(*Ports) func(interp.Agent), options []Option) Node {
	return l.define(name, RoleService, options, func(p *Ports, n *interp.Node) {
		n.Serve = build(p)
		p.need(n.Serve != nil)
	})
}
