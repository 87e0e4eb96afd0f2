package blackboard

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/entity"
)

// MaxKeys is the most keys that a schema holds.
const MaxKeys = boards.MaxKeys

// Entity is a handle to an agent. The zero value is nobody.
type Entity = entity.ID

// Value is what a key can hold.
type Value interface {
	bool | int | float64 | geom.Vec | Entity | Name
}

// Type tells keys apart at run time: the members of [Value], then [Points] and [Event]. It prints as a file writes it.
type Type = boards.Type

// The types of keys.
const (
	TypeBool   Type = boards.TypeBool
	TypeInt    Type = boards.TypeInt
	TypeFloat  Type = boards.TypeFloat
	TypeVec    Type = boards.TypeVec
	TypeEntity Type = boards.TypeEntity
	TypeName   Type = boards.TypeName
	TypePoints Type = boards.TypePoints
	TypeEvent  Type = boards.TypeEvent
)

// TypeOf returns the Type of T.
func TypeOf[T Value]() Type {
	switch any((*T)(nil)).(type) {
	case *bool:
		return TypeBool
	case *int:
		return TypeInt
	case *float64:
		return TypeFloat
	case *geom.Vec:
		return TypeVec
	case *Name:
		return TypeName
	}
	return TypeEntity
}

// Schema is a set of named keys. The zero value is empty and ready to use.
// Declare keys on one goroutine, and not during a frame; after that it may be shared.
type Schema boards.Schema

// Declare adds a key to s, or returns the one of that name if it has the same type.
// A name is letters, digits and underscores, and does not start with a digit.
func Declare[T Value](s *Schema, name string) (Key[T], error) {
	slot, err := s.Declare(name, TypeOf[T]())
	return Key[T]{slot}, err
}

// Declare is like the function of that name, for a type that is known only at run time.
func (s *Schema) Declare(name string, t Type) (Slot, error) {
	slot, err := (*boards.Schema)(s).Declare(name, t)
	return Slot(slot), err
}

// Find returns the key of that name. The error says if it is unknown or holds another type.
func Find[T Value](s *Schema, name string) (Key[T], error) {
	slot, err := s.Lookup(name)
	if err != nil {
		return Key[T]{}, err
	}
	return As[T](slot)
}

// Lookup returns the key of that name, whatever its type.
func (s *Schema) Lookup(name string) (Slot, error) {
	slot, err := (*boards.Schema)(s).Lookup(name)
	return Slot(slot), err
}

// Len returns the number of keys.
func (s *Schema) Len() int { return (*boards.Schema)(s).Len() }

// Slots returns every key, in the order of declaration.
func (s *Schema) Slots() []Slot {
	slots := make([]Slot, s.Len())
	for i := range slots {
		slots[i] = Slot((*boards.Schema)(s).Slot(i))
	}
	return slots
}

// Link gives a board that no agent has storage for every key, so that only a growing list allocates. The board must
// then stay where it is. It counts every key as changed.
func (s *Schema) Link(b *Board) { boards.Link(b, (*boards.Schema)(s), nil, 0) }
