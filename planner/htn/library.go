package htn

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn/internal/compile"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Library holds a game's domains. It is not safe for concurrent use, but its domains are.
type Library program.Library

// NewLibrary returns a library whose domains use the keys of a library of trees, and its nodes as operators.
func NewLibrary[A any](nodes *bt.Library[A]) *Library {
	return (*Library)(program.NewLibrary(nodes, false))
}

func (l *Library) core() *program.Library { return (*program.Library)(l) }

// Compile checks a definition and turns it into a domain, which replaces an earlier one of its name.
// If there is any mistake it changes nothing, and returns them all as [bt.Errors].
func (l *Library) Compile(d *Definition) (*Domain, error) {
	load := func() error { return compile.Load(l.core(), []*spec.Domain{&d.spec}, nil, false) }
	if err := (*boards.Schema)(l.core().Trees().Schema()).Attempt(load); err != nil {
		return nil, err
	}
	return l.Domain(d.spec.Name.Value), nil
}

// Domain returns the domain of that name, or nil.
func (l *Library) Domain(name string) *Domain { return (*Domain)(l.core().Domain(name)) }

// Domains returns the compiled domains, oldest first.
func (l *Library) Domains() (domains []*Domain) {
	for _, d := range l.core().Domains() {
		domains = append(domains, (*Domain)(d))
	}
	return domains
}

// Domain is a compiled domain, which any number of planners and goroutines may share. It stays the same Domain when
// its name is loaded again; searches and plans keep the version that they began with.
type Domain program.Domain

func (d *Domain) core() *program.Domain { return (*program.Domain)(d) }

// Name returns the name that the domain was defined with.
func (d *Domain) Name() string { return d.core().Name() }

// Tree returns a tree that is nothing but a repeating Plan node for the domain. It is nil in a library that only plans.
func (d *Domain) Tree() *bt.Tree { return d.core().Tree() }

// Limits returns those of each search, with the defaults filled in.
func (d *Domain) Limits() Limits { return Limits(d.core().Current().Limits) }

// Limits end a search that would take too long, or never end. A zero field means its default.
type Limits struct {
	// Work is in units of about 10 ns, and is 100,000 by default. Scheduling may take as much again.
	Work int
	// Depth is how deep tasks may nest, 128 by default.
	Depth int
	// Size is the most tasks in a plan, compound ones included: 1,024 by default, and at most 4,096.
	Size int
}
