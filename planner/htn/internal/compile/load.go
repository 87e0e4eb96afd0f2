// Package compile checks the description of a domain, and turns it into a program.
package compile

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Load compiles domains into a library along with trees, all or none. A dry run only finds the mistakes.
// If it fails, the caller must take back the keys that it has declared.
func Load(l *program.Library, sources []*spec.Domain, with []bt.Definition, dry bool) error {
	defer l.EndLoad()
	var faults bt.Errors
	terms := 0
	domains, programs := make([]*program.Domain, len(sources)), make([]*program.Program, len(sources))
	with = slices.Clone(with)
	for i, source := range sources {
		name := source.Name
		c := newCompiler(source, l.Trees().Schema())
		c.terms, c.defaulted = terms, l.Domain(name.Value).GivenKeys()
		domains[i] = l.Declare(name.Value)
		if slices.ContainsFunc(sources[:i], func(other *spec.Domain) bool { return other.Name.Value == name.Value }) {
			c.refuse(name.At, "domain %q is defined twice", name.Value)
			faults = append(faults, c.faults...)
			continue
		}
		if l.Runnable() {
			root := bt.Builtin("Plan").With("domain", name.Value).With("repeat", "true").At(name.At)
			with = append(with, bt.Definition{Name: program.TreeName(name.Value), Root: root, At: name.At})
		}
		programs[i] = c.compile()
		faults = append(faults, c.faults...)
		with = append(with, c.trees...)
		terms = c.terms
	}
	load := l.Trees().Load
	if dry || len(faults) > 0 {
		load = l.Trees().Check
	}
	var more bt.Errors
	errors.As(load(with...), &more)
	faults = append(faults, more...)
	if len(faults) > 0 {
		return faults[:min(len(faults), bt.MaxErrors)]
	}
	if dry {
		return nil
	}
	for i, source := range sources {
		linkOperators(programs[i], source, l.Trees())
		l.Install(domains[i], programs[i])
	}
	return nil
}

// linkOperators gives the tasks their trees, once those have been loaded.
func linkOperators(p *program.Program, source *spec.Domain, trees program.Trees) {
	for i, t := range source.Tasks {
		if len(t.Operators) > 0 {
			p.Tasks[i].Operators = trees.Tree(operatorsName(source.Name.Value, t.Name.Value))
			p.Operators = append(p.Operators, p.Tasks[i].Operators)
		}
	}
}

// operatorsName is the name of the tree that a primitive task runs.
func operatorsName(domain, task string) string { return domain + "/" + task }
