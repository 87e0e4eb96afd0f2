package blackboard

import "slices"

// Formerly lists the names that the key has had, the latest first, so that a saved game finds its values.
// Call it where the key is declared.
func (k Key[T]) Formerly(names ...string) Key[T] {
	k.formerly(names)
	return k
}

// Formerly is as [Key.Formerly].
func (k Points) Formerly(names ...string) Points {
	k.formerly(names)
	return k
}

// Formerly is as [Key.Formerly].
func (e Event) Formerly(names ...string) Event {
	e.formerly(names)
	return e
}

func (s Slot) formerly(names []string) {
	for _, name := range names {
		if s.d != nil && !slices.Contains(s.d.former, name) {
			s.d.former = append(s.d.former, name)
		}
	}
}
