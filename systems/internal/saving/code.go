package saving

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/prefetch"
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
}

func (c *catalogue) coding(kept []kept) coding {
	return coding{trees: c.trees, domains: c.domains, kept: kept}
}

// code saves or restores everything but the roster, which must match already.
func (sv *System) code(c *wire.Coder) {
	sv.Trees, sv.Domains = sv.coding.trees, sv.coding.domains
	sv.CodeClock(c)
	if sv.blocks.list == nil {
		sv.codeAgents(c, sv.Order)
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

func (sv *System) codeAgents(c *wire.Coder, agents []table.Entity) {
	// A recording is made between systems too, where a node may have removed an agent or changed its components.
	unsettled := !c.Reading() && (sv.recorder != nil || sv.Replaying)
	last := -1
	for i, e := range agents {
		if i%blockSize == 0 {
			last = -1
		}
		sv.fetch(agents[i:])
		sv.cut(c, e.Serial())
		slot := e.Slot()
		if unsettled && (!sv.Settled(e) || !sv.Intact(slot)) {
			continue
		}
		sv.CodeAgent(c, slot, last)
		for _, system := range sv.systems {
			system.CodeAgent(c, slot, last)
		}
		last = slot
	}
}

// fetch prefetches the pooled state of the agent that follows the first.
func (sv *System) fetch(agents []table.Entity) {
	if len(agents) < 2 {
		return
	}
	slot := agents[1].Slot()
	if memory := sv.MemoryOf(slot); memory != nil {
		prefetch.Slice(memory.Records())
	}
	if board := sv.Board[slot]; board != nil {
		prefetch.Value(board)
	}
}

// afterAgents is above every serial number.
const afterAgents = 1 << 63

// cut marks the start of a piece of the state, which a recording compares with its namesake.
func (sv *System) cut(c *wire.Coder, key uint64) {
	if sv.recorder != nil && !c.Reading() {
		sv.cuts = append(sv.cuts, patch.Cut{Key: key, Offset: c.Offset()})
	}
}
