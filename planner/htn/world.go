package htn

import (
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// value is what a key holds. While unset it has the words of the key's default.
type value struct {
	words [2]uint64
	set   bool
}

// A Name is a whole word, so a key of any one-word type can be copied as one.
type wordKey = blackboard.Key[blackboard.Name]

func read(key blackboard.Slot, b *blackboard.Board) value {
	if key.Type() == blackboard.TypeVec {
		v := blackboard.Key[geom.Vec]{Slot: key}.Get(b)
		return value{[2]uint64{math.Float64bits(v.X), math.Float64bits(v.Y)}, key.IsSet(b)}
	}
	return value{[2]uint64{uint64(wordKey{Slot: key}.Get(b))}, key.IsSet(b)}
}

func (v value) vec() geom.Vec {
	return geom.Vec{X: math.Float64frombits(v.words[0]), Y: math.Float64frombits(v.words[1])}
}

func (v value) write(key blackboard.Slot, b *blackboard.Board) {
	switch {
	case !v.set:
		key.Clear(b)
	case key.Type() == blackboard.TypeVec:
		blackboard.Key[geom.Vec]{Slot: key}.Set(b, v.vec())
	default:
		wordKey{Slot: key}.Set(b, blackboard.Name(v.words[0]))
	}
}

func (v value) hash(key int32) uint64 {
	h := uint64(key)<<2 | 2
	if v.set {
		h++
	}
	return rng.Mix((h*golden+v.words[0])*golden ^ v.words[1])
}

const golden = 0x9e3779b97f4a7c15

// world is the planner's copy of a blackboard. Its changes can be undone, and it keeps a hash of them.
type world struct {
	*program
	board  blackboard.Board // where expressions run
	schema *blackboard.Schema
	values []value // of the program's keys, as on the board
	bits   []uint64
	trail  []change
	hash   uint64
	work   int
}

// change is a key's former value, or if negative the complement of a fact's bit that was flipped.
type change struct {
	index int32
	old   value
}

// reset starts from the given facts. The values are the caller's to fill in.
func (w *world) reset(p *program) {
	if schema := p.domain.schema; w.schema != schema {
		w.schema, w.board = schema, blackboard.Board{}
		w.board.Link(schema, nil, 0)
	}
	w.program, w.trail, w.hash = p, w.trail[:0], 0
	w.values, w.bits = sized(w.values, len(p.keys)), append(w.bits[:0], p.given...)
}

// load copies what a program needs of a blackboard.
func (w *world) load(p *program, from *blackboard.Board) {
	w.reset(p)
	for i, key := range p.keys {
		w.values[i] = read(key, from)
		w.values[i].write(key, &w.board)
	}
	for _, m := range p.mirrors {
		if m.key.Get(from) != w.has(m.bit) {
			w.flip(m.bit)
		}
	}
}

// sized returns a slice of n elements, whatever they hold, reusing the room in s.
func sized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return append(s[:cap(s)], make([]T, n-cap(s))...)
}

func (w *world) has(bit int32) bool { return bit >= 0 && w.bits[bit>>6]>>(bit&63)&1 != 0 }
func (w *world) flip(bit int32)     { w.bits[bit>>6] ^= 1 << (bit & 63) }

// undo goes back to when the trail had that length. The hash is the caller's to restore.
func (w *world) undo(length int) {
	for i := len(w.trail) - 1; i >= length; i-- {
		if c := &w.trail[i]; c.index < 0 {
			w.flip(^c.index)
		} else {
			w.values[c.index] = c.old
			c.old.write(w.keys[c.index], &w.board)
		}
	}
	w.trail = w.trail[:length]
}

// pass writes arguments to the keys that stand for them.
func (p *program) pass(params []binding, frame []uint64, to *blackboard.Board) {
	for _, b := range params {
		v := value{[2]uint64{b.term.in(frame)}, true}
		if b.object {
			v.words[0] = uint64(p.objects[v.words[0]].name)
		} else if b.key.Type() == blackboard.TypeVec {
			v.words[1] = frame[b.term+1]
		}
		v.write(b.key, to)
	}
}

// failing returns the first of the conditions that does not hold, or nil.
func (w *world) failing(conditions []condition, frame []uint64) *condition {
	for i := range conditions {
		if !w.holds(&conditions[i], frame) {
			return &conditions[i]
		}
	}
	return nil
}

func (w *world) holds(c *condition, frame []uint64) bool {
	w.work++
	switch c.op {
	case isTrue:
		if len(c.params) > 0 {
			w.pass(c.params, frame, &w.board)
		}
		return c.holds(&w.board) != c.negated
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
		if w.holds(&c.parts[i], frame) {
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
		w.run(e.script, frame)
		if old, now := w.values[e.key], read(w.keys[e.key], &w.board); now != old {
			w.values[e.key], w.trail = now, append(w.trail, change{e.key, old})
			w.hash ^= old.hash(e.key) ^ now.hash(e.key)
		}
	}
}

func (w *world) run(s *script, frame []uint64) {
	if len(s.params) > 0 {
		w.pass(s.params, frame, &w.board)
	}
	s.run(&w.board)
}

// evaluate returns an argument that is an expression. It is false if that should name an object, and does not.
func (w *world) evaluate(a *argument, frame []uint64) ([2]uint64, bool) {
	w.work += 3
	w.run(a.compute, frame)
	v := read(a.compute.target, &w.board)
	if a.objects == nil {
		return v.words, true
	}
	w.work += len(a.objects.members) / 8
	for _, o := range a.objects.members {
		if uint64(w.objects[o].name) == v.words[0] {
			return [2]uint64{uint64(o)}, true
		}
	}
	return v.words, false
}

// duration returns how long a step would take from now.
func (w *world) duration(t *task, frame []uint64) clock.Time {
	if t.seconds == nil {
		return 0
	}
	w.pass(t.timing.params, frame, &w.board)
	return clock.Seconds(t.seconds(&w.board))
}
