package boards

import (
	"errors"
	"fmt"
	"unicode"

	"github.com/noumiso/noumiso/internal/suggest"
)

// MaxKeys is the most keys that a schema holds.
const MaxKeys = 4096

// Type tells keys apart at run time.
type Type uint8

// The types of keys.
const (
	TypeBool Type = iota + 1
	TypeInt
	TypeFloat
	TypeVec
	TypeEntity
	TypeName
	TypePoints
	TypeEvent
)

func (t Type) String() string {
	if t > TypeEvent {
		t = 0
	}
	return [...]string{"invalid", "bool", "int", "float", "vec", "entity", "name", "points", "event"}[t]
}

// Schema is a set of named keys. The zero value is empty and ready to use.
// Declare keys on one goroutine, and not during a frame; after that it may be shared.
type Schema struct {
	keys   []*declaration
	byName map[string]*declaration
	shared []*declaration
	words  int
	lists  int
}

type declaration struct {
	schema     *Schema
	page, word uint16
	index      uint16
	list       uint16 // which of a board's lists holds a Points key
	typ        Type
	scope      Scope
	hasDefault bool
	unset      Bits // what the key reads as while it is not set
	name       string
	choices    []string
	former     []string
	// added, for a shared number, is a nameless key. It holds the sum of the additions that have not been passed on,
	// and is unset if the write that waits is a whole value.
	added *declaration
}

// Declare adds a key, or returns the one of that name if it has the same type.
func (s *Schema) Declare(name string, t Type) (Slot, error) {
	if d := s.byName[name]; d != nil {
		return Slot{d}.Expect(t)
	}
	if err := checkName(name); err != nil {
		return Slot{}, err
	}
	if t < TypeBool || t > TypeEvent {
		return Slot{}, fmt.Errorf("key %q: its type is invalid", name)
	}
	if len(s.keys) == MaxKeys {
		return Slot{}, fmt.Errorf("key %q: a schema holds at most %d keys", name, MaxKeys)
	}
	d := &declaration{schema: s, index: uint16(len(s.keys)), typ: t, name: name}
	s.place(d)
	if s.byName == nil {
		s.byName = map[string]*declaration{}
	}
	s.keys, s.byName[name] = append(s.keys, d), d
	return Slot{d}, nil
}

// place gives a key its room on every board.
func (s *Schema) place(d *declaration) {
	size := 1
	switch d.typ {
	case TypeVec:
		size = 2
	case TypePoints:
		d.list = uint16(s.lists)
		s.lists++
	}
	if s.words%pageWords+size > pageWords {
		s.words++ // a value never straddles two pages
	}
	d.page, d.word = uint16(s.words/pageWords), uint16(s.words%pageWords)
	s.words += size
}

func checkName(name string) error {
	if name == "" {
		return errors.New("a key's name is empty")
	}
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return fmt.Errorf("key %q: a name is letters, digits and underscores, and starts with no digit", name)
		}
	}
	return nil
}

// Lookup returns the key of that name, whatever its type.
func (s *Schema) Lookup(name string) (Slot, error) {
	if d := s.byName[name]; d != nil {
		return Slot{d}, nil
	}
	names := make([]string, len(s.keys))
	for i, d := range s.keys {
		names[i] = d.name
	}
	return Slot{}, fmt.Errorf("unknown key %q%s", name, suggest.Hint(name, names))
}

// Len returns the number of keys.
func (s *Schema) Len() int { return len(s.keys) }

// Shares reports whether any key is shared by a team or by the world.
func (s *Schema) Shares() bool { return len(s.shared) > 0 }

// Slot returns the ith key, in the order of declaration.
func (s *Schema) Slot(i int) Slot { return Slot{s.keys[i]} }

// Attempt calls declare. If that fails, it takes back every key, default, choice and sharing that was declared
// meanwhile. The keys that are taken back must not have been written, nor be used again.
func (s *Schema) Attempt(declare func() error) error {
	before, keys := *s, make([]declaration, len(s.keys))
	for i, d := range s.keys {
		keys[i] = *d
	}
	err := declare()
	if err != nil {
		for _, d := range s.keys[len(keys):] {
			delete(s.byName, d.name)
		}
		*s = before
		for i, d := range s.keys {
			*d = keys[i]
		}
	}
	return err
}

// extraPages is how many pages a board needs beyond its first.
func (s *Schema) extraPages() int { return max(s.words-1, 0) / pageWords }
