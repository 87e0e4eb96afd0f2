package blackboard

import "github.com/noumiso/noumiso/internal/engine/boards"

// Event is a key for something that happens to an agent. Raising it wakes the tasks that wait for it now; one
// that starts waiting later waits for the next time.
type Event struct{ Slot }

// DeclareEvent is [Declare] for an event.
func DeclareEvent(s *Schema, name string) (Event, error) {
	slot, err := s.Declare(name, TypeEvent)
	return Event{slot}, err
}

// Raise makes the event happen on b.
func (e Event) Raise(b *Board) { boards.Slot(e.Slot).Write(b, boards.Bits{Word: e.Count(b) + 1}) }

// Raising returns a Raise that is applied later. Pass it to Actor.Tell to raise the event on another agent.
func (e Event) Raising() Write { return Write{slot: e.Slot} }

// Count returns how often the event has been raised on b.
func (e Event) Count(b *Board) uint64 { return *boards.Slot(e.Slot).Read(b) }
