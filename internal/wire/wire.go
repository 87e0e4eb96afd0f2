// Package wire turns state into bytes and back.
//
// A type has one Code method that names its fields in order, and that method serves saving, restoring and
// hashing alike, so the three cannot drift apart. The bytes are the same on every little-endian platform.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"

	"github.com/noumiso/noumiso/geom"
)

var errDamaged = errors.New("the saved state is cut short or damaged")

// Coder writes the values that it is shown, or overwrites them with what it reads.
// After an error it reads zeros.
type Coder struct {
	zeros   []byte // what a reader reads once it has failed
	buf     []byte // for a writer, all of its room
	at      int
	reading bool
	err     error
}

// Writer returns a Coder that appends to buf.
func Writer(buf []byte) Coder { return Coder{buf: buf[:cap(buf)], at: len(buf)} }

// Reader returns a Coder that reads buf.
func Reader(buf []byte) Coder { return Coder{buf: buf, reading: true} }

// Reading reports whether values are being overwritten.
func (c *Coder) Reading() bool { return c.reading }

// Bytes returns all that has been written.
func (c *Coder) Bytes() []byte { return c.buf[:c.at] }

// Offset returns how many bytes have been read or written.
func (c *Coder) Offset() int { return c.at }

// Err returns the first failure.
func (c *Coder) Err() error { return c.err }

// Fail stops a reader with err, unless it has failed already.
func (c *Coder) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
	if c.reading {
		c.at = len(c.buf)
	}
}

// need makes sure that n more bytes can be taken. It and take are apart so that each is inlined.
func (c *Coder) need(n int) {
	if c.at+n > len(c.buf) {
		c.overrun(n)
	}
}

func (c *Coder) take(n int) []byte {
	c.at += n
	return c.buf[c.at-n : c.at]
}

// next returns the next n bytes to read or to write.
func (c *Coder) next(n int) []byte {
	c.need(n)
	return c.take(n)
}

// overrun gives a writer more room, and a reader that has run out zeros.
func (c *Coder) overrun(n int) {
	if c.reading {
		c.Fail(errDamaged)
		if len(c.zeros) < n {
			c.zeros = make([]byte, n)
		}
		c.buf, c.at = c.zeros[:n], 0
		return
	}
	c.buf = slices.Grow(c.buf, max(n, len(c.buf)/2, 64))
	c.buf = c.buf[:cap(c.buf)]
}

// Word codes 64 bits at full width, which suits hashes and bit sets.
func (c *Coder) Word(p *uint64) {
	c.need(8)
	if b := c.take(8); c.reading {
		*p = binary.LittleEndian.Uint64(b)
	} else {
		binary.LittleEndian.PutUint64(b, *p)
	}
}

// Words codes each element, but not the length.
func (c *Coder) Words(words []uint64) { Plains(c, words) }

// put writes all NaNs alike, since their bits differ between processors.
func put(b []byte, v float64) {
	bits := math.Float64bits(v)
	if math.IsNaN(v) {
		bits = 0x7ff8000000000001
	}
	binary.LittleEndian.PutUint64(b, bits)
}

func get(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }

// Float codes a float64.
func (c *Coder) Float(p *float64) {
	c.need(8)
	if b := c.take(8); c.reading {
		*p = get(b)
	} else {
		put(b, *p)
	}
}

// Vec codes a vector.
func (c *Coder) Vec(p *geom.Vec) {
	c.need(16)
	if b := (*[16]byte)(c.take(16)); c.reading {
		p.X, p.Y = get(b[:]), get(b[8:])
	} else {
		put(b[:], p.X)
		put(b[8:], p.Y)
	}
}

// Floats codes up to 16 numbers at a stroke, and spends one bit on each that is zero.
func Floats(c *Coder, all ...*float64) {
	var used uint16
	if c.reading {
		c.need(2)
		used = binary.LittleEndian.Uint16(c.take(2))
		c.need(8 * bits.OnesCount16(used))
		b := c.take(8 * bits.OnesCount16(used))
		for i, p := range all {
			*p = 0
			if used>>(i&15)&1 != 0 {
				*p, b = get(b), b[8:]
			}
		}
		return
	}
	c.need(2 + 8*len(all))
	b, n := c.take(2+8*len(all)), 2
	for i, p := range all {
		if math.Float64bits(*p) != 0 {
			put(b[n:], *p)
			used, n = used|1<<(i&15), n+8
		}
	}
	binary.LittleEndian.PutUint16(b, used)
	c.at -= len(b) - n
}

// Flags codes up to 8 flags in a byte.
func Flags(c *Coder, all ...*bool) {
	c.need(1)
	b, packed := c.take(1), byte(0)
	for i, p := range all {
		if c.reading {
			*p = b[0]>>(i&7)&1 != 0
		} else if *p {
			packed |= 1 << (i & 7)
		}
	}
	if !c.reading {
		b[0] = packed
	}
}

