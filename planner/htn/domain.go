package htn

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// Limits end a search that would take too long, or never end. A zero field means its default.
type Limits struct {
	// Work is in units of about 10 ns, and is 100,000 by default. Scheduling may take as much again.
	Work int
	// Depth is how deep tasks may nest, 128 by default.
	Depth int
	// Size is the most tasks in a plan, compound ones included: 1,024 by default, and at most 4,096.
	Size int
}

// maxSize is the most tasks in a plan that can be scheduled.
const maxSize = 4096

func (l Limits) complete() Limits {
	return Limits{cmp.Or(l.Work, 100_000), cmp.Or(l.Depth, 128), cmp.Or(l.Size, 1024)}
}

// Domain is a compiled domain, which any number of planners and goroutines may share. It stays the same Domain when
// its name is loaded again; searches and plans keep the version that they began with.
type Domain struct {
	name    string
	tree    *bt.Tree
	schema  *blackboard.Schema
	current atomic.Pointer[program]
	history atomic.Pointer[[]*program] // lets saved state find its version
}

// Name returns the name that the domain was defined with.
func (d *Domain) Name() string { return d.name }

// Tree returns a tree that is nothing but a repeating Plan node for the domain. It is nil in a library that only plans.
func (d *Domain) Tree() *bt.Tree { return d.tree }

// Limits returns those of each search, with the defaults filled in.
func (d *Domain) Limits() Limits { return d.current.Load().limits }

// defaulted returns the keys of the facts that are given. The domain may be nil.
func (d *Domain) defaulted() map[blackboard.Slot]bool {
	keys := map[blackboard.Slot]bool{}
	if d != nil {
		p := d.current.Load()
		for _, m := range p.mirrors {
			keys[m.key.Slot] = bitset(p.given).has(m.bit)
		}
	}
	return keys
}

func (d *Domain) versions() []*program {
	if all := d.history.Load(); all != nil {
		return *all
	}
	return nil
}

func (d *Domain) find(fingerprint uint64) *program {
	for _, p := range d.versions() {
		if p.fingerprint == fingerprint {
			return p
		}
	}
	return nil
}

// adopt makes p, or an earlier version that is the same, the current one.
func (d *Domain) adopt(p *program) {
	if d.find(p.fingerprint) == nil {
		p.domain = d
		all := append(slices.Clip(d.versions()), p)
		d.history.Store(&all)
	}
	d.current.Store(d.find(p.fingerprint))
}

var errDamaged = errors.New("a saved plan does not fit its domain")

// codeProgram saves or restores which version of which domain p is, and reports whether there was one.
// It restores nil if that version is gone.
func codeProgram(c *wire.Coder, p **program, domains []*Domain) (saved bool) {
	var fingerprint uint64
	if saved = *p != nil; saved {
		fingerprint = (*p).fingerprint
	}
	if c.Bool(&saved); saved {
		c.Word(&fingerprint)
	}
	if c.Reading() {
		*p = nil
		for i := 0; saved && i < len(domains) && *p == nil; i++ {
			*p = domains[i].find(fingerprint)
		}
	}
	return saved
}
