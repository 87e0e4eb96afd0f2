package bt

import (
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/blackboard"
)

type traits = interp.Traits[*Ports]

// Option adds to a node's definition.
type Option func(*traits)

// Doc describes the node to designers.
func Doc(text string) Option { return func(t *traits) { t.Doc = text } }

// Aliases gives the node further names.
func Aliases(names ...string) Option {
	return func(t *traits) { t.Aliases = append(t.Aliases, names...) }
}

// ParallelSafe promises that the node touches only its own agent, so that it may run on any worker.
// A tree with one node that lacks this runs on the calling goroutine.
func ParallelSafe() Option { return func(t *traits) { t.ParallelSafe = true } }

// Reads names a key that a condition depends on, so that it can be observed. Keys in its ports count already.
func Reads[T blackboard.Value](key blackboard.Key[T]) Option {
	return func(t *traits) { t.Reads = append(t.Reads, key.Slot) }
}

// Polled lets a condition that depends on more than keys be observed, by testing it every so many seconds.
func Polled(seconds float64) Option {
	return func(t *traits) { t.Poll = max(clock.Seconds(seconds), 1) }
}
