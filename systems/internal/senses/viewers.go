package senses

import (
	"slices"

	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// viewers lists, for each agent, the agents that have it in focus, so that a removal visits only those.
//
// A viewer stays in a list until it has another focus, so a list may hold too many but never too few. That makes the
// lists a cache, which is not saved. They are built at the first removal, so a game without removals pays nothing.
type viewers struct {
	links    []link  // by slot; empty until the lists are built
	affected []int32 // scratch memory: the slots whose focus has been removed
}

// link has a slot's place in one list, and the head of its own. Each field is a slot plus one, or 0 for none.
type link struct {
	first, next int32
	previous    int32 // for the first in a list, minus the list's owner
}

// file moves a viewer to the list of a target.
func (v *viewers) file(viewer, target int32) {
	l, head := &v.links[viewer], &v.links[target].first
	switch {
	case l.previous > 0:
		v.links[l.previous-1].next = l.next
	case l.previous < 0:
		v.links[-l.previous-1].first = l.next
	}
	if l.next != 0 {
		v.links[l.next-1].previous = l.previous
	}
	l.previous, l.next = -target-1, *head
	if *head != 0 {
		v.links[*head-1].previous = viewer + 1
	}
	*head = viewer + 1
}

// focusOf returns the agent that a slot has in focus, or nobody.
func (s *System) focusOf(slot int32) table.Entity {
	if memory := s.MemoryOf(int(slot)); memory != nil {
		if focus := hidden.Of(memory).Focus(); focus != nil {
			return focus.Who
		}
	}
	return 0
}

func (s *System) fileViewer(slot int32) {
	if focus := s.focusOf(slot); focus != 0 && focus.Slot() < len(s.IDs) {
		s.viewers.file(slot, int32(focus.Slot()))
	}
}

// fileRefocused follows the looks, which have marked in s.due the agents whose focus has changed.
func (s *System) fileRefocused() {
	if len(s.viewers.links) == 0 {
		return
	}
	for _, marked := range s.due {
		if marked < 0 {
			s.fileViewer(^marked)
		}
	}
}

// dropViewers is for a restore.
func (s *System) dropViewers() {
	clear(s.viewers.links)
	s.viewers.links, s.Vacated = s.viewers.links[:0], nil
}

// loseRemoved has the agents whose focus was removed in the last frame turn to another at once. It traces no ray, so it
// does not wait for the budget.
func (s *System) loseRemoved() {
	v := &s.viewers
	built := len(v.links) > 0
	if !built && (len(s.Vacated) == 0 || len(s.costs) == 0) {
		return
	}
	table.Fit(&v.links, len(s.IDs))
	for slot := 0; !built && slot < len(s.IDs); slot++ {
		s.fileViewer(int32(slot))
	}
	v.affected = v.affected[:0]
	for _, gone := range s.Vacated {
		for next := v.links[gone].first; next != 0; next = v.links[next-1].next {
			if focus := s.focusOf(next - 1); focus != 0 && focus.Slot() == int(gone) {
				v.affected = append(v.affected, next-1)
			}
		}
	}
	if len(v.affected) > 0 {
		s.Survey()
	}
	slices.Sort(v.affected) // the order of a list depends on when it was built
	for _, slot := range v.affected {
		var m mind
		if m.open(s.Serial(), s.IDs[slot]) {
			before := m.attention()
			hidden.Of(m.w.Scanner).LoseRemoved(m.who, m.Memory)
			m.announce()
			m.attend(before)
			s.fileViewer(slot)
		}
	}
}
