package plan

import (
	"slices"

	"github.com/noumiso/noumiso/internal/bitset"
	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/reuse"
)

// Orderer derives the orderings that a plan needs.
//
// The history of each key and fact is a series of periods, in each of which it has one value. A reader must follow the
// write that began its period, and all that belongs to a period must precede every write of the next. So each reader
// sees what it saw in the written order. Writes of the same value need no order among them, nor do sums into an int.
type Orderer struct {
	accesses                  []access
	previous, period, writers bitset.Set
	below                     bitset.Set // a row for each entry: itself and all that it was decomposed into
	subtasks                  []int32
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
func (o *Orderer) note(variable, entry int32, kind access) {
	o.accesses = append(o.accesses, (access(uint32(variable))<<entryBits|access(entry))<<kindBits|kind)
}

// Derive fills in the plan's orderings. The world must be as it was before the plan.
func (o *Orderer) Derive(w *program.World, p *Plan) {
	p.before = bitset.Set(p.before).Cleared(len(p.entries) * p.Stride())
	o.accesses = o.accesses[:0]
	for i := range int32(len(p.entries)) {
		o.replay(w, p, i)
	}
	slices.Sort(o.accesses)
	o.linkAccesses(p)
	o.linkWritten(p)
	w.Spent += 2*len(o.accesses) + len(p.before)*(1+len(p.entries)/16)
	for i := range int32(len(p.entries)) {
		row := p.Row(i)
		row.Remove(i)
		for earlier := range row.All {
			row.AddAll(p.Row(earlier))
		}
	}
}

func (o *Orderer) replay(w *program.World, p *Plan, i int32) {
	t, frame := p.Task(i), p.Frame(i)
	if m := p.Method(i); m != nil {
		for _, checks := range m.Checks {
			o.noteConditions(checks, i, frame)
		}
		for _, sub := range m.Subtasks {
			for _, a := range sub.Args {
				if a.Compute != nil {
					o.noteKeys(a.Compute.Keys, i)
				}
			}
		}
		return
	}
	o.noteConditions(t.Conditions, i, frame)
	for k := range t.Effects {
		e, before := &t.Effects[k], len(w.Trail)
		variable := e.Key
		w.Apply(t.Effects[k:k+1], frame)
		if e.Script != nil {
			o.noteKeys(e.Script.Keys, i)
		} else if bit := e.Bit(frame); bit >= 0 {
			variable = ^bit
		} else {
			continue // the fact has no such case
		}
		switch {
		case e.Adds:
			o.note(variable, i, adds)
		case len(w.Trail) > before:
			o.note(variable, i, changes)
		default:
			o.note(variable, i, rewrites)
		}
	}
}

func (o *Orderer) noteKeys(keys []int32, entry int32) {
	for _, key := range keys {
		o.note(key, entry, reads)
	}
}

func (o *Orderer) noteConditions(conditions []program.Condition, entry int32, frame []uint64) {
	for i := range conditions {
		c := &conditions[i]
		if c.Hoisted {
			continue
		}
		if c.Op == program.IsFact && c.Fact.Written && c.Bit(frame) >= 0 {
			o.note(^c.Bit(frame), entry, reads)
		}
		o.noteKeys(c.Keys, entry)
		o.noteConditions(c.Parts, entry, frame)
	}
}

func (o *Orderer) linkAccesses(p *Plan) {
	summing := false // the period is one of sums, which nothing has looked at yet
	summed := false  // the period is one of sums
	for at := 0; at < len(o.accesses); {
		first, kinds := o.accesses[at], 0
		if at == 0 || o.accesses[at-1].variable() != first.variable() {
			o.previous, o.period, o.writers = o.previous.Cleared(p.Stride()), o.period.Cleared(p.Stride()), o.writers.Cleared(p.Stride())
			summing, summed = false, false
		}
		for ; at < len(o.accesses) && o.accesses[at]>>kindBits == first>>kindBits; at++ {
			kinds |= 1 << o.accesses[at].kind()
		}
		i, onlyAdds := first.entry(), kinds == 1<<adds
		row := p.Row(i)
		if kinds&(1<<reads) != 0 {
			row.AddAll(o.writers)
		}
		switch {
		case onlyAdds && summing:
			o.writers.Add(i)
		case kinds >= 1<<changes || kinds&(1<<rewrites) != 0 && summed:
			o.previous, o.period = o.period, o.previous.Cleared(p.Stride())
			clear(o.writers)
			o.writers.Add(i)
			summed = kinds&(1<<adds) != 0
			if kinds&(1<<reads) != 0 {
				o.previous.Add(i) // it has read the former value too
			}
		}
		summing = onlyAdds
		if kinds != 1<<reads {
			row.AddAll(o.previous)
		}
		o.period.Add(i)
	}
}

// linkWritten adds the orderings that no condition shows: a method comes before its subtasks, which keep the order
// that was pinned or spelt out, and nothing passes a lazy task, since what that will do is unknown.
func (o *Orderer) linkWritten(p *Plan) {
	n, stride := int32(len(p.entries)), p.Stride()
	o.below = o.below.Cleared(len(p.before))
	below := func(i int32) bitset.Set { return o.below[int(i)*stride:][:stride] }
	for i := n - 1; i > 0; i-- {
		below(i).Add(i)
		below(p.entries[i].Parent).AddAll(below(i))
	}
	lazy := int32(0)
	for i := range n {
		m := p.Method(i)
		if i > 0 {
			p.Row(i).Add(p.entries[i].Parent)
			p.Row(i).Add(lazy)
		}
		if m == nil && p.Task(i).Compound {
			for earlier := range i {
				p.Row(i).Add(earlier)
			}
			lazy = i
		}
		if m == nil || !m.Kept || len(m.Subtasks) < 2 {
			continue
		}
		o.subtasks = reuse.Resized(o.subtasks, len(m.Subtasks))
		for k := i + 1; k < n; k++ {
			if p.entries[k].Parent == i {
				o.subtasks[p.entries[k].Position] = k
			}
		}
		for position, sub := range m.Subtasks {
			for _, next := range sub.Next {
				p.Row(o.subtasks[next]).AddAll(below(o.subtasks[position]))
			}
		}
	}
}
