package systems

import (
	"github.com/noumiso/noumiso/internal/patch"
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
	wire.Int(c, &t.serial)
	codeSlots(c, &t.limbo)
	codeSlots(c, &t.free)
	for i := range t.order {
		e := t.order[i]
		if ai.cut(c, e.Serial()); c.Reading() || ai.recorder == nil && !ai.replaying || t.settled(e) {
			ai.codeAgent(c, e.Slot())
		}
	}
	ai.cut(c, afterAgents)
	ai.codeStores(c)
	ai.cut(c, afterAgents+1)
	ai.config.Grid.Code(c)
	ai.cut(c, afterAgents+2)
	ai.scheduler.Code(c)
	ai.senses.code(c)
	ai.queries.code(c)
	ai.routes.code(c)
	ai.plans.code(c)
	ai.squads.code(c)
	ai.sieges.code(c)
	kept := ai.kept
	if ai.translation != nil {
		kept = ai.translation.kept
	}
	for i, k := range kept {
		ai.cut(c, afterAgents+3+uint64(i))
		k.state.Code(c)
	}
}

// afterAgents is above every serial number.
const afterAgents = 1 << 63

// cut marks the start of a piece of the state, which a recording compares with its namesake.
func (ai *AI) cut(c *wire.Coder, key uint64) {
	if ai.recorder != nil && !c.Reading() {
		ai.cuts = append(ai.cuts, patch.Cut{Key: key, Offset: c.Offset()})
	}
}

// settled is false of an agent that a node has removed, or whose components it has changed, since the last sync.
func (t *Table) settled(e Entity) bool {
	slot := e.Slot()
	return t.Alive(e) && t.flags[slot]&rebound == 0 && t.rows[slot].intact() && t.keepsOffer(slot)
}

func codeSlots(c *wire.Coder, slots *[]int32) {
	wire.Resize(c, slots)
	for i := range *slots {
		wire.Int(c, &(*slots)[i])
	}
}

func (ai *AI) codeAgent(c *wire.Coder, slot int) {
	t, r := &ai.table, &ai.table.rows[slot]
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
		ai.codeBoard(c, r.Blackboard)
		wire.Int(c, &r.joined)
	}
	if r.memory != nil {
		ai.senses.codeAgent(c, slot)
	}
	if r.cursor != nil {
		wire.Int(c, &t.wake.At[slot])
		wire.Int(c, &t.serveAt[slot])
		wire.Int(c, &r.held)
		ai.codeCursor(c, slot)
	}
	if r.cursor != nil || r.SmartObject != nil {
		ai.codeClaims(c, slot)
	}
	if r.route != nil {
		ai.routes.codeAgent(c, r)
	}
	if wire.Int(c, &r.leader); r.squad != nil {
		r.Squad.Code(c)
		r.squad.Code(c)
	}
	if r.execution != nil {
		ai.plans.codeAgent(c, r)
	}
	if r.buffer != nil {
		ai.queries.codeAgent(c, r)
	}
}