// Bytes codes some small integers, at a byte each.
func Bytes(c *Coder, all ...*uint8) {
	for i, b := 0, c.next(len(all)); i < len(b); i++ {
		if c.reading {
			*all[i] = b[i]
		} else {
			b[i] = *all[i]
		}
	}
}

// Singles codes some float32s, none of them NaN.
func Singles(c *Coder, all ...*float32) {
	c.need(4 * len(all))
	b := c.take(4 * len(all))
	for i, p := range all {
		if c.reading {
			*p = math.Float32frombits(binary.LittleEndian.Uint32(b[4*i:]))
		} else {
			binary.LittleEndian.PutUint32(b[4*i:], math.Float32bits(*p))
		}
	}
}

// Pair codes two float32s that are not NaN.
func (c *Coder) Pair(x, y *float32) { Singles(c, x, y) }

// Bool codes a flag.
func (c *Coder) Bool(p *bool) {
	c.need(1)
	if b := c.take(1); c.reading {
		*p = b[0] != 0
	} else {
		b[0] = 0
		if *p {
			b[0] = 1
		}
	}
}

// Int codes an int. It is for games, which cannot reach the function of that name.
func (c *Coder) Int(p *int) { Int(c, p) }

// Blob codes some bytes and their length. A reader reuses the slice's capacity.
func (c *Coder) Blob(p *[]byte) {
	Resize(c, p)
	if c.reading {
		copy(*p, c.next(len(*p)))
	} else {
		copy(c.next(len(*p)), *p)
	}
}

// Len codes the length of a list whose elements take a byte or more each, and returns it.
// A reader refuses a length that the remaining bytes cannot hold.
func (c *Coder) Len(n int) int {
	Int(c, &n)
	if c.reading && (n < 0 || n > len(c.buf)-c.at) {
		c.Fail(errDamaged)
		return 0
	}
	return n
}

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int codes an integer in as few bytes as it needs.
func Int[T integer](c *Coder, p *T) {
	// Most take one byte.
	if at := c.at; uint(at) < uint(len(c.buf)) {
		if b := &c.buf[at]; c.reading && *b&0x81 == 0 {
			*p, c.at = T(*b>>1), at+1
			return
		} else if !c.reading && uint64(*p) < 64 {
			*b, c.at = byte(*p)<<1, at+1
			return
		}
	}
	if v := c.varint(int64(*p)); c.reading {
		*p = T(v)
	}
}

// varint is encoding/binary's. It handles up to 8 bytes as one word, since a loop's length could not be predicted.
func (c *Coder) varint(v int64) int64 {
	const more = 0x8080808080808080
	if c.reading {
		if len(c.buf)-c.at < 8 || ^binary.LittleEndian.Uint64(c.buf[c.at:])&more == 0 {
			return c.readLong()
		}
		w := binary.LittleEndian.Uint64(c.buf[c.at:])
		ends := ^w & more
		c.at += bits.TrailingZeros64(ends)/8 + 1
		w &= (ends ^ (ends - 1)) &^ more
		w = w&0x007f007f007f007f | w&0x7f007f007f007f00>>1
		w = w&0x00003fff00003fff | w&0x3fff00003fff0000>>2
		w = w&0x000000000fffffff | w&0x0fffffff00000000>>4
		return int64(w>>1) ^ -int64(w&1)
	}
	c.need(binary.MaxVarintLen64)
	w := uint64(v<<1 ^ v>>63)
	if w >= 1<<56 {
		c.at += binary.PutUvarint(c.buf[c.at:], w)
		return v
	}
	before := uint(bits.Len64(w|1)-1) / 7 // how many bytes come before the last
	w = w&0x000000000fffffff | w<<4&0x0fffffff00000000
	w = w&0x00003fff00003fff | w<<2&0x3fff00003fff0000
	w = w&0x007f007f007f007f | w<<1&0x7f007f007f007f00
	binary.LittleEndian.PutUint64(c.buf[c.at:], w|more&(1<<(8*before&63)-1))
	c.at += int(before) + 1
	return v
}

func (c *Coder) readLong() int64 {
	v, n := binary.Varint(c.buf[c.at:])
	if n <= 0 {
		c.Fail(errDamaged)
		return 0
	}
	c.at += n
	return v
}

// Ints codes a list of integers, and its length.
func Ints[T integer](c *Coder, p *[]T) {
	Resize(c, p)
	for i := range *p {
		Int(c, &(*p)[i])
	}
}

// Vecs codes a list of vectors and its length. A reader reuses the capacity.
func Vecs(c *Coder, p *[]geom.Vec) {
	Resize(c, p)
	for i := range *p {
		c.Vec(&(*p)[i])
	}
}

// Resize codes the length of *p. A reader sets it, reusing the capacity; the caller then codes each element.
func Resize[T any](c *Coder, p *[]T) {
	n := c.Len(len(*p))
	switch {
	case !c.reading:
	case n > cap(*p):
		*p = make([]T, n)
	default:
		*p = (*p)[:n]
	}
}
