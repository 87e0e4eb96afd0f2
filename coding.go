package noumiso

import "github.com/noumiso/noumiso/internal/wire"

// CodeInt saves or restores an integer of any type, such as an enum or an ID.
func CodeInt[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, p *T) {
	wire.Int(c, p)
}

// CodeList saves or restores a list's length, and then each element with code, which must code at least one value.
// Restoring reuses the list's capacity, and refuses a length that the saved bytes cannot hold.
func CodeList[T any](c *Coder, list *[]T, code func(*T, *Coder)) {
	wire.Resize(c, list)
	for i := range *list {
		code(&(*list)[i], c)
	}
}
