package boards

// Raw is the value of a key of any type but a list of points, as a board stores it. It is for planners, which copy, compare
// and put back values without knowing their types. While the key is unset, the words are its default's.
type Raw struct {
	Word, Second uint64 // only a vec has a second word
	Set          bool
}

// Raw returns the key's value on b.
func (s Slot) Raw(b *Board) Raw {
	d, p := s.d, &b.first
	if b.schema != d.schema || d.page != 0 {
		if b.findFar(d) == nil {
			return Raw{d.unset.Word, d.unset.Second, false}
		}
		p = b.page(d)
	}
	switch word := d.word % pageWords; {
	case p.set>>word&1 == 0:
		return Raw{d.unset.Word, d.unset.Second, false}
	case d.typ == TypeVec:
		return Raw{p.words[word], p.words[(word+1)%pageWords], true}
	default:
		return Raw{p.words[word], 0, true}
	}
}

// SetRaw writes or clears the key on b.
func (s Slot) SetRaw(b *Board, v Raw) {
	if v.Set {
		s.Write(b, Bits{v.Word, v.Second})
	} else {
		s.Clear(b)
	}
}

// CopyValues gives a linked board the values of another of its schema, all but its lists, and wakes nobody.
// It is for a planner's own board.
func CopyValues(b *Board, from *Board) {
	if from.schema != nil && from.schema != b.schema {
		panic("blackboard: a board written with keys of other definitions was given to a planner")
	}
	b.first = from.first
	b.fit()
	if b.rest == nil {
		return
	}
	copied := 0
	if from.rest != nil {
		copied = copy(b.rest.pages, from.rest.pages)
	}
	clear(b.rest.pages[copied:])
}

// CopyWrite makes on a board what has been written to the key on a copy of that board, so that an addition to a shared
// key stays one. It is for planners.
func (s Slot) CopyWrite(to, from *Board) {
	s.copy(to, from)
	if s.d.added != nil && to.dirty(s.d) {
		Slot{s.d.added}.copy(to, from)
	}
}
