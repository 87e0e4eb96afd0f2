package htn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Library holds a game's domains. It is not safe for concurrent use, but its domains are.
type Library struct {
	trees    trees
	domains  []*Domain
	loading  []*Domain
	runnable bool // the library of trees has the Plan node
}

// trees is a bt.Library, whatever its type of agent.
type trees interface {
	Schema() *blackboard.Schema
	Load(...bt.Definition) error
	Check(...bt.Definition) error
	Tree(name string) *bt.Tree
}

// NewLibrary returns a library whose domains use the keys of a library of trees, and its nodes as operators.
func NewLibrary[A any](nodes *bt.Library[A]) *Library { return &Library{trees: nodes} }

// Domains returns the compiled domains, oldest first. The caller must not change the slice.
func (l *Library) Domains() []*Domain { return l.domains }

// Domain returns the domain of that name, or nil.
func (l *Library) Domain(name string) *Domain {
	if i := slices.IndexFunc(l.domains, func(d *Domain) bool { return d.name == name }); i >= 0 {
		return l.domains[i]
	}
	return nil
}

// Compile checks a definition and turns it into a domain, which replaces an earlier one of its name.
// If there is any mistake it changes nothing, and returns them all as [bt.Errors].
func (l *Library) Compile(d *Definition) (*Domain, error) {
	if err := l.trees.Schema().Attempt(func() error { return l.Load([]*spec.Domain{&d.spec}, nil, false) }); err != nil {
		return nil, err
	}
	return l.Domain(d.spec.Name.Value), nil
}

// Load compiles domains along with trees, all or none. A dry run only finds the mistakes. It is for loaders, which
// take back the keys that it declares if it fails.
func (l *Library) Load(domains []*spec.Domain, with []bt.Definition, dry bool) error {
	defer func() { l.loading = nil }()
	var faults bt.Errors
	terms := 0
	programs, with := make([]*program, len(domains)), slices.Clone(with)
	for i, d := range domains {
		c := newCompiler(d, l.trees.Schema())
		handle := l.Domain(d.Name.Value)
		if c.terms, c.defaulted = terms, handle.defaulted(); handle == nil {
			handle = &Domain{name: d.Name.Value, schema: l.trees.Schema()}
		}
		l.loading = append(l.loading, handle)
		if slices.ContainsFunc(domains[:i], func(e *spec.Domain) bool { return e.Name.Value == d.Name.Value }) {
			c.refuse(d.Name.At, "domain %q is defined twice", d.Name.Value)
			faults = append(faults, c.faults...)
			continue
		}
		if l.runnable {
			root := Run(handle.name).With("repeat", "true").At(d.Name.At)
			with = append(with, bt.Definition{Name: treeName(handle.name), Root: root, At: d.Name.At})
		}
		programs[i] = c.compile()
		faults, with, terms = append(faults, c.faults...), append(with, c.trees...), c.terms
	}
	load := l.trees.Load
	if dry || len(faults) > 0 {
		load = l.trees.Check
	}
	var more bt.Errors
	errors.As(load(with...), &more)
	if faults = append(faults, more...); len(faults) > 0 {
		return faults[:min(len(faults), bt.MaxErrors)]
	}
	for i, d := range domains {
		if !dry {
			l.install(l.loading[i], d, programs[i])
		}
	}
	return nil
}

func (l *Library) install(d *Domain, source *spec.Domain, p *program) {
	if l.Domain(d.name) == nil {
		d.tree, l.domains = l.trees.Tree(treeName(d.name)), append(l.domains, d)
	}
	for i, t := range source.Tasks {
		if len(t.Operators) > 0 {
			p.tasks[i].operators = l.trees.Tree(operatorsName(d.name, t.Name.Value))
			p.operators = append(p.operators, p.tasks[i].operators)
		}
	}
	d.adopt(p)
}

func treeName(domain string) string { return "plan:" + domain }

// operatorsName is the name of the tree that a primitive task runs.
func operatorsName(domain, task string) string { return fmt.Sprintf("%s/%s", domain, task) }
