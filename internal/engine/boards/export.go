package boards

import (
	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/rng"
)

// Clone returns a schema of the same layout, which later declarations do not reach.
func (s *Schema) Clone() *Schema {
	clone := &Schema{byName: map[string]*declaration{}, words: s.words, lists: s.lists}
	own := func(d declaration) *declaration {
		d.schema = clone
		return &d
	}
	for _, key := range s.keys {
		d := own(*key)
		if d.added != nil {
			d.added = own(*d.added)
		}
		clone.keys, clone.byName[d.name] = append(clone.keys, d), d
	}
	for _, d := range s.shared {
		clone.shared = append(clone.shared, clone.keys[d.index])
	}
	return clone
}

// Signature hashes how a key is declared and where a board holds it. renamed says that it has former names.
func (s Slot) Signature() (hash uint64, renamed bool) {
	d := s.d
	hash = xxhash.Sum64String(d.name) + uint64(d.typ) + uint64(d.scope)<<8 + uint64(d.page)<<16 + uint64(d.word)<<32
	if d.added != nil {
		hash = rng.Mix(hash) + uint64(d.added.page)<<16 + uint64(d.added.word)
	}
	for _, names := range [...][]string{d.choices, d.former} {
		hash = rng.Mix(hash)
		for _, name := range names {
			hash = rng.Mix(hash) ^ xxhash.Sum64String(name)
		}
	}
	return hash, len(d.former) > 0
}

// Export returns the keys as lasting state.
func (s *Schema) Export() (keys []saved.Key) {
	for _, d := range s.keys {
		keys = append(keys, saved.Key{Name: d.name, Type: d.typ.String(), Scope: d.scope.String(), Choices: d.choices})
	}
	return keys
}

// Indices returns the places in the schema of the keys that a mask may stand for.
func (s *Schema) Indices(m Mask) (indices []int) {
	for i := 0; m != 0 && i < len(s.keys); i++ {
		if (Slot{s.keys[i]}).Mask()&m != 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

// Export returns a linked board as lasting state.
func Export(b *Board) *saved.Board {
	out := &saved.Board{Changed: b.schema.Indices(b.changed), News: b.schema.Indices(b.news())}
	for i, d := range b.schema.keys {
		switch s := (Slot{d}); {
		case !s.IsSet(b):
		case d.typ == TypePoints:
			out.Values = append(out.Values, saved.Value{Key: i, Points: append([]geom.Vec(nil), s.Points(b)...)})
		default:
			v := s.Raw(b)
			out.Values = append(out.Values, saved.Value{Key: i, Word: v.Word, Second: v.Second})
		}
	}
	return out
}
