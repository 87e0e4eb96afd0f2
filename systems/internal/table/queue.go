package table

import (
	"cmp"
	"slices"
)

// Queue collects one kind of work from the workers.
type Queue[T any] struct {
	lanes  []lane[T] // by worker
	merged []item[T]
}

type lane[T any] struct {
	items []item[T]
	_     [40]byte // keeps workers off each other's cache lines
}

// item sorts by agent, and then as the agent put it. Within one loop of the pool, an agent is on one worker.
type item[T any] struct {
	value       T
	who         Entity
	loop, index uint32
}

// usual is how many items a lane has room for at first.
const usual = 256

// Init makes room for so many workers.
func (q *Queue[T]) Init(workers int) {
	q.lanes, q.merged = make([]lane[T], workers), make([]item[T], 0, usual)
	for i := range q.lanes {
		q.lanes[i].items = make([]item[T], 0, usual)
	}
}

// Put adds an agent's item, unless the worker is muted.
func (q *Queue[T]) Put(w *Worker, who Entity, value T) {
	if !w.Muted {
		l := &q.lanes[w.Lane]
		l.items = append(l.items, item[T]{value, who, w.Pool.Loop(), uint32(len(l.items))})
	}
}

// Drain applies the items in agent order, and reports whether there were any. Those that are put meanwhile wait.
func (q *Queue[T]) Drain(apply func(Entity, *T)) bool {
	q.merged = q.merged[:0]
	for i := range q.lanes {
		if l := &q.lanes[i]; len(l.items) > 0 {
			q.merged, l.items = append(q.merged, l.items...), l.items[:0]
		}
	}
	if len(q.merged) == 0 {
		return false
	}
	if len(q.merged) > cap(q.lanes[0].items) { // how the workers share a loop varies, so any may have all next time
		for i := range q.lanes {
			q.lanes[i].items = slices.Grow(q.lanes[i].items, min(2*len(q.merged), 16*usual))
		}
	}
	slices.SortFunc(q.merged, func(a, b item[T]) int {
		if a.who != b.who {
			return cmp.Compare(a.who, b.who)
		}
		return cmp.Or(int(int32(a.loop-b.loop)), cmp.Compare(a.index, b.index))
	})
	for i := range q.merged {
		apply(q.merged[i].who, &q.merged[i].value)
	}
	return true
}
