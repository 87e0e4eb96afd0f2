// Package patch describes one saved state by its differences from another.
//
// Both come cut into pieces with keys, so no search is needed: a piece is compared only with its namesake.
package patch

import (
	"errors"

	"github.com/noumiso/noumiso/internal/wire"
)

// Cut is where a piece starts. Keys rise through a state.
type Cut struct {
	Key    uint64
	Offset int
}

// A patch is a list of these, which take from the old state in rising order.
type edit struct {
	skip, keep int
	insert     []byte
}

func (e *edit) code(c *wire.Coder) {
	c.Int(&e.skip)
	c.Int(&e.keep)
	c.Blob(&e.insert)
}

// pieces yields each piece's key, start and end. What comes before the first cut has the key 0.
func pieces(cuts []Cut, size int) func(func(Cut, int) bool) {
	return func(yield func(Cut, int) bool) {
		var last Cut
		for _, c := range cuts {
			if !yield(last, c.Offset) {
				return
			}
			last = c
		}
		yield(last, size)
	}
}

// Make returns a patch that turns old into next.
func Make(old []byte, oldCuts []Cut, next []byte, nextCuts []Cut) []byte {
	spans := make(map[uint64][2]int, len(oldCuts)+1)
	for c, end := range pieces(oldCuts, len(old)) {
		spans[c.Key] = [2]int{c.Offset, end}
	}
	w, taken := wire.Writer(nil), 0
	var e edit
	keep := func(from, count int) {
		if count == 0 {
			return
		}
		if from != taken || len(e.insert) > 0 {
			e.code(&w)
			e = edit{skip: from - taken, insert: e.insert[:0]}
		}
		e.keep, taken = e.keep+count, from+count
	}
	for c, end := range pieces(nextCuts, len(next)) {
		span := spans[c.Key]
		a, b := old[span[0]:span[1]], next[c.Offset:end]
		head, tail, most := 0, 0, min(len(a), len(b))
		for head < most && a[head] == b[head] {
			head++
		}
		for head+tail < most && a[len(a)-1-tail] == b[len(b)-1-tail] {
			tail++
		}
		keep(span[0], head)
		e.insert = append(e.insert, b[head:len(b)-tail]...)
		keep(span[1]-tail, tail)
	}
	e.code(&w)
	return w.Bytes()
}

// Apply appends the state that a patch makes of old.
func Apply(dst, old, patch []byte) ([]byte, error) {
	var e edit
	r := wire.Reader(patch)
	for r.Offset() < len(patch) {
		e.code(&r)
		if e.skip < 0 || e.keep < 0 || e.skip > len(old) || e.keep > len(old)-e.skip {
			return dst, errors.New("the patch does not fit the state")
		}
		dst, old = append(append(dst, old[e.skip:][:e.keep]...), e.insert...), old[e.skip+e.keep:]
	}
	return dst, r.Err()
}
