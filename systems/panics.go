package systems

import (
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// Panic is a panic in the game's code, with where it happened. Unless the game has a handler for it, the frame
// panics again with it, on the goroutine that runs the frame.
type Panic struct {
	Agent Entity
	// Site is zero for code that is no node, such as a sense or a function given to [Actor.Later].
	Site  bt.Site
	Frame int
	// Cause is what was passed to panic, as an error.
	Cause error
	Stack []byte
}

func (p *Panic) Error() string { return (*table.Panic)(p).Error() }

func (p *Panic) Unwrap() error { return p.Cause }

// enter guards against the game's nodes starting a frame or a snapshot. Pair it with a deferred exit.
func (ai *AI) enter(what string) {
	if ai.t.Busy {
		panic("noumiso: " + what + " was called from inside a frame")
	}
	ai.t.Busy = true
}

// exit undoes enter. It also says who was acting if the game's code has panicked.
func (ai *AI) exit() {
	ai.t.Busy = false
	if cause := recover(); cause != nil {
		if _, told := cause.(*Panic); !told {
			if p := ai.t.Culprit(cause); p != nil {
				cause = (*Panic)(p)
			}
		}
		panic(cause)
	}
}

// reportPanics hands over, in agent order, those that have failed a node.
func (ai *AI) reportPanics() {
	for _, p := range ai.t.TakePanics() {
		if handle := ai.t.Vocabulary.OnPanic; handle != nil {
			handle(p)
		}
		if ai.t.Guarded {
			ai.t.Tool.Panicked((*Panic)(p), false)
		}
	}
}
