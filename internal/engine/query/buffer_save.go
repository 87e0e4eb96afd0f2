package query

import (
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/queries"
)

// Export returns the last answer as lasting state. The work of a query that is under way is left out, since its node asks again.
func (b *Buffer) Export() *saved.Query {
	s := &saved.Query{Answered: b.state == found || b.state == written, Busy: b.Busy(), Hides: b.count&hiding != 0}
	if b.state == failed {
		s.Fault = uint8(b.fault)
	}
	for _, it := range b.Items() {
		s.Items = append(s.Items, saved.Item(it))
	}
	return s
}

// Import is the inverse of [Buffer.Export], for a new buffer. One that is busy stays so until [Buffer.Begin].
func (b *Buffer) Import(s *saved.Query, store *Store) {
	answer := store.resize(b, min(len(s.Items), maxItems))
	for i := range answer {
		answer[i] = Item(s.Items[i])
	}
	b.setHiding(s.Hides)
	switch {
	case s.Answered:
		b.state = written
	case s.Busy:
		b.state = interrupted
	case s.Fault != 0:
		b.fail(min(Fault(s.Fault), queries.NotAnAgent))
	}
}
