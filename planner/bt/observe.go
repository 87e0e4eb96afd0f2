package bt

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/interp"
)

// observe makes a condition a test, or if it has children a guard.
func (p *Ports) observe(n *interp.Node, t traits) {
	n.Op, n.Poll, n.Reads = interp.OpGuard, t.Poll, slices.Concat(p.reads, t.Reads)
	p.agents.mark(n)
	abort := Abort(p.Choice("abort", abortNames, "Which running branches are aborted when the condition changes."))
	n.AbortsSelf, n.AbortsLower = abort&Self != 0, abort&LowerPriority != 0
	n.OnValue = p.Choice("notify", []string{"result", "value"}, "Whether only a new result counts as a change, or any new value in the condition's keys.") == 1
	for _, key := range n.Reads {
		n.Watch |= boards.Slot(key).Mask()
	}
	if len(p.node.children) == 0 {
		n.Op, n.Status = interp.OpTest, Success
		if n.Test == nil {
			n.Op = interp.OpHolds
		}
	}
	at := p.declared("abort").at
	switch {
	case abort == None:
		return
	case n.Op != interp.OpGuard:
		p.refuseAt(at, "only a condition with children can abort; put its branch below it")
	case abort&LowerPriority != 0 && p.under != interp.OpSelector && p.under != interp.OpUnknown:
		p.refuseAt(at, fmt.Sprintf("abort %v needs the condition to head a branch of a Selector; here only None and Self are legal", abort))
	case !p.unsound && n.Test != nil && n.Watch == 0 && n.Poll == 0:
		p.refuseAt(at, "an observed condition must read a key; define it with bt.Reads or bt.Polled")
	}
	n.Size = 1
	if n.OnValue {
		n.Size = 2
	}
}
