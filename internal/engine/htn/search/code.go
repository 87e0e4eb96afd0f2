package search

import (
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// Code saves or restores the planner, even in mid-search; domains are its library's.
//
// Only the request and the work spent are saved, and restoring does that work again. If the domain has changed since,
// the planner is restored as [Idle].
func (p *Planner) Code(c *wire.Coder, domains []*program.Domain) {
	version, work := p.Program, p.Spent
	if p.outcome == Idle {
		version = nil
	}
	if c.Reading() {
		p.outcome = Idle
	}
	if !program.Code(c, &version, domains) {
		return
	}
	wire.Int(c, &work)
	wire.Int(c, &p.agents)
	wire.Int(c, &p.root)
	wire.Ints(c, &p.arguments)
	c.Bool(&p.rivalled)
	wire.Ints(c, &p.rival)
	p.codeKeys(c, version)
	if !c.Reading() || version == nil {
		return
	}
	if c.Err() != nil || p.agents < 0 || p.agents > program.MaxAgents || !version.Fits(p.root, -1, p.arguments) {
		c.Fail(program.ErrDamaged)
		return
	}
	p.Program = version
	p.restart()
	p.Work(work - p.Spent)
}

// codeKeys codes what a version reads of the first board. Without a version it passes over that.
func (p *Planner) codeKeys(c *wire.Coder, version *program.Program) {
	if version == nil {
		version = &program.Program{}
	} else if c.Reading() {
		p.initial.Copy(version.Domain.Schema(), new(blackboard.Board))
	}
	for i := range c.Len(len(version.Keys) + len(version.FactKeys)) {
		var key blackboard.Slot
		if k := i - len(version.Keys); k < 0 {
			key = version.Keys[i]
		} else if k < len(version.FactKeys) {
			key = version.FactKeys[k].Key.Slot
		}
		var v boards.Raw
		if !c.Reading() {
			v = boards.Slot(key).Raw(&p.initial.Board)
		}
		c.Bool(&v.Set)
		if v.Set {
			c.Word(&v.Word)
			wire.Int(c, &v.Second)
		}
		if c.Reading() && !key.IsZero() {
			boards.Slot(key).SetRaw(&p.initial.Board, v)
		}
	}
}
