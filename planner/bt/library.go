package bt

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/suggest"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Library is the vocabulary of a game's trees, and the trees compiled from it. It is not safe for concurrent
// use, but its trees are.
type Library[A any] struct {
	schema *blackboard.Schema
	kinds  map[string]*kind[A]
	trees  []*Tree
	faults []error
}

// role decides how many children a kind takes, and which ports it has besides its own.
type role uint8

const (
	roleTask role = iota
	roleCondition
	roleService
	roleDecorator
	roleComposite
)

// kind is a type of node. Its build reads the ports of one use and fills in the compiled node.
type kind[A any] struct {
	name  string
	role  role
	build func(p *Ports, n *node[A])
	traits
}

type traits struct {
	doc          string
	parallelSafe bool
	reads        []blackboard.Slot
	poll         clock.Time
}

// Option adds to a node's definition.
type Option func(*traits)

// Doc describes the node to designers.
func Doc(text string) Option { return func(t *traits) { t.doc = text } }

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
	l := &Library[A]{schema: schema, kinds: map[string]*kind[A]{}}
	l.defineBuiltins()
	return l
}

// Err reports every definition that was refused. [Library.Compile] reports them too.
func (l *Library[A]) Err() error { return errors.Join(l.faults...) }

// Trees returns the compiled trees, oldest first. The caller must not change the slice.
func (l *Library[A]) Trees() []*Tree { return l.trees }

// Task defines a task with no ports and no memory. It is called each tick until it stops returning Running.
func (l *Library[A]) Task(name string, tick func(A) Status, options ...Option) Node {
	return l.define(name, roleTask, options, func(p *Ports, n *node[A]) {
		n.op, n.call, n.size = opTask, tick, 1
		p.need(tick != nil)
	})
}

// Condition defines a test. build runs for each use in a tree: it reads the ports and returns the test,
// which must change nothing.
func (l *Library[A]) Condition(name string, build func(*Ports) func(A) bool, options ...Option) Node {
	return l.define(name, roleCondition, options, func(p *Ports, n *node[A]) {
		n.test = build(p)
		p.need(n.test != nil)
	})
}

// Service defines work that is done on entering a branch, and then at intervals while the branch runs.
// build runs for each use in a tree: it reads the ports and returns the work.
func (l *Library[A]) Service(name string, build func(*Ports) func(A), options ...Option) Node {
	return l.define(name, roleService, options, func(p *Ports, n *node[A]) {
		n.serve = build(p)
		p.need(n.serve != nil)
	})
}

func (l *Library[A]) define(name string, r role, options []Option, build func(*Ports, *node[A])) Node {
	k := &kind[A]{name: name, role: r, build: build}
	for _, apply := range options {
		apply(&k.traits)
	}
	switch taken := l.kinds[fold(name)]; {
	case fold(name) == "":
		l.faults = append(l.faults, errors.New("a node's name is empty"))
	case taken != nil:
		l.faults = append(l.faults, fmt.Errorf("node %q: %q is defined already", name, taken.name))
	default:
		l.kinds[fold(name)] = k
	}
	return Use(name)
}

func (l *Library[A]) find(name string) (*kind[A], error) {
	if k := l.kinds[fold(name)]; k != nil {
		return k, nil
	}
	var names []string
	for _, key := range slices.Sorted(maps.Keys(l.kinds)) {
		names = append(names, l.kinds[key].name)
	}
	return nil, fmt.Errorf("unknown node %q%s", name, suggest.Hint(name, names))
}

// fold makes the names of nodes and ports match whatever their case.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
