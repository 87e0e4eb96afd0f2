package htn

import (
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/wire"
)

// Code saves or restores the planner, even in mid-search, as part of a game's kept state. Domains are its library's.
//
// Only the request and the work spent are saved, and restoring does that work again. If the domain has changed since,
// the planner is restored as [Idle].
func (p *Planner) Code(c *wire.Coder, domains []*Domain) { p.core.Code(c, cores(domains)) }

// Code saves or restores the plan, as part of a game's kept state. Domains are its library's.
// If its domain has changed since, it is restored as no plan.
func (p *Plan) Code(c *wire.Coder, domains []*Domain) { p.core().Code(c, cores(domains)) }

// cores is inlined, so that a few domains need no allocation.
func cores(domains []*Domain) []*program.Domain {
	all := make([]*program.Domain, 0, 32)
	for _, d := range domains {
		all = append(all, d.core())
	}
	return all
}
