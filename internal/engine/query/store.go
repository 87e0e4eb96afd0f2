package query

import (
	"sync"

	"github.com/noumiso/noumiso/internal/slab"
)

const usualSteps = 6

// Store lends buffers the memory for their plans and long answers. Buffers on different goroutines may share it.
type Store struct {
	mu    sync.Mutex
	loans freeList[loan]
	plans freeList[Plan]
	items slab.Pool[Item]
}

// loan is what a buffer has borrowed. Most of the time it has nothing, and so only a nil pointer to this.
type loan struct {
	plan   *Plan  // while the query is queued
	answer []Item // if that has several items
}

// Reserve makes sure that so many queries of the usual size can wait at once.
func (s *Store) Reserve(count int) {
	reserve(&s.loans, count, newLoan)
	reserve(&s.plans, count, newPlan)
}

func newLoan() *loan { return new(loan) }

func newPlan() *Plan {
	p := new(Plan)
	p.Reserve(usualSteps)
	return p
}

type freeList[T any] struct {
	free []*T
	made int
}

func reserve[T any](l *freeList[T], count int, create func() *T) {
	for ; l.made < count; l.made++ {
		l.free = append(l.free, create())
	}
}

func take[T any](l *freeList[T], create func() *T) *T {
	if len(l.free) == 0 {
		reserve(l, l.made+l.made/2+1, create)
	}
	last := l.free[len(l.free)-1]
	l.free = l.free[:len(l.free)-1]
	return last
}

// borrowPlan returns the buffer's plan, which it first borrows if it has none.
func (s *Store) borrowPlan(b *Buffer) *Plan {
	if b.Queued() == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open(b).plan = take(&s.plans, newPlan)
	}
	return b.loan.plan
}

func (s *Store) returnPlan(b *Buffer) {
	if b.Queued() != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.plans.free = append(s.plans.free, b.loan.plan)
		b.loan.plan = nil
		s.closeIfEmpty(b)
	}
}

// resize gives a buffer room for an answer, in place of the one that it has.
func (s *Store) resize(b *Buffer, items int) []Item {
	b.count = uint16(items)
	if long := items > len(b.lone); long || b.loan != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		l := s.open(b)
		slab.Put(&s.items, l.answer)
		l.answer = nil
		if long {
			l.answer = slab.Get(&s.items, items)
		}
		s.closeIfEmpty(b)
	}
	return b.Items()
}

func (s *Store) open(b *Buffer) *loan {
	if b.loan == nil {
		b.loan = take(&s.loans, newLoan)
	}
	return b.loan
}

func (s *Store) closeIfEmpty(b *Buffer) {
	if b.loan.plan == nil && b.loan.answer == nil {
		s.loans.free = append(s.loans.free, b.loan)
		b.loan = nil
	}
}
