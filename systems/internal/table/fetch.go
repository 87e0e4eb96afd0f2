package table

import (
	"runtime"

	"github.com/noumiso/noumiso/internal/paged"
	"github.com/noumiso/noumiso/internal/prefetch"
)

// The agents that a sync must visit are scattered, and each step of a visit would wait for a cache line of its own.
// These methods load the lines of several agents at once. They change nothing.

// Handful is how many agents are fetched at a time. Their lines fit in the nearest cache.
const Handful = 16

func (t *Table) fetchToAudit(slots []int32) {
	var sum byte
	for _, slot := range slots {
		sum += head(t.Agent(int(slot))) + prefetch.Load(&t.Motion[slot])
	}
	runtime.KeepAlive(sum)
}

// FetchToRelink loads the columns of some agents, and then the components that those point to.
func (t *Table) FetchToRelink(agents []Entity) {
	var sum byte
	for _, e := range agents {
		slot := e.Slot()
		sum += prefetch.Load(t.Bound(slot)) + prefetch.Load(&t.Motion[slot]) + head(paged.Peek(&t.pads, slot)) +
			prefetch.Load(paged.Peek(&t.cursors, slot)) + prefetch.Load(paged.Peek(&t.buffers, slot)) + head(paged.Peek(&t.memories, slot)) +
			prefetch.Load(paged.Peek(&t.routes, slot)) + prefetch.Load(paged.Peek(&t.Legs, slot))
	}
	for _, e := range agents {
		slot, b := e.Slot(), t.Bound(e.Slot())
		sum += head(t.Agent(slot)) + head(b.Intent) + head(t.Board[slot]) + prefetch.Load(b.Sensors) +
			head(b.TreeCursor) + prefetch.Load(b.Route) + head(b.QueryBuffer)
	}
	runtime.KeepAlive(sum)
}

// head reads the first cache line of what p points to.
func head[T any](p *T) byte { return prefetch.LoadStart(p, 1) }
