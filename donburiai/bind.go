package donburiai

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/noumiso/noumiso/planner/blackboard"
)

type binding interface {
	read(*Plugin, *group)
	write(*Plugin, *group)
}

// Bind ties a key to a field of one of the game's components, for each entity that has it and a Blackboard.
//
// The field is copied to the key as each frame begins, and a change wakes the key's observers. So between frames
// write the field, not the key. Unless set is nil, what a tree writes to the key is copied back as the frame
// ends; if the field has changed meanwhile too, the field wins.
func Bind[C any, V scalar](key blackboard.Key[V], typ *donburi.ComponentType[C], get func(*C) V, set func(*C, V)) Option {
	if key.IsZero() || typ == nil || get == nil {
		panic("donburiai: Bind needs a declared key, a component type and a get function")
	}
	return func(p *Plugin) {
		p.bindings = append(p.bindings, &field[C, V]{key: key, typ: typ, get: get, set: set})
	}
}

type scalar interface {
	blackboard.Value
	comparable
}

type field[C any, V scalar] struct {
	key    blackboard.Key[V]
	typ    *donburi.ComponentType[C]
	get    func(*C) V
	set    func(*C, V)
	copied []copied[V] // by slot
}

type copied[V scalar] struct {
	agent blackboard.Entity
	value V
}

func (f *field[C, V]) read(p *Plugin, g *group) {
	if !g.has(f.typ) {
		return
	}
	p.eachIn(g, f.typ, func(row int, c unsafe.Pointer) {
		r := p.record(g.entities[row])
		if r.set.Blackboard == nil {
			return
		}
		v := f.get((*C)(c))
		if f.key.Set(r.set.Blackboard, v); f.set != nil {
			*element(&f.copied, r.agent.Slot()) = copied[V]{r.agent, v}
		}
	})
}

func (f *field[C, V]) write(p *Plugin, g *group) {
	if f.set == nil || !g.has(f.typ) {
		return
	}
	p.eachIn(g, f.typ, func(row int, c unsafe.Pointer) {
		r := p.record(g.entities[row])
		last, board := element(&f.copied, r.agent.Slot()), r.set.Blackboard
		if last.agent != r.agent || board == nil || !board.Linked() {
			return
		}
		if v := f.key.Get(board); v != last.value && f.get((*C)(c)) == last.value {
			f.set((*C)(c), v)
		}
		last.agent = 0
	})
}
