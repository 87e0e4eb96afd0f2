package wire

import (
	"math"
	"unsafe"

	"github.com/noumiso/noumiso/geom"
)

// Plain codes a value as it lies in memory, which is several times quicker than naming its fields. It must consist of numbers
// of fixed size and of flags, with no padding and no NaN. binary.Size equals unsafe.Sizeof for just such a type.
func Plain[T any](c *Coder, p *T) {
	size := int(unsafe.Sizeof(*p)) // a constant in each instance, so a short copy is no call
	c.need(size)
	if image, memory := c.take(size)[:size], unsafe.Slice((*byte)(unsafe.Pointer(p)), size); c.reading {
		copy(memory, image)
	} else {
		copy(image, memory)
	}
}

// Column is [Plain] for the elements at some indices, which rise.
func Column[T any](c *Coder, column []T, indices []int32) {
	for len(indices) > 0 {
		n := run(indices)
		Plains(c, column[indices[0]:][:n])
		indices = indices[n:]
	}
}

// run returns how many of some rising indices follow on from the first.
func run(indices []int32) int {
	if int(indices[len(indices)-1]-indices[0]) == len(indices)-1 {
		return len(indices)
	}
	n := 1
	for indices[n] == indices[n-1]+1 {
		n++
	}
	return n
}

// VecColumn is [Column] for vectors, which may be NaN.
func VecColumn(c *Coder, column []geom.Vec, indices []int32) {
	start := c.at
	Column(c, column, indices)
	if c.reading {
		return
	}
	for b := c.buf[start:c.at]; len(b) >= 16; b = b[16:] {
		if x, y := get(b), get(b[8:]); math.IsNaN(x + y) {
			put(b, x)
			put(b[8:], y)
		}
	}
}

// Plains is [Plain] for each element, but not the length.
func Plains[T any](c *Coder, s []T) {
	if len(s) > 0 {
		c.raw(unsafe.Pointer(&s[0]), len(s)*int(unsafe.Sizeof(s[0])))
	}
}

func (c *Coder) raw(p unsafe.Pointer, size int) {
	c.need(size)
	if image, memory := c.take(size), unsafe.Slice((*byte)(p), size); c.reading {
		copy(memory, image)
	} else {
		copy(image, memory)
	}
}
