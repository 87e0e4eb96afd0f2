package program

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
)

func hashValue(key int32, v boards.Raw) uint64 {
	h := uint64(key)<<2 | 2
	if v.Set {
		h++
	}
	return rng.Mix((h*rng.Golden+v.Word)*rng.Golden ^ v.Second)
}

// World is the planner's copy of a blackboard. Its changes can be undone.
type World struct {
	*Program
	Board Scratch // where expressions run
	bits  []uint64
	Trail []Change
	// Hash sums up the changes, if Hashing is on.
	Hash    uint64
	Hashing bool
	// Spent counts units of work.
	Spent int
}

// Scratch is a board that serves any schema.
type Scratch struct {
	blackboard.Board
	schema *blackboard.Schema
}

// Copy gives the board the values of another.
func (s *Scratch) Copy(schema *blackboard.Schema, from *blackboard.Board) {
	if s.schema != schema {
		*s = Scratch{schema: schema}
		schema.Link(&s.Board)
	}
	boards.CopyValues(&s.Board, from)
}

// Change is a key's former value, or if negative the complement of a fact's bit that was flipped.
type Change struct {
	Index int32
	Old   boards.Raw
}

// Load makes the world a copy of a board, with nothing to undo.
func (w *World) Load(p *Program, from *blackboard.Board) {
	w.Board.Copy(p.Domain.schema, from)
	w.Program = p
	w.Trail = w.Trail[:0]
	w.Hash = 0
	w.bits = append(w.bits[:0], p.Given...)
	for _, m := range p.FactKeys {
		if m.Key.Get(from) != w.Has(m.Bit) {
			w.flip(m.Bit)
		}
	}
}

// Has reports whether a case of a fact holds. A negative bit is no case.
func (w *World) Has(bit int32) bool { return bit >= 0 && w.bits[bit>>6]>>(bit&63)&1 != 0 }
func (w *World) flip(bit int32)     { w.bits[bit>>6] ^= 1 << (bit & 63) }

// Undo goes back to when the trail had that length. The hash is the caller's to restore.
func (w *World) Undo(length int) {
	for i := len(w.Trail) - 1; i >= length; i-- {
		if c := &w.Trail[i]; c.Index < 0 {
			w.flip(^c.Index)
		} else {
			boards.Slot(w.Keys[c.Index]).SetRaw(&w.Board.Board, c.Old)
		}
	}
	w.Trail = w.Trail[:length]
}

// Bind writes arguments to the keys that stand for them.
func (p *Program) Bind(params []Binding, frame []uint64, to *blackboard.Board) {
	for _, b := range params {
		v := boards.Raw{Word: b.Term.In(frame), Set: true}
		if b.Object {
			v.Word = uint64(p.Objects[v.Word].Name)
		} else if b.Key.Type() == blackboard.TypeVec {
			v.Second = frame[b.Term+1]
		}
		boards.Slot(b.Key).SetRaw(to, v)
	}
}

// FirstFailing returns the first of the conditions that does not hold, or nil.
func (w *World) FirstFailing(conditions []Condition, frame []uint64) *Condition {
	for i := range conditions {
		c := &conditions[i]
		w.Spent++
		if c.Op == IsTrue && len(c.Params) == 0 { // the commonest by far
			if c.Holds(&w.Board.Board) == c.Negated {
				return c
			}
		} else if !w.holds(c, frame) {
			return c
		}
	}
	return nil
}

func (w *World) holds(c *Condition, frame []uint64) bool {
	switch c.Op {
	case IsTrue:
		w.Bind(c.Params, frame, &w.Board.Board)
		return c.Holds(&w.Board.Board) != c.Negated
	case IsFact:
		return w.Has(c.Bit(frame)) != c.Negated
	case IsSame:
		return (c.Args[0].In(frame) == c.Args[1].In(frame)) != c.Negated
	case IsMember:
		return (c.Objects.Rank[c.Args[0].In(frame)] >= 0) != c.Negated
	case IsAll:
		return (w.FirstFailing(c.Parts, frame) == nil) != c.Negated
	}
	for i := range c.Parts {
		w.Spent++
		if w.holds(&c.Parts[i], frame) {
			return !c.Negated
		}
	}
	return c.Negated
}

// Apply makes effects happen, and records on the trail what they change.
func (w *World) Apply(effects []Effect, frame []uint64) {
	w.Spent += 2 * len(effects)
	for i := range effects {
		e := &effects[i]
		if e.Script == nil {
			if bit := e.Bit(frame); bit >= 0 && w.Has(bit) != e.Value {
				w.flip(bit)
				w.Trail = append(w.Trail, Change{Index: ^bit})
				w.Hash ^= rng.Mix(uint64(bit) + 1)
			}
			continue
		}
		key := w.Keys[e.Key]
		old, now := boards.Slot(key).Raw(&w.Board.Board), e.Constant
		if !now.Set {
			w.run(e.Script, frame)
			now = boards.Slot(key).Raw(&w.Board.Board)
		} else if now != old {
			boards.Slot(key).SetRaw(&w.Board.Board, now)
		}
		if now != old {
			w.Trail = append(w.Trail, Change{e.Key, old})
			if w.Hashing {
				w.Hash ^= hashValue(e.Key, old) ^ hashValue(e.Key, now)
			}
		}
	}
}

func (w *World) run(s *Script, frame []uint64) {
	if len(s.Params) > 0 {
		w.Bind(s.Params, frame, &w.Board.Board)
	}
	s.Run(&w.Board.Board)
}

// Evaluate returns an argument that is an expression. It is false if that should name an object, and does not.
func (w *World) Evaluate(a *Argument, frame []uint64) ([2]uint64, bool) {
	w.Spent += 3
	w.run(a.Compute, frame)
	v := boards.Slot(a.Compute.Target).Raw(&w.Board.Board)
	if a.Objects == nil {
		return [2]uint64{v.Word, v.Second}, true
	}
	w.Spent += len(a.Objects.Members) / 8
	for _, o := range a.Objects.Members {
		if uint64(w.Objects[o].Name) == v.Word {
			return [2]uint64{uint64(o)}, true
		}
	}
	return [2]uint64{v.Word, v.Second}, false
}

// Duration returns how long a step would take from now.
func (w *World) Duration(t *Task, frame []uint64) clock.Time {
	if t.Seconds == nil {
		return t.FixedSeconds
	}
	w.Bind(t.Timing.Params, frame, &w.Board.Board)
	return clock.Seconds(t.Seconds(&w.Board.Board))
}
