package saving

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/patch"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// coding is what the numbers in the image at hand stand for.
type coding struct {
	trees   []*interp.Tree
	domains []*program.Domain
	kept    []kept
	// lastingOnly stops a reader before the work in progress that belongs to no agent.
	lastingOnly bool
	// singly has each agent in a batch of its own, so that a recording can compare it with its namesake.
	singly bool
}

func (c *catalogue) coding(kept []kept) coding {
	return coding{trees: c.trees, domains: c.domains, kept: kept}
}

// code saves or restores everything but the roster, which must match already.
func (sv *System) code(c *wire.Coder) {
	sv.Trees, sv.Domains = sv.coding.trees, sv.coding.domains
	c.Bool(&sv.coding.singly)
	sv.CodeClock(c)
	if sv.blocks.list == nil {
		for first := 0; first < len(sv.IDs); first += blockSize {
			sv.codeBlock(c, &sv.blocks.batches[0], first)
		}
	} else {
		sv.blocks.code(c)
	}
	sv.cut(c, afterAgents)
	sv.CodeStores(c)
	sv.cut(c, afterAgents+1)
	sv.Map.Code(c)
	if c.Reading() {
		sv.Refresh()
	}
	sv.cut(c, afterAgents+2)
	sv.CodeWorld(c)
	for _, system := range sv.systems {
		system.Code(c)
	}
	for i, k := range sv.coding.kept {
		sv.cut(c, afterAgents+3+uint64(i))
		wire.Section(c, k.state)
	}
	if sv.coding.lastingOnly {
		return
	}
	sv.cut(c, math.MaxUint64)
	sv.Scheduler.Code(c)
	for _, system := range sv.systems {
		system.CodeJobs(c)
	}
}

// batch is a table.Batch and its room.
type batch struct {
	table.Batch
	room [blockSize]int32
}

// codeBlock takes the agents in the order of their slots, which runs straight through the columns.
func (sv *System) codeBlock(c *wire.Coder, b *batch, first int) {
	// A recording is made between systems too, where a node may have removed an agent or changed its components.
	unsettled := sv.coding.singly && !c.Reading()
	b.Batch = table.Batch{Slots: b.room[:0]}
	for slot := first; slot < min(first+blockSize, len(sv.IDs)); slot++ {
		if e := sv.IDs[slot]; e != 0 && (!unsettled || sv.Settled(e) && sv.Intact(slot)) {
			b.Slots = append(b.Slots, int32(slot))
		}
		if sv.coding.singly {
			sv.cut(c, uint64(slot)+1)
			sv.codeBatch(c, &b.Batch)
		}
	}
	sv.codeBatch(c, &b.Batch)
}

// codeBatch empties the batch.
func (sv *System) codeBatch(c *wire.Coder, b *table.Batch) {
	if len(b.Slots) == 0 {
		return
	}
	sv.CodeAgents(c, b)
	for _, system := range sv.systems {
		system.CodeAgents(c, b)
	}
	b.Slots = b.Slots[:0]
}

// afterAgents is above every slot.
const afterAgents = 1 << 63

// cut marks the start of a piece of the state, which a recording compares with its namesake.
func (sv *System) cut(c *wire.Coder, key uint64) {
	if sv.coding.singly && !c.Reading() {
		sv.cuts = append(sv.cuts, patch.Cut{Key: key, Offset: c.Offset()})
	}
}
