// Package wire turns state into bytes and back.
//
// A type has one Code method that names its fields in order, and that method serves saving, restoring and
// hashing alike, so the three cannot drift apart. The bytes are the same on every platform.
package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/noumiso/noumiso/geom"
)

var errDamaged = errors.New("the saved state is cut short or damaged")

// Coder writes the values that it is shown, or overwrites them with what it reads.
// After an error it reads zeros.
type Coder struct {
	// Keys, unless it is nil, renumbers the blackboard keys that are read. It is not for games.
	Keys []int

	buf     []byte
	at      int
	reading bool
	err     error
}

// Writer returns a Coder that appends to buf.
func Writer(buf []byte) Coder { return Coder{buf: buf} }

// Reader returns a Coder that reads buf.
func Reader(buf []byte) Coder { return Coder{buf: buf, reading: true} }

// Reading reports whether values are being overwritten.
func (c *Coder) Reading() bool { return c.reading }

// Bytes returns all that has been written.
func (c *Coder) Bytes() []byte { return c.buf }

// Offset returns how many bytes have been read or written.
func (c *Coder) Offset() int {
	if c.reading {
		return c.at
	}
	return len(c.buf)
}

// Err returns the first failure.
func (c *Coder) Err() error { return c.err }

// Fail stops a reader with err, unless it has failed already.
func (c *Coder) Fail(err error) {
	if c.err == nil {
		c.err, c.at = err, len(c.buf)
	}
}

// Word codes 64 bits at full width, which suits hashes and bit sets.
func (c *Coder) Word(p *uint64) {
	switch {
	case !c.reading:
		c.buf = binary.LittleEndian.AppendUint64(c.buf, *p)
	case c.at+8 <= len(c.buf):
		*p = binary.LittleEndian.Uint64(c.buf[c.at:])
		c.at += 8
	default:
		*p = 0
		c.Fail(errDamaged)
	}
}

// Words codes each element, but not the length.
func (c *Coder) Words(words []uint64) {
	for i := range words {
		c.Word(&words[i])
	}
}

// Float codes a float64. All NaNs are written alike, since their bits differ between processors.
func (c *Coder) Float(p *float64) {
	bits := math.Float64bits(*p)
	if math.IsNaN(*p) {
		bits = math.Float64bits(math.NaN())
	}
	c.Word(&bits)
	if c.reading {
		*p = math.Float64frombits(bits)
	}
}

// Vec codes a vector.
func (c *Coder) Vec(p *geom.Vec) {
	c.Float(&p.X)
	c.Float(&p.Y)
}

// Pair codes two finite float32s.
func (c *Coder) Pair(x, y *float32) {
	bits := uint64(math.Float32bits(*x)) | uint64(math.Float32bits(*y))<<32
	c.Word(&bits)
	if c.reading {
		*x, *y = math.Float32frombits(uint32(bits)), math.Float32frombits(uint32(bits>>32))
	}
}

// Bool codes a flag.
func (c *Coder) Bool(p *bool) {
	var n uint8
	if *p {
		n = 1
	}
	Int(c, &n)
	if c.reading {
		*p = n != 0
	}
}

// Int codes an int. It is for games, which cannot reach the function of that name.
func (c *Coder) Int(p *int) { Int(c, p) }

// Blob codes some bytes and their length. A reader reuses the slice's capacity.
func (c *Coder) Blob(p *[]byte) {
	if Resize(c, p); c.reading {
		c.at += copy(*p, c.buf[c.at:])
	} else {
		c.buf = append(c.buf, *p...)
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
	if !c.reading {
		c.buf = binary.AppendVarint(c.buf, int64(*p))
		return
	}
	v, n := binary.Varint(c.buf[c.at:])
	if n <= 0 {
		c.Fail(errDamaged)
		n = 0
	}
	c.at += n
	*p = T(v)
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
