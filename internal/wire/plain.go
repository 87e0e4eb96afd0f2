package wire

import "unsafe"

// Plain codes a value as it lies in memory, which is several times quicker than naming its fields. It must consist of numbers
// of fixed size and of flags, with no padding and no NaN. binary.Size equals unsafe.Sizeof for just such a type.
func Plain[T any](c *Coder, p *T) { c.raw(unsafe.Pointer(p), int(unsafe.Sizeof(*p))) }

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
