package blackboard

// Event is a key for something that happens to an agent. Raising it wakes the tasks that wait for it now; one
// that starts waiting later waits for the next time.
type Event struct{ Slot }

// DeclareEvent is [Declare] for an event.
func DeclareEvent(s *Schema, name string) (Event, error) {
	slot, err := s.Declare(name, TypeEvent)
	return Event{slot}, err
}

// Raise makes the event happen on b.
func (e Event) Raise(b *Board) { e.write(b, bits{e.Count(b) + 1}) }

// Raising returns a Raise, to be applied later.
func (e Event) Raising() Write { return Write{slot: e.Slot} }

// Count returns how often the event has been raised on b.
func (e Event) Count(b *Board) uint64 {
	if w := b.find(e.d); w != nil {
		return *w
	}
	return 0
}
