package components

import (
	"unsafe"
)

// Owners keeps two entities from sharing a component, for a host whose games can give both the same address.
// The zero value is ready to use.
type Owners struct {
	// The host keeps each component alive while it is listed, so a bare address, which the collector need not
	// scan, identifies it. Those that are made together lie together, so a bit for each address stays in the cache.
	taken map[uintptr]*region
}

// region has a bit for each address in a stretch of memory at which a component can start.
type region [regionBytes / leastBytes / 64]uint64

const (
	regionBytes = 1 << 16
	leastBytes  = 8 // no component is smaller
)

// bit returns where an address is listed.
func (o *Owners) bit(p unsafe.Pointer) (word *uint64, mask uint64) {
	key, i := uintptr(p)/regionBytes, uintptr(p)%regionBytes/leastBytes
	r := o.taken[key]
	if r == nil {
		r = new(region)
		o.taken[key] = r
	}
	return &r[i/64], 1 << (i % 64)
}

// Swap records that an entity's components have changed. It returns next, with a copy in place of each
// component that another entity has. An Agent may be shared, since the systems only read it.
func (o *Owners) Swap(old, next Set) Set {
	if o.taken == nil {
		o.taken = map[uintptr]*region{}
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
		word, mask := o.bit(unsafe.Pointer(old))
		*word &^= mask
	}
	if next == nil {
		return nil
	}
	word, mask := o.bit(unsafe.Pointer(next))
	if *word&mask != 0 {
		own := *next
		return swap(o, nil, &own)
	}
	*word |= mask
	return next
}
