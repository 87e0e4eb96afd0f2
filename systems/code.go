package systems

import (
	"math"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/patch"
	"github.com/noumiso/noumiso/internal/prefetch"
	"github.com/noumiso/noumiso/internal/wire"
)

// coding is what the numbers in the image at hand stand for.
type coding struct {
	trees   []*interp.Tree
	domains []*program.Domain
	kept    []kept
	// lastingOnly stops a reader before the work in progress that belongs to no agent.
	lastingOnly bool
}

func (c *catalogue) coding(kept []kept) coding {
	return coding{trees: c.trees, domains: c.domains, kept: kept}
}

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
	if ai.blocks.list == nil {
		ai.codeAgents(c, t.order)
	} else {
		ai.blocks.code(c)
	}
	ai.cut(c, afterAgents)
	ai.codeStores(c)
	ai.cut(c, afterAgents+1)
	ai.config.Grid.Code(c)
	ai.cut(c, afterAgents+2)
	ai.detail.code(c)
	ai.senses.code(c)
	ai.routes.holds.code(c)
	ai.squads.code(c)
	ai.sieges.code(c)
	for i, k := range ai.coding.kept {
		ai.cut(c, afterAgents+3+uint64(i))
		wire.Section(c, k.state)
	}
	if ai.coding.lastingOnly {
		return
	}
	ai.cut(c, math.MaxUint64)
	ai.scheduler.Code(c)
	ai.queries.code(c)
	ai.routes.code(c)
	ai.plans.code(c)
	ai.squads.jobs.code(c)
}

func (ai *AI) codeAgents(c *wire.Coder, agents []Entity) {
	t := &ai.table
	var last *row
	for i, e := range agents {
		if t.fetchWhole(agents, i); i%blockSize == 0 {
			last = nil
		}
		if ai.cut(c, e.Serial()); c.Reading() || ai.recorder == nil && !ai.replaying || t.settled(e) {
			ai.codeAgent(c, e.Slot(), last)
			last = &t.rows[e.Slot()]
		}
	}
}

// codeSettings spends a byte on an agent whose settings are those of the last, which may be nil. Most are.
func (ai *AI) codeSettings(c *wire.Coder, r, last *row) {
	var senses components.Sensors
	bothSense := last != nil && r.memory != nil && last.memory != nil
	if bothSense {
		senses = *last.Sensors
		wiring.LinkSensors(&senses, r.memory)
	}
	sameAgent, sameSenses := false, false
	if !c.Reading() {
		sameAgent, sameSenses = last != nil && *r.Agent == *last.Agent, bothSense && *r.Sensors == senses
	}
	if wire.Flags(c, &sameAgent, &sameSenses); !sameAgent || last == nil {
		wiring.CodeAgent(r.Agent, c)
	} else if c.Reading() {
		*r.Agent = *last.Agent
	}
	if sameSenses && bothSense && c.Reading() {
		*r.Sensors = senses
	} else if !sameSenses && r.memory != nil {
		wiring.CodeSensors(r.Sensors, c, ai.vocabulary.schema)
	}
}

// fetchWhole prefetches the state of the agents that follow the ith, in two stages.
func (t *Table) fetchWhole(agents []Entity, i int) {
	if i+1 < len(agents) {
		r := &t.rows[agents[i+1].Slot()]
		if r.memory != nil {
			prefetch.Slice(r.memory.Records())
		}
	}
	if i+2 < len(agents) {
		r := &t.rows[agents[i+2].Slot()]
		prefetch.Value(r.Blackboard)
		prefetch.Value(r.Sensors)
		prefetch.Value(r.memory)
		prefetch.Value(r.route)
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

func (ai *AI) codeAgent(c *wire.Coder, slot int, last *row) {
	t, r := &ai.table, &ai.table.rows[slot]
	wire.Int(c, &t.flags[slot])
	at, v, facing, shift := &t.position[slot], &t.velocity[slot], &t.facing[slot], &t.shifted[slot]
	wire.Floats(c, &at.X, &at.Y, &v.X, &v.Y, &facing.X, &facing.Y, &shift.X, &shift.Y)
	c.Word((*uint64)(&r.rand))
	ai.steering.codeAgent(c, slot)
	t.tiers[slot].code(c)
	if ai.codeSettings(c, r, last); c.Reading() {
		t.show(slot)
		t.reach[slot] = max(t.reach[slot], ofNodes)
	}
	if r.Intent != nil {
		wiring.CodeIntent(r.Intent, c)
	}
	if r.Blackboard != nil {
		boards.Code(r.Blackboard, c)
		wire.Int(c, &r.joined)
	}
	if r.memory != nil {
		ai.senses.codeAgent(c, slot)
	}
	if r.cursor != nil {
		wire.Int(c, &t.wake.At[slot])
		wire.Int(c, &t.serveAt[slot])
		wire.Int(c, &r.held)
		wire.Int(c, &r.putOff)
		if r.cursor.Code(c, ai.coding.trees, nil); c.Reading() {
			r.linkTree()
			t.classify(slot) // a node may have gained or lost the mark of parallel safety
		}
	}
	if r.cursor != nil || r.SmartObject != nil {
		ai.codeClaims(c, slot)
	}
	if r.route != nil {
		c.Vec(&t.wrote[slot])
		r.route.Code(c, &ai.routes.store)
	}
	if wire.Int(c, &r.leader); r.squad != nil {
		wiring.CodeSquad(r.Squad, c)
		r.squad.Code(c)
	}
	if r.execution != nil {
		ai.plans.codeAgent(c, r)
	}
	if r.buffer != nil {
		ai.queries.codeAgent(c, r)
	}
}
