package htn

import (
	"slices"

	"github.com/noumiso/noumiso/internal/reuse"
)

// orderer derives the orderings that a plan needs.
//
// The history of each key and fact is a series of spells, in each of which it has one value. A reader must follow the
// write that began its spell, and all that belongs to a spell must precede every write of the next. So each reader
// sees what it saw in the written order. Writes of the same value need no order among them, nor do sums into an int.
type orderer struct {
	accesses                []access
	former, spell, founders bitset
	below                   bitset // a row for each entry: itself and all that it was decomposed into
	subtasks                []int32
}

// access packs, from the high end, a variable, an entry and a kind of use, so that sorting groups them.
type access uint64

const (
	reads    access = iota
	rewrites        // leaves the value as it was
	changes
	adds

	kindBits, entryBits = 2, 16
)

func (a access) kind() access     { return a & (1<<kindBits - 1) }
func (a access) entry() int32     { return int32(a >> kindBits & (1<<entryBits - 1)) }
func (a access) variable() uint32 { return uint32(a >> (kindBits + entryBits)) }

// note records the use of a key, or of the complement of a fact's bit.
func (o *orderer) note(variable, entry int32, kind access) {
	o.accesses = append(o.accesses, (access(uint32(variable))<<entryBits|access(entry))<<kindBits|kind)
}

// derive fills in the plan's orderings. The world must be as it was before the plan.
func (o *orderer) derive(w *world, p *Plan) {
	p.before = bitset(p.before).cleared(len(p.entries) * p.stride())
	o.accesses = o.accesses[:0]
	for i := range int32(len(p.entries)) {
		o.replay(w, p, i)
	}
	slices.Sort(o.accesses)
	o.linkAccesses(p)
	o.linkWritten(p)
	w.work += 2*len(o.accesses) + len(p.before)*(1+len(p.entries)/16)
	for i := range int32(len(p.entries)) {
		row := p.row(i)
		row.remove(i)
		for earlier := range row.all {
			row.addAll(p.row(earlier))
		}
	}
}

func (o *orderer) replay(w *world, p *Plan, i int32) {
	t, frame := p.task(i), p.frame(i)
	if m := p.method(i); m != nil {
		for _, checks := range m.checks {
			o.noteConditions(checks, i, frame)
		}
		for _, sub := range m.subtasks {
			for _, a := range sub.args {
				if a.compute != nil {
					o.noteKeys(a.compute.keys, i)
				}
			}
		}
		return
	}
	o.noteConditions(t.needs, i, frame)
	for k := range t.effects {
		e, before := &t.effects[k], len(w.trail)
		variable := e.key
		if w.apply(t.effects[k:k+1], frame); e.script != nil {
			o.noteKeys(e.script.keys, i)
		} else if variable = ^e.bit(frame); variable >= 0 {
			continue // the fact has no such case
		}
		switch {
		case e.adds:
			o.note(variable, i, adds)
		case len(w.trail) > before:
			o.note(variable, i, changes)
		default:
			o.note(variable, i, rewrites)
		}
	}
}

func (o *orderer) noteKeys(keys []int32, entry int32) {
	for _, key := range keys {
		o.note(key, entry, reads)
	}
}

func (o *orderer) noteConditions(conditions []condition, entry int32, frame []uint64) {
	for i := range conditions {
		c := &conditions[i]
		if c.hoisted {
			continue
		}
		if c.op == isFact && c.fact.written && c.bit(frame) >= 0 {
			o.note(^c.bit(frame), entry, reads)
		}
		o.noteKeys(c.keys, entry)
		o.noteConditions(c.parts, entry, frame)
	}
}

func (o *orderer) linkAccesses(p *Plan) {
	summing := false // the spell is one of sums, which nothing has looked at yet
	summed := false  // the spell is one of sums
	for at := 0; at < len(o.accesses); {
		first, kinds := o.accesses[at], 0
		if at == 0 || o.accesses[at-1].variable() != first.variable() {
			o.former, o.spell, o.founders = o.former.cleared(p.stride()), o.spell.cleared(p.stride()), o.founders.cleared(p.stride())
			summing, summed = false, false
		}
		for ; at < len(o.accesses) && o.accesses[at]>>kindBits == first>>kindBits; at++ {
			kinds |= 1 << o.accesses[at].kind()
		}
		i, onlyAdds := first.entry(), kinds == 1<<adds
		row := p.row(i)
		if kinds&(1<<reads) != 0 {
			row.addAll(o.founders)
		}
		switch {
		case onlyAdds && summing:
			o.founders.add(i)
		case kinds >= 1<<changes || kinds&(1<<rewrites) != 0 && summed:
			o.former, o.spell = o.spell, o.former.cleared(p.stride())
			clear(o.founders)
			o.founders.add(i)
			if summed = kinds&(1<<adds) != 0; kinds&(1<<reads) != 0 {
				o.former.add(i) // it has read the former value too
			}
		}
		if summing = onlyAdds; kinds != 1<<reads {
			row.addAll(o.former)
		}
		o.spell.add(i)
	}
}

// linkWritten adds the orderings that no condition shows: a method comes before its subtasks, which keep the order
// that was pinned or spelt out, and nothing passes a lazy task, since what that will do is unknown.
func (o *orderer) linkWritten(p *Plan) {
	n, stride := int32(len(p.entries)), p.stride()
	o.below = o.below.cleared(len(p.before))
	below := func(i int32) bitset { return o.below[int(i)*stride:][:stride] }
	for i := n - 1; i > 0; i-- {
		below(i).add(i)
		below(p.entries[i].parent).addAll(below(i))
	}
	lazy := int32(0)
	for i := range n {
		m := p.method(i)
		if i > 0 {
			p.row(i).add(p.entries[i].parent)
			p.row(i).add(lazy)
		}
		if m == nil && p.task(i).compound {
			for earlier := range i {
				p.row(i).add(earlier)
			}
			lazy = i
		}
		if m == nil || !m.kept || len(m.subtasks) < 2 {
			continue
		}
		o.subtasks = reuse.Resized(o.subtasks, len(m.subtasks))
		for k := i + 1; k < n; k++ {
			if p.entries[k].parent == i {
				o.subtasks[p.entries[k].position] = k
			}
		}
		for position, sub := range m.subtasks {
			for _, next := range sub.next {
				p.row(o.subtasks[next]).addAll(below(o.subtasks[position]))
			}
		}
	}
}
