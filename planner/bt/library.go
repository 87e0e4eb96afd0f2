package bt

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Library is the vocabulary of a game's trees, and the trees compiled from it. It is not safe for concurrent
// use, but its trees are.
type Library[A any] struct {
	shield      func(A, Site, any)
	schema      *blackboard.Schema
	kinds       map[string]*kind[A] // by each folded name and alias
	ordered     []*kind[A]          // the built-in ones first
	definitions map[string]*Definition
	trees       []*Tree
	reloads     atomic.Uint64
	faults      Errors
}

// kind is a type of node. Its build reads the ports of one use and fills in the compiled node.
type kind[A any] struct {
	name    string
	role    Role
	builtin bool
	build   func(p *Ports, n *node[A])
	traits
}

type traits struct {
	doc          string
	aliases      []string
	parallelSafe bool
	reads        []blackboard.Slot
	poll         clock.Time
}

// Option adds to a node's definition.
type Option func(*traits)

// Doc describes the node to designers.
func Doc(text string) Option { return func(t *traits) { t.doc = text } }

// Aliases gives the node further names.
func Aliases(names ...string) Option {
	return func(t *traits) { t.aliases = append(t.aliases, names...) }
}

// ParallelSafe promises that the node touches only its own agent, so that it may run on any worker.
// A tree with one node that lacks this runs on the calling goroutine.
func ParallelSafe() Option { return func(t *traits) { t.parallelSafe = true } }

// Reads names a key that a condition depends on, so that it can be observed. Keys in its ports count already.
func Reads[T blackboard.Value](key blackboard.Key[T]) Option {
	return func(t *traits) { t.reads = append(t.reads, key.Slot) }
}

// Polled lets a condition that depends on more than keys be observed, by testing it every so many seconds.
func Polled(seconds float64) Option {
	return func(t *traits) { t.poll = max(clock.Seconds(seconds), 1) }
}

// NewLibrary returns a library of the built-in nodes, for trees over the keys of schema.
func NewLibrary[A any](schema *blackboard.Schema) *Library[A] {
	l := &Library[A]{schema: schema, kinds: map[string]*kind[A]{}, definitions: map[string]*Definition{}}
	l.defineComposites()
	l.defineMachines()
	l.defineDecorators()
	l.defineLeaves()
	l.MarkBuiltin()
	return l
}

// Err reports every definition that was refused. Compiling reports them too.
func (l *Library[A]) Err() error { return slices.Clone(l.faults).orNil() }

// Trees returns the compiled trees, oldest first. The caller must not change the slice.
func (l *Library[A]) Trees() []*Tree { return l.trees }

// Tree returns the compiled tree of that name, or nil.
func (l *Library[A]) Tree(name string) *Tree {
	if i := slices.IndexFunc(l.trees, func(t *Tree) bool { return t.name == name }); i >= 0 {
		return l.trees[i]
	}
	return nil
}

// Schema returns the keys that trees are compiled against.
func (l *Library[A]) Schema() *blackboard.Schema { return l.schema }

// Reloads counts the calls of [Library.Load] that replaced something. When it changes, tick every sleeping cursor.
// It is safe for concurrent use.
func (l *Library[A]) Reloads() uint64 { return l.reloads.Load() }

// Task defines a task with no ports and no memory. It is called each tick until it stops returning Running.
func (l *Library[A]) Task(name string, tick func(A) Status, options ...Option) Node {
	return l.define(name, RoleTask, options, func(p *Ports, n *node[A]) {
		n.op, n.call, n.size = opTask, tick, 1
		p.need(tick != nil)
	})
}

// Condition defines a test. build runs for each use in a tree: it reads the ports and returns the test,
// which must change nothing.
func (l *Library[A]) Condition(name string, build func(*Ports) func(A) bool, options ...Option) Node {
	return l.define(name, RoleCondition, options, func(p *Ports, n *node[A]) {
		n.test = build(p)
		p.need(n.test != nil)
	})
}

// Service defines work that is done on entering a branch, and then at intervals while the branch runs.
// build runs for each use in a tree: it reads the ports and returns the work.
func (l *Library[A]) Service(name string, build func(*Ports) func(A), options ...Option) Node {
	return l.define(name, RoleService, options, func(p *Ports, n *node[A]) {
		n.serve = build(p)
		p.need(n.serve != nil)
	})
}

func (l *Library[A]) define(name string, r Role, options []Option, build func(*Ports, *node[A])) Node {
	k := &kind[A]{name: name, role: r, build: build}
	for _, apply := range options {
		apply(&k.traits)
	}
	l.register(k)
	return Use(name)
}

func (l *Library[A]) refuse(message string) { l.faults = append(l.faults, &Error{Message: message}) }

// make builds one use of the kind, with the ports and the limits on children that its role adds.
func (k *kind[A]) make(p *Ports, n *node[A]) {
	switch k.role {
	case RoleCondition:
		p.most = Unlimited
	case RoleService, RoleDecorator, RoleComposite:
		p.least, p.most = 1, Unlimited
	}
	k.build(p, n)
	switch k.role {
	case RoleCondition:
		n.observe(p, k.traits)
	case RoleService:
		n.op, n.size = opService, 1
		n.number = p.AtLeast(0, "interval", "0.5", "Seconds between calls.")
		n.deviation = p.deviation()
	}
	n.watch |= p.takeReads()
}
