package expression

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// whole is a list or an event: a key that functions take, but that has no value of its own.
type whole struct{ key blackboard.Slot }

func (w whole) kind() blackboard.Type               { return w.key.Type() }
func (w whole) slot() blackboard.Slot               { return w.key }
func (w whole) equals(term, bool) (term, bool)      { return nil, false }
func (w whole) when(typed[bool], term) (term, bool) { return nil, false }

func (w whole) assign(value term) (func(*board), bool) {
	to, from := blackboard.Points{Slot: w.key}, blackboard.Points{Slot: value.slot()}
	return func(b *board) { to.Assign(b, from) }, w.kind() == blackboard.TypePoints && value.kind() == w.kind()
}

func buildCount(args []term) (term, bool) {
	if args[0].kind() == blackboard.TypeEvent {
		event := blackboard.Event{Slot: args[0].slot()}
		return computed(func(b *board) int { return int(event.Count(b)) }), true
	}
	return computed(blackboard.Points{Slot: args[0].slot()}.Len), args[0].kind() == blackboard.TypePoints
}

func buildPoint(args []term) (term, bool) {
	list := blackboard.Points{Slot: args[0].slot()}
	index, ok := as[int](args[1])
	at := func(b *board) geom.Vec { return list.At(b, index.eval(b)) }
	return computed(at), ok && args[0].kind() == blackboard.TypePoints
}
