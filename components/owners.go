package components

import (
	"unsafe"
)

// Owners keeps two entities from sharing a component, for a host whose games can give both the same address.
// The zero value is ready to use.
type Owners struct {
	// The host keeps each component alive while it is listed, so a bare address, which the collector need not
	// scan, identifies it.
	taken map[uintptr]struct{}
}

// Swap records that an entity's components have changed. It returns next, with a copy in place of each
// component that another entity has. An Agent may be shared, since the systems only read it.
func (o *Owners) Swap(old, next Set) Set {
	if o.taken == nil {
		o.taken = map[uintptr]struct{}{}
	}
	return Set{
		Agent:       next.Agent,
		Intent:      swap(o, old.Intent, next.Intent),
		Blackboard:  swap(o, old.Blackboard, next.Blackboard),
		Sensors:     swap(o, old.Sensors, next.Sensors),
		TreeCursor:  swap(o, old.TreeCursor, next.TreeCursor),
		Route:       swap(o, old.Route, next.Route),
		QueryBuffer: swap(o, old.QueryBuffer, next.QueryBuffer),
		SmartObject: swap(o, old.SmartObject, next.SmartObject),
		Plan:        swap(o, old.Plan, next.Plan),
		Squad:       swap(o, old.Squad, next.Squad),
	}
}

func swap[C any](o *Owners, old, next *C) *C {
	if old == next {
		return next
	}
	if old != nil {
		delete(o.taken, uintptr(unsafe.Pointer(old)))
	}
	if next == nil {
		return nil
	}
	if _, shared := o.taken[uintptr(unsafe.Pointer(next))]; shared {
		own := *next
		next = &own
	}
	o.taken[uintptr(unsafe.Pointer(next))] = struct{}{}
	return next
}
