package htn

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
)

type value = blackboard.Raw

func hashValue(key int32, v value) uint64 {
	h := uint64(key)<<2 | 2
	if v.Set {
		h++
	}
	return rng.Mix((h*golden+v.Word)*golden ^ v.Second)
}

const golden = 0x9e3779b97f4a7c15

// world is the planner's copy of a blackboard. Its changes can be undone.
type world struct {
	*program
	board scratch // where expressions run
	bits  []uint64
	trail []change
	// hash sums up the changes, if hashing is on.
	hash    uint64
	hashing bool
	work    int
}

// scratch is a board that serves any schema.
type scratch struct {
	blackboard.Board
	schema *blackboard.Schema
}

func (s *scratch) copy(schema *blackboard.Schema, from *blackboard.Board) {
	if s.schema != schema {
		*s = scratch{schema: schema}
		s.Link(schema, nil, 0)
	}
	s.CopyValues(from)
}

// change is a key's former value, or if negative the complement of a fact's bit that was flipped.
type change struct {
	index int32
	old   value
}

func (w *world) load(p *program, from *blackboard.Board) {
	w.board.copy(p.domain.schema, from)
	w.program, w.trail, w.hash, w.bits = p, w.trail[:0], 0, append(w.bits[:0], p.given...)
	for _, m := range p.mirrors {
		if m.key.Get(from) != w.has(m.bit) {
			w.flip(m.bit)
		}
	}
}

func (w *world) has(bit int32) bool { return bit >= 0 && w.bits[bit>>6]>>(bit&63)&1 != 0 }
func (w *world) flip(bit int32)     { w.bits[bit>>6] ^= 1 << (bit & 63) }

// undo goes back to when the trail had that length. The hash is the caller's to restore.
func (w *world) undo(length int) {
	for i := len(w.trail) - 1; i >= length; i-- {
		if c := &w.trail[i]; c.index < 0 {
			w.flip(^c.index)
		} else {
			w.keys[c.index].SetRaw(&w.board.Board, c.old)
		}
	}
	w.trail = w.trail[:length]
}

// pass writes arguments to the keys that stand for them.
func (p *program) pass(params []binding, frame []uint64, to *blackboard.Board) {
	for _, b := range params {
		v := value{Word: b.term.in(frame), Set: true}
		if b.object {
			v.Word = uint64(p.objects[v.Word].name)
		} else if b.key.Type() == blackboard.TypeVec {
			v.Second = frame[b.term+1]
		}
		b.key.SetRaw(to, v)
	}
}

// failing returns the first of the conditions that does not hold, or nil.
func (w *world) failing(conditions []condition, frame []uint64) *condition {
	for i := range conditions {
		c := &conditions[i]
		if w.work++; c.op == isTrue && len(c.params) == 0 { // the commonest by far
			if c.holds(&w.board.Board) == c.negated {
				return c
			}
		} else if !w.holds(c, frame) {
			return c
		}
	}
	return nil
}

func (w *world) holds(c *condition, frame []uint64) bool {
	switch c.op {
	case isTrue:
		w.pass(c.params, frame, &w.board.Board)
		return c.holds(&w.board.Board) != c.negated
	case isFact:
		return w.has(c.bit(frame)) != c.negated
	case isSame:
		return (c.args[0].in(frame) == c.args[1].in(frame)) != c.negated
	case isMember:
		return (c.objects.rank[c.args[0].in(frame)] >= 0) != c.negated
	case isAll:
		return (w.failing(c.parts, frame) == nil) != c.negated
	}
	for i := range c.parts {
		if w.work++; w.holds(&c.parts[i], frame) {
			return !c.negated
		}
	}
	return c.negated
}

func (w *world) apply(effects []effect, frame []uint64) {
	w.work += 2 * len(effects)
	for i := range effects {
		e := &effects[i]
		if e.script == nil {
			if bit := e.bit(frame); bit >= 0 && w.has(bit) != e.value {
				w.flip(bit)
				w.trail, w.hash = append(w.trail, change{index: ^bit}), w.hash^rng.Mix(uint64(bit)+1)
			}
			continue
		}
		key := w.keys[e.key]
		old, now := key.Raw(&w.board.Board), e.constant
		if !now.Set {
			w.run(e.script, frame)
			now = key.Raw(&w.board.Board)
		} else if now != old {
			key.SetRaw(&w.board.Board, now)
		}
		if now != old {
			if w.trail = append(w.trail, change{e.key, old}); w.hashing {
				w.hash ^= hashValue(e.key, old) ^ hashValue(e.key, now)
			}
		}
	}
}

func (w *world) run(s *script, frame []uint64) {
	if len(s.params) > 0 {
		w.pass(s.params, frame, &w.board.Board)
	}
	s.run(&w.board.Board)
}

// evaluate returns an argument that is an expression. It is false if that should name an object, and does not.
func (w *world) evaluate(a *argument, frame []uint64) ([2]uint64, bool) {
	w.work += 3
	w.run(a.compute, frame)
	v := a.compute.target.Raw(&w.board.Board)
	if a.objects == nil {
		return [2]uint64{v.Word, v.Second}, true
	}
	w.work += len(a.objects.members) / 8
	for _, o := range a.objects.members {
		if uint64(w.objects[o].name) == v.Word {
			return [2]uint64{uint64(o)}, true
		}
	}
	return [2]uint64{v.Word, v.Second}, false
}

// duration returns how long a step would take from now.
func (w *world) duration(t *task, frame []uint64) clock.Time {
	if t.seconds == nil {
		return t.fixedSeconds
	}
	w.pass(t.timing.params, frame, &w.board.Board)
	return clock.Seconds(t.seconds(&w.board.Board))
}
