package program

import (
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Library holds a game's domains. Package htn's Library has the same fields, so that pointers convert; they must stay
// unexported.
type Library struct {
	trees    Trees
	domains  []*Domain
	loading  []*Domain
	runnable bool
}

// Trees is a bt.Library, whatever its type of agent.
type Trees interface {
	Schema() *blackboard.Schema
	Load(...bt.Definition) error
	Check(...bt.Definition) error
	Tree(name string) *bt.Tree
}

// NewLibrary returns an empty library. It is runnable if the library of trees has the Plan node.
func NewLibrary(trees Trees, runnable bool) *Library {
	return &Library{trees: trees, runnable: runnable}
}

// Trees returns the library that has the keys and the operators.
func (l *Library) Trees() Trees { return l.trees }

// Runnable reports whether trees can carry out the library's plans.
func (l *Library) Runnable() bool { return l.runnable }

// Domains returns the compiled domains, oldest first. The caller must not change the slice.
func (l *Library) Domains() []*Domain { return l.domains }

// Domain returns the domain of that name, or nil.
func (l *Library) Domain(name string) *Domain {
	if i := slices.IndexFunc(l.domains, func(d *Domain) bool { return d.name == name }); i >= 0 {
		return l.domains[i]
	}
	return nil
}

// Declare returns the domain of that name, or a new one, and lets nodes refer to it until [Library.EndLoad].
func (l *Library) Declare(name string) *Domain {
	d := l.Domain(name)
	if d == nil {
		d = &Domain{name: name, schema: l.trees.Schema()}
	}
	l.loading = append(l.loading, d)
	return d
}

// Declared returns the domains that a node can name: those that are being loaded, and then the compiled ones.
func (l *Library) Declared() []*Domain { return slices.Concat(l.loading, l.domains) }

// Install makes a program the current version of a declared domain, whose trees must have been loaded.
func (l *Library) Install(d *Domain, p *Program) {
	if l.Domain(d.name) == nil {
		d.tree = l.trees.Tree(TreeName(d.name))
		l.domains = append(l.domains, d)
	}
	d.adopt(p)
}

// EndLoad forgets the domains that have been declared but not installed.
func (l *Library) EndLoad() { l.loading = nil }

// TreeName is the name of the tree that [Domain.Tree] returns.
func TreeName(domain string) string { return "plan:" + domain }
