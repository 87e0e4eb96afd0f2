package systems

import (
	"github.com/noumiso/noumiso/internal/wire"
)

// code saves or restores everything but the roster, which must match already.
func (ai *AI) code(c *wire.Coder) {
	t := &ai.table
	wire.Int(c, &ai.frame)
	c.Float(&ai.seconds)
	c.Float(&ai.dt)
	c.Float(&ai.unseen)
	for _, n := range ai.counters.fields() {
		wire.Int(c, n)
	}
	wire.Int(c, &t.seed)
	wire.Int(c, &t.serial)
	codeSlots(c, &t.limbo)
	codeSlots(c, &t.free)
	for i := range t.order {
		wire.Int(c, &t.order[i])
		ai.codeAgent(c, t.order[i].Slot())
	}
	ai.codeStores(c)
	ai.config.Grid.Code(c)
	ai.scheduler.Code(c)
	ai.senses.code(c)
	ai.queries.code(c)
	ai.routes.code(c)
	for _, k := range ai.kept {
		k.state.Code(c)
	}
}

func codeSlots(c *wire.Coder, slots *[]int32) {
	wire.Resize(c, slots)
	for i := range *slots {
		wire.Int(c, &(*slots)[i])
	}
}

func (ai *AI) codeAgent(c *wire.Coder, slot int) {
	t, r := &ai.table, &ai.table.rows[slot]
	wire.Int(c, &r.parts)
	wire.Int(c, &t.flags[slot])
	c.Vec(&t.position[slot])
	c.Vec(&t.velocity[slot])
	c.Vec(&t.facing[slot])
	c.Vec(&t.shifted[slot])
	c.Word((*uint64)(&r.rand))
	ai.steering.codeAgent(c, slot)
	r.Agent.Code(c)
	t.show(slot)
	if r.Intent != nil {
		r.Intent.Code(c)
	}
	if r.Blackboard != nil {
		r.Blackboard.Code(c)
		wire.Int(c, &r.joined)
	}
	if r.memory != nil {
		ai.senses.codeAgent(c, slot)
	}
	if r.cursor != nil {
		wire.Int(c, &t.wake.At[slot])
		wire.Int(c, &t.serveAt[slot])
		wire.Int(c, &r.held)
		r.cursor.Code(c, ai.vocabulary.library.Trees())
		if c.Reading() {
			r.linkTree()
		}
	}
	if r.cursor != nil || r.SmartObject != nil {
		ai.codeClaims(c, slot)
	}
	if r.route != nil {
		ai.routes.codeAgent(c, r)
	}
	if r.buffer != nil {
		ai.queries.codeAgent(c, r)
	}
}
