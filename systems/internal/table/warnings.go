package table

import "log"

// Warnings tells the game of set-ups that can never work. None of it is saved, or changes any result.
type Warnings struct {
	// Muted is for a table that only tries a snapshot out.
	Muted bool
	told  map[string]bool
}

// Warn reports a fault unless it has been reported already, so its text should name no single agent.
// Workers may not call it.
func (f *Frame) Warn(fault error) {
	w, text := &f.Warnings, fault.Error()
	if w.Muted || w.told[text] {
		return
	}
	if w.told == nil {
		w.told = map[string]bool{}
	}
	w.told[text] = true
	if handle := f.Vocabulary.OnWarning; handle != nil {
		handle(fault)
	} else {
		log.Print("noumiso: ", text)
	}
}
