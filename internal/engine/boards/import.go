package boards

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

// Importer gives boards lasting state that was saved with other keys.
type Importer struct {
	// Slots has, for each saved key, the one that takes its values, or the zero Slot.
	Slots []Slot
	// Unfit names the saved keys whose values their new type cannot hold, or which more agents share now.
	Unfit []string
	// Choices are those of enums that a board held and that are gone, as "key: choice".
	Choices []string

	keys []saved.Key
}

// NewImporter finds each saved key by its name. A key that lists that as a former name comes first, unless it was
// saved under its own, or a later one.
func (s *Schema) NewImporter(keys []saved.Key) *Importer {
	in, indices := &Importer{Slots: make([]Slot, len(keys)), keys: keys}, map[string]int{}
	for i, key := range keys {
		in.Slots[i], indices[key.Name] = Slot{s.byName[key.Name]}, i+1
	}
	for _, d := range s.keys {
		at := slices.IndexFunc(d.former, func(name string) bool { return indices[name] > 0 })
		if at >= 0 && indices[d.name] == 0 {
			in.Slots[indices[d.former[at]]-1] = Slot{d}
		}
	}
	for i, slot := range in.Slots {
		if slot.IsZero() {
			continue
		}
		retyped := slot.Type().String() != keys[i].Type && (!isNumber(keys[i].Type) || !isNumber(slot.Type().String()))
		if widened := slot.Scope() != Own && slot.Scope().String() != keys[i].Scope && keys[i].Scope != World.String(); retyped || widened {
			in.Unfit = append(in.Unfit, keys[i].Name)
		}
	}
	return in
}

func isNumber(t string) bool { return t == TypeInt.String() || t == TypeFloat.String() }

// Slot returns the key that a saved one is now, or the zero Slot if there is none of its type.
func (in *Importer) Slot(key int) Slot {
	if s := in.Slots[key]; !s.IsZero() && s.Type().String() == in.keys[key].Type {
		return s
	}
	return Slot{}
}

// Mask returns the set that some saved keys are now.
func (in *Importer) Mask(keys []int) (m Mask) {
	for _, key := range keys {
		m |= in.Slots[key].Mask()
	}
	return m
}

// Import fills a new, linked board. A value that cannot be kept counts as a change.
func (in *Importer) Import(b *Board, from *saved.Board) {
	changed := in.Mask(from.Changed)
	for _, v := range from.Values {
		s := in.Slots[v.Key]
		switch {
		case s.IsZero():
		case !in.Write(b, v):
			changed |= s.Mask()
		case s.d.scope.String() == in.keys[v.Key].Scope: // one that has only now become shared must be passed on
			b.clean(s.d)
		}
	}
	for _, key := range from.News {
		if s := in.Slots[key]; !s.IsZero() && s.IsSet(b) {
			b.page(s.d).news |= 1 << s.d.word
		}
	}
	b.changed = changed
}

// Write sets a saved value, whose key must be among the Slots, and reports whether it could.
func (in *Importer) Write(b *Board, v saved.Value) bool {
	s, key := in.Slots[v.Key], &in.keys[v.Key]
	if s.Type().String() != key.Type {
		word, ok := convert(v.Word, key.Type, s.Type())
		if !ok {
			note(&in.Unfit, key.Name)
			return false
		}
		v.Word = word
	}
	switch s.Type() {
	case TypePoints:
		s.SetPoints(b, v.Points)
		return true
	case TypeBool:
		v.Word &= 1
	case TypeName:
		held := func(choice string) bool { return NameOf(choice) == v.Word }
		if i := slices.IndexFunc(key.Choices, held); i >= 0 && s.d.choices != nil && !slices.ContainsFunc(s.d.choices, held) {
			note(&in.Choices, s.Name()+": "+key.Choices[i])
			return false
		}
	}
	s.Write(b, Bits{v.Word, v.Second})
	return true
}

// convert turns an int into a float or back, and reports whether that has kept the number.
func convert(word uint64, from string, to Type) (uint64, bool) {
	const exact = 1 << 53
	if n := int64(word); from == TypeInt.String() && to == TypeFloat {
		return math.Float64bits(float64(n)), n >= -exact && n <= exact
	}
	if v := math.Float64frombits(word); from == TypeFloat.String() && to == TypeInt && v == math.Trunc(v) && math.Abs(v) <= exact {
		return uint64(int64(v)), true
	}
	return 0, false
}

func note(list *[]string, what string) {
	if !slices.Contains(*list, what) {
		*list = append(*list, what)
	}
}

// MarkChanged makes the board's tree look again at what depends on some keys.
func MarkChanged(b *Board, keys Mask) { b.changed |= keys }
