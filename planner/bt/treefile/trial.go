package treefile

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
)

// try finds the mistakes that loading a batch would meet, and leaves the library and its schema as they were.
func (l *Loader[A]) try(b *batch) {
	if len(b.declarations) > 0 {
		// The library holds its schema by pointer, so a twin takes the schema's place while keys are tried out.
		original, slots := *b.schema, b.schema.Slots()
		defer func() { *b.schema = original }()
		*b.schema = blackboard.Schema{}
		for _, slot := range slots {
			_ = declarationOf(slot).apply(b.schema) // it was accepted once
		}
		b.declare()
	}
	// A definition with no name is always refused, which keeps the others from being installed.
	veto := bt.Definition{At: bt.Position{Line: -1}}
	var faults bt.Errors
	errors.As(l.library.Load(append([]bt.Definition{veto}, b.definitions...)...), &faults)
	b.keep(slices.DeleteFunc(faults, func(e *bt.Error) bool { return e.At == veto.At }))
}
