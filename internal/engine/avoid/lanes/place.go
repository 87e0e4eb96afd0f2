package main

import (
	"fmt"
	"go/types"
	"slices"
)

// value is what an expression gives: a *node, a record, a place that is pointed at, a known or theLane.
type value interface{ isValue() }

type (
	record  []value // a struct, an array or several results
	known   int     // the same in all lanes, and known while translating
	theLane struct{}
)

func (*node) isValue()   {}
func (record) isValue()  {}
func (known) isValue()   {}
func (theLane) isValue() {}
func (local) isValue()   {}
func (memory) isValue()  {}

// place is something that can be assigned to.
type place interface {
	value
	part(i int) place
	load() value
	store(value)
}

// local is a variable, or part of one.
type local struct {
	t     *tracer
	cell  *value
	depth int // how many conditions held where it was declared
}

func (l local) part(i int) place { return local{l.t, &(*l.cell).(record)[i], l.depth} }

func (l local) load() value {
	if r, ok := (*l.cell).(record); ok {
		return newRecord(len(r), func(i int) value { return l.part(i).load() })
	}
	return *l.cell
}

func (l local) store(v value) {
	if r, ok := v.(record); ok {
		storeParts(l, r)
		return
	}
	*l.cell = l.t.guard(l.depth, v.(*node), (*l.cell).(*node))
}

func newRecord(n int, part func(int) value) record {
	r := make(record, n)
	for i := range r {
		r[i] = part(i)
	}
	return r
}

func storeParts(p place, r record) {
	for i, v := range r {
		p.part(i).store(v)
	}
}

type address struct {
	base   string
	offset int64
}

func (a address) String() string { return fmt.Sprintf("%d(%s)", a.offset, a.base) }

// memory is something behind one of a kernel's pointers.
type memory struct {
	t *tracer
	address
	of     types.Type
	access access
}

type access int

const (
	shared access = iota
	byLane
	gathered
)

var sizes = types.SizesFor("gc", "amd64")

// partsOf returns the types of the fields or elements of t, if it has any, and their offsets.
func partsOf(t types.Type) (parts []types.Type, offsets []int64) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		fields := slices.Collect(t.Fields())
		for _, f := range fields {
			parts = append(parts, f.Type())
		}
		offsets = sizes.Offsetsof(fields)
	case *types.Array:
		for i := range t.Len() {
			parts, offsets = append(parts, t.Elem()), append(offsets, i*sizes.Sizeof(t.Elem()))
		}
	}
	return parts, offsets
}

func (m memory) part(i int) place {
	parts, offsets := partsOf(m.of)
	m.of, m.offset = parts[i], m.offset+offsets[i]
	return m
}

// lane returns each lane's own element of an array.
func (m memory) lane() memory {
	if m.access != shared || sizes.Sizeof(m.of) != 32 {
		panic("index by lane anything but eight numbers of four bytes")
	}
	m.of, m.access = m.of.Underlying().(*types.Array).Elem(), byLane
	return m
}

// element returns the element of a slice that each lane's index picks.
func (m memory) element(index memory) memory {
	of := m.of.Underlying().(*types.Slice).Elem()
	g := gather{m.address, index.address, sizes.Sizeof(of)}
	if index.access != byLane || g.size < 16 || m.t.gather != g && m.t.gather != (gather{}) {
		panic("index a slice, but for one with elements of 16 bytes or more, by one x[lane]")
	}
	m.t.gather = g
	return memory{t: m.t, of: of, access: gathered}
}

func (m memory) load() value {
	switch parts, _ := partsOf(m.of); {
	case parts != nil:
		return newRecord(len(parts), func(i int) value { return m.part(i).load() })
	case sizes.Sizeof(m.of) != 4:
		panic("read a " + m.of.String())
	case m.access == gathered:
		return m.t.field(m.offset)
	case m.access == shared:
		return m.t.add("VBROADCASTSS", m.String())
	}
	return m.t.load(m.address)
}

func (m memory) store(v value) {
	if m.access != byLane {
		panic("write what is not the lane's own")
	}
	m.t.store(m.address, m.t.guard(0, v.(*node), m.t.load(m.address)))
}
