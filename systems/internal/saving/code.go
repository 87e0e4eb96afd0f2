package saving

import (
	"math"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/systems/internal/patch"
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
		for first := 0; first < len(sv.IDs); first += blockSize {
			sv.codeBlock(c, first)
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

// codeBlock takes the agents in the order of their slots, which runs straight through the columns.
func (sv *System) codeBlock(c *wire.Coder, first int) {
	const lead = 2 // how many slots ahead the pooled state is fetched
	// A recording is made between systems too, where a node may have removed an agent or changed its components.
	unsettled := !c.Reading() && (sv.recorder != nil || sv.Replaying)
	last, end := -1, min(first+blockSize, len(sv.IDs))
	for slot := first; slot < end; slot++ {
		if slot+lead < end {
			sv.Fetch(slot + lead)
		}
		sv.cut(c, uint64(slot)+1)
		if e := sv.IDs[slot]; e == 0 || unsettled && (!sv.Settled(e) || !sv.Intact(slot)) {
			continue
		}
		sv.CodeAgent(c, slot, last)
		for _, system := range sv.systems {
			system.CodeAgent(c, slot, last)
		}
		last = slot
	}
}

// afterAgents is above every slot.
const afterAgents = 1 << 63

// cut marks the start of a piece of the state, which a recording compares with its namesake.
func (sv *System) cut(c *wire.Coder, key uint64) {
	if sv.recorder != nil && !c.Reading() {
		sv.cuts = append(sv.cuts, patch.Cut{Key: key, Offset: c.Offset()})
	}
}
