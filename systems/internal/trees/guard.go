package trees

import "github.com/noumiso/noumiso/systems/internal/table"

// restAfterPanic is the milliseconds for which a tree that has panicked is left alone, since it will probably do so again.
const restAfterPanic = 250

// visitAnyhow is visitSlot, but while the frame is Guarded a panic only has that agent's tree start again.
func (s *System) visitAnyhow(w *table.Worker, slot int) {
	if s.Guarded {
		defer s.salvage(w, slot)
	}
	s.visitSlot(w, slot)
}

func (s *System) salvage(w *table.Worker, slot int) {
	cause := recover()
	if cause == nil {
		return
	}
	w.Panics = append(w.Panics, w.Accuse(cause))
	w.Draft.Clear()
	w.Acting, w.Thinking = true, true
	w.Runner.Salvage(s.Cursor(slot), cause)
	w.Retire()
	s.ReleaseHold(slot)
	s.Wake.At[slot] = s.Now + restAfterPanic
}
