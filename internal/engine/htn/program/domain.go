package program

import (
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Domain is a name with every [Program] that has been compiled for it. Package htn's Domain has the same fields, so
// that pointers convert; they must stay unexported.
type Domain struct {
	name    string
	tree    *bt.Tree
	schema  *blackboard.Schema
	current atomic.Value // a *Program
	history atomic.Value // a []*Program, which lets saved state find its version
}

// Name returns the name that the domain was defined with.
func (d *Domain) Name() string { return d.name }

// Tree returns a tree that is nothing but a repeating Plan node for the domain. It is nil in a library that only plans.
func (d *Domain) Tree() *bt.Tree { return d.tree }

// Schema returns that of the keys that the domain uses.
func (d *Domain) Schema() *blackboard.Schema { return d.schema }

// Current returns the version that new searches use.
func (d *Domain) Current() *Program {
	p, _ := d.current.Load().(*Program)
	return p
}

// Fingerprint is a hash of all in the domain that can change a plan.
func (d *Domain) Fingerprint() uint64 { return d.Current().Fingerprint }

// GivenKeys returns the keys of the facts that are given. The domain may be nil.
func (d *Domain) GivenKeys() map[blackboard.Slot]bool {
	keys := map[blackboard.Slot]bool{}
	if d != nil {
		p := d.Current()
		for _, m := range p.FactKeys {
			keys[m.Key.Slot] = bitset.Set(p.Given).Has(m.Bit)
		}
	}
	return keys
}

func (d *Domain) versions() []*Program {
	all, _ := d.history.Load().([]*Program)
	return all
}

// Version returns the version that has a fingerprint, or nil.
func (d *Domain) Version(fingerprint uint64) *Program {
	for _, p := range d.versions() {
		if p.Fingerprint == fingerprint {
			return p
		}
	}
	return nil
}

// adopt makes p, or an earlier version that is the same, the current one.
func (d *Domain) adopt(p *Program) {
	if d.Version(p.Fingerprint) == nil {
		p.Domain = d
		d.history.Store(append(slices.Clip(d.versions()), p))
	}
	d.current.Store(d.Version(p.Fingerprint))
}
