package table

import (
	"cmp"
	"slices"
)

// Queue collects one kind of work from the workers. It has functions rather than methods, for the reason that package
// paged gives.
type Queue[T any] struct {
	lanes  []lane[T] // by worker
	merged []Item[T]
	calm   int // frames since the last rush
}

type lane[T any] struct {
	items []Item[T]
	_     [40]byte // keeps workers off each other's cache lines
}

// Item is one piece of work. It sorts by agent, and then as the agent put it. Within one loop of the pool, an agent is on one worker.
type Item[T any] struct {
	Value       T
	Who         Entity
	loop, index uint32
}

// A lane has room for the usual number of items at first. More than a rush are rare, as when all ask in their first frame.
const usual, rush = 256, 2048

// InitQueue makes room for so many workers.
func InitQueue[T any](q *Queue[T], workers int) {
	q.lanes, q.merged = make([]lane[T], workers), make([]Item[T], 0, usual)
	for i := range q.lanes {
		q.lanes[i].items = make([]Item[T], 0, usual)
	}
}

// Put adds an agent's item, unless the worker is muted.
func Put[T any](q *Queue[T], w *Worker, who Entity, value T) {
	if !w.Muted {
		l := &q.lanes[w.Lane]
		l.items = append(l.items, Item[T]{value, who, w.Pool.Loop(), uint32(len(l.items))})
	}
}

// Drain empties a queue, and returns its items in agent order. They are valid until the next call.
func Drain[T any](q *Queue[T]) []Item[T] {
	q.merged = q.merged[:0]
	for i := range q.lanes {
		if l := &q.lanes[i]; len(l.items) > 0 {
			q.merged, l.items = append(q.merged, l.items...), l.items[:0]
		}
	}
	if len(q.merged) == 0 {
		return nil
	}
	fitLanes(q)
	if len(q.merged) > rush {
		q.calm = 0
	}
	slices.SortFunc(q.merged, func(a, b Item[T]) int {
		if a.Who != b.Who {
			return cmp.Compare(a.Who, b.Who)
		}
		return cmp.Or(int(int32(a.loop-b.loop)), cmp.Compare(a.index, b.index))
	})
	return q.merged
}

// fitLanes gives every lane room for all that has been merged, since how the workers share a loop varies.
func fitLanes[T any](q *Queue[T]) {
	for i := range q.lanes {
		if l := &q.lanes[i]; cap(l.items) < len(q.merged) {
			l.items = slices.Grow(l.items, min(2*len(q.merged), rush))
		}
	}
}

// Trim gives back the memory of a rush that has passed. Call it once a frame, after draining.
func Trim[T any](q *Queue[T]) {
	q.calm++
	if q.calm == 64 && cap(q.merged) > 2*rush {
		q.merged = make([]Item[T], 0, rush)
		for i := range q.lanes {
			q.lanes[i].items = make([]Item[T], 0, rush)
		}
	}
}
