package wire

import (
	"encoding/binary"
	"slices"
)

// State is whatever has a Code method.
type State interface{ Code(*Coder) }

// Encode returns the bytes of some state.
func Encode(s State) []byte {
	c := Writer(nil)
	s.Code(&c)
	return c.Bytes()
}

// Decode overwrites some state from all of data.
func Decode(s State, data []byte) error {
	c := Reader(data)
	s.Code(&c)
	if c.at != len(data) {
		c.Fail(errDamaged)
	}
	return c.Err()
}

// Section codes some state behind its length, so that a reader can find the end without knowing the state. A reader
// fails unless the state takes all of the section.
func Section(c *Coder, s State) {
	const head = 4
	if !c.reading {
		start := c.at + head
		c.next(head)
		s.Code(c)
		binary.LittleEndian.PutUint32(c.buf[start-head:], uint32(c.at-start))
		return
	}
	size := int(binary.LittleEndian.Uint32(c.next(head)))
	if size > len(c.buf)-c.at {
		c.Fail(errDamaged)
	}
	if c.err != nil {
		return
	}
	whole := c.buf
	c.buf = c.buf[:c.at+size]
	s.Code(c)
	if c.at != len(c.buf) {
		c.Fail(errDamaged)
	}
	if c.err == nil {
		c.buf = whole
	}
}

// Raw is the bytes of a [Section] whose state is not at hand.
type Raw []byte

// Code takes all that a reader has left.
func (r *Raw) Code(c *Coder) {
	if c.reading {
		*r = slices.Clone(c.next(len(c.buf) - c.at))
	} else {
		copy(c.next(len(*r)), *r)
	}
}
