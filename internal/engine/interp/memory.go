package interp

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

// Memory describes the type of a task's memory.
type Memory struct {
	Words  int
	Fields []saved.Field
	// mask leaves out the padding, which a struct assignment may fill with anything. It is nil if there is none.
	mask []uint64
}

// MemoryOf describes the type that a pointer points to, or returns why that cannot be saved.
func MemoryOf(pointer any) (Memory, error) {
	t := reflect.TypeOf(pointer).Elem()
	fields, err := appendFields(nil, t, "", 0)
	if err != nil {
		return Memory{}, err
	}
	size := int(t.Size())
	words := (size + 7) / 8
	return Memory{words, fields, maskOf(fields, size, words)}, nil
}

// appendFields lists the numbers and flags in a task's memory, and refuses whatever else it holds.
func appendFields(fields []saved.Field, t reflect.Type, name string, offset int) (_ []saved.Field, err error) {
	switch k := t.Kind(); {
	case k == reflect.Struct:
		for i := 0; i < t.NumField() && err == nil; i++ {
			if f := t.Field(i); f.Name != "_" {
				fields, err = appendFields(fields, f.Type, name+"."+f.Name, offset+int(f.Offset))
			}
		}
	case k == reflect.Array:
		// The length is part of the name, since the task's other fields may count on it.
		for i := 0; i < t.Len() && err == nil; i++ {
			fields, err = appendFields(fields, t.Elem(), fmt.Sprintf("%s[%d/%d]", name, i, t.Len()), offset+i*int(t.Elem().Size()))
		}
	case k >= reflect.Bool && k <= reflect.Complex128:
		fields = append(fields, saved.Field{Name: name, Type: k.String(), Offset: offset, Size: int(t.Size())})
	default:
		err = fmt.Errorf("its memory holds a %v, which cannot be saved; use numbers, bools, arrays and structs", t)
	}
	return fields, err
}

func bytesOf(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}

// maskOf returns the bits of some words that the fields use, or nil if they use all of a memory's size.
func maskOf(fields []saved.Field, size, words int) []uint64 {
	mask := make([]uint64, words)
	for _, f := range fields {
		for i := range f.Size {
			bytesOf(mask)[f.Offset+i] = 0xff
		}
		size -= f.Size
	}
	if size == 0 {
		return nil
	}
	return mask
}

// moveFields fills a zero memory from a saved one, by the names of the fields. It reports false if a value does not fit
// its new type, or if fields have both come and gone, since one may have been renamed.
func moveFields(to []uint64, fields []saved.Field, from []uint64, old []saved.Field) bool {
	if slices.Equal(fields, old) {
		return copy(to, from) == len(to)
	}
	byName := make(map[string]saved.Field, len(old))
	for _, f := range old {
		byName[f.Name] = f
	}
	found := 0
	for _, f := range fields {
		was, ok := byName[f.Name]
		if !ok {
			continue
		}
		found++
		source, target := bytesOf(from)[was.Offset:][:was.Size], bytesOf(to)[f.Offset:][:f.Size]
		if was.Type == f.Type {
			copy(target, source)
		} else if v := numberIn(source, was.Type); v == nil || !putNumber(target, f.Type, v) {
			return false
		}
	}
	return found == len(old) && found > 0 || found == len(fields)
}

// numberIn returns an integer or a float, or nil for a NaN and any other type.
func numberIn(b []byte, typ string) *big.Float {
	var word [8]byte
	copy(word[:], b)
	bits, spare := binary.LittleEndian.Uint64(word[:]), 64-8*min(len(b), 8)
	v := math.NaN()
	switch {
	case strings.HasPrefix(typ, "int"):
		return new(big.Float).SetInt64(int64(bits) << spare >> spare)
	case strings.HasPrefix(typ, "uint"):
		return new(big.Float).SetUint64(bits)
	case typ == "float32":
		v = float64(math.Float32frombits(uint32(bits)))
	case typ == "float64":
		v = math.Float64frombits(bits)
	}
	if math.IsNaN(v) {
		return nil
	}
	return big.NewFloat(v)
}

// putNumber reports whether the type holds the number exactly.
func putNumber(b []byte, typ string, v *big.Float) bool {
	var bits uint64
	switch {
	case typ == "float32":
		f, _ := v.Float32()
		bits = uint64(math.Float32bits(f))
	case typ == "float64":
		f, _ := v.Float64()
		bits = math.Float64bits(f)
	case v.Sign() < 0:
		n, _ := v.Int64()
		bits = uint64(n)
	default:
		bits, _ = v.Uint64()
	}
	copy(b, binary.LittleEndian.AppendUint64(nil, bits))
	held := numberIn(b, typ)
	return held != nil && held.Cmp(v) == 0
}
