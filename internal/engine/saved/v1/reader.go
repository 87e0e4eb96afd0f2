// Package v1 reads the snapshots and recordings of version 1, and yields their lasting state.
//
// That version was the memory of the first release, written out in order. This package holds all that is known of it,
// and imports no engine, so it never changes with them. Work in progress is passed over.
package v1

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/entity"
)

var errDamaged = errors.New("it is cut short or damaged")

// reader takes values from the front of some bytes. After an error it gives zeros.
type reader struct {
	rest []byte
	err  error
}

// need fails the reader unless something holds.
func (r *reader) need(holds bool) bool {
	if !holds {
		r.rest, r.err = nil, errDamaged
	}
	return holds
}

func (r *reader) take(n int) []byte {
	if !r.need(n <= len(r.rest)) {
		return make([]byte, min(n, 8))
	}
	b := r.rest[:n:n]
	r.rest = r.rest[n:]
	return b
}

func (r *reader) int() int {
	v, n := binary.Varint(r.rest)
	if !r.need(n > 0) {
		return 0
	}
	r.rest = r.rest[n:]
	return int(v)
}

func (r *reader) byte() uint8       { return r.take(1)[0] }
func (r *reader) bool() bool        { return r.byte() != 0 }
func (r *reader) word() uint64      { return binary.LittleEndian.Uint64(r.take(8)) }
func (r *reader) float() float64    { return math.Float64frombits(r.word()) }
func (r *reader) single() float32   { return math.Float32frombits(binary.LittleEndian.Uint32(r.take(4))) }
func (r *reader) vec() geom.Vec     { return geom.Vec{X: r.float(), Y: r.float()} }
func (r *reader) uint() uint64      { return uint64(r.int()) }
func (r *reader) entity() entity.ID { return entity.ID(r.int()) }
func (r *reader) time() clock.Time  { return clock.Time(r.int()) }
func (r *reader) blob() []byte      { return r.take(r.count()) }

// count reads the length of a list whose elements take a byte or more each.
func (r *reader) count() int {
	if n := r.int(); r.need(n >= 0 && n <= len(r.rest)) {
		return n
	}
	return 0
}

// name reads a constant as its name.
func (r *reader) name(names ...string) string {
	if i := r.int(); r.need(uint(i) < uint(len(names))) {
		return names[i]
	}
	return ""
}

// floats reads a bit for each number that is not zero, and then those.
func (r *reader) floats(all ...*float64) {
	used := binary.LittleEndian.Uint16(r.take(2))
	for i, p := range all {
		if used>>i&1 != 0 {
			*p = r.float()
		}
	}
}

func (r *reader) skipInts(n int) {
	for ; n > 0 && r.err == nil; n-- {
		r.int()
	}
}

func (r *reader) skipFloats(n int) { r.take(8 * n) }

// each reads a length, and then each element.
func (r *reader) each(element func()) {
	for n := r.count(); n > 0 && r.err == nil; n-- {
		element()
	}
}

func list[T any](r *reader, element func() T) (all []T) {
	r.each(func() { all = append(all, element()) })
	return all
}

func has(bits, bit int) bool { return bits>>bit&1 != 0 }
